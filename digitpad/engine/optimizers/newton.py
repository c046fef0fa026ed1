"""Newton's method: step to the bottom of the parabola that matches the objective, `−H⁻¹g`."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.hessian import LinearMap, hessian, hessian_product, without_shift
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.stepping import NO_STEP_HELPS, Schedule, Steps, line_search
from digitpad.engine.preconditioner import preconditioner

EXACT_PARAMETERS = 800


def newton(objective: Objective, point: Point, schedule: Schedule) -> Steps:
    while True:
        if point.parameters.size <= EXACT_PARAMETERS:
            direction = exact_direction(objective, point)
        else:
            times = hessian_product(objective, point.parameters)
            guess = preconditioner(objective, point.parameters)
            direction = conjugate_gradients(times, -point.gradient, guess)
        direction = without_shift(objective, direction)
        promised_gain = -(point.gradient @ direction) / 2
        if promised_gain < schedule.tolerance * point.value:
            return "Converged: Newton’s next step would gain almost nothing."
        if (new := line_search(objective, point, direction)) is None:
            return NO_STEP_HELPS
        point = new
        yield point


def exact_direction(objective: Objective, point: Point) -> Array:
    matrix = hessian(objective, point.parameters)
    # Damping at the level of the gradient's rounding error makes a singular H solvable.
    rounding = max(float(np.finfo(point.gradient.dtype).eps), 1e-13)
    damping = rounding * matrix.diagonal().max() * np.eye(len(matrix))
    return np.linalg.solve(matrix + damping, -point.gradient).astype(point.gradient.dtype)


def conjugate_gradients(times: LinearMap, target: Array, guess: LinearMap) -> Array:
    """Solve `H x = target` roughly, given only `times(v) = Hv` and a guess at H⁻¹."""
    solution, residual = np.zeros_like(target), target
    direction = guess(residual)
    error = first_error = float(residual @ direction)
    # The smaller the gradient, the closer the solve: that keeps the convergence fast.
    good_enough = first_error * min(0.1, max(first_error, 0) ** 0.5)
    for _ in range(50):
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
