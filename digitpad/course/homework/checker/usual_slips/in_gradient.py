"""The ways to work out dW = Xᵀ(P − Y) / n, and db."""

from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Formula, Way
from digitpad.course.homework.checker.usual_slips.shared import DIVISORS, Part, likeliest, unchanged
from digitpad.engine.softmax import softmax

ERRORS = (
    Way(lambda P, Y: P - Y),
    Way(
        lambda P, Y: Y - P,
        Cause.SIGN,
        "The sign is wrong in {it}: the error comes out as Y − P, and should be P − Y. "
        "Steps against this gradient would climb.",
    ),
    Way(lambda P, Y: P, Cause.FORMULA, "`Y` is missing from {it}: the error is `P - Y`."),
    *(
        Way(error, Cause.FORMULA, "`P` is missing from {it}: the error is `P - Y`.")
        for error in (lambda P, Y: Y, lambda P, Y: -Y)
    ),
    Way(lambda P, Y: P + Y, Cause.SIGN, "`Y` has the wrong sign in {it}: the error is `P - Y`."),
    *(
        Way(
            error,
            Cause.FORMULA,
            "1 is subtracted from the wrong places in {it}. `P - Y` takes "
            "it from each row’s true class alone.",
        )
        for error in (lambda P, Y: P - 1, lambda P, Y: P - Y.max(axis=0))
    ),
    Way(
        lambda P, Y: (P - 1) * Y,
        Cause.FORMULA,
        "Only the true classes count in {it}. A wrong class has an error too: its probability.",
    ),
    Way(
        lambda P, Y: (P - Y) * P * (1 - P),
        Cause.SIGMOID,
        "The error is multiplied by a sigmoid’s slope, p(1 − p), in {it}. `P - Y` is the whole "
        "slope already.",
    ),
    Way(
        lambda P, Y: -Y / P,
        Cause.FORMULA,
        "−Y / P, in {it}, is the slope along the probabilities. Along the scores it is `P - Y`.",
    ),
    Way(
        lambda P, Y: softmax(P) - Y,
        Cause.FORMULA,
        "The softmax is taken again in {it}, but `P` holds probabilities already.",
    ),
    Way(
        lambda P, Y: likeliest(P) - Y,
        Cause.FORMULA,
        "The likeliest class stands in for the probabilities in {it}. The error is `P - Y`.",
    ),
    *(
        Way(error, Cause.SIGN, "The error loses its sign in {it}. Use `P - Y` as it is.")
        for error in (lambda P, Y: np.abs(P - Y), lambda P, Y: (P - Y) ** 2)
    ),
)
PIXELS_BY_ERRORS = (
    Way(lambda X, error: X.T @ error),
    Way(
        lambda X, error: X @ error,
        Cause.TRANSPOSE,
        "`X` is not transposed in {it}. The sum runs over the n rows, so it needs `X.T` (d × n).",
    ),
    *(
        Way(
            product,
            Cause.TRANSPOSE,
            "The wrong sizes meet in {it}. The transpose `X.T` (d × n) "
            "goes first, and the error (n × k) second.",
        )
        for product in (
            lambda X, error: X @ error.T,
            lambda X, error: error @ X.T,
            lambda X, error: error @ X,
            lambda X, error: X.T @ error.T,
        )
    ),
    Way(
        lambda X, error: error.T @ X,
        Cause.TRANSPOSE,
        "{it_is} transposed: it is k × d, but `W` is d × k.",
    ),
    *(
        Way(
            product,
            Cause.FORMULA,
            "{it_is} multiplied number by number, as by `*`. A matrix product is `@`.",
        )
        for product in (lambda X, error: X.T * error, lambda X, error: X * error)
    ),
    Way(
        lambda X, error: X.reshape(X.T.shape) @ error,
        Cause.TRANSPOSE,
        "`X` is reshaped in {it}, which jumbles its numbers. The transpose is `X.T`.",
    ),
    Way(
        lambda X, error: np.outer(X.mean(axis=0), error.sum(axis=0)),
        Cause.ORDER,
        "The mean comes before the product in {it}. Each row’s pixels go with its own error.",
    ),
    Way(
        lambda X, error: np.outer(X[-1], error[-1]),
        Cause.ONE_ROW,
        "Only the last row counts in {it}. Does a loop have `=` where it needs `+=`?",
    ),
    Way(
        lambda X, error: np.outer(X[0], error[0]),
        Cause.ONE_ROW,
        "Only the first row counts in {it}. Is `return` inside a loop?",
    ),
)
ERROR_TOTALS = (
    Way(lambda error: error.sum(axis=0)),
    *(
        Way(
            total,
            Cause.AXIS,
            "{it_is} taken along the wrong axis, a number for each row. "
            "A number for each class comes from `axis=0`.",
        )
        for total in (lambda error: error.sum(axis=1), lambda error: error.sum(axis=1)[:, None])
    ),
    Way(
        lambda error: error.sum(),
        Cause.AXIS,
        "It is 0, as when the whole table is taken with no axis. "
        "A number for each class comes from `axis=0`.",
    ),
    *(
        Way(
            each,
            Cause.SHAPE,
            "{it} still has a row for each image. Take their mean, along `axis=0`.",
        )
        for each in (lambda error: error * len(error), unchanged)
    ),
    Way(
        lambda error: error[-1],
        Cause.ONE_ROW,
        "Only the last row counts in {it}. Does a loop have `=` where it needs `+=`?",
    ),
    Way(
        lambda error: error[0],
        Cause.ONE_ROW,
        "Only the first row counts in {it}. Is `return` inside a loop?",
    ),
)
GRADIENT_DIVISORS = (
    *DIVISORS,
    Way(
        lambda e: 1 / e.n,
        Cause.DIVISOR,
        "{it_is} multiplied by the number of rows, but a mean divides by it.",
    ),
    Way(
        lambda e: e.d,
        Cause.DIVISOR,
        "{it_is} divided by the number of pixels, but the mean needs the number of rows.",
    ),
    Way(
        lambda e: e.n * e.d,
        Cause.DIVISOR,
        "{it_is} divided by the number of pixels too. Divide only by the number of rows.",
    ),
)


def dW_by(example: Example, error: Part, multiply: Part, divisor: Part) -> Any:
    return multiply(example.X, error(example.P, example.Y)) / divisor(example)


def db_by(example: Example, error: Part, total: Part, divisor: Part) -> Any:
    return total(error(example.P, example.Y)) / divisor(example)


WEIGHTS_GRADIENT = Formula(dW_by, (ERRORS, PIXELS_BY_ERRORS, GRADIENT_DIVISORS))
BIAS_GRADIENT = Formula(db_by, (ERRORS, ERROR_TOTALS, GRADIENT_DIVISORS))
