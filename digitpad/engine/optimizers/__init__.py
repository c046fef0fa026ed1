"""Optimizers. Each knows only the objective, and yields the point it reached after every epoch.

One that can tell that it has converged returns, with the reason. To add an optimizer, write such
a generator and give it a line in OPTIMIZERS.
"""

from collections.abc import Callable
from dataclasses import dataclass

from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.first_order import adam, gradient_descent, sgd
from digitpad.engine.optimizers.lbfgs import lbfgs
from digitpad.engine.optimizers.newton import newton
from digitpad.engine.optimizers.stepping import Schedule, Steps


@dataclass(frozen=True)
class Optimizer:
    title: str
    steps: Callable[[Objective, Point, Schedule], Steps]
    epochs: int
    learning_rate: float | None = None
    """The rate that suits softmax on MNIST; None where the optimizer finds its own step."""
    batch_size: int | None = None
    convex_only: bool = False


OPTIMIZERS = {
    "gd": Optimizer("Gradient descent", gradient_descent, epochs=200, learning_rate=0.3),
    "sgd": Optimizer("SGD with momentum", sgd, epochs=15, learning_rate=0.05, batch_size=128),
    "adam": Optimizer("Adam", adam, epochs=15, learning_rate=0.003, batch_size=128),
    "lbfgs": Optimizer("L-BFGS", lbfgs, epochs=200),
    "newton": Optimizer("Newton’s method", newton, epochs=50, convex_only=True),
}
