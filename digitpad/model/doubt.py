"""Is this like anything that the model was trained on?

A classifier must share 100% among its classes, so its top probability says little about a
scribble. Instead each class gets a Gaussian over the stroke directions (whatever features the
model itself uses), and an image far from all of them is in doubt.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from digitpad.engine.arrays import Array, Features, Images, Targets
from digitpad.engine.fast.blocks import in_blocks, map_rows, spread_sample
from digitpad.engine.features import FeatureMap
from digitpad.engine.features.components import principal_axes
from digitpad.engine.features.directions import EDGES, Directions, directions

RANK = 20  # axes of its own for each Gaussian; along the rest they share one small variance
ROWS_PER_CLASS = 1500
HOLD_ONE_IN = 5
LEAST_NOISE, LEAST_LIMIT = 1e-4, 1e-3  # for each direction; they matter with very few rows
SURE_SHARE = 0.98  # of the rows that the Gaussians were not fitted to


@dataclass(frozen=True)
class Doubt:
    centres: Array
    """Each class's mean, then any drawings that were taught."""
    owners: Array
    """Each centre's class."""
    slack: Array
    """Per class, its axes, each scaled by how much of a step along it is forgiven."""
    limit: Array

    @classmethod
    def fit(cls, edges_in: Callable[[Array], Array], targets: Targets, rows: Array) -> Self:
        """`edges_in` gives the stroke directions of some of the rows, which must all differ."""
        classes = int(targets.max()) + 1

        def class_gaussian(one: slice) -> tuple[Any, ...]:
            edges = edges_in(spread_sample(rows[targets[rows] == one.start], ROWS_PER_CLASS))
            held_out = np.arange(len(edges)) % HOLD_ONE_IN == 1
            return *principal_axes(edges[~held_out], RANK), edges[held_out]

        gaussians = zip(*in_blocks(class_gaussian, classes, 1), strict=True)
        means, axes, variances, totals, held_out = gaussians
        rest = (np.mean(totals) - np.sum(variances) / classes) / (EDGES - RANK)
        noise = max(float(rest), LEAST_NOISE)
        forgiven = 1 - noise / np.maximum(variances, noise)
        slack = np.array(axes) * np.sqrt(forgiven)[:, None, :]
        doubt = cls(np.array(means), np.arange(classes), slack, np.array(np.inf))
        seen = doubt.distances(np.concatenate(held_out))
        # A few rows understate how far the next one can fall.
        limit = np.quantile(seen, SURE_SHARE) * (1 + 2 / len(seen)) if len(seen) else 0
        return replace(doubt, limit=np.array(max(limit, EDGES * LEAST_LIMIT), np.float32))

    def distances(self, edges: Array) -> Array:
        """The squared Mahalanobis distance to the nearest centre, times the shared variance."""
        nearest = np.full(len(edges), np.inf, np.float32)
        apart = squared_distances(edges, self.centres)
        for owner, slack in enumerate(self.slack):
            own = self.owners == owner
            forgiven = squared_distances(edges @ slack, self.centres[own] @ slack)
            nearest = np.minimum(nearest, (apart[:, own] - forgiven).min(axis=1))
        return nearest

    def knowing(self, images: Array, targets: Array) -> Self:
        """Also accept images near these ones."""
        centres = np.vstack([self.centres, map_rows(directions, images)])
        return replace(self, centres=centres, owners=np.append(self.owners, targets))


def edges_of(
    feature_map: FeatureMap, features: Features, images: Images, rows: Array | slice
) -> Array:
    """Some rows' stroke directions, which need no second working out where they are features."""
    if isinstance(feature_map, Directions):
        return features[rows, :EDGES]
    return map_rows(directions, images[rows])


def squared_distances(a: Array, b: Array) -> Array:
    return np.asarray((a**2).sum(axis=1)[:, None] - 2 * a @ b.T + (b**2).sum(axis=1))
