"""What the slips of several formulas have in common."""

from collections.abc import Callable
from typing import Any

import numpy as np

from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Way
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import one_hot

Part = Callable[..., Any]
"""What was chosen for one step of a formula."""

DIVISORS = (
    Way(lambda e: e.n),
    Way(
        lambda e: 1,
        Cause.SUM_FOR_MEAN,
        "For {it}, it sums over the rows, and should take their mean.",
        alone="{it_is} exactly {n} times too large, and there are {n} rows. It sums over the rows, "
        "but it should take their mean.",
    ),
    Way(
        lambda e: e.n * e.k,
        Cause.DIVISOR,
        "For {it}, it takes the mean over the classes too, but should average only the rows.",
        alone="{it_is} exactly {k} times too small, and there are {k} classes. It takes the mean "
        "over the classes too, but should average only the rows.",
    ),
    Way(
        lambda e: e.k,
        Cause.DIVISOR,
        "{it_is} divided by the number of classes, but the mean needs the number of rows.",
    ),
    Way(lambda e: e.n**2, Cause.DIVISOR, "{it_is} divided by the number of rows twice."),
    Way(
        lambda e: e.n - 1,
        Cause.DIVISOR,
        "{it_is} divided by n − 1, but the mean of n rows needs n.",
    ),
)


def unchanged(values: Array) -> Array:
    return values


def sigmoid(Z: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-Z)))


def likeliest(P: Array) -> Array:
    """A 1 at each row's largest number, and 0 elsewhere."""
    return one_hot(P.argmax(axis=1), P.shape[1])
