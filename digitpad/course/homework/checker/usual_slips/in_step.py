"""The ways to work out W − rate · dW, and b − rate · db."""

from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Formula, Way
from digitpad.course.homework.checker.usual_slips.shared import Part

MOVES = (
    Way(lambda slope, rate: rate * slope),
    Way(
        lambda slope, rate: rate * slope.T,
        Cause.TRANSPOSE,
        "The gradient is transposed in the step of {it}, but it had the right shape already.",
    ),
    Way(lambda slope, rate: slope, Cause.RATE, "`rate` is missing from the step of {it}."),
    Way(
        lambda slope, rate: slope / rate,
        Cause.RATE,
        "The step of {it} is divided by `rate`, and should be multiplied by it.",
    ),
    Way(
        lambda slope, rate: rate**2 * slope,
        Cause.RATE,
        "The step of {it} is multiplied by `rate` twice.",
    ),
    Way(lambda slope, rate: 2 * rate * slope, Cause.FACTOR, "The step of {it} is twice too long."),
    Way(lambda slope, rate: rate * slope / 2, Cause.FACTOR, "The step of {it} goes only half way."),
    Way(
        lambda slope, rate: rate * np.sign(slope),
        Cause.FORMULA,
        "The step of {it} uses only the gradient’s sign, and needs its size too.",
    ),
    Way(
        lambda slope, rate: rate * slope.sum(),
        Cause.FORMULA,
        "The step of {it} adds the gradient up. Each number has a slope of its own.",
    ),
    Way(lambda slope, rate: rate, Cause.FORMULA, "The gradient is missing from the step of {it}."),
    Way(
        lambda slope, rate: rate + slope,
        Cause.RATE,
        "`rate` is added to the gradient in the step of {it}, and should multiply it.",
    ),
    *(
        Way(
            move,
            Cause.DIVISOR,
            "The step of {it} takes a mean of the gradient, which is one already.",
        )
        for move in (
            lambda slope, rate: rate * slope / len(slope),
            lambda slope, rate: rate * slope.mean(axis=0),
        )
    ),
    *(
        Way(
            lambda slope, rate, fixed=fixed: fixed * slope,
            Cause.RATE,
            f"The step of {{it}} always has a rate of {fixed:g}. Use the `rate` that is given.",
        )
        for fixed in (digit / scale for scale in (10, 100, 1000) for digit in range(1, 10))
    ),
)
UPDATES = (
    Way(lambda old, move, rate: old - move),
    Way(
        lambda old, move, rate: old + move,
        Cause.SIGN,
        "The sign is wrong in the step of {it}. The gradient points uphill, so subtract it.",
    ),
    *(
        Way(
            update,
            Cause.FORMULA,
            "Only the step is given for {it}. Subtract it from the old value.",
        )
        for update in (lambda old, move, rate: move, lambda old, move, rate: -move)
    ),
    Way(
        lambda old, move, rate: move - old,
        Cause.SIGN,
        "The sign is wrong in {it}: the old value is subtracted from the step.",
    ),
    Way(
        lambda old, move, rate: rate * old - move,
        Cause.RATE,
        "`rate` multiplies the old value of {it} too. It belongs to the gradient alone.",
    ),
    Way(
        lambda old, move, rate: old - rate * old,
        Cause.FORMULA,
        "The step of {it} uses the old value in place of its gradient.",
    ),
)


def new_W_by(example: Example, move: Part, update: Part) -> Any:
    return update(example.W, move(example.dW, example.rate), example.rate)


def new_b_by(example: Example, move: Part, update: Part) -> Any:
    return update(example.b, move(example.db, example.rate), example.rate)


WEIGHTS_STAY = Way(lambda old, move, rate: old, Cause.FORMULA, "`W` is given back unchanged.")
BIAS_STAYS = Way(
    lambda old, move, rate: old,
    Cause.BIAS,
    "`b` is given back unchanged. The bias takes a step too, against `db`.",
)
NEW_WEIGHTS = Formula(new_W_by, (MOVES, (*UPDATES, WEIGHTS_STAY)))
NEW_BIAS = Formula(new_b_by, (MOVES, (*UPDATES, BIAS_STAYS)))
