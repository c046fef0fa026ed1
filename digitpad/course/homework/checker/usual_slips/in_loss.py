"""The ways to work out the mean of −ln p."""

from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import LOSS_TOLERANCE, Formula, Way
from digitpad.course.homework.checker.usual_slips.shared import DIVISORS, Part, unchanged
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import softmax

LOGARITHMS = (
    Way(np.log),
    Way(
        np.log2, Cause.LOGARITHM, "It takes the logarithm to base 2. Use the natural one, `np.log`."
    ),
    Way(
        np.log10,
        Cause.LOGARITHM,
        "It takes the logarithm to base 10. Use the natural one, `np.log`.",
    ),
    Way(unchanged, Cause.LOGARITHM, "It takes no logarithm: a row’s loss is −ln p."),
    Way(np.log1p, Cause.LOGARITHM, "It takes the logarithm of 1 + p, but it should take ln p."),
    *(
        Way(
            guarded,
            Cause.LOGARITHM,
            "Its guard against the logarithm of 0 is so large that it changes the loss. "
            "Use a tiny number, such as `1e-12`.",
        )
        for guard in (0.001, 0.01, 0.1)
        for guarded in (
            lambda p, guard=guard: np.log(p + guard),
            lambda p, guard=guard: np.log(np.clip(p, guard, 1 - guard)),
        )
    ),
)


def true_class(P: Array, Y: Array) -> Array:
    """Each row's number in the column of its true class."""
    return np.asarray((P * Y).sum(axis=1))


ROW_LOSSES = (
    Way(lambda P, Y, log: -log(true_class(P, Y))),
    Way(
        lambda P, Y, log: -log(P).sum(axis=1),
        Cause.FORMULA,
        "It counts every class, and only the true one counts. Multiply by `Y`, number by "
        "number, to pick it out.",
    ),
    Way(
        lambda P, Y, log: -log(P.max(axis=1)),
        Cause.FORMULA,
        "It takes each row’s largest probability, but it needs the true class’s probability.",
    ),
    Way(
        lambda P, Y, log: -(Y * log(P) + (1 - Y) * log(1 - P)).sum(axis=1),
        Cause.FORMULA,
        "It also counts ln(1 − p) for the wrong classes, as the loss of a sigmoid does. "
        "With softmax, only the true class counts.",
    ),
    Way(
        lambda P, Y, log: -log(true_class(softmax(P), Y)),
        Cause.FORMULA,
        "It takes the softmax of `P`, which holds probabilities already.",
    ),
    Way(
        lambda P, Y, log: ((P - Y) ** 2).sum(axis=1),
        Cause.FORMULA,
        "It is the squared error. The loss here is −ln p, for the true class’s p.",
    ),
    Way(
        lambda P, Y, log: np.full(len(P), -log(true_class(P, Y).mean())),
        Cause.ORDER,
        "It takes the logarithm of the mean, but it needs the mean of the logarithms.",
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y).sum(keepdims=True)),
        Cause.AXIS,
        "It adds up all the rows’ probabilities before the logarithm. Keep one for each row, "
        "with `axis=1`.",
    ),
    Way(
        lambda P, Y, log: np.full(len(P), -log((P * Y).sum(axis=0)).mean()),
        Cause.AXIS,
        "It sums down the columns, along the wrong axis. A row’s true class is along `axis=1`.",
    ),
    Way(
        lambda P, Y, log: -(P * log(P)).sum(axis=1),
        Cause.FORMULA,
        "It weighs the logarithms by `P`, but it needs `Y`.",
    ),
    Way(
        lambda P, Y, log: -log(1 - true_class(P, Y)),
        Cause.FORMULA,
        "It uses 1 − p, but it needs the true class’s p.",
    ),
    *(
        Way(
            crossed,
            Cause.FORMULA,
            "It mixes one row’s class with other rows’ probabilities, as a matrix product or "
            "`P[:, classes]` does. `P * Y` pairs each row with its own class.",
        )
        for crossed in (
            lambda P, Y, log: -(log(P) @ Y.T).mean(axis=1),
            lambda P, Y, log: -(log(P) @ Y.T).sum(axis=1),
        )
    ),
    Way(
        lambda P, Y, log: 1 - true_class(P, Y),
        Cause.LOGARITHM,
        "It takes no logarithm: a row’s loss is −ln p, and not 1 − p.",
    ),
    *(
        Way(
            lambda P, Y, log, tiny=10.0**-power: -log(P * Y + tiny).sum(axis=1),
            Cause.FORMULA,
            "It takes the logarithm of all of `P * Y`, so the wrong classes’ zeros count too. "
            "Add each row up before the logarithm.",
        )
        for power in (7, 8, 9, 10, 12, 15)
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y)[:1]),
        Cause.ONE_ROW,
        "Only the first row counts. Is `return` inside a loop?",
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y)[-1:]),
        Cause.ONE_ROW,
        "Only the last row counts. Does a loop have `=` where it needs `+=`?",
    ),
)
LOSS_MEANS = (
    *(
        way._replace(does=lambda losses, e, divisor=way.does: losses.sum() / divisor(e))
        for way in DIVISORS
    ),
    *(
        Way(each, Cause.SHAPE, "It gives a loss for each row. Give one number: their mean.")
        for each in (lambda losses, e: losses, lambda losses, e: losses / e.n)
    ),
)
LOSS_SIGNS = (
    Way(1),
    Way(-1, Cause.SIGN, "The sign is wrong: ln p is negative, and the loss is −ln p."),
)


def loss_by(example: Example, row_losses: Part, log: Part, mean: Part, sign: int) -> Any:
    return sign * mean(row_losses(example.P, example.Y, log), example)


LOSS = Formula(loss_by, (ROW_LOSSES, LOGARITHMS, LOSS_MEANS, LOSS_SIGNS), LOSS_TOLERANCE)
