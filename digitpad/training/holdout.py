"""Which rows a model trains on, and which ones give it a score that is true."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset, Rows, shuffle_evenly
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.data import Source
from digitpad.reading.model import Model
from digitpad.training.recipe import Recipe
from digitpad.wording import counted


def split(recipe: Recipe, data: Dataset) -> tuple[Array, Array]:
    """The numbers of the training rows and of the validation rows.

    Equal images stay together. So do a writer's rows, since the score should tell of a new hand.
    """
    targets = data.targets_among(recipe.classes or data.classes)
    rows = np.flatnonzero(targets != UNLABELLED)
    rows = rows[shuffle_evenly(data.targets[rows], recipe.seed)]
    classes = np.count_nonzero(np.bincount(targets[rows]))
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


def own_split(model: Model, data: Dataset) -> tuple[Array, Array]:
    """Models that do not say so were split without regard to writers."""
    by_writer = getattr(model.recipe, "by_writer", False)
    return split(recorded(model), data if by_writer else replace(data, writers=None))


def was_trained_on(model: Model, data: Dataset) -> Array:
    """For each row, whether the model has learnt from that very image."""
    seen = np.isin(data.keys, model.seen)
    if is_own(model, data) and not seen.any():
        # A format 1 file lists no rows, and its split took no care of repeated ones.
        has_repeats = len(np.unique(data.keys)) < len(data)
        seen[slice(None) if has_repeats else own_split(model, data)[0]] = True
    return seen


def recorded(model: Model) -> Recipe:
    """As much of its recipe as decides the split. The rest may name parts that we lack."""
    record = vars(model.recipe)
    return Recipe.suited(**{n: record.get(n) for n in ("validation", "limit", "classes", "seed")})


def is_own(model: Model, data: Dataset) -> bool:
    return data.fingerprint == model.trained_on.fingerprint


def require_mnist(model: Model, name: str) -> None:
    """MNIST's test set stands in for missing data only where that means something."""
    if not model.suits_mnist:
        origin = f"{name} was trained on {model.trained_on.name}, not on MNIST"
        raise InputError(f"{origin}, so name the DATA to evaluate it on.")


def rows_to_score(model: Model, source: Source, rows: Rows | None = None) -> Dataset:
    """By default, the best rows that were held out. The result's name says which they are."""
    source = {split: partial(for_model, read, model) for split, read in source.items()}
    for part in ("test", "validation"):
        if part in source and rows in (None, part):
            data = source[part]()
            if data.classes or data.label_problem or rows or len(source) == 1:
                return described(model, data)
    data = source[
        next((part for part in ("training", None) if part in source), next(iter(source)))
    ]()
    if rows == "test":
        raise InputError(f"{data.short_name} has no test split.")
    if not is_own(model, data):
        if rows == "validation" or (rows == "training" and data.split != "training"):
            raise InputError(
                f"The model was not trained on {data.short_name}, so has no such rows."
            )
        return described(model, data)
    seen = was_trained_on(model, data)
    if rows == "training":
        return replace(data.take(seen), name=f"the model’s own training rows of {data.short_name}")
    if rows != "all":
        validation = own_split(model, data)[1]
        if (validation := validation[~seen[validation]]).size:
            name = f"the validation rows of {data.short_name}"
            if data.writers is not None and not set(data.writers[validation]) & set(
                data.writers[seen]
            ):
                name += (
                    f", by {counted(len(set(data.writers[validation])), 'writer')} that it "
                    "never saw"
                )
            return replace(data.take(validation), name=name)
        if rows == "validation":
            raise InputError("This model has no validation rows: it held none out.")
    return described(model, data, seen)


def for_model(read: Callable[[], Dataset], model: Model) -> Dataset:
    return read().drawn_with(model.pen)


def described(model: Model, data: Dataset, seen: Array | None = None) -> Dataset:
    data.targets_among(())  # a problem with the labels is told under the file's own name
    count = (was_trained_on(model, data) if seen is None else seen).sum()
    name = f"the {data.split} split of {data.short_name}" if data.split else data.short_name
    if count:
        share = "all" if count == len(data) else f"{count:,}"
        name += f"; {share} of them were training rows, which flatters the model"
    return replace(data, name=name)
