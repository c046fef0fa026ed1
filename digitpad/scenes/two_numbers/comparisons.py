"""What Two numbers draws beside the model itself: other curves, and Newton's parabola."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import ONE_VS_ALL
from digitpad.scenes.two_numbers.landscape import Landscape
from digitpad.scenes.two_numbers.walking import Stride

SHARES = np.linspace(-0.3, 2, 47)  # of Newton's step, along which the parabola is drawn
LEAST_GAIN = 1e-15  # any less is rounding error
FARTHEST_GAINS = 50  # a line that goes far out of view is slow to draw


def before_the_move(landscape: Landscape, unmoved: Landscape) -> Landscape | None:
    """The landscape with its points where they were, or None if none has been moved."""
    if np.array_equal(landscape.x, unmoved.x):
        return None
    return replace(landscape, x=unmoved.x)


def with_a_sigmoid(landscape: Landscape) -> Landscape | None:
    """The landscape of a sigmoid on the same points, or None unless the model is a line."""
    return replace(landscape, family=ONE_VS_ALL) if landscape.family.is_quadratic else None


class Bowl(NamedTuple):
    """The loss and its parabola, at each of `SHARES` of Newton's step.

    Heights are in units of the promised gain, so that the last steps show like the first.
    """

    loss: Array
    parabola: Array

    @classmethod
    def along(cls, landscape: Landscape, stride: Stride) -> "Bowl":
        loss, parabola = landscape.along(stride.point, SHARES)
        _, (now, promised) = landscape.along(stride.point, np.array([0.0, 1.0]))
        gain = max(now - promised, LEAST_GAIN)
        loss_in_gains = (loss - promised) / gain
        parabola_in_gains = (parabola - promised) / gain
        return cls(loss_in_gains.clip(max=FARTHEST_GAINS), parabola_in_gains)

    @property
    def heights_in_view(self) -> tuple[float, float]:
        return float(np.clip(self.loss.min(), -3, 0)) - 0.1, 2.2
