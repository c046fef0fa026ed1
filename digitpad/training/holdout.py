"""Which rows of a data set a model trains on, and which are held out for validation."""

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset, shuffle_evenly
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.training.recipe import Recipe


def split(recipe: Recipe, data: Dataset) -> tuple[Array, Array]:
    """The numbers of the training rows and of the validation rows.

    Equal images stay together. So do a writer's rows, since the score should tell of a new hand.
    """
    rows = shuffled_rows(recipe, data)
    classes = np.count_nonzero(np.bincount(data.targets[rows]))
    if recipe.limit and recipe.limit < classes:
        raise InputError(f"A limit of {recipe.limit} rows is too few for {classes} classes.")
    if not rows.size:
        return rows, rows
    if (is_held := writers_to_hold(recipe, data, rows)).any():
        own = each_class_first(rows[~is_held], data.targets)
        held = rows[is_held]
        is_new = ~np.isin(data.keys[held], data.keys[own])
        return np.sort(own[: recipe.limit]), np.sort(held[is_new])
    # Each row goes where the first of its copies goes. The first few rows are one of each class.
    _, firsts, image = np.unique(data.keys[rows], return_index=True, return_inverse=True)
    place = firsts[image]
    kept = max(len(rows) - round(len(rows) * recipe.validation), 1)
    is_kept = place <= max(np.sort(place)[kept - 1], classes - 1)
    return np.sort(rows[is_kept][: recipe.limit]), np.sort(rows[~is_kept])


def shuffled_rows(recipe: Recipe, data: Dataset) -> Array:
    """The numbers of the rows of the recipe's classes, in the order that its seed gives."""
    targets = data.targets_among(recipe.classes or data.classes)
    rows = np.flatnonzero(targets != UNLABELLED)
    return np.asarray(rows[shuffle_evenly(data.targets[rows], recipe.seed)])


def each_class_first(rows: Array, targets: Array) -> Array:
    """The rows, with the first of each class moved to the front, where no limit can cut it off."""
    _, firsts = np.unique(targets[rows], return_index=True)
    return np.concatenate([rows[firsts], np.delete(rows, firsts)])


def writers_to_hold(recipe: Recipe, data: Dataset, rows: Array) -> Array:
    """Which rows are theirs: about the share asked for, and never all the rows of a class."""
    if data.writers is None or not recipe.validation:
        return np.zeros(len(rows), bool)
    writers = np.unique(data.writers[rows], return_inverse=True)[1]
    counts = np.zeros((writers.max() + 1, len(data.classes)), int)
    np.add.at(counts, (writers, data.targets[rows]), 1)
    held, left, wanted = list[int](), counts.sum(axis=0), recipe.validation * len(rows)
    for writer in np.random.default_rng(recipe.seed).permutation(len(counts)).tolist():
        own = counts[writer]
        is_wanted = not held or len(rows) - left.sum() + own.sum() / 2 < wanted
        if (
            is_wanted
            and own.sum() <= max(left.sum() / 2, 2 * wanted)
            and (left > own)[own > 0].all()
        ):
            held.append(writer)
            left -= own
    return np.isin(writers, held)


def split_of_format_1(recipe: Recipe, data: Dataset) -> tuple[Array, Array]:
    """The split behind a format 1 model, which paid no heed to writers or to equal images."""
    rows = shuffled_rows(recipe, data)
    classes = len(np.unique(data.targets[rows]))
    kept = max(len(rows) - round(len(rows) * recipe.validation), classes)
    return np.sort(rows[:kept][: recipe.limit]), np.sort(rows[kept:])


def recorded(model: Model) -> Recipe:
    """As much of its recipe as decides the split. The rest may name parts that we lack."""
    record = vars(model.recipe)
    return Recipe.suited(**{n: record.get(n) for n in ("validation", "limit", "classes", "seed")})
