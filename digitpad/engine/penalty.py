"""The penalty that is added to the loss, so that a model does not fit its rows too closely."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from digitpad.engine.arrays import Parameters
from digitpad.engine.network import Layer, flatten


@dataclass(frozen=True, eq=False)
class Penalty:
    """½ Σ strength · (parameter − anchor)²: a spring that pulls on each parameter."""

    strengths: Parameters
    anchor: Parameters | None = None
    """Where the springs pull to. None is zero."""

    @classmethod
    def on_weights(cls, l2: float, layers: Sequence[Layer], dtype: np.dtype) -> Self:
        """The usual penalty, l2/2 · ‖W‖², which leaves the biases free."""
        strengths = [Layer(np.full(W.shape, l2), np.zeros(b.shape)) for W, b in layers]
        return cls(flatten(strengths).astype(dtype))

    def value_and_gradient(self, parameters: Parameters) -> tuple[float, Parameters]:
        stretch = parameters if self.anchor is None else parameters - self.anchor
        pull = self.strengths * stretch
        return float(pull @ stretch) / 2, pull

    @cached_property
    def weakest(self) -> float:
        """The least strength among the parameters that are pulled on, or 0 if none is."""
        pulling = self.strengths[self.strengths > 0]
        return float(pulling.min()) if pulling.size else 0
