"""`digitpad.check_gradient`: compare one function for the whole objective with the engine's."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import Parameter
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from digitpad.course.homework.calls import accepts, as_array
from digitpad.course.homework.checker.differences import explain, largest_difference, worded
from digitpad.course.homework.checker.examples import SQUARES, Example
from digitpad.course.homework.checker.slips import Observation
from digitpad.course.homework.own_gradient.objective_slips import (
    L2,
    PROBLEM,
    SECOND_PROBLEM,
    results_at,
    true_objective,
)
from digitpad.course.homework.own_gradient.other_forms import Wrapper, is_close, wrapper_for
from digitpad.course.homework.own_gradient.roles import Role, parameters_of, role_of
from digitpad.engine.arrays import Array
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of

LARGE = 1000  # scores of this size make a careless exp overflow
LARGEST_EPSILON = 1e-6  # a default this small, but not 0, is no strength of a penalty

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


@dataclass(frozen=True)
class StudentsObjective:
    """A function of our form, and how it takes the strength of its penalty, if it does."""

    function: Callable[..., Any]
    l2_parameter: Parameter | None = None

    @property
    def l2(self) -> float:
        return L2 if self.l2_parameter else 0.0

    def answers(self, example: Example, l2: float | None = None) -> list[Array]:
        """Call the function on copies, which it is free to change."""
        strength = self.l2 if l2 is None else l2
        arguments = [array.copy() for array in (example.X, example.Y, example.W, example.b)]
        name = name_of(self.function)
        with blaming(name, file_of(self.function)):
            if self.l2_parameter is None:
                returned = self.function(*arguments)
            elif self.l2_parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL):
                returned = self.function(*arguments, strength)
            else:
                returned = self.function(*arguments, **{self.l2_parameter.name: strength})

        things = returned if isinstance(returned, tuple | list) else [returned]
        parts = [array.squeeze() for array in map(as_array, things) if array is not None]
        if not len(things) == len(parts) == 3:
            raise OwnCodeError(f"{name} must return three things: the loss, dW and db.")
        return parts

    def answers_if_any(self, example: Example, l2: float | None = None) -> list[Array]:
        with suppress(OwnCodeError):
            return self.answers(example, l2)
        return []


def check_gradient(function: Callable[..., Any]) -> GradientCheck:
    """Check a function of your own that works out the objective and its gradients.

        print(digitpad.check_gradient(mine))

    The function is called as `function(X, Y, W, b, l2)`, and may leave `l2` out. X has a row for
    each example, Y is one-hot, and W is features × classes. The function must return three things:
    the objective `mean loss + l2/2 · ‖W‖²`, its gradient by W, and its gradient by b.

    The result counts as true if all three agree with digitpad's. Print the result to see what
    differs, and the likely cause. If your code takes or returns things in another usual form, the
    result shows a line of Python that converts and checks it.
    """
    with np.errstate(all="ignore"):
        if inspect.isclass(function) or not callable(function):
            advice = advice_on_form(function)
            if advice is None:
                refuse_form(function)
            return advice

        objective = StudentsObjective(function, l2_parameter_of(function))
        try:
            answers = objective.answers(PROBLEM)
        except OwnCodeError as error:
            return explain_error(objective, error)

        true_loss, true_dW, _ = true_objective(PROBLEM, objective.l2)
        loss_is_right = answers[0].shape == () and is_close(answers[0], true_loss)
        if not loss_is_right and answers[1].shape != true_dW.shape:
            advice = advice_on_form(function, must_be_exact=True)
            if advice is not None:
                return advice
        differences = differences_on(objective, (PROBLEM, SECOND_PROBLEM))
        return GradientCheck(differences, () if differences else remarks_on(objective))


def l2_parameter_of(function: Callable[..., Any]) -> Parameter | None:
    """The parameter after the first four that is named as a penalty's strength, or acts as one."""
    further = [
        parameter
        for position, parameter in enumerate(parameters_of(function))
        if position >= 4 or parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.KEYWORD_ONLY)
    ]
    for parameter in further:
        if role_of(parameter.name) is Role.L2 and not isinstance(parameter.default, bool):
            return parameter
    for parameter in further:
        if could_be_l2(parameter) and acts_as_penalty(StudentsObjective(function, parameter)):
            return parameter
    return None


def could_be_l2(parameter: Parameter) -> bool:
    default = parameter.default
    if role_of(parameter.name) or isinstance(default, bool):
        return False
    if isinstance(default, Real):
        return not 0 < float(default) <= LARGEST_EPSILON
    return default is Parameter.empty or default is None


def acts_as_penalty(objective: StudentsObjective) -> bool:
    """Whether the parameter adds a multiple of W to dW, or the usual penalty to the loss."""
    weak = objective.answers_if_any(PROBLEM, L2)
    strong = objective.answers_if_any(PROBLEM, 2 * L2)
    W = PROBLEM.W
    if not (weak and strong):
        return False
    if np.allclose(strong[0] - weak[0], L2 / 2 * (W**2).sum()):
        return True
    if weak[1].shape != W.shape:
        return False
    pull = strong[1] - weak[1]
    factor = np.vdot(pull, W) / np.vdot(W, W)
    return is_close(pull / factor, W)


def explain_error(objective: StudentsObjective, error: OwnCodeError) -> GradientCheck:
    """The function may have another form, or mix up rows and columns. Else its line is to blame."""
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
    """Tell how to wrap a function or a class. An object, or its method, stands for its class."""
    candidates = [given if callable(given) else type(given)]
    if inspect.ismethod(given):
        candidates.append(type(given.__self__))
    for candidate in candidates:
        has_a_name = inspect.isclass(candidate) or inspect.isfunction(candidate)
        name = candidate.__name__ if has_a_name and candidate.__name__.isidentifier() else "f"
        wrapper = wrapper_for(candidate, name)
        if wrapper and (wrapper.is_exact or not must_be_exact):
            return GradientCheck(lines_of_advice(wrapper, name), wrapper=wrapper.source)
    return None


def lines_of_advice(wrapper: Wrapper, name: str) -> tuple[str, ...]:
    subject = "Your function, called f here," if name == "f" else name
    no_loss = " Yours gives no loss, so the line supplies one." if wrapper.supplies_the_loss else ""
    return (
        f"{subject} has another form, so it is not checked yet. {FORM}",
        f"This line converts it and checks it.{no_loss}",
        f"    digitpad.check_gradient({wrapper.source})",
    )


def differences_on(
    objective: StudentsObjective, examples: Sequence[Example], named_only: bool = False
) -> tuple[str, ...]:
    """A line for each part that is wrong on the first example. The rest rule out coincidences."""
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
        return [bool(np.isfinite(answer).all()) for answer in answers] or [False] * 3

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
