"""The training loop: run an optimizer, epoch by epoch, until there is a reason to stop."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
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
from digitpad.engine.stopping import Referee

REFIT_EPOCHS = 200  # for each of the fits that look for a way to separate the rows


@dataclass(frozen=True)
class Schedule:
    """How long a fit may run, and how it goes through the rows."""

    epochs: int
    batch_size: int | None = None
    """None takes every row for each step, and then an epoch is one step."""
    seed: int = 0
    """Decides how the rows are shuffled into batches."""
    tolerance: float = TOLERANCE


class Epoch(NamedTuple):
    """Where a fit stands after some rounds over the rows."""

    number: int
    parameters: Parameters
    measures: Measures
    state: Any
    """What the optimizer remembers."""
    ending: Ending | None = None
    """Only the last epoch has an ending, and it repeats the epoch before it."""
    blown_up: Parameters | None = None
    """Where the next step went, if the objective blew up there."""
    point: Point | None = None
    """The objective here, with its gradient. A fit in batches has one only at its two ends."""


def fit(
    objective: Objective, optimizer: Optimizer, schedule: Schedule
) -> Generator[Epoch, None, None]:
    """Yield the untrained parameters, those after each epoch, and the ending."""
    for epoch in descend(objective, optimizer, schedule):
        if epoch.ending and lacks_a_minimum(objective, epoch):
            epoch = epoch._replace(ending=Ending.NO_MINIMUM)
        yield epoch


def solve(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> tuple[Layer, ...]:
    """The layers that a fit ends with, for a caller who does not watch its steps."""
    last = last_of(descend(objective, optimizer, schedule))
    return objective.layers(last.parameters)


def last_of(epochs: Iterable[Epoch]) -> Epoch:
    """Run a fit to its end, without keeping the earlier epochs in memory."""
    return deque(epochs, maxlen=1).pop()


def descend(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> Iterator[Epoch]:
    """Yield each epoch, until the referee or the optimizer ends the fit."""
    start = objective.at(objective.first_parameters())
    referee = Referee(objective, start, schedule.epochs, schedule.tolerance)
    epoch = epoch_at(start, 0, optimizer.init(start.parameters))
    while not epoch.ending:
        yield epoch
        ending = referee.reason_to_stop(epoch.measures.value, epoch.point)
        if ending:
            epoch = epoch._replace(ending=ending)
            break
        with np.errstate(all="ignore"):  # the referee sees any overflow
            if schedule.batch_size:
                following = epoch_of_batches(epoch, objective, optimizer, schedule)
            else:
                following = epoch_of_one_step(epoch, objective, optimizer)
        if referee.has_blown_up(following.measures.value):
            epoch = epoch._replace(ending=Ending.DIVERGED, blown_up=following.parameters)
        else:
            epoch = following
    if referee.has_run_away():
        epoch = epoch._replace(ending=Ending.DIVERGED)
    yield epoch


def epoch_of_one_step(last: Epoch, objective: Objective, optimizer: Optimizer) -> Epoch:
    """Take a single step, from the gradient of all the rows."""
    point = last.point or objective.at(last.parameters)
    step = optimizer.step(objective, point, last.state)
    if step.ending:
        return last._replace(ending=step.ending)
    reached = optimizer.point_after(objective, step)
    return epoch_at(reached, last.number + 1, step.state)


def epoch_of_batches(
    last: Epoch, objective: Objective, optimizer: Optimizer, schedule: Schedule
) -> Epoch:
    """Shuffle the rows, and take a step for each batch of them."""
    rng = np.random.default_rng([schedule.seed, last.number])  # each epoch shuffles differently
    shuffled = rng.permutation(objective.count)
    size = schedule.batch_size or objective.count

    step = Step(last.parameters, last.state)
    for first in range(0, objective.count, size):
        progress.report()  # this lets the user cancel
        share_done = (last.number + first / objective.count) / schedule.epochs
        slowed_optimizer = optimizer.with_rate_times(fade(share_done))
        batch = shuffled[first : first + size]
        point = objective.estimate(step.parameters, batch)
        step = slowed_optimizer.step(objective, point, step.state)

    number = last.number + 1
    if step.ending:
        return last._replace(ending=step.ending)
    if number == schedule.epochs:  # only the whole gradient can tell whether the fit converged
        return epoch_at(objective.at(step.parameters), number, step.state)
    return Epoch(number, step.parameters, objective.measure(step.parameters), step.state)


def fade(share_done: float) -> float:
    """A factor on the rate that falls smoothly from 1 to 0, so that batches' noise dies down."""
    return (1 + cos(pi * share_done)) / 2


def epoch_at(point: Point, number: int, state: Any) -> Epoch:
    return Epoch(number, point.parameters, point.measures, state, point=point)


def lacks_a_minimum(objective: Objective, last: Epoch) -> bool:
    """Whether a fit came to rest on a slope that goes on down for ever."""
    if not can_lack_a_minimum(objective):
        return False
    if last.ending is Ending.OUT_OF_EPOCHS and last.measures.accuracy < 1:
        return False  # it still has rows to learn, so more epochs are what it needs
    if last.ending in (Ending.SWINGING, Ending.DIVERGED):
        return False

    def refit(other: Objective) -> Layer:
        return solve(other, LBFGS(), Schedule(REFIT_EPOCHS))[-1]

    return is_separable(objective, last.parameters, refit)
