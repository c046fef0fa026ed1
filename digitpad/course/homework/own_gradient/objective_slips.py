"""The assignment's formulas joined into one objective, with an L2 penalty and its usual slips."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from digitpad.course.homework.checker.examples import Example, random_example
from digitpad.course.homework.checker.marks import Cause
from digitpad.course.homework.checker.slips import Formula, Way
from digitpad.course.homework.checker.trial import Result
from digitpad.course.homework.checker.usual_slips.in_gradient import BIAS_GRADIENT, WEIGHTS_GRADIENT
from digitpad.course.homework.checker.usual_slips.in_loss import LOSS
from digitpad.course.homework.checker.usual_slips.in_scores import BIASES
from digitpad.course.homework.checker.usual_slips.in_softmax import SHARES, SHIFTS
from digitpad.course.homework.checker.usual_slips.shared import Part
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import loss_and_gradient

L2 = 0.3

# The sizes all differ, so that no mix-up of two of them goes unseen.
PROBLEM = random_example("on 7 rows", n=7, d=5, k=3)
SECOND_PROBLEM = random_example("with other numbers", n=7, d=4, k=6)

FORWARD = (BIASES, SHIFTS, SHARES)
PENALTY_SHARES = (
    Way(lambda e: 1),
    Way(lambda e: 0, Cause.PENALTY, "It leaves out the L2 penalty."),
    Way(lambda e: 2, Cause.PENALTY, "Its penalty is twice too large: the objective has l2/2."),
    Way(lambda e: 0.5, Cause.PENALTY, "Its penalty is half as large as it should be."),
    Way(lambda e: 1 / e.n, Cause.PENALTY, "It divides the penalty by the number of rows."),
    Way(lambda e: -1, Cause.SIGN, "Its penalty has the wrong sign."),
)
BIAS_PENALTIES = (Way(0), Way(1, Cause.PENALTY, "It penalises the bias too; only W should be."))


def true_objective(example: Example, l2: float) -> tuple[Array, Array, Array]:
    """The mean loss plus l2/2 · ‖W‖², and its gradients by W and by b."""
    W = example.W
    ours = loss_and_gradient(example.X, example.Y, W, example.b, example.n)
    return np.array(ours.L + l2 / 2 * (W**2).sum()), ours.dW + l2 * W, ours.db


def results_at(l2: float) -> tuple[Result, ...]:
    """The three things that an objective gives, each with the ways of getting it wrong."""
    parts = {
        "the loss": (objective_by, LOSS),
        "`dW`": (dW_by, WEIGHTS_GRADIENT),
        "`db`": (db_by, BIAS_GRADIENT),
    }
    results = []
    for name, (compute, plain) in parts.items():
        all_steps: tuple[Sequence[Way], ...] = (
            PENALTY_SHARES,
            BIAS_PENALTIES,
            *FORWARD,
            *plain.steps,
        )
        # With a penalty added on, a slip no longer changes the whole by a plain factor.
        if l2:
            all_steps = tuple(tuple(way._replace(alone="") for way in ways) for ways in all_steps)
        formula = Formula(partial(compute, l2), all_steps, plain.tolerance, most_slips=2)
        results.append(Result(name, formula))
    return tuple(results)


def after_forward(example: Example, steps: tuple[Any, ...]) -> tuple[Example, list[Any]]:
    """The example with the probabilities that the first steps give, and the steps that remain."""
    add_bias, shift, share, *rest = steps
    Z = add_bias(example.X @ example.W, example)
    return replace(example, P=share(np.exp(Z - shift(Z)), Z)), rest


def objective_by(l2: float, example: Example, share: Part, on_bias: int, *steps: Any) -> Any:
    theirs, rest = after_forward(example, steps)
    squares = (example.W**2).sum() + on_bias * (example.b**2).sum()
    return LOSS.compute(theirs, *rest) + share(example) * l2 / 2 * squares


def dW_by(l2: float, example: Example, share: Part, on_bias: int, *steps: Any) -> Any:
    theirs, rest = after_forward(example, steps)
    return WEIGHTS_GRADIENT.compute(theirs, *rest) + share(example) * l2 * example.W


def db_by(l2: float, example: Example, share: Part, on_bias: int, *steps: Any) -> Any:
    theirs, rest = after_forward(example, steps)
    slope = BIAS_GRADIENT.compute(theirs, *rest)
    return slope + share(example) * l2 * example.b if on_bias else slope
