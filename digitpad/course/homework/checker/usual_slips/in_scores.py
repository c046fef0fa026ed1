"""The ways to work out Z = XW + b."""

from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Formula, Way
from digitpad.course.homework.checker.usual_slips.shared import Part, sigmoid, unchanged
from digitpad.engine.softmax import softmax

PRODUCTS = (
    Way(lambda X, W: X @ W),
    Way(
        lambda X, W: W @ X,
        Cause.ORDER,
        "It works out `W @ X`, and the order matters. The arguments come as `X, W, b`, and the "
        "rows of `X` (n × d) must meet the columns of `W` (d × k).",
    ),
    Way(
        lambda X, W: X * W,
        Cause.FORMULA,
        "It multiplies `X` and `W` number by number, as `*` does. A matrix product is `@`.",
    ),
    Way(lambda X, W: X @ W.T, Cause.TRANSPOSE, "It transposes `W`, which is d × k already."),
    Way(lambda X, W: X.T @ W, Cause.TRANSPOSE, "It transposes `X`, which is n × d already."),
    *(
        Way(
            product,
            Cause.TRANSPOSE,
            "It takes the images for columns, but here each image is a row.",
        )
        for product in (lambda X, W: W.T @ X, lambda X, W: W @ X.T, lambda X, W: W.T @ X.T)
    ),
    Way(
        lambda X, W: X / 255 @ W,
        Cause.FACTOR,
        "It divides the pixels by 255, but they run from 0 to 1 already.",
    ),
    Way(
        lambda X, W: X @ W / len(W),
        Cause.DIVISOR,
        "It takes the mean of pixel × weight, but a score is their sum.",
    ),
    Way(
        lambda X, W: X[:, -1:] * W[-1],
        Cause.FORMULA,
        "Only the last pixel counts. Does a loop have `=` where it needs `+=`?",
    ),
)
BIASES = (
    Way(lambda XW, e: XW + e.b),
    Way(lambda XW, e: XW, Cause.BIAS, "The bias is missing: add `b` to every row."),
    Way(lambda XW, e: XW - e.b, Cause.SIGN, "The bias has the wrong sign: it is subtracted."),
    Way(lambda XW, e: XW * e.b, Cause.BIAS, "It multiplies by the bias, but it should add it."),
    Way(
        lambda XW, e: XW + e.b[:, None],
        Cause.BIAS,
        "It adds the bias as a column, a number for each row. `b` has a number for each class.",
    ),
    Way(
        lambda XW, e: XW + e.d * e.b,
        Cause.BIAS,
        "It adds the bias once for each pixel, but a score needs it just once.",
    ),
    Way(
        lambda XW, e: XW + e.X.sum(axis=1, keepdims=True) * e.b,
        Cause.BIAS,
        "It adds the bias to the weights. Add it after the product.",
    ),
    *(
        Way(add, Cause.BIAS, "It adds the same bias to every class, but each has its own in `b`.")
        for add in (
            lambda XW, e: XW + e.b[0],
            lambda XW, e: XW + e.b.sum(),
            lambda XW, e: XW + e.b.mean(),
            lambda XW, e: XW + 1,
        )
    ),
)
AFTER_SCORES = (
    Way(unchanged),
    Way(softmax, Cause.FORMULA, "It goes on to take the softmax. Stop at the scores."),
    Way(
        np.exp, Cause.FORMULA, "It goes on to take exp, which is softmax’s job. Stop at the scores."
    ),
    Way(sigmoid, Cause.SIGMOID, "It puts the scores through a sigmoid. Leave them as they are."),
    Way(
        lambda Z: np.maximum(Z, 0), Cause.FORMULA, "It cuts scores off at 0. They may be negative."
    ),
)


def scores_by(example: Example, multiply: Part, add_bias: Part, finish: Part) -> Any:
    return finish(add_bias(multiply(example.X, example.W), example))


SCORES = Formula(scores_by, (PRODUCTS, BIASES, AFTER_SCORES))
