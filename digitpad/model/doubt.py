"""Is this like anything that the model was trained on?

A classifier must share 100% among its classes, so its top probability says little about a
scribble. Instead each class gets a Gaussian over the stroke directions (whatever features the
model itself uses), and an image far from all of them is in doubt.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array, Features, Images, Targets
from digitpad.engine.fast.blocks import in_blocks, map_rows, spread_sample
from digitpad.engine.features import FeatureMap
from digitpad.engine.features.components import PrincipalAxes, principal_axes
from digitpad.engine.features.directions import EDGES, Directions, directions

RANK = 20  # each Gaussian has this many axes of its own; along the rest they share one variance
ROWS_PER_CLASS = 1500  # more rows than this hardly change a Gaussian
HOLD_ONE_IN = 5  # one row in this many is kept from its Gaussian, to set the limit by
SURE_SHARE = 0.98  # this share of the held-out rows falls within the limit
LEAST_NOISE = 1e-4  # the least shared variance, which matters with very few rows
LEAST_LIMIT = 1e-3 * EDGES  # the least limit, which matters with very few rows


@dataclass(frozen=True)
class Doubt:
    """A Gaussian for each class, and the distance from them beyond which an image is in doubt."""

    centres: Array
    """Each class's mean, then any drawings that were taught."""
    owners: Array
    """Each centre's class."""
    slack: Array
    """Each class's axes of variation. The longer an axis, the less a step along it counts."""
    limit: Array
    """One number: an image whose distance is greater is in doubt."""

    @classmethod
    def fit(cls, edges_in: Callable[[Array], Array], targets: Targets, rows: Array) -> Self:
        """Fit to `rows`, which must all differ. `edges_in` gives some rows' stroke directions."""
        classes = int(targets.max()) + 1

        def gaussian_and_held_out(one_class: slice) -> tuple[PrincipalAxes, Array]:
            class_rows = rows[targets[rows] == one_class.start]
            edges = edges_in(spread_sample(class_rows, ROWS_PER_CLASS))
            is_held_out = np.arange(len(edges)) % HOLD_ONE_IN == 1
            return principal_axes(edges[~is_held_out], RANK), edges[is_held_out]

        gaussians, held_out = zip(*in_blocks(gaussian_and_held_out, classes, 1), strict=True)
        centres = np.array([gaussian.mean for gaussian in gaussians])
        unlimited = cls(centres, np.arange(classes), slack_of(gaussians), np.array(np.inf))
        limit = limit_for(unlimited.distances(np.concatenate(held_out)))
        return replace(unlimited, limit=np.array(limit, np.float32))

    def distances(self, edges: Array) -> Array:
        """The squared Mahalanobis distance to the nearest centre, times the shared variance."""
        nearest = np.full(len(edges), np.inf, np.float32)
        apart = squared_distances(edges, self.centres)
        for owner, slack in enumerate(self.slack):
            is_owned = self.owners == owner
            forgiven = squared_distances(edges @ slack, self.centres[is_owned] @ slack)
            nearest = np.minimum(nearest, (apart[:, is_owned] - forgiven).min(axis=1))
        return nearest

    def knowing(self, images: Images, targets: Targets) -> Self:
        """A doubt that also accepts images near these ones."""
        centres = np.vstack([self.centres, map_rows(directions, images)])
        return replace(self, centres=centres, owners=np.append(self.owners, targets))


def slack_of(gaussians: Sequence[PrincipalAxes]) -> Array:
    """Each Gaussian's axes, scaled by how much of a step along them is forgiven.

    `noise` is the variance in every direction off the axes. Along an axis of a larger variance, a
    squared step counts for only the share noise / variance, and the rest is forgiven.
    """
    axes = np.array([gaussian.axes for gaussian in gaussians])
    variances = np.array([gaussian.variances for gaussian in gaussians])
    total_variance = np.mean([gaussian.total_variance for gaussian in gaussians])
    off_the_axes = total_variance - variances.sum() / len(gaussians)
    noise = max(float(off_the_axes / (EDGES - RANK)), LEAST_NOISE)
    forgiven = 1 - noise / np.maximum(variances, noise)
    return np.asarray(axes * np.sqrt(forgiven)[:, None, :])


def limit_for(held_out_distances: Array) -> float:
    """The distance within which nearly all new rows of the known classes will fall."""
    count = len(held_out_distances)
    if not count:
        return LEAST_LIMIT
    margin = 1 + 2 / count  # a few rows understate how far the next one can fall
    return max(float(np.quantile(held_out_distances, SURE_SHARE)) * margin, LEAST_LIMIT)


def edges_of(
    feature_map: FeatureMap, features: Features, images: Images, rows: Array | slice
) -> Array:
    """The stroke directions of some rows. They are taken from the features, if those have them."""
    if isinstance(feature_map, Directions):
        return features[rows, :EDGES]
    return map_rows(directions, images[rows])


def squared_distances(a: Array, b: Array) -> Array:
    """‖a − b‖² for every row of a and every row of b."""
    return np.asarray((a**2).sum(axis=1)[:, None] - 2 * a @ b.T + (b**2).sum(axis=1))
