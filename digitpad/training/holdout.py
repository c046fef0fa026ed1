"""Which rows of a data set a model trains on, and which are held out for validation."""

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.training.recipe import Recipe


def split(recipe: Recipe, data: Dataset) -> tuple[Array, Array]:
    """The numbers of the training rows and of the validation rows.

    Equal images stay together. So do a writer's rows, since the score should tell of a new hand.
    """
    rows = shuffled_rows(recipe, data)
    classes = int(np.count_nonzero(np.bincount(data.targets[rows])))
    check_limit(recipe, classes)
    if not rows.size:
        return rows, rows
    is_held = writers_to_hold(recipe, data, rows)
    if is_held.any():
        training = each_class_first(rows[~is_held], data.targets)
        validation = rows[is_held]
        validation = validation[~np.isin(data.keys[validation], data.keys[training])]
    else:
        is_kept = first_rows_with_their_copies(data.keys[rows], recipe.validation, classes)
        training = rows[is_kept]
        validation = rows[~is_kept]
    return np.sort(training[: recipe.limit]), np.sort(validation)


def check_limit(recipe: Recipe, classes: int) -> None:
    if recipe.limit and recipe.limit < classes:
        raise InputError(f"A limit of {recipe.limit} rows is too few for {classes} classes.")


def first_rows_with_their_copies(keys: Array, share_held: float, classes: int) -> Array:
    """Which of the shuffled rows to train on: all but the last share, and never one copy alone."""
    _, first_places, image_numbers = np.unique(keys, return_index=True, return_inverse=True)
    places = first_places[image_numbers]  # each row goes where the first of its copies goes
    count = max(len(keys) - round(len(keys) * share_held), 1)
    # The first few rows are one of each class, so those are always kept.
    last_place = max(np.sort(places)[count - 1], classes - 1)
    return np.asarray(places <= last_place)


def shuffled_rows(recipe: Recipe, data: Dataset) -> Array:
    """The numbers of the rows of the recipe's classes, in the order that its seed gives."""
    targets = data.targets_among(recipe.classes or data.classes)
    rows = np.flatnonzero(targets != UNLABELLED)
    return np.asarray(rows[shuffle_evenly(data.targets[rows], recipe.seed)])


def shuffle_evenly(targets: Array, seed: int) -> Array:
    """A random order of the rows in which any first few, or last few, keep the classes' shares."""
    shuffled = np.random.default_rng(seed).permutation(len(targets))
    by_class = shuffled[np.argsort(targets[shuffled], kind="stable")]
    sizes = np.bincount(targets)
    class_starts = sizes.cumsum() - sizes
    rank_in_class = np.arange(len(targets)) - np.repeat(class_starts, sizes)
    # A row that is halfway through its class goes halfway through the order.
    share_of_class = rank_in_class / np.repeat(sizes, sizes)
    return np.asarray(by_class[np.argsort(share_of_class, kind="stable")])


def each_class_first(rows: Array, targets: Array) -> Array:
    """The rows, with the first of each class moved to the front, where no limit can cut it off."""
    _, firsts = np.unique(targets[rows], return_index=True)
    return np.concatenate([rows[firsts], np.delete(rows, firsts)])


def writers_to_hold(recipe: Recipe, data: Dataset, rows: Array) -> Array:
    """Which rows are by the writers to hold out: about the share asked for, and no whole class."""
    if data.hands is None or not recipe.validation:
        return np.zeros(len(rows), bool)
    names, writers = np.unique(data.hands[rows], return_inverse=True)
    counts = class_counts(data, rows, writers)
    wanted = recipe.validation * len(rows)
    left = counts.sum(axis=0)
    held: list[int] = []
    for writer in np.random.default_rng(recipe.seed).permutation(len(names)).tolist():
        theirs = counts[writer]
        held_so_far = len(rows) - left.sum()
        comes_nearer = not held or held_so_far + theirs.sum() / 2 < wanted
        is_small_enough = theirs.sum() <= max(left.sum() / 2, 2 * wanted)
        leaves_every_class = (left > theirs)[theirs > 0].all()
        if comes_nearer and is_small_enough and leaves_every_class:
            held.append(writer)
            left -= theirs
    return np.isin(writers, held)


def class_counts(data: Dataset, rows: Array, writers: Array) -> Array:
    """How many of the rows each writer (down) has of each class (across)."""
    counts = np.zeros((writers.max() + 1, len(data.classes)), int)
    np.add.at(counts, (writers, data.targets[rows]), 1)
    return counts


def split_of_format_1(recipe: Recipe, data: Dataset) -> tuple[Array, Array]:
    """The split behind a format 1 model, which paid no heed to writers or to equal images."""
    rows = shuffled_rows(recipe, data)
    classes = len(np.unique(data.targets[rows]))
    kept = max(len(rows) - round(len(rows) * recipe.validation), classes)
    return np.sort(rows[:kept][: recipe.limit]), np.sort(rows[kept:])


def recorded(model: Model) -> Recipe:
    """As much of a model's recipe as decides the split. The rest may name parts that we lack."""
    record = vars(model.recipe)
    deciding = ("validation", "limit", "classes", "seed")
    return Recipe.suited(**{name: record.get(name) for name in deciding})
