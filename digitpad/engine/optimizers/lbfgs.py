"""L-BFGS: Newton-like steps, with the curvature learnt from how the gradient has been changing."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import LinearMap, Objective, Point
from digitpad.engine.optimizers.optimizer import (
    TOLERANCE,
    Ending,
    Optimizer,
    Step,
    line_search,
    promised_gain,
)

SLOWED = 5  # times the tolerance: a step that gained more is no sign of the end


class RecentSteps(NamedTuple):
    steps: int = 0
    history: tuple[tuple[Parameters, Parameters], ...] = ()
    """The latest steps, each with the change of gradient that it caused."""
    guess: LinearMap | None = None
    """At H⁻¹, for the history to correct."""
    last_gain: float = inf


@dataclass(frozen=True)
class LBFGS(Optimizer):
    id = "lbfgs"
    memory: int = 20
    tolerance: float = TOLERANCE
    fresh_looks: tuple[int, ...] = (1, 6, 16, 40, 100)
    """The steps before which the objective is asked for a better guess."""

    def init(self, parameters: Parameters) -> RecentSteps:
        return RecentSteps()

    def step(self, objective: Objective, point: Point, state: RecentSteps) -> Step:
        near = None if state.steps else objective.head_start()
        if near is not None and objective.at(near).value < point.value:
            return Step(near, RecentSteps(steps=1))
        history, guess = state.history, state.guess or objective.inverse_hessian_guess()
        if state.steps in self.fresh_looks and objective.is_linear:
            history, guess = (), objective.inverse_hessian_guess(point.parameters)
        direction = -inverse_hessian_times(point.gradient, history, guess)

        # Small gains alone could also mean a poor direction, so the gradient must agree.
        little = self.tolerance * point.value
        left = max(promised_gain(point, d) for d in (direction, -guess(point.gradient)))
        if left < little and state.last_gain < SLOWED * little:
            return Step(point.parameters, state, Ending.CONVERGED)
        new = line_search(objective, point, direction)
        for measured_at in (point.parameters, None):
            if new is None:  # what it remembers may no longer hold, or any measure of curvature
                history, guess = (), objective.inverse_hessian_guess(measured_at)
                new = line_search(objective, point, -guess(point.gradient))
        if new is None:
            return Step(
                point.parameters, state, Ending.CONVERGED if left < little else Ending.STALLED
            )

        step, change = new.parameters - point.parameters, new.gradient - point.gradient
        if step @ change > 0:  # only a bowl's curvature keeps the next direction downhill
            history = (*history, (step, change))[-self.memory :]
        return Step(
            new.parameters, RecentSteps(state.steps + 1, history, guess, point.value - new.value)
        )


def inverse_hessian_times(
    vector: Parameters, history: tuple[tuple[Parameters, Parameters], ...], guess: LinearMap
) -> Parameters:
    """The two-loop recursion."""
    shares = []
    for step, change in reversed(history):
        shares.append((step @ vector) / (step @ change))
        vector = vector - shares[-1] * change
    vector = guess(vector)
    if history:
        step, change = history[-1]
        vector = vector * ((step @ change) / (change @ guess(change)))
    for (step, change), share in zip(history, reversed(shares), strict=True):
        vector = vector + (share - (change @ vector) / (step @ change)) * step
    return vector
