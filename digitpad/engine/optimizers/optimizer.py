"""What an optimizer is, how a fit can end, and a safe way to take a step."""

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, cast

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import Objective, Point

TOLERANCE = 3e-4  # a gain of this share of the objective is too little to wait for
ENOUGH = 1e-4  # a step must deliver this share of the gain that its slope promises
SHORTEST = 1e-6  # a line search gives up at this share of the full step


class Ending(Enum):
    """Why a fit stopped."""

    CONVERGED = auto()
    OUT_OF_EPOCHS = auto()
    STALLED = auto()
    """No step lowered the objective, although the gradient promised that one would."""
    SWINGING = auto()
    """It used all of its epochs on steps that overshoot, so the objective went up and down."""
    NO_MINIMUM = auto()
    """With no L2 and rows that can be separated, larger weights are always better."""
    DIVERGED = auto()


class Step(NamedTuple):
    """What an optimizer's `step` returns: the new parameters, and its state for the next step."""

    parameters: Parameters
    state: Any
    """Whatever the optimizer remembers, which it gets back at its next step."""
    ending: Ending | None = None
    """An optimizer that can tell that there is nowhere to go gives an ending, and stays put."""


class Optimizer(ABC):
    """A rule for stepping downhill. A subclass needs only an `id` and a `step`."""

    id: ClassVar[str]
    """What a recipe's record knows the optimizer by."""

    epochs: ClassVar[int] = 200
    """How many epochs a run usually gets."""
    batch_size: ClassVar[int | None] = None
    """How many rows a step usually sees. None means that every step needs all the rows."""
    convex_only: ClassVar[bool] = False
    """Whether it needs an objective that is one bowl, which rules out a hidden layer."""

    def init(self, parameters: Parameters) -> Any:
        """The state before the first step."""
        return None

    @abstractmethod
    def step(self, objective: Objective, point: Point, state: Any) -> Step:
        """Where to go from a point. It changes nothing that it is given."""

    def point_after(self, objective: Objective, step: Step) -> Point:
        """The objective where a step ended. An optimizer that knows it already overrides this."""
        return objective.at(step.parameters)

    def with_rate_times(self, factor: float) -> "Optimizer":
        """This optimizer with its learning rate scaled, if it has one."""
        rate = getattr(self, "learning_rate", None)
        return self.with_rate(factor * rate) if rate else self

    def with_rate(self, rate: float) -> "Optimizer":
        """A copy with another learning rate. The optimizer must be a dataclass that has one."""
        copy: Optimizer = replace(cast(Any, self), learning_rate=rate)
        return copy


def promised_gain(point: Point, direction: Parameters) -> float:
    """What a step gains, if the objective is a parabola and the step goes to its bottom."""
    return -float(point.gradient @ direction) / 2


def line_search(objective: Objective, point: Point, direction: Parameters) -> Point | None:
    """Take the full step, or halve it until the objective falls enough (Armijo's rule)."""
    slope = float(point.gradient @ direction)
    length = 1.0
    is_downhill = slope < 0
    while is_downhill and length > SHORTEST:
        trial = objective.at(point.parameters + length * direction)
        if trial.value < point.value + ENOUGH * length * slope:
            return trial
        length /= 2
    return None
