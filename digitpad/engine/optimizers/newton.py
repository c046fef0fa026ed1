"""Newton's method: step to the bottom of the parabola that matches the objective, `−H⁻¹g`."""

from dataclasses import dataclass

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

MAX_PRODUCTS = 50  # of H and a vector, for one step
LOOSEST = 0.1  # the share of its error that a rough solution may keep


@dataclass(frozen=True)
class Newton(Optimizer):
    id = "newton"
    tolerance: float = TOLERANCE
    exact_up_to: int = 800
    """Parameters. Beyond that, H is too large to form."""
    epochs, convex_only = 50, True

    def direction(self, objective: Objective, point: Point) -> Parameters:
        if point.parameters.size <= self.exact_up_to:
            return objective.without_shift(exact_direction(objective, point))
        times = objective.hessian_product(point.parameters)
        guess = objective.inverse_hessian_guess(point.parameters)
        return objective.without_shift(conjugate_gradients(times, -point.gradient, guess))

    def step(self, objective: Objective, point: Point, state: None) -> Step:
        direction = self.direction(objective, point)
        if abs(promised_gain(point, direction)) < self.tolerance * point.value:
            return Step(point.parameters, state, Ending.CONVERGED)
        if (new := line_search(objective, point, direction)) is None:
            return Step(point.parameters, state, Ending.STALLED)
        return Step(new.parameters, state)


def exact_direction(objective: Objective, point: Point) -> Parameters:
    matrix = objective.hessian(point.parameters)
    # Damping at the level of the gradient's rounding error makes a singular H solvable.
    rounding = max(float(np.finfo(point.gradient.dtype).eps), 1e-13)
    curvatures = matrix.diagonal() - objective.l2_each
    # Features in the thousands must not set the level for the bias.
    damping = np.diag(rounding * curvatures.clip(min(curvatures.max(), 1)))
    return np.linalg.solve(matrix + damping, -point.gradient).astype(point.gradient.dtype)


def conjugate_gradients(times: LinearMap, target: Parameters, guess: LinearMap) -> Parameters:
    """Solve `H x = target` roughly, given only `times(v) = Hv` and a guess at H⁻¹."""
    solution, residual = np.zeros_like(target), target
    direction = guess(residual)
    error = first_error = float(residual @ direction)
    # The smaller the gradient, the closer the solve: that keeps the convergence fast.
    good_enough = first_error * min(LOOSEST, max(first_error, 0) ** 0.5)
    for _ in range(MAX_PRODUCTS):
        bent = times(direction)
        if error <= 0 or (curvature := float(direction @ bent)) <= 0:
            break
        solution = solution + error / curvature * direction
        residual = residual - error / curvature * bent
        guessed = guess(residual)
        previous_error, error = error, float(residual @ guessed)
        if error <= good_enough:
            break
        direction = guessed + error / previous_error * direction
    return solution
