"""Run an optimizer until it converges, uses up its epochs or diverges."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers import Optimizer
from digitpad.engine.optimizers.stepping import Schedule
from digitpad.errors import DivergedError

BLOWN_UP = 50  # times the starting objective


class Step(NamedTuple):
    epoch: int
    point: Point
    ending: str = ""
    """Why the fit stopped. Only the last step has one, and it repeats the point before it."""


def fit(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> Iterator[Step]:
    """Yield the starting point, the point after each epoch, and the ending."""
    point = start = objective.at_start()
    steps = optimizer.steps(objective, start, schedule)
    flat = schedule.tolerance * np.linalg.norm(start.gradient) / 100
    for epoch in count():
        yield Step(epoch, point)
        if np.linalg.norm(point.gradient) <= flat:
            ending = "Converged: the gradient has all but vanished."
            break
        if epoch == schedule.epochs:
            ending = f"Finished: it has used all of its epochs ({epoch:,})."
            break
        try:
            with np.errstate(all="ignore"):  # an overflow is caught below, and put into words
                point = next(steps)
        except StopIteration as stop:
            ending = stop.value
            break
        if not point.value < BLOWN_UP * start.value:  # also true of NaN
            raise diverged(f"blew up in epoch {epoch + 1}", objective, schedule)
    if point.value > start.value * 1.01:
        raise diverged("ended higher than it began", objective, schedule)
    yield Step(epoch, point, ending)


def diverged(what: str, objective: Objective, schedule: Schedule) -> DivergedError:
    rate, l2 = schedule.learning_rate, objective.l2
    if rate * l2 > 1:
        cause = f"learning rate × L2 is {rate * l2:g}, so each step flings the weights past zero"
        cure = "lower the learning rate or L2 until their product is well under 1"
    else:
        cause = f"steps at a learning rate of {rate:g} overshoot the minimum"
        cure = "try a learning rate ten times smaller, or L-BFGS, which needs none"
    return DivergedError(f"The run diverged: the objective {what}, because {cause}; {cure}.")
