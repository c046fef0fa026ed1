"""Deal a data set's rows into folds, so that each can be scored by a model of the other folds."""

from dataclasses import dataclass, replace

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.training.holdout import class_counts, each_class_first, shuffled_rows
from digitpad.training.recipe import FOLDS, Recipe
from digitpad.wording import counted


@dataclass(frozen=True, eq=False)
class Fold:
    """The numbers of the rows that one model learns from, and of those that it is scored on."""

    training: Array
    held_out: Array


def deal(recipe: Recipe, data: Dataset, count: int | None = None) -> list[Fold]:
    """Folds that hold out each row of the recipe's classes once.

    A writer's rows stay together, and no fold learns an image that it holds out.
    """
    data = with_classes_as_met(data)
    rows = shuffled_rows(recipe, data)
    writers = writers_to_keep_whole(data, rows)
    if writers is None:
        fold_of_row = deal_images(data, rows, count)
    else:
        fold_of_row = deal_writers(data, rows, writers, count)

    folds = []
    for number in range(fold_of_row.max() + 1):
        held_out = rows[fold_of_row == number]
        # Two writers may share an image, so the other folds may have a copy of a held-out one.
        others = rows[~np.isin(data.keys[rows], data.keys[held_out])]
        if not others.size:
            raise InputError(
                f"{data.name}: its writers have copies of each other’s images, "
                "so holding some out leaves nothing to learn from."
            )
        training = each_class_first(others, data.targets)[: recipe.limit]
        folds.append(Fold(np.sort(training), np.sort(held_out)))
    return folds


def with_classes_as_met(data: Dataset) -> Dataset:
    """The data set with its classes in the order of their first rows, and not of their names.

    The order of the classes breaks ties in dealing, and renaming a class should change no fold.
    """
    met = [data.classes[target] for target in dict.fromkeys(data.targets.tolist()) if target >= 0]
    classes = tuple(dict.fromkeys([*met, *data.classes]))
    return replace(data, classes=classes, targets=data.targets_among(classes))


def writers_to_keep_whole(data: Dataset, rows: Array) -> Array | None:
    """Each row's writer as a number, or None if no writer could be read from the others' rows.

    Writers who share a name count as one.
    """
    if data.hands is None:
        return None
    _, writers = np.unique(data.hands[rows], return_inverse=True)
    writers_of_each_class = np.count_nonzero(class_counts(data, rows, writers), axis=0)
    return writers if writers_of_each_class.max() > 1 else None


def deal_writers(data: Dataset, rows: Array, writers: Array, count: int | None) -> Array:
    """Each row's fold. Writers go, largest first, to the fold that most lacks their classes.

    That evens out the folds' sizes, and parts the few writers of a rare class.
    """
    counts = class_counts(data, rows, writers)
    count = checked_count(count, len(counts), "distinct writer", data.name)
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    # The rows are shuffled, so the order of their first rows breaks ties between writers by chance.
    _, first_places = np.unique(writers, return_index=True)
    largest_first = np.lexsort((first_places, -counts.sum(axis=1)))

    shares_in_fold = np.zeros((count, len(data.classes)))
    fold_of_writer = np.empty(len(counts), int)
    for writer in largest_first:
        overlaps = shares_in_fold @ shares[writer]
        sizes = shares_in_fold.sum(axis=1)
        fold = np.lexsort((sizes, overlaps))[0]  # the least overlap, and among those the smallest
        fold_of_writer[writer] = fold
        shares_in_fold[fold] += shares[writer]
    return np.asarray(fold_of_writer[writers])


def deal_images(data: Dataset, rows: Array, count: int | None) -> Array:
    """Each row's fold. The distinct images are dealt round like cards, one class after another."""
    _, first_places, image_of_row = np.unique(
        data.keys[rows], return_index=True, return_inverse=True
    )
    count = checked_count(count, len(first_places), "distinct image", data.name)
    class_by_class = np.lexsort((first_places, data.targets[rows[first_places]]))
    fold_of_image = np.empty(len(first_places), int)
    fold_of_image[class_by_class] = np.arange(len(first_places)) % count
    return np.asarray(fold_of_image[image_of_row])


def checked_count(stated: int | None, groups: int, group: str, name: str) -> int:
    """The number of folds to deal some groups of rows into: the stated one, or else the usual."""
    usual = max(min(FOLDS.default, groups), 2)
    count = usual if stated is None else int(FOLDS.checked(stated))
    if count > groups:
        advice = f" Ask for {groups:,} or fewer." if groups > 1 else ""
        raise InputError(
            f"{name}: it has {counted(groups, group)}, which cannot fill {count:,} folds.{advice}"
        )
    return count
