"""`digitpad.check_gradient`: compare one function for the whole objective with the engine's."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import numpy as np

from digitpad.course.homework.calls import accepts
from digitpad.course.homework.checker.differences import explain, largest_difference, worded
from digitpad.course.homework.checker.examples import SQUARES, Example
from digitpad.course.homework.checker.slips import Observation
from digitpad.course.homework.own_gradient.objective_slips import (
    PROBLEM,
    SECOND_PROBLEM,
    results_at,
    true_objective,
)
from digitpad.course.homework.own_gradient.other_forms import Conversion, conversion_of, is_close
from digitpad.course.homework.own_gradient.students_objective import (
    StudentsObjective,
    l2_parameter_of,
)
from digitpad.model.blame import OwnCodeError, name_of

LARGE = 1000  # scores of this size make a careless exp overflow
WRAPPERS_VARIABLES = {"X", "Y", "W", "b", "l2", "r", "m"}

FORM = (
    "check_gradient calls f(X, Y, W, b, l2), and needs three things back: the loss, dW and db. "
    "X has a row for each example, Y is one-hot, W is features × classes, and l2 may be left out."
)
AGREEMENT = "Your loss and both gradients agree with ours."
OVERFLOW_ADVICE = (
    "With large scores, yours overflows: subtract each row’s largest score before exp."
)
SHIFT_ADVICE = (
    "With scores far apart, your gradients are not finite. Is what you subtract before exp each "
    "row’s own largest score?"
)
LOGARITHM_ADVICE = (
    "With scores far apart, a tiny probability rounds to 0, and the logarithm of P is not finite. "
    "It is safer to take ln P from the shifted scores, as Z − ln Σ exp(Z)."
)


@dataclass(frozen=True)
class GradientCheck:
    """The outcome of a check counts as true if it found no differences."""

    differences: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    wrapper: str = ""
    """For a function of another form, the source of a lambda that gives it ours."""

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        findings = self.differences or (AGREEMENT,)
        return "\n".join((*findings, *self.remarks))


def check_gradient(function: Callable[..., Any]) -> GradientCheck:
    """Check a function of your own that works out the objective and its gradients.

        print(digitpad.check_gradient(mine))

    The function is called as `function(X, Y, W, b, l2)`, and may leave `l2` out. X has a row for
    each example, Y is one-hot, and W is features × classes. The function must return three things:
    the objective `mean loss + l2/2 · ‖W‖²`, its gradient by W, and its gradient by b.

    The result counts as true if all three agree with digitpad's. Print the result to see what
    differs, and the likely cause. If your code takes or returns things in another usual form, the
    result shows a few lines of Python that convert and check it.
    """
    with np.errstate(all="ignore"):
        if inspect.isclass(function) or not callable(function):
            advice = advice_on_form(function)
            if advice is None:
                refuse_form(function)
            return advice

        objective = StudentsObjective(function, l2_parameter_of(function))
        try:
            loss, dW, _ = objective.answers(PROBLEM)
        except OwnCodeError as error:
            return explain_error(objective, error)

        true_loss, true_dW, _ = true_objective(PROBLEM, objective.l2)
        loss_is_right = loss.shape == () and is_close(loss, true_loss)
        may_have_another_form = not loss_is_right and dW.shape != true_dW.shape
        if may_have_another_form:
            advice = advice_on_form(function, must_be_exact=True)
            if advice is not None:
                return advice
        differences = differences_on(objective, (PROBLEM, SECOND_PROBLEM))
        return GradientCheck(differences, () if differences else remarks_on(objective))


def explain_error(objective: StudentsObjective, error: OwnCodeError) -> GradientCheck:
    """Explain a failure by another form, or by mixed-up rows and columns. Otherwise raise it."""
    advice = advice_on_form(objective.function)
    if advice is not None:
        return advice
    if objective.answers_if_any(SQUARES[0]):
        slips = differences_on(objective, SQUARES, named_only=True)
        if slips:
            return GradientCheck(
                ("The shapes do not fit, so it runs only on square tables.", *slips)
            )

    if not (accepts(objective.function, 4) or objective.l2_parameter):
        refuse_form(objective.function)
    raise OwnCodeError(f"{error} ({FORM})") from error.__cause__


def refuse_form(given: object) -> NoReturn:
    raise OwnCodeError(
        f"{name_of(given)} has another form. {FORM} For the assignment’s scores, softmax, loss, "
        "gradient and step, use digitpad.check."
    )


def advice_on_form(given: Any, must_be_exact: bool = False) -> GradientCheck | None:
    """Tell how to convert a function or a class. An object, or its method, stands for its class."""
    candidates = [given if callable(given) else type(given)]
    if inspect.ismethod(given):
        candidates.append(type(given.__self__))
    for candidate in candidates:
        name = name_in_wrapper(candidate)
        conversion = conversion_of(candidate, name)
        if conversion and (conversion.form.is_exact or not must_be_exact):
            lines = lines_of_advice(conversion, name)
            return GradientCheck(lines, wrapper=conversion.wrapper.as_lambda())
    return None


def name_in_wrapper(given: Any) -> str:
    """Return the student's own name for their code, or "f" if a wrapper cannot use that name."""
    if not (inspect.isclass(given) or inspect.isfunction(given)):
        return "f"
    name = given.__name__
    return name if name.isidentifier() and name not in WRAPPERS_VARIABLES else "f"


def lines_of_advice(conversion: Conversion, name: str) -> tuple[str, ...]:
    subject = "Your function, called f here," if name == "f" else name
    instruction = "Run this code to convert it and check it."
    if conversion.form.supplies_the_loss:
        instruction += " Yours gives no loss, so this code supplies one."
    converted = f"converted_{name}"
    return (
        f"{subject} has another form, so it is not checked yet. {FORM}",
        instruction,
        f"\n{conversion.wrapper.as_function(converted)}\n\ndigitpad.check_gradient({converted})",
    )


def differences_on(
    objective: StudentsObjective, examples: Sequence[Example], named_only: bool = False
) -> tuple[str, ...]:
    """Return a line for each of the loss, dW and db that is wrong on the first example.

    The other examples rule out coincidences. With `named_only`, only known slips are told.
    """
    answered = [(example, objective.answers_if_any(example)) for example in examples]
    lines = []
    for position, result in enumerate(results_at(objective.l2)):
        seen = [
            Observation(example, answers[position], true_objective(example, objective.l2)[position])
            for example, answers in answered
            if answers
        ]
        _, theirs, truth = seen[0]
        if result.formula.agrees(theirs, truth):
            continue
        findings = explain(result.formula, seen)
        if named_only and not any(finding.cause for finding in findings):
            continue
        if theirs.shape == truth.shape and not named_only:
            findings = [largest_difference(theirs, truth), *findings]
        sentences = worded({result.name: list(dict.fromkeys(findings))}, examples[0])
        lines.append(" ".join(sentence.words for sentence in sentences))
    return tuple(lines)


def remarks_on(objective: StudentsObjective) -> tuple[str, ...]:
    """Advice on large scores, for a function that is right on small ones and needs it."""

    def finite_parts(example: Example) -> list[bool]:
        answers = objective.answers_if_any(example)
        if not answers:
            return [False, False, False]
        return [bool(np.isfinite(answer).all()) for answer in answers]

    # Raising every score alike changes no probability, so only exp can fail on that.
    if not all(finite_parts(replace(PROBLEM, b=PROBLEM.b + LARGE))):
        return (OVERFLOW_ADVICE,)
    spread_out = replace(PROBLEM, W=LARGE * PROBLEM.W)
    if not objective.answers_if_any(spread_out):
        return (LOGARITHM_ADVICE,)  # as `math.log` fails, with an error
    loss_is_finite, *gradients_are_finite = finite_parts(spread_out)
    if not all(gradients_are_finite):
        return (SHIFT_ADVICE,)
    return () if loss_is_finite else (LOGARITHM_ADVICE,)
