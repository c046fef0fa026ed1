"""Optimizers. Each is a small value: its settings, an `init` and a `step`.

To add one, subclass Optimizer and give it a line in OPTIMIZERS.
"""

from digitpad.engine.optimizers.base import Ending, Optimizer, Step
from digitpad.engine.optimizers.first_order import Adam, GradientDescent, Momentum
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton

__all__ = ["OPTIMIZERS", "Ending", "Optimizer", "Step"]

OPTIMIZERS: dict[str, Optimizer] = {
    "gd": GradientDescent(),
    "sgd": Momentum(),
    "adam": Adam(),
    "lbfgs": LBFGS(),
    "newton": Newton(),
}
