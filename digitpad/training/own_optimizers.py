"""Anything with a `step`, as an optimizer that is held to the engine's rules."""

from copy import deepcopy
from dataclasses import dataclass, replace
from inspect import isclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from digitpad import remarks
from digitpad.engine.arrays import Parameters
from digitpad.engine.fitting import Epoch
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers import OPTIMIZERS, Ending, Optimizer, Step
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of

ORDINARY = 1e6  # the size below which a number cannot have overflowed in one step
OTHER_NAMES_FOR_RATE = ("lr", "rate", "eta", "step_size", "stepsize", "learn_rate", "learningRate")


class OwnState(NamedTuple):
    optimizer: Any
    """This run's own copy of the user's optimizer, which may keep what it likes on itself."""
    state: Any
    """What its last step gave back."""
    rate: float | None
    """The learning rate that it was last handed."""
    has_moved: bool = False
    """Whether any step so far has changed the parameters."""


@dataclass(frozen=True)
class OwnOptimizer(Optimizer):
    """`optimizer_of` makes a subclass of this for each optimizer that a user gives."""

    given: ClassVar[Any]
    """The user's class or object, which no run ever changes."""
    plugin: ClassVar[str]
    """The path of its file, unless it came from a notebook or a script."""
    misnamed_rate: ClassVar[str]
    """The name of its learning rate, if it has one that is not called `learning_rate`."""

    def init(self, parameters: Parameters) -> OwnState:
        if self.misnamed_rate:
            remarks.say(self.advice_on_rate())
        with blaming(self.id, file_of(self.given)):
            own = fresh_copy(self.given)
            rate = getattr(self, "learning_rate", None)
            if rate is not None:
                set_rate(own, rate)
            state = own.init(parameters.copy()) if hasattr(own, "init") else None
        return OwnState(own, state, rate)

    def step(self, objective: Objective, point: Point, state: OwnState) -> Step:
        own = state.optimizer
        rate = getattr(self, "learning_rate", None)
        if rate and state.rate and rate != state.rate:
            # Over batches the rate fades. That comes on top of any decay of the user's own.
            set_rate(own, own.learning_rate * rate / state.rate)
        # Copies, since `parameters -= …` would otherwise change the models of earlier epochs.
        lent = replace(point, parameters=point.parameters.copy(), gradient=point.gradient.copy())
        with blaming(self.id, file_of(self.given)):
            returned = own.step(objective, lent, state.state)
            step = Step(*returned) if isinstance(returned, tuple) else Step(returned, state.state)
            parameters = np.array(step.parameters, point.parameters.dtype)
        if parameters.shape != point.parameters.shape or not isinstance(step.ending, Ending | None):
            raise OwnCodeError(
                f"{self.id}.step must return the new parameters, shaped like point.parameters, "
                "and its state."
            )
        self._check_is_finite(parameters, point)
        has_moved = state.has_moved or not np.array_equal(parameters, point.parameters)
        return Step(parameters, OwnState(own, step.state, rate, has_moved), step.ending)

    def advice_on_rate(self) -> str:
        """What to rename so that a run can set the learning rate; empty if nothing."""
        if not self.misnamed_rate:
            return ""
        return (
            f"{self.id} calls its learning rate {self.misnamed_rate}. Name it learning_rate, so "
            "that a run can set it, sweep it and fade it."
        )

    def _check_is_finite(self, parameters: Parameters, before: Point) -> None:
        """NaN out of ordinary numbers is a slip in the arithmetic, and not a step too large."""
        if np.isfinite(parameters).all():
            return
        largest = max(np.abs(before.parameters).max(), np.abs(before.gradient).max())
        if largest < ORDINARY:
            what = "NaN" if np.isnan(parameters).any() else "infinity"
            raise OwnCodeError(
                f"{self.id}.step gave {what} for {np.count_nonzero(~np.isfinite(parameters)):,} "
                "parameters. Look for a division by zero, or the root of a negative number: a "
                "pixel that is always blank has a gradient of exactly 0."
            )


@dataclass(frozen=True)
class OwnOptimizerWithRate(OwnOptimizer):
    learning_rate: float


def require_movement(optimizer: Optimizer, last: Epoch) -> None:
    """Refuse a run in which a user's optimizer used all of its epochs and never took a step."""
    used_its_epochs = last.ending is Ending.OUT_OF_EPOCHS and last.number > 0
    if used_its_epochs and isinstance(last.state, OwnState) and not last.state.has_moved:
        raise OwnCodeError(
            f"{optimizer.id} never moved: every step gave back the parameters unchanged. "
            "Its step must return the new parameters, such as "
            "point.parameters - self.learning_rate * point.gradient."
        )


def fresh_copy(given: Any) -> Any:
    return given() if isclass(given) else deepcopy(given)


def set_rate(optimizer: Any, rate: float) -> None:
    object.__setattr__(optimizer, "learning_rate", rate)  # it may be a frozen dataclass


def optimizer_of(given: Any, plugin: str = "") -> OwnOptimizer:
    """A user's class or object as an optimizer, with whatever defaults it states."""
    name = name_of(given)
    if name in OPTIMIZERS:
        name = f"own_{name}"
    if not callable(getattr(given, "step", None)):
        raise OwnCodeError(
            f"{name} is no optimizer: it needs a method step(self, objective, point, state)."
        )
    with blaming(name, file_of(given)):
        sample = fresh_copy(given)
        attributes = {"id": name, "given": staticmethod(given), "plugin": plugin}
        for default in ("epochs", "batch_size", "convex_only"):
            attributes[default] = getattr(sample, default, getattr(Optimizer, default))
        rate = getattr(sample, "learning_rate", None)
        misnamed = [other for other in OTHER_NAMES_FOR_RATE if hasattr(sample, other)]
        attributes["misnamed_rate"] = misnamed[0] if misnamed and rate is None else ""
        if rate is None:
            subclass: type[OwnOptimizer] = type(name, (OwnOptimizer,), attributes)
            return subclass()
        with_rate: type[OwnOptimizerWithRate] = type(name, (OwnOptimizerWithRate,), attributes)
        return with_rate(float(rate))
