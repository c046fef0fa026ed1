"""Mark each of a student's functions, apart from the others and by its behaviour alone."""

from dataclasses import replace

import numpy as np

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Answer, Caller, CallTrouble, Failure
from digitpad.course.homework.checker.diagnosis import Diagnosis, diagnose
from digitpad.course.homework.checker.examples import EXTREMES, FIRST, Example
from digitpad.course.homework.checker.extremes import remark_on
from digitpad.course.homework.checker.marks import Cause, Finding, Grade, Mark, Table, Tick
from digitpad.course.homework.checker.slips import without_wrapping
from digitpad.course.homework.checker.trial import CONTRACTS, Trial
from digitpad.engine.arrays import Array

LONGEST_SIDE = 7  # of a table that is small enough to show


def check_all(caller: Caller) -> dict[str, Mark]:
    """A mark for each of the five functions, in the assignment's order."""
    return {name: check_function(name, caller) for name in EXERCISES}


def check_function(name: str, caller: Caller) -> Mark:
    """Try one function on every example, and say what is right, or what is wrong and why."""
    trial = Trial(name, caller)
    first = trial.outcome(FIRST)
    if isinstance(first, Failure) and first.trouble is not CallTrouble.RAISED:
        return replace(mark_without_answer(trial, first), arguments=trial.arguments(FIRST))

    with np.errstate(all="ignore"):  # their answers may hold anything
        diagnosis = diagnose(trial)
    example = diagnosis.example if diagnosis else FIRST
    findings = [*(diagnosis.findings if diagnosis else ()), *changes_in_place(trial, diagnosis)]
    causes = tuple(dict.fromkeys(finding.cause for finding in findings if finding.cause))

    remark = ""
    if findings:
        grade = Grade.NEARLY if causes else Grade.WRONG
        sentences = [finding.words for finding in findings]
    else:
        grade = Grade.RIGHT
        remark = remark_on(trial)
        sentences = [CONTRACTS[name].praise, remark]

    failures = [each for each in (first, trial.outcome(example)) if isinstance(each, Failure)]
    theirs, truth = tables_to_compare(trial, example)
    return Mark(
        name,
        grade,
        " ".join(sentences).strip(),
        ticks=ticks_of(trial, diagnosis),
        given=inputs_of(trial, example),
        arguments=trial.arguments(example),
        theirs=theirs,
        truth=truth,
        line=failures[0].line if failures else None,
        causes=causes,
        remark=remark,
    )


def mark_without_answer(trial: Trial, failure: Failure) -> Mark:
    """The mark of a function that other examples could tell no more about."""
    if failure.trouble is CallTrouble.NOT_WRITTEN:
        return Mark(trial.name, Grade.NOT_WRITTEN, failure.message)
    message = failure.message
    if failure.trouble in (CallTrouble.SIGNATURE, CallTrouble.MISSING):
        message += f" It should begin `def {trial.name}({', '.join(trial.parameters)}):`."
    grade = Grade.NOT_WRITTEN if failure.trouble is CallTrouble.MISSING else Grade.WRONG
    return Mark(trial.name, grade, message, line=failure.line)


def changes_in_place(trial: Trial, diagnosis: Diagnosis | None) -> list[Finding]:
    changed = " and ".join(f"`{parameter}`" for parameter in trial.changed_inputs())
    if not changed:
        return []
    opening = "It also changes" if diagnosis else "The numbers are right, but it changes"
    words = (
        f"{opening} {changed} in place, and whoever called it still needs the old numbers. "
        "Operators such as `-=`, and assigning to `[…]`, alter the array that was handed in. "
        "Make a new array, or work on a `.copy()`."
    )
    return [Finding(Cause.IN_PLACE, words)]


def ticks_of(trial: Trial, diagnosis: Diagnosis | None) -> tuple[Tick, ...]:
    """What was tested. Harder examples are tried, and listed, only once the easier ones pass."""
    answer = trial.outcome(FIRST)
    if not isinstance(answer, Answer):
        return (Tick("it runs without an error", False),)

    truths = FIRST.truth[trial.name]
    shapes = [
        without_wrapping(theirs, truth).shape
        for theirs, truth in zip(answer.values, truths, strict=False)
    ]
    shapes_hold = len(answer.values) == len(truths) and shapes == [each.shape for each in truths]
    ticks = [
        Tick("the shape is right" if len(truths) == 1 else "both shapes are right", shapes_hold)
    ]
    where = where_it_agrees(diagnosis)
    for result, theirs, truth in zip(trial.results, answer.values, truths, strict=False):
        ticks.append(Tick(f"{result.name} agrees{where}", result.formula.agrees(theirs, truth)))

    if trial.is_right_on(FIRST):
        fails_at_an_extreme = diagnosis is not None and diagnosis.example in EXTREMES
        passes_ordinary = diagnosis is None or fails_at_an_extreme
        ticks.append(Tick("other numbers and sizes work", passes_ordinary))
        if trial.name == "softmax" and passes_ordinary:
            ticks.append(Tick("scores of 1,000 work", not fails_at_an_extreme))
    ticks.append(Tick("the inputs are left as they were", not trial.changed_inputs()))
    return tuple(ticks)


def where_it_agrees(diagnosis: Diagnosis | None) -> str:
    """The ticks are about the first example. They must say so if the tables show another."""
    if diagnosis is None or diagnosis.example is FIRST:
        return ""
    return " on small scores" if diagnosis.example in EXTREMES else " on the first example"


def inputs_of(trial: Trial, example: Example) -> tuple[Table, ...]:
    arguments = [np.array(argument) for argument in trial.arguments(example)]
    if not all(can_be_shown(argument) for argument in arguments):
        return ()
    return tuple(map(Table, trial.parameters, arguments))


def tables_to_compare(trial: Trial, example: Example) -> tuple[Table | None, Table | None]:
    """Their result and the true one. Of two results, it is the first that differs."""
    truths = example.truth[trial.name]
    outcome = trial.outcome(example)
    values = outcome.values if isinstance(outcome, Answer) else ()
    differing = [
        position
        for position, (result, theirs) in enumerate(zip(trial.results, values, strict=False))
        if not result.formula.agrees(theirs, truths[position])
    ]
    position = differing[0] if differing else 0
    if not can_be_shown(truths[position]):
        return None, None

    name = trial.results[position].name.strip("`").removeprefix("the ")
    truth = Table(f"The right {name}", truths[position].copy())
    if not values or not can_be_shown(values[position]):
        return None, truth
    return Table(f"Your {name}", values[position]), truth


def can_be_shown(values: Array) -> bool:
    return values.ndim <= 2 and all(0 < side <= LONGEST_SIDE for side in values.shape)
