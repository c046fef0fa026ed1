"""Call a student's objective, and find which of its parameters is the strength of the penalty."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter
from numbers import Real
from typing import Any

import numpy as np

from digitpad.course.homework.calls import as_array
from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.own_gradient.objective_slips import L2, PROBLEM
from digitpad.course.homework.own_gradient.other_forms import is_close
from digitpad.course.homework.own_gradient.roles import Role, parameters_of, role_of
from digitpad.engine.arrays import Array
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of

LARGEST_EPSILON = 1e-6  # a default this small, but not 0, is a guard and not a penalty's strength


@dataclass(frozen=True)
class StudentsObjective:
    """A function of our form, and how it takes the strength of its penalty, if it does."""

    function: Callable[..., Any]
    l2_parameter: Parameter | None = None

    @property
    def l2(self) -> float:
        return L2 if self.l2_parameter else 0.0

    def answers(self, example: Example, l2: float | None = None) -> list[Array]:
        """Return the function's loss, dW and db. It gets copies, which it is free to change."""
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
        are_all_numbers = len(parts) == len(things)
        if len(things) != 3 or not are_all_numbers:
            raise OwnCodeError(f"{name} must return three things: the loss, dW and db.")
        return parts

    def answers_if_any(self, example: Example, l2: float | None = None) -> list[Array]:
        """Return the function's loss, dW and db, or an empty list if the function fails."""
        with suppress(OwnCodeError):
            return self.answers(example, l2)
        return []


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
        is_tiny = 0 < float(default) <= LARGEST_EPSILON
        return not is_tiny
    return default is Parameter.empty or default is None


def acts_as_penalty(objective: StudentsObjective) -> bool:
    """Whether the parameter adds a multiple of W to dW, or the usual penalty to the loss."""
    weak = objective.answers_if_any(PROBLEM, L2)
    strong = objective.answers_if_any(PROBLEM, 2 * L2)
    W = PROBLEM.W
    if not (weak and strong):
        return False
    weak_loss, weak_dW, _ = weak
    strong_loss, strong_dW, _ = strong
    if np.allclose(strong_loss - weak_loss, L2 / 2 * (W**2).sum()):
        return True
    if weak_dW.shape != W.shape:
        return False
    pull = strong_dW - weak_dW
    factor = np.vdot(pull, W) / np.vdot(W, W)
    return is_close(pull / factor, W)
