"""Find an example that a function gets wrong, and work out why."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.course.homework.calls import Answer, CallTrouble, Failure
from digitpad.course.homework.checker.differences import explain, worded
from digitpad.course.homework.checker.examples import (
    FIRST,
    FULL_SIZE,
    ORDINARY,
    SECOND,
    SQUARES,
    SURE_AND_WRONG,
    Example,
)
from digitpad.course.homework.checker.extremes import softmax_at_extremes
from digitpad.course.homework.checker.marks import Cause, Finding
from digitpad.course.homework.checker.misreadings import (
    columns_for_rows,
    fixed_sizes,
    misreading_in,
    other_order,
)
from digitpad.course.homework.checker.trial import Trial
from digitpad.engine.arrays import Array

# These causes only describe a wrong answer. A misreading of the task may lie behind them.
SYMPTOMS = (None, Cause.SHAPE, Cause.NOT_FINITE)

MIXED_SIZES = Finding(
    Cause.MIXED_SIZES,
    "It is right only when the sizes are all the same, so it mixes up the numbers of rows (n), "
    "pixels (d) and classes (k). Look at each `len`, `.shape` and `range`.",
)
UNSTEADY = Finding(
    Cause.UNSTEADY,
    "It gives another answer when it is called again with the same numbers. It should use "
    "nothing but its arguments: nothing random, and nothing kept from an earlier call.",
)


class Diagnosis(NamedTuple):
    example: Example
    """The example to show."""
    findings: Sequence[Finding]


def diagnose(trial: Trial) -> Diagnosis | None:
    """What is wrong with the function's answers, or None if all of them are right."""
    if not trial.is_right_on(FIRST):
        return wrong_at_once(trial)

    further = (*ORDINARY, SURE_AND_WRONG) if trial.name == "loss" else ORDINARY
    for example in further:
        if not trial.is_right_on(example):
            return wrong_later(trial, example)

    extreme = softmax_at_extremes(trial) if trial.name == "softmax" else None
    return wrong_at_an_extreme(trial, *extreme) if extreme else None


def wrong_at_an_extreme(trial: Trial, example: Example, finding: Finding) -> Diagnosis:
    outcome = trial.outcome(example)
    if isinstance(outcome, Failure) and outcome.trouble is not CallTrouble.RAISED:
        finding = Finding(None, outcome.message)
    values = outcome.values if isinstance(outcome, Answer) else ()
    fault = "gives NaN" if any(np.isnan(value).any() for value in values) else "not"
    setting = f"It is right on small scores, but {fault} {example.occasion}."
    return Diagnosis(example, [Finding(None, setting), finding])


def wrong_at_once(trial: Trial) -> Diagnosis:
    """Diagnose a function that is wrong on the first example."""
    if trial.is_right_on(FULL_SIZE[0]) and not trial.is_right_on(SECOND):
        return Diagnosis(FIRST, [fixed_sizes(trial)])
    outcome = trial.outcome(FIRST)
    if isinstance(outcome, Failure):
        return raises_at_once(trial, outcome)
    if is_unsteady(trial):
        return Diagnosis(FIRST, [UNSTEADY])
    untouched = inputs_given_back(trial, outcome)
    if untouched:
        words = f"It only gives back {' and '.join(untouched)}, and works nothing out."
        return Diagnosis(FIRST, [Finding(None, words)])

    findings = findings_on(trial, (FIRST, SECOND))
    if all(finding.cause in SYMPTOMS for finding in findings):
        misreading = misreading_in(trial)
        if misreading:
            return Diagnosis(FIRST, [misreading])
    if any(finding.cause is Cause.SIGN for finding in findings) and other_order(trial):
        # `Y - P` and a `def` that has `P` before `Y` behave alike.
        order = f"Check the `def` line too: the arguments come as `{', '.join(trial.parameters)}`."
        findings.append(Finding(None, order))
    return Diagnosis(FIRST, findings)


def inputs_given_back(trial: Trial, answer: Answer) -> list[str]:
    """The names of the arguments that the first answer consists of, if it has nothing else."""
    names = [
        f"`{parameter}`"
        for value in answer.values
        for parameter, argument in zip(trial.parameters, trial.arguments(FIRST), strict=True)
        if np.array_equal(value, argument)
    ]
    return names if len(names) == len(answer.values) else []


def raises_at_once(trial: Trial, failure: Failure) -> Diagnosis:
    """Diagnose an error on the first example, by looking for shapes on which the code does run."""
    by_columns = columns_for_rows(trial)
    if by_columns:
        return Diagnosis(FIRST, [by_columns])

    runs_on_squares = trial.runs_on(SQUARES[0])
    if runs_on_squares and not trial.is_right_on(SQUARES[0]):
        findings = findings_on(trial, SQUARES)
        if any(finding.cause not in SYMPTOMS for finding in findings):
            setting = Finding(None, "The shapes do not fit, so it runs only on square tables.")
            return Diagnosis(SQUARES[0], [setting, *findings])

    misreading = misreading_in(trial)
    if misreading:
        return Diagnosis(FIRST, [misreading])
    if all(trial.is_right_on(square) for square in SQUARES):
        return Diagnosis(FIRST, [MIXED_SIZES])
    if trial.runs_on(FULL_SIZE[0]) and not (runs_on_squares or trial.runs_on(SECOND)):
        return Diagnosis(FIRST, [fixed_sizes(trial), *findings_on(trial, FULL_SIZE)])

    findings = [Finding(None, failure.message)]
    if runs_on_squares:
        findings.append(Finding(Cause.SHAPE, f"The shapes do not fit: {shapes_given(trial)}."))
    return Diagnosis(FIRST, findings)


def wrong_later(trial: Trial, example: Example) -> Diagnosis:
    """Diagnose a function that is right on the first example, but not on this one."""
    if is_unsteady(trial):
        return Diagnosis(example, [UNSTEADY])
    setting = Finding(None, f"It is right on the first example, but not {example.occasion}.")
    outcome = trial.outcome(example)
    if isinstance(outcome, Answer):
        findings = findings_on(trial, (example, FIRST, SECOND))
    elif outcome.trouble is CallTrouble.RAISED:
        findings = [Finding(None, outcome.message)]
    else:
        return Diagnosis(example, [setting, Finding(None, outcome.message)])

    if example is SECOND and all(finding.cause in SYMPTOMS for finding in findings):
        advice = "Is a size or a number of the first example written into the code?"
        findings.append(Finding(Cause.FIXED_SIZE, advice))
    return Diagnosis(example, [setting, *findings])


def findings_on(trial: Trial, examples: Sequence[Example]) -> list[Finding]:
    """Explain the answer for the first of the examples. The others rule out coincidences."""
    example = examples[0]
    answer = trial.outcome(example)
    assert isinstance(answer, Answer)
    names = [result.name for result in trial.results]
    if len(answer.values) != len(names):
        count = "one thing" if len(answer.values) == 1 else f"{len(answer.values)} things"
        wanted = f"just {names[0]}" if len(names) == 1 else f"two: {' and '.join(names)}"
        return [Finding(Cause.COUNT, f"It returns {count}, and should return {wanted}.")]
    if are_swapped(answer.values, example.truth[trial.name]):
        order = f"It returns them in the wrong order: {names[0]} comes first, then {names[1]}."
        return [Finding(Cause.ORDER, order)]

    findings = {}
    praise = []
    for position, result in enumerate(trial.results):
        seen = trial.observations(position, examples)
        if not result.formula.agrees(seen[0].theirs, seen[0].truth):
            findings[result.name] = explain(result.formula, seen)
        elif all(result.formula.agrees(each.theirs, each.truth) for each in seen):
            praise.append(Finding(None, f"{result.name} is right."))
    return [*worded(findings, example), *praise] if findings else []


def are_swapped(values: Sequence[Array], truths: Sequence[Array]) -> bool:
    """Whether a function returns the bias's row and then the weights' table, not the reverse."""
    shapes = [value.squeeze().shape for value in values]
    is_row_then_table = [len(shape) for shape in shapes] == [1, 2]
    return is_row_then_table and shapes[::-1] == [truth.shape for truth in truths]


def is_unsteady(trial: Trial) -> bool:
    """Whether the function gives another answer when it is called again with the same numbers."""
    before = trial.outcome(FIRST)
    again = trial.call(trial.arguments(FIRST))
    if isinstance(before, Failure) or isinstance(again, Failure):
        return False
    return not all(
        first.shape == second.shape and np.allclose(first, second, equal_nan=True)
        for first, second in zip(before.values, again.values, strict=False)
    )


def shapes_given(trial: Trial) -> str:
    arguments = zip(trial.parameters, trial.arguments(FIRST), strict=True)
    return ", ".join(
        f"`{parameter}` is {np.shape(argument)}"
        for parameter, argument in arguments
        if np.ndim(argument)
    )
