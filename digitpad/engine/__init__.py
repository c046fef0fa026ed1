"""The mathematics, on arrays only. Read it in this order:

    softmax.py     the scores, the loss and the gradient
    objective.py   the loss plus the penalty, as a function of one vector of parameters
    optimizers/    the ways to take a step
    fitting.py     the training loop

`fast/` runs those same functions sooner.
"""
