"""Each formula of the assignment, with the ways in which students usually get it wrong.

In each list the right ways come first, and the likelier slips before the rarer.
A lambda's `e` is the example that the formula is being tried on.
"""
