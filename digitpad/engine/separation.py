"""Whether the objective has no minimum.

Suppose that some change of the weights helps a few rows and harms none. With no L2, more of that
change is always better, so the weights would grow for ever. Each test here looks for such a change,
and says yes only when it has found one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from digitpad.engine.arrays import Array, Parameters, Targets
from digitpad.engine.families import per_class
from digitpad.engine.network import Layer, initial_layers, layer_inputs
from digitpad.engine.objective import Objective, with_ones

SURE = 0.9  # the probability of its own class, above which a row is well clear of the boundary
ROUNDING = 1e-6  # of the largest score

Solver = Callable[[Objective], Layer]


def can_lack_a_minimum(objective: Objective) -> bool:
    """A penalty stops the weights, and so does least squares, which punishes too high a score."""
    return objective.l2 == 0 and not objective.family.is_quadratic


def is_separable(objective: Objective, parameters: Parameters, solve: Solver) -> bool:
    """`parameters` are where a fit has come to rest. `solve` fits another linear objective."""
    layers = objective.layers(parameters)
    # To the last layer, what a hidden layer gives it is just another set of features.
    features = layer_inputs(layers, objective.features[:])[-1]
    linear = Objective(objective.family, features, objective.targets, 0, layers[-1:])
    if not linear.family.is_yes_or_no:
        return (
            one_feature_separates(features, linear.targets)
            or separates_all_but_ties(linear, layers[-1])
            or separates_groups(linear, layers[-1], solve)
        )
    # One-vs-all is a separate problem for each class, and any of them may lack a minimum.
    weights, bias = layers[-1]
    for column, answers in enumerate(linear.one_hot.T.astype(int)):
        question = replace(linear, targets=answers)
        layer = Layer(weights[:, [column]], bias[[column]])
        if one_feature_separates(features, answers) or separates_all_but_ties(question, layer):
            return True
    return False


def one_feature_separates(features: Array, targets: Targets) -> bool:
    """Some classes lie at or below a value of one feature, and all the others at or above it.

    A pixel that one class never inks is enough: that class's weight on it can fall for ever.
    """
    by_class = (features[targets == target] for target in np.unique(targets))
    ranges = np.array([(rows.min(axis=0), rows.max(axis=0)) for rows in by_class])
    lows, highs = ranges[:, 0], ranges[:, 1]  # classes × features
    varies = lows.min(axis=0) < highs.max(axis=0)
    # Put the classes in order along each feature, and look between each one and the next.
    order = np.argsort(lows + highs, axis=0)
    lows, highs = np.take_along_axis(lows, order, 0), np.take_along_axis(highs, order, 0)
    top_of_earlier = np.maximum.accumulate(highs)[:-1]
    bottom_of_later = np.minimum.accumulate(lows[::-1])[::-1][1:]
    return bool((varies & (top_of_earlier <= bottom_of_later)).any())


def separates_all_but_ties(objective: Objective, layer: Layer) -> bool:
    """The layer gets every row right, but for any on the boundary, like twins with two labels."""
    rows = np.arange(objective.count)
    scores = layer(objective.features)
    if (per_class(scores).argmax(axis=1) == objective.targets).all():
        return True
    is_unsure = objective.family.outputs(scores)[rows, objective.targets] < SURE
    if is_unsure.sum() > 2 * len(layer.weights):  # too many to lie on one boundary
        return False
    # Take out of the layer whatever moves the unsure rows, and see if the rest harms any row.
    x = with_ones(objective.features).astype(float)
    whole = np.vstack([layer.weights, layer.bias])
    moving_part = np.linalg.lstsq(x[is_unsure], x[is_unsure] @ whole, rcond=None)[0]
    changes = per_class(x @ (whole - moving_part))
    leads = changes[rows, objective.targets][:, None] - changes
    rounding = ROUNDING * np.abs(scores).max()
    return bool(leads.min() >= -rounding and leads.max() > 1000 * rounding)


def separates_groups(objective: Objective, layer: Layer, solve: Solver) -> bool:
    """Join the classes that are mistaken for one another, and fit again, until none is mistaken."""
    while True:
        answers = layer(objective.features).argmax(axis=1)
        if (answers == objective.targets).all():
            return True
        groups = joined(objective.targets, answers, objective.columns)
        group_count = groups.max() + 1
        if group_count == 1:
            return False
        start = initial_layers(objective.features.shape[1], 0, group_count)
        objective = replace(objective, targets=groups[objective.targets], start=start)
        layer = solve(objective)


def joined(targets: Targets, answers: Targets, classes: int) -> Array:
    """A group number for each class. A class shares it with any that its rows were read as."""
    groups = np.arange(classes)
    for target, answer in set(zip(targets, answers, strict=True)):
        groups[groups == groups[target]] = groups[answer]
    return np.unique(groups, return_inverse=True)[1]
