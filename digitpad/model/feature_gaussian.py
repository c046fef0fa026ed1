"""A summary of the training features, so that teaching can spare them without having them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.engine.features.components import principal_axes

RANK = 200  # the number of axes that are kept
SAMPLE_ROWS = 5000  # more rows than this hardly change the axes
ROUNDS = 2  # of the search for the axes; teaching needs them only roughly
HALF_LIMIT = 6e4  # half precision halves the file, and overflows beyond this


@dataclass(frozen=True)
class FeatureGaussian:
    """A Gaussian: its mean, and its leading axes, each as long as its standard deviation."""

    mean: Array
    axes: Array

    @classmethod
    def fit(cls, features: Array) -> Self:
        sample = spread_sample(features, SAMPLE_ROWS)
        mean, unit_axes, variances, _ = principal_axes(sample, RANK, ROUNDS)
        axes = unit_axes * np.sqrt(variances)
        precision = np.float16 if np.abs(axes).max() < HALF_LIMIT else np.float32
        return cls(mean, axes.astype(precision))

    def sample(self, count: int) -> Array:
        """Rows of features that are drawn from the Gaussian, the same ones every time."""
        noise = np.random.default_rng(0).standard_normal((count, self.axes.shape[1]), np.float32)
        return np.asarray(self.mean + noise @ self.axes.T.astype(np.float32))
