"""Whether the objective has no minimum.

Suppose that some change of the weights helps a few rows and harms none. With no L2, more of that
change is always better, so the weights would grow for ever. Each test here looks for such a change,
and says yes only when it has found one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from digitpad.engine.arrays import Array, Features, Parameters, Targets
from digitpad.engine.families import per_class
from digitpad.engine.network import Layer, initial_layers, layer_inputs
from digitpad.engine.objective import Objective, count_right, with_ones

SURE = 0.9  # a row whose own class has this probability is well clear of the boundary
NO_HARM = 1e-6  # a row that loses only this share of the largest score has lost it to rounding
REAL_HELP = 1e-3  # a row that gains this share of the largest score has really been helped

Solver = Callable[[Objective], Layer]


def can_lack_a_minimum(objective: Objective) -> bool:
    """Whether the weights are free to grow for ever.

    A penalty stops them. So does least squares, which also punishes a score that is too high.
    """
    return objective.penalty.weakest == 0 and not objective.family.is_quadratic


def is_separable(objective: Objective, parameters: Parameters, solve: Solver) -> bool:
    """Look for a change that harms no row, near the parameters where a fit has come to rest.

    `solve` fits another linear objective.
    """
    layers = objective.layers(parameters)
    last_layer = layers[-1]
    # To the last layer, what a hidden layer gives it is just another set of features.
    features = layer_inputs(layers, objective.features[:])[-1]
    linear = Objective(objective.family, features, objective.targets, 0, [last_layer])
    if linear.family.is_yes_or_no:
        return separates_one_question(linear, last_layer)
    return (
        one_feature_separates(features, linear.targets)
        or separates_all_but_ties(linear, last_layer)
        or separates_groups(linear, last_layer, solve)
    )


def separates_one_question(objective: Objective, layer: Layer) -> bool:
    """One-vs-all is a separate problem for each class, and any of them may lack a minimum."""
    for column, answers in enumerate(objective.one_hot.T.astype(int)):
        if one_feature_separates(objective.features, answers):
            return True
        question = replace(objective, targets=answers)
        its_layer = Layer(layer.weights[:, [column]], layer.bias[[column]])
        if separates_all_but_ties(question, its_layer):
            return True
    return False


def one_feature_separates(features: Features, targets: Targets) -> bool:
    """Whether some classes lie at or below a value of one feature, and the rest at or above it.

    A pixel that one class never inks is enough: that class's weight on it can fall for ever.
    """
    classes = np.unique(targets)
    lows = np.array([features[targets == target].min(axis=0) for target in classes])
    highs = np.array([features[targets == target].max(axis=0) for target in classes])
    varies = lows.min(axis=0) < highs.max(axis=0)

    # Put the classes in order along each feature, and look between each one and the next.
    order = np.argsort(lows + highs, axis=0)
    lows = np.take_along_axis(lows, order, axis=0)
    highs = np.take_along_axis(highs, order, axis=0)
    top_of_earlier = np.maximum.accumulate(highs)[:-1]
    bottom_from_here_on = np.minimum.accumulate(lows[::-1])[::-1]
    bottom_of_later = bottom_from_here_on[1:]
    return bool((varies & (top_of_earlier <= bottom_of_later)).any())


def separates_all_but_ties(objective: Objective, layer: Layer) -> bool:
    """Whether the layer gets every row right but those on the boundary, like mislabelled twins."""
    rows = np.arange(objective.count)
    scores = layer(objective.features)
    if count_right(scores, objective.targets) == objective.count:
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
    largest_score = np.abs(scores).max()
    harms_none = leads.min() >= -NO_HARM * largest_score
    helps_some = leads.max() > REAL_HELP * largest_score
    return bool(harms_none and helps_some)


def separates_groups(objective: Objective, layer: Layer, solve: Solver) -> bool:
    """Join the classes that are mistaken for one another, and fit again, until none is mistaken."""
    while True:
        answers = layer(objective.features).argmax(axis=1)
        if (answers == objective.targets).all():
            return True
        groups = confused_groups(objective.targets, answers, objective.columns)
        group_count = groups.max() + 1
        if group_count == 1:
            return False
        start = initial_layers(objective.features.shape[1], 0, group_count)
        objective = replace(objective, targets=groups[objective.targets], start=start)
        layer = solve(objective)


def confused_groups(targets: Targets, answers: Targets, classes: int) -> Array:
    """A group number for each class. A class shares it with any that its rows were read as."""
    groups = np.arange(classes)
    for target, answer in set(zip(targets, answers, strict=True)):
        groups[groups == groups[target]] = groups[answer]
    _, numbered_from_zero = np.unique(groups, return_inverse=True)
    return numbered_from_zero
