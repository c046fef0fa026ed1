"""Run an optimizer, epoch by epoch, and tell truthfully how that ends."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import cos, pi
from typing import Any, NamedTuple

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import Parameters
from digitpad.engine.network import Layer
from digitpad.engine.objective import Measures, Objective, Point
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.optimizer import TOLERANCE, Ending, Optimizer, Step
from digitpad.engine.separation import can_lack_a_minimum, is_separable
from digitpad.engine.swings import Course, overshot

BLOWN_UP = 50  # times the starting objective
REFIT_EPOCHS = 200
NO_L2 = 1e-8  # less is lost in single precision
BIAS_CURVATURE = 0.01  # about the least that the biases have; L2 gives them none


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int | None = None
    """None takes every row for each step, and then an epoch is one step."""
    seed: int = 0
    tolerance: float = TOLERANCE


class Epoch(NamedTuple):
    number: int
    parameters: Parameters
    measures: Measures
    state: Any
    ending: Ending | None = None
    """Only the last one has an ending, and it repeats the epoch before it."""
    blown_up: Parameters | None = None
    """Where the next step went, if the objective blew up there."""


def fit(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> Iterator[Epoch]:
    """Yield the untrained parameters, those after each epoch, and the ending."""
    for epoch in descend(objective, optimizer, schedule):
        if epoch.ending and lacks_a_minimum(objective, epoch):
            epoch = epoch._replace(ending=Ending.NO_MINIMUM)
        yield epoch


def descend(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> Iterator[Epoch]:
    """The same epochs, with no check that a flat place is a minimum."""
    point = start = objective.at(objective.first_parameters())
    epoch = Epoch(0, start.parameters, start.measures, optimizer.init(start.parameters))
    course = Course()
    ending: Ending | None
    while True:
        yield epoch
        course.values.append(epoch.measures.value)
        if point.parameters is epoch.parameters and is_flat(objective, point, start, schedule):
            ending = Ending.CONVERGED
            break
        if epoch.number == schedule.epochs:
            ending = Ending.SWINGING if course.is_swinging() else Ending.OUT_OF_EPOCHS
            break
        with np.errstate(all="ignore"):  # an overflow is caught below
            if schedule.batch_size:
                step = in_batches(objective, optimizer, schedule, epoch)
            else:
                step = Step(*optimizer.step(objective, point, epoch.state))
            if step.ending:
                ending = step.ending
                break
            if schedule.batch_size and epoch.number + 1 < schedule.epochs:
                measures = objective.measure(step.parameters)  # batches need no full gradient
            else:
                before, point = point, objective.at(step.parameters)
                measures = point.measures
            if not schedule.batch_size:
                course.overshoots.append(overshot(before, point))
        if not measures.value < BLOWN_UP * start.value:  # or it is NaN
            yield epoch._replace(ending=Ending.DIVERGED, blown_up=step.parameters)
            return
        epoch = Epoch(epoch.number + 1, step.parameters, measures, step.state)
    yield epoch._replace(ending=Ending.DIVERGED if course.has_run_away() else ending)


def lacks_a_minimum(objective: Objective, last: Epoch) -> bool:
    if not can_lack_a_minimum(objective):
        return False
    if last.ending is Ending.OUT_OF_EPOCHS and last.measures.accuracy < 1:
        return False  # it still has rows to learn, so more epochs are what it needs
    if last.ending in (Ending.SWINGING, Ending.DIVERGED):
        return False

    def refit(other: Objective) -> Layer:
        return solve(other, LBFGS(fresh_looks=()), Schedule(REFIT_EPOCHS))[-1]

    return is_separable(objective, last.parameters, refit)


def in_batches(objective: Objective, optimizer: Any, schedule: Schedule, last: Epoch) -> Step:
    """A step for each shuffled batch. The rate fades over the run, so that the noise dies down."""
    order = np.random.default_rng([schedule.seed, last.number]).permutation(objective.count)
    step, size = Step(last.parameters, last.state), schedule.batch_size or objective.count
    for start in range(0, objective.count, size):
        progress.report()
        fade = (1 + cos(pi * (last.number + start / objective.count) / schedule.epochs)) / 2
        rate = getattr(optimizer, "learning_rate", None)
        faded = replace(optimizer, learning_rate=fade * rate) if rate else optimizer
        point = objective.estimate(step.parameters, order[start : start + size])
        step = Step(*faded.step(objective, point, step.state))
    return step


def solve(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> tuple[Layer, ...]:
    """The layers that a fit ends with, where nobody is watching its steps."""
    (last,) = deque(descend(objective, optimizer, schedule), maxlen=1)
    return objective.layers(last.parameters)


def is_flat(objective: Objective, point: Point, start: Point, schedule: Schedule) -> bool:
    slope, tolerance = float(np.linalg.norm(point.gradient)), schedule.tolerance
    # A bowl of curvature c has at most slope² / 2c left to gain. Without L2, c can be 0, and then
    # only the slope itself can tell.
    if objective.l2 < NO_L2:
        return slope <= tolerance / 100 * float(np.linalg.norm(start.gradient))
    return slope**2 < 2 * min(objective.l2, BIAS_CURVATURE) * tolerance / 10 * point.value
