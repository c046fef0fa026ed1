"""The mathematics, on arrays only. Read it in this order:

    softmax.py     the scores, the loss and the gradient
    objective.py   the loss plus the penalty, as a function of one vector of parameters
    optimizers/    the ways to take a step
    fitting.py     the training loop

Then, in any order:

    families.py    logistic regression and least squares, beside softmax
    network.py     a hidden layer, and backpropagation
    features/      other numbers to give the model than pixels
    stopping.py    when a fit is over, with swings.py and separation.py

`fast/` runs those same functions sooner. The rest can be understood without it.
"""
