"""L-BFGS: Newton-like steps, with the curvature learnt from how the gradient has been changing."""

from collections import deque
from collections.abc import Sequence
from itertools import count

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.hessian import LinearMap
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.stepping import NO_STEP_HELPS, Schedule, Steps, line_search
from digitpad.engine.preconditioner import preconditioner

MEMORY = 20
FRESH_LOOKS = (5, 30, 90)  # the epochs at which a linear model's curvature is measured


def lbfgs(objective: Objective, point: Point, schedule: Schedule) -> Steps:
    first_guess: LinearMap = np.copy  # the identity
    history: deque[tuple[Array, Array]] = deque(maxlen=MEMORY)
    gains: deque[float] = deque(maxlen=2)
    for epoch in count():
        if epoch in FRESH_LOOKS and len(objective.start) == 1:
            first_guess = preconditioner(objective, point.parameters)
            history.clear()
        direction = -inverse_hessian_times(point.gradient, history, first_guess)
        if (new := line_search(objective, point, direction)) is None:
            return NO_STEP_HELPS
        step, change = new.parameters - point.parameters, new.gradient - point.gradient
        if step @ change > 0:  # only a bowl's curvature keeps the next direction downhill
            history.append((step, change))
        gains.append(point.value - new.value)
        point = new
        yield point
        if max(gains) < schedule.tolerance * point.value:
            break
    return "Converged: the objective has stopped falling."


def inverse_hessian_times(
    vector: Array, history: Sequence[tuple[Array, Array]], first_guess: LinearMap
) -> Array:
    """The two-loop recursion, over past steps and the changes of gradient that they caused."""
    shares = []
    for step, change in reversed(history):
        shares.append((step @ vector) / (step @ change))
        vector = vector - shares[-1] * change
    vector = first_guess(vector)
    if history:
        step, change = history[-1]
        vector = vector * ((step @ change) / (change @ first_guess(change)))
    for (step, change), share in zip(history, reversed(shares), strict=True):
        vector = vector + (share - (change @ vector) / (step @ change)) * step
    return vector
