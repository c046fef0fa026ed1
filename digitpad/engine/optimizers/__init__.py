"""Optimizers. Each is a small value: its settings, an `init` and a `step`.

To add one, subclass Optimizer and give it a line in OPTIMIZERS.
"""

from collections.abc import Mapping

from digitpad.engine.optimizers.first_order import (
    Adam,
    GradientDescent,
    Momentum,
    StochasticGradientDescent,
)
from digitpad.engine.optimizers.lbfgs import LBFGS
from digitpad.engine.optimizers.newton import Newton
from digitpad.engine.optimizers.optimizer import Ending, Optimizer, Step

__all__ = ["OPTIMIZERS", "Ending", "Optimizer", "Step"]

OPTIMIZERS: Mapping[str, Optimizer] = {
    optimizer.id: optimizer
    for optimizer in (
        GradientDescent(),
        StochasticGradientDescent(),
        Momentum(),
        Adam(),
        LBFGS(),
        Newton(),
    )
}
