"""Run an optimizer until it converges, uses up its epochs or diverges."""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from digitpad.engine.network import Layer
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
    for epoch in count():
        yield Step(epoch, point)
        if is_flat(objective, point, start, schedule.tolerance):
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


def solve(objective: Objective, optimizer: Optimizer, schedule: Schedule) -> tuple[Layer, ...]:
    """The layers that a fit ends with, where nobody is watching its steps."""
    (last,) = deque(fit(objective, optimizer, schedule), maxlen=1)
    return objective.layers(last.point.parameters)


def is_flat(objective: Objective, point: Point, start: Point, tolerance: float) -> bool:
    slope = float(np.linalg.norm(point.gradient))
    # L2 curves the objective by at least l2, which leaves at most slope² / (2 · l2) to gain. The
    # cap is for the biases, which L2 does not curve; the second test is for l2 = 0.
    little_to_gain = slope**2 < 2 * min(objective.l2, 0.01) * tolerance / 10 * point.value
    return little_to_gain or slope <= tolerance / 100 * float(np.linalg.norm(start.gradient))


def diverged(what: str, objective: Objective, schedule: Schedule) -> DivergedError:
    rate, l2 = schedule.learning_rate, objective.l2
    if rate * l2 > 1:
        cause = f"learning rate × L2 is {rate * l2:g}, so each step flings the weights past zero"
        cure = "lower the learning rate or L2 until their product is well under 1"
    else:
        cause = f"steps at a learning rate of {rate:g} overshoot the minimum"
        cure = "try a learning rate ten times smaller, or L-BFGS, which needs none"
    return DivergedError(f"The run diverged: the objective {what}, because {cause}; {cure}.")
