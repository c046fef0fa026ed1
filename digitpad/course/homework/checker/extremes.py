"""Code that is right on ordinary numbers, tried on the numbers that a computer finds hard."""

import numpy as np

from digitpad.course.homework.calls import Answer
from digitpad.course.homework.checker import examples
from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause, Finding
from digitpad.course.homework.checker.trial import Trial

OVERFLOWS = Finding(
    Cause.OVERFLOW,
    "`exp` overflows: exp(1000) is too large for a computer. Subtract each row’s largest score "
    "before exp, which changes no probability.",
)
ADDS_THE_LARGEST = Finding(
    Cause.SIGN,
    "`exp` overflows, sooner than it would on the plain scores. Is the largest score added, where "
    "it should be subtracted?",
)
CUTS_OFF = Finding(
    Cause.OVERFLOW,
    "The probabilities are wrong, as if large numbers were cut off to avoid an overflow. Subtract "
    "each row’s largest score instead, which changes no probability.",
)
UNDERFLOWS = Finding(
    Cause.SHIFT,
    "Every exp rounds to 0. Subtract each row’s largest score even when it is negative.",
)
NOT_THE_LARGEST = Finding(
    Cause.SHIFT,
    "`exp` overflows. It does shift the scores, but only a shift by the row’s largest keeps them "
    "all at 0 or below.",
)
WHOLE_TABLE = Finding(
    Cause.SHIFT,
    "It subtracts the largest score of the whole table, so every exp in a much lower row rounds "
    "to 0. Take the largest of each row: `axis=1, keepdims=True`.",
)
ZERO_TIMES_LOG = (
    "One thing could be safer: a wrong class’s probability can round to 0, and then this fails, "
    "since ln 0 is not a number to multiply by. Pick out the true class before the logarithm."
)


def softmax_at_extremes(trial: Trial) -> tuple[Example, Finding] | None:
    """The first extreme that a softmax gets wrong, and why. Each rules out a cause for the next."""
    if not trial.is_right_on(examples.LARGE):
        return examples.LARGE, why_large_scores_fail(trial)
    for example, finding in (
        (examples.VERY_NEGATIVE, UNDERFLOWS),
        (examples.WIDE_ROWS, NOT_THE_LARGEST),
        (examples.ROWS_APART, WHOLE_TABLE),
    ):
        if not trial.is_right_on(example):
            return example, finding
    return None


def why_large_scores_fail(trial: Trial) -> Finding:
    outcome = trial.outcome(examples.LARGE)
    if not isinstance(outcome, Answer):
        return OVERFLOWS  # as `math.exp` does, with an error
    if all(np.isfinite(value).all() for value in outcome.values):
        return CUTS_OFF
    # Plain exp(400) fits in double precision, but not in single, and exp(100) tells those apart.
    fails_sooner = not trial.is_right_on(examples.FAIRLY_LARGE)
    if fails_sooner and trial.is_right_on(examples.TOO_LARGE_FOR_SINGLE):
        return ADDS_THE_LARGEST
    return OVERFLOWS


def remark_on(trial: Trial) -> str:
    """Advice for a function that passes, if it could use any."""
    if trial.name == "loss" and not trial.is_right_on(examples.SURE_AND_RIGHT):
        return ZERO_TIMES_LOG
    return ""
