"""The ways to work out P = exp(Z) / Σ exp(Z)."""

from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Formula, Way
from digitpad.course.homework.checker.usual_slips.shared import Part, likeliest, sigmoid

# The first three give the same probabilities. Large scores tell them apart, in extremes.py.
SHIFTS = (
    Way(lambda Z: Z.max(axis=1, keepdims=True)),
    Way(lambda Z: 0),
    Way(lambda Z: Z.max()),
    Way(
        lambda Z: Z.max(axis=1),
        Cause.KEEPDIMS,
        "The rows’ largest scores are laid along a row, so each is subtracted from a column. "
        "Give `max` the option `keepdims=True`, which keeps them in a column.",
    ),
    Way(
        lambda Z: Z.max(axis=0),
        Cause.AXIS,
        "It subtracts each column’s largest score, which changes the probabilities. "
        "A row’s largest is along `axis=1`.",
    ),
)
POWERS = (
    Way(lambda Z, shift: np.exp(Z - shift)),
    Way(
        lambda Z, shift: Z - shift,
        Cause.EXPONENTIAL,
        "It leaves out `np.exp`, which makes every score positive.",
    ),
    Way(
        lambda Z, shift: np.exp(shift - Z),
        Cause.SIGN,
        "The sign inside exp is wrong, so the lowest score gets the most probability.",
    ),
    Way(
        lambda Z, shift: np.exp(Z) - shift,
        Cause.SHIFT,
        "It subtracts the largest score after exp. That belongs inside the brackets.",
    ),
    *(
        Way(
            lambda Z, shift, base=base: base ** (Z - shift),
            Cause.EXPONENTIAL,
            f"It takes powers of {base:g}, but softmax takes powers of e: `np.exp`.",
        )
        for base in (2.0, 10.0)
    ),
    Way(
        lambda Z, shift: np.exp(Z / shift),
        Cause.SHIFT,
        "It divides by the largest score, which changes the probabilities. Subtract it.",
    ),
)
SIGMOID_WORDS = (
    "It takes a sigmoid of each score alone. Softmax divides exp of a score by the sum of exp "
    "over its whole row."
)
SHARES = (
    Way(lambda E, Z: E / E.sum(axis=1, keepdims=True)),
    Way(
        lambda E, Z: E / E.sum(axis=0),
        Cause.AXIS,
        "Each row should add up to 1, but your columns do: it sums along the wrong axis. "
        "A row’s total is along `axis=1`.",
    ),
    Way(
        lambda E, Z: E / E.sum(),
        Cause.AXIS,
        "Each row should add up to 1, but your whole table does: the sum has no axis. "
        "A row’s total is along `axis=1`.",
    ),
    Way(
        lambda E, Z: E / E.sum(axis=1),
        Cause.KEEPDIMS,
        "The rows’ totals are laid along a row, so each divides a column. "
        "Give `sum` the option `keepdims=True`, which keeps them in a column.",
    ),
    Way(
        lambda E, Z: E / E.sum(axis=0)[:, None],
        Cause.AXIS,
        "It divides by the columns’ totals, along the wrong axis. A row’s total is along `axis=1`.",
    ),
    Way(lambda E, Z: E, Cause.NOT_NORMALISED, "It never divides each row by its total."),
    Way(lambda E, Z: E / (1 + E), Cause.SIGMOID, SIGMOID_WORDS),
    Way(
        lambda E, Z: sigmoid(Z) / sigmoid(Z).sum(axis=1, keepdims=True),
        Cause.SIGMOID,
        SIGMOID_WORDS,
    ),
    Way(
        lambda E, Z: E / Z.sum(axis=1, keepdims=True),
        Cause.NOT_NORMALISED,
        "It divides by the sum of the scores, but it needs the sum of their exps.",
    ),
    Way(
        lambda E, Z: E / np.exp(Z.sum(axis=1, keepdims=True)),
        Cause.NOT_NORMALISED,
        "It divides by exp of the sum, but it needs the sum of the exps.",
    ),
    *(
        Way(
            divide,
            Cause.SHIFT,
            "It subtracts the largest score on just one side of the fraction. "
            "Use the same exps above and below.",
        )
        for divide in (
            lambda E, Z: E / np.exp(Z).sum(axis=1, keepdims=True),
            lambda E, Z: np.exp(Z) / E.sum(axis=1, keepdims=True),
        )
    ),
    Way(
        lambda E, Z: E / E.mean(axis=1, keepdims=True),
        Cause.DIVISOR,
        "It divides each row by its mean, but it needs the row’s sum.",
    ),
    Way(
        lambda E, Z: np.log(E / E.sum(axis=1, keepdims=True)),
        Cause.LOGARITHM,
        "It gives the logarithms of the probabilities. Give the probabilities themselves.",
    ),
    Way(
        lambda E, Z: likeliest(Z),
        Cause.FORMULA,
        "It gives everything to the highest score. Softmax gives each class a share.",
    ),
)


def softmax_by(example: Example, shift: Part, power: Part, share: Part) -> Any:
    Z = example.Z
    return share(power(Z, shift(Z)), Z)


SOFTMAX = Formula(softmax_by, (SHIFTS, POWERS, SHARES))
