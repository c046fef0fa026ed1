"""What the optimizers share: their settings, and a safe way to take a step."""

from collections.abc import Generator
from dataclasses import dataclass

from digitpad.engine.arrays import Array
from digitpad.engine.objective import Objective, Point

Steps = Generator[Point, None, str]

NO_STEP_HELPS = "Converged: no step lowers the objective any further."


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float = 0.0
    batch_size: int = 0
    seed: int = 0
    tolerance: float = 3e-4
    """The relative gain below which going on is not worth the wait."""


def line_search(objective: Objective, point: Point, direction: Array) -> Point | None:
    """Take the full step, or halve it until the objective falls enough (Armijo's rule)."""
    slope = float(point.gradient @ direction)
    length = 1.0
    while slope < 0 and length > 1e-6:
        trial = objective.at(point.parameters + length * direction)
        if trial.value < point.value + 1e-4 * length * slope:
            return trial
        length /= 2
    return None
