"""Is this like anything that the model was trained on?

A classifier must share 100% among its classes, so its top probability says little about a
scribble. Instead each class gets a Gaussian over the stroke directions (whatever features the
model itself uses), and an image far from all of them is in doubt.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import in_blocks, map_rows, spread_sample
from digitpad.engine.dataset import keys_of
from digitpad.engine.features.components import principal_axes
from digitpad.engine.features.directions import EDGES, directions

RANK = 20  # axes of its own for each Gaussian; along the rest they share one small variance
ROWS_PER_CLASS = 1500
SURE_SHARE = 0.99  # of the rows that the Gaussians were not fitted to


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
    def fit(cls, images: Array, targets: Array, classes: int) -> Self:
        def class_gaussian(one: slice) -> tuple[Array, ...]:
            rows = np.flatnonzero(targets == one.start)
            # A held-out copy of a fitted row would make the limit too tight.
            rows = rows[np.sort(np.unique(keys_of(images[rows]), return_index=True)[1])]
            rows = spread_sample(rows, ROWS_PER_CLASS)
            edges = map_rows(directions, images[rows])
            held_out = np.arange(len(edges)) % 5 == 1
            return *principal_axes(edges[~held_out], RANK), edges[held_out]

        means, axes, variances, held_out = zip(*in_blocks(class_gaussian, classes, 1), strict=True)
        noise = max(float(np.mean([v[RANK:] for v in variances])), 1e-4)
        forgiven = 1 - noise / np.maximum([v[:RANK] for v in variances], noise)
        slack = np.array(axes) * np.sqrt(forgiven)[:, None, :]
        doubt = cls(np.array(means), np.arange(classes), slack, np.array(np.inf))
        seen = doubt.distances(np.concatenate(held_out))
        # A few rows understate how far the next one can fall.
        limit = np.quantile(seen, SURE_SHARE) * (1 + 2 / len(seen)) if len(seen) else 0
        return replace(doubt, limit=np.array(max(limit, EDGES * 1e-3), np.float32))

    def distances(self, edges: Array) -> Array:
        """The squared Mahalanobis distance to the nearest centre, times the shared variance."""
        nearest = np.full(len(edges), np.inf, np.float32)
        apart = squared_distances(edges, self.centres)
        for owner, slack in enumerate(self.slack):
            own = self.owners == owner
            forgiven = squared_distances(edges @ slack, self.centres[own] @ slack)
            nearest = np.minimum(nearest, (apart[:, own] - forgiven).min(axis=1))
        return nearest

    def of(self, images: Array) -> Array:
        """Each image's distance, as a share of the limit."""
        return map_rows(lambda part: self.distances(directions(part)) / self.limit, images)

    def unsure(self, images: Array) -> Array:
        return self.of(images) > 1

    def knowing(self, images: Array, targets: Array) -> Self:
        """Also accept images near these ones."""
        centres = np.vstack([self.centres, map_rows(directions, images)])
        return replace(self, centres=centres, owners=np.append(self.owners, targets))


def squared_distances(a: Array, b: Array) -> Array:
    return np.asarray((a**2).sum(axis=1)[:, None] - 2 * a @ b.T + (b**2).sum(axis=1))
