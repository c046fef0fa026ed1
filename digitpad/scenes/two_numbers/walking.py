"""An optimizer's walk down a landscape, one step at a time."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Parameters
from digitpad.engine.objective import Point
from digitpad.engine.optimizers import Optimizer, Step
from digitpad.scenes.two_numbers.landscape import Landscape

MAX_STEPS = 60
LOST = 1e6  # a path that gets this far from zero has diverged


class Stride(NamedTuple):
    """One step, with all that went into it."""

    point: Point
    """Where it starts, and the gradient that the optimizer was given there."""
    to: Parameters
    rows: Array | None
    """The batch, if the gradient was not of every point."""


def strides(
    landscape: Landscape, optimizer: Optimizer, start: Parameters, batch_size: int | None = None
) -> Iterator[Stride]:
    """Yield an optimizer's steps, until it finds nowhere to go or has diverged."""
    objective = landscape.objective
    step = Step(start, optimizer.init(start))
    for number in count():
        if batch_size:
            rng = np.random.default_rng(number)
            rows = rng.choice(len(landscape.x), batch_size, replace=False)
            point = objective.estimate(step.parameters, rows)
        else:
            rows = None
            point = objective.at(step.parameters)
        step = Step(*optimizer.step(objective, point, step.state))
        is_in_sight = np.abs(step.parameters).max() < LOST  # this is false for NaN too
        if step.ending or not is_in_sight:
            return
        yield Stride(point, step.parameters, rows)


class Walk:
    """The steps so far, and the next, which is worked out ahead so that it can be shown."""

    def __init__(self, start: Parameters, ahead: Iterator[Stride], steps: int) -> None:
        self._start = start
        self._ahead = ahead
        self.taken = list(islice(ahead, steps))
        self.next = next(ahead, None)

    @property
    def path(self) -> Array:
        """Each place that the walk has been, from its start, with the shape (steps + 1, 2)."""
        return np.array([self._start, *(stride.to for stride in self.taken)])

    @property
    def here(self) -> Parameters:
        return self.taken[-1].to if self.taken else self._start

    @property
    def can_step(self) -> bool:
        return self.next is not None and len(self.taken) < MAX_STEPS

    def step(self) -> None:
        if self.next and self.can_step:
            self.taken.append(self.next)
            self.next = next(self._ahead, None)


class Trail(NamedTuple):
    """A walk as a plot shows it."""

    colour: int
    """Its place among the series of colours."""
    path: Array
    summary: str
    """Its optimizer's name and rate, and how low it has come."""
