"""Second derivatives of a linear model's objective.

With a 1 appended to each row x for the bias, the Hessian is `mean(x xᵀ ⊗ S) + l2`, where S is
the k × k Hessian of the row's loss by its scores. Parameters are the (d + 1) × k matrix, flattened.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.blocks import BLOCK_ROWS, in_blocks, map_rows
from digitpad.engine.families import SOFTMAX
from digitpad.engine.network import backward, flatten, forward
from digitpad.engine.objective import Objective

LinearMap = Callable[[Array], Array]


def hessian(objective: Objective, parameters: Array) -> Array:
    """The whole matrix, in double precision. Its size is the parameter count squared."""
    k, width = objective.classes, objective.features.shape[1] + 1
    layers = objective.layers(parameters.astype(np.float64))

    def block_sum(rows: slice) -> Array:
        features = objective.features[rows].astype(np.float64)
        mean = objective.family.mean(forward(layers, features)[1])
        x = with_ones(features)
        total = np.empty((width, k, width, k))
        for a, b in combinations_with_replacement(range(k), 2):
            score_a_rises = np.broadcast_to(np.eye(k)[a], mean.shape)
            s_ab = objective.family.mean_change(mean, score_a_rises)[:, b]
            total[:, a, :, b] = total[:, b, :, a] = (x.T * s_ab) @ x
        return total.reshape(width * k, width * k)

    total = sum(in_blocks(block_sum, objective.count))
    return np.asarray(total / objective.count + np.diag(objective.l2_each))


def hessian_product(objective: Objective, parameters: Array) -> LinearMap:
    """`v → Hv` for the price of one gradient, without ever forming H."""
    family, features, layers = objective.family, objective.features, objective.layers(parameters)
    mean = means(objective, parameters)

    def times(vector: Array) -> Array:
        direction = objective.layers(vector)

        def block_sum(rows: slice) -> Array:
            inputs, score_change = forward(direction, features[rows])
            return flatten(backward(layers, inputs, family.mean_change(mean[rows], score_change)))

        total = sum(in_blocks(block_sum, objective.count))
        return np.asarray(total / objective.count + objective.l2_each * vector)

    return times


def means(objective: Objective, parameters: Array) -> Array:
    layers, mean = objective.layers(parameters), objective.family.mean
    rows = map_rows(lambda x: mean(forward(layers, x)[1]), objective.features, BLOCK_ROWS)
    return np.asfortranarray(rows)


def with_ones(features: Array) -> Array:
    return np.column_stack([features, np.ones(len(features), features.dtype)])


def without_shift(objective: Objective, direction: Array) -> Array:
    """Softmax's H is singular along "add the same to every class", so take that part out."""
    if objective.family is not SOFTMAX:
        return direction
    by_class = direction.reshape(-1, objective.classes)
    return np.asarray((by_class - by_class.mean(axis=1, keepdims=True)).ravel())
