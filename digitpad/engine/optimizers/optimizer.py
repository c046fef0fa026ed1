"""What an optimizer is, how a fit can end, and a safe way to take a step."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import Objective, Point

TOLERANCE = 3e-4  # the share of the objective that is too little to wait for
ENOUGH = 1e-4  # the share of its promised gain that a step must deliver
SHORTEST = 1e-6  # of the full step


class Ending(Enum):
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
    parameters: Parameters
    state: Any
    """Whatever the optimizer remembers, which it gets back at its next step."""
    ending: Ending | None = None
    """In place of moving, from an optimizer that can tell that there is nowhere to go."""


class Optimizer(ABC):
    id: ClassVar[str]
    """What a recipe's record knows it by."""

    # What suits it, unless a run says otherwise.
    epochs: ClassVar[int] = 200
    batch_size: ClassVar[int | None] = None
    convex_only: ClassVar[bool] = False

    def init(self, parameters: Parameters) -> Any:
        """The state before the first step."""
        return None

    @abstractmethod
    def step(self, objective: Objective, point: Point, state: Any) -> Step:
        """Where to go from a point. It changes nothing that it is given."""


def promised_gain(point: Point, direction: Parameters) -> float:
    """What a step to the bottom of a parabola gains."""
    return -float(point.gradient @ direction) / 2


def line_search(objective: Objective, point: Point, direction: Parameters) -> Point | None:
    """Take the full step, or halve it until the objective falls enough (Armijo's rule)."""
    slope = float(point.gradient @ direction)
    length = 1.0
    while slope < 0 and length > SHORTEST:
        trial = objective.at(point.parameters + length * direction)
        if trial.value < point.value + ENOUGH * length * slope:
            return trial
        length /= 2
    return None
