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
from digitpad.engine.optimizers.base import TOLERANCE, Ending, Optimizer, Step

BLOWN_UP = 50  # times the starting objective
HIGHER = 1.01  # than the start, which a run should not end at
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


def fit(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> Iterator[Epoch]:
    """Yield the untrained parameters, those after each epoch, and the ending."""
    point = start = objective.at(objective.first_parameters())
    epoch = Epoch(0, start.parameters, start.measures, optimizer.init(start.parameters))
    ending = None
    while ending is None:
        yield epoch
        if point.parameters is epoch.parameters and is_flat(objective, point, start, schedule):
            ending = Ending.CONVERGED
        elif epoch.number == schedule.epochs:
            ending = Ending.OUT_OF_EPOCHS
        else:
            with np.errstate(all="ignore"):  # an overflow is caught below
                if schedule.batch_size:
                    step = in_batches(objective, optimizer, schedule, epoch)
                else:
                    step = Step(*optimizer.step(objective, point, epoch.state))
                if ending := step.ending:
                    break
                if schedule.batch_size and epoch.number + 1 < schedule.epochs:
                    measures = objective.measure(step.parameters)  # batches need no full gradient
                else:
                    measures = (point := objective.at(step.parameters)).measures
            if measures.value < BLOWN_UP * start.value:
                epoch = Epoch(epoch.number + 1, step.parameters, measures, step.state)
            else:  # or it is NaN
                ending = Ending.DIVERGED
    is_higher = epoch.measures.value > HIGHER * start.value
    yield epoch._replace(ending=Ending.DIVERGED if is_higher else ending)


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
    (last,) = deque(fit(objective, optimizer, schedule), maxlen=1)
    return objective.layers(last.parameters)


def is_flat(objective: Objective, point: Point, start: Point, schedule: Schedule) -> bool:
    slope, tolerance = float(np.linalg.norm(point.gradient)), schedule.tolerance
    # A bowl of curvature c has at most slope² / 2c left to gain. Without L2, c can be 0, and then
    # only the slope itself can tell.
    if objective.l2 < NO_L2:
        return slope <= tolerance / 100 * float(np.linalg.norm(start.gradient))
    return slope**2 < 2 * min(objective.l2, BIAS_CURVATURE) * tolerance / 10 * point.value
