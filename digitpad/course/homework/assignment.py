"""The five functions that a student writes. Rows are examples, and the loss is their mean."""

from typing import NamedTuple


class Exercise(NamedTuple):
    """One function to write."""

    name: str
    formula: str
    """What it computes, in matplotlib's mathtext."""
    stub: str
    """The text that the student starts from."""
    hints: tuple[str, ...]
    """They are given one at a time, and the last is nearly the answer."""


SCORES = Exercise(
    "scores",
    formula="Z = XW + b",
    stub='''\
def scores(X, W, b):
    """X is n × d: a row of d pixels for each of n images.
    W is d × k and b has k numbers, for k classes. Give Z (n × k)."""
    return ...
''',
    hints=(
        "A score is a sum of pixel × weight. A matrix product makes all those sums at once.",
        "NumPy writes a matrix product with `@`. The sizes that meet must agree: n × d by d × k.",
        "Add `b` to `X @ W`. NumPy adds it to every row.",
    ),
)

SOFTMAX = Exercise(
    "softmax",
    formula=r"P = \exp(Z) \,/\, \Sigma \exp(Z)",
    stub='''\
def softmax(Z):
    """Z is n × k: a row of scores for each image.
    Give P (n × k), in which each row adds up to 1."""
    return ...
''',
    hints=(
        "Take `np.exp` of every score. Then divide each row by its own total.",
        "`E.sum(axis=1, keepdims=True)` is a column with the total of each row of `E`.",
        "exp(1000) is too large for a computer. First subtract `Z.max(axis=1, keepdims=True)`, "
        "which changes no probability.",
    ),
)

LOSS = Exercise(
    "loss",
    formula=r"\mathrm{mean\ of}\ {-\ln p}",
    stub='''\
def loss(P, Y):
    """P and Y are n × k. A row of Y is 1 at the true class, else 0.
    Give one number: the mean loss of the n images."""
    return ...
''',
    hints=(
        "An image’s loss is −ln p, where p is the probability of its true class.",
        "`(P * Y).sum(axis=1)` picks that probability out of each row.",
        "`np.log` is ln. Take it of those n numbers, then their `.mean()`, and change the sign.",
    ),
)

GRADIENT = Exercise(
    "gradient",
    formula=r"X^{\mathsf{T}}(P - Y) \,/\, n",
    stub='''\
def gradient(X, Y, P):
    """X is n × d, and Y and P are n × k.
    Give dW (d × k) and db (k numbers), the slopes of the mean loss."""
    return ..., ...
''',
    hints=(
        "Start from the error, `P - Y`. It is the slope of each image’s loss along each score.",
        "A weight’s slope is pixel × error. `X.T @ error` adds that up over the images.",
        "The loss is a mean, so divide by `len(X)`. A bias is the weight of a pixel that is always "
        "1, so `db` is the mean of the error’s rows, along `axis=0`.",
    ),
)

STEP = Exercise(
    "step",
    formula=r"W - \mathrm{rate} \times dW",
    stub='''\
def step(W, b, dW, db, rate):
    """Give the new W and b, one step downhill.
    Leave the old ones as they are."""
    return ..., ...
''',
    hints=(
        "The gradient points uphill, so go the other way. `rate` says how far.",
        "`W - rate * dW` makes a new array, whereas `W -= …` changes the old one. Do `b` too.",
    ),
)

EXERCISES = {exercise.name: exercise for exercise in (SCORES, SOFTMAX, LOSS, GRADIENT, STEP)}
