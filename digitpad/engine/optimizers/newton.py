"""Newton's method: step to the bottom of the parabola that matches the objective, `−H⁻¹g`."""

from dataclasses import dataclass
from functools import partial

import numpy as np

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

MAX_PRODUCTS = 50  # the most products of H and a vector that one step may take
LOOSEST = 0.1  # the largest share of its error that a rough solution may keep
LEAST_DAMPING = 1e-13  # as a share of the curvature; less would be lost in solving


@dataclass(frozen=True)
class Newton(Optimizer):
    """Each step is −H⁻¹g, shortened if need be. The state is where the last one ended."""

    id = "newton"
    tolerance: float = TOLERANCE
    exact_up_to: int = 800
    """With more parameters than this, H is too large to form."""
    epochs = 50
    convex_only = True

    def direction(self, objective: Objective, point: Point) -> Parameters:
        """Solve `H · direction = −gradient`."""
        if point.parameters.size <= self.exact_up_to:
            return objective.without_shift(exact_direction(objective, point))
        hessian_times = partial(objective.hessian_times, point)
        guess = objective.inverse_hessian_guess(point)
        rounding = float(np.finfo(point.gradient.dtype).eps) * point.value
        direction = conjugate_gradients(hessian_times, -point.gradient, guess, rounding)
        return objective.without_shift(direction)

    def step(self, objective: Objective, point: Point, state: Point | None) -> Step:
        direction = self.direction(objective, point)
        if abs(promised_gain(point, direction)) < self.tolerance * point.value:
            return Step(point.parameters, state, Ending.CONVERGED)
        reached = line_search(objective, point, direction)
        if reached is None:
            return Step(point.parameters, state, Ending.STALLED)
        return Step(reached.parameters, reached)

    def point_after(self, objective: Objective, step: Step) -> Point:
        reached: Point = step.state
        return reached


def exact_direction(objective: Objective, point: Point) -> Parameters:
    """Form the Hessian H, and solve `H · direction = −gradient`."""
    H = objective.hessian(point.parameters)
    # H is flat along a shift of all the biases, and with no L2 perhaps along more. Damping at the
    # level of the gradient's rounding error makes it solvable.
    rounding = max(float(np.finfo(point.gradient.dtype).eps), LEAST_DAMPING)
    curvatures = H.diagonal() - objective.penalty.strengths
    # The floor is at most 1, so that features in the thousands do not set the level for the bias.
    floor = min(curvatures.max(), 1)
    damping = np.diag(rounding * np.maximum(curvatures, floor))
    return np.linalg.solve(H + damping, -point.gradient).astype(point.gradient.dtype)


def conjugate_gradients(
    hessian_times: LinearMap, target: Parameters, guess: LinearMap, rounding: float
) -> Parameters:
    """Solve `H x = target` roughly, given only a way to multiply by H, and a guess at H⁻¹.

    An error as small as `rounding` is left alone, since chasing it would only magnify noise.
    """
    solution = np.zeros_like(target)
    residual = target
    direction = guess(residual)
    error = float(residual @ direction)
    if error <= 0:
        return solution
    # The smaller the gradient, the closer the solution: that keeps the convergence fast.
    good_enough = max(error * min(LOOSEST, error**0.5), rounding)

    for _ in range(MAX_PRODUCTS):
        H_direction = hessian_times(direction)
        curvature = float(direction @ H_direction)
        if curvature <= 0:
            break
        length = error / curvature
        solution = solution + length * direction
        residual = residual - length * H_direction

        guessed = guess(residual)
        new_error = float(residual @ guessed)
        if new_error <= good_enough:
            break
        direction = guessed + new_error / error * direction
        error = new_error
    return solution
