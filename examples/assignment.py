"""Write softmax regression: fill in the five functions, in NumPy.

Rows are examples, Y is one-hot, and the loss is the mean. Take every size from the arrays, and
change no argument in place. To have them marked, run: digitpad check assignment.py
"""

import numpy as np


def scores(X, W, b):
    """X is n × d: a row of d pixels for each of n images.
    W is d × k and b has k numbers, for k classes. Give Z (n × k)."""
    return ...


def softmax(Z):
    """Z is n × k: a row of scores for each image.
    Give P (n × k), in which each row adds up to 1."""
    return ...


def loss(P, Y):
    """P and Y are n × k. A row of Y is 1 at the true class, else 0.
    Give one number: the mean loss of the n images."""
    return ...


def gradient(X, Y, P):
    """X is n × d, and Y and P are n × k.
    Give dW (d × k) and db (k numbers), the slopes of the mean loss."""
    return ..., ...


def step(W, b, dW, db, rate):
    """Give the new W and b, one step downhill.
    Leave the old ones as they are."""
    return ..., ...
