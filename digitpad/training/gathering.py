"""The images that a run learns from: a data set's, the user's drawings and generated digits."""

import string
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset, in_order
from digitpad.engine.arrays import Array, Images, Targets
from digitpad.errors import InputError
from digitpad.ink import styles
from digitpad.ink.rendering import FINE_PEN
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import keys_of_drawings
from digitpad.training.holdout import split
from digitpad.training.recipe import SETTINGS, Recipe

ROWS_PER_DRAWING = 100  # a drawing and its variations, so that the data set does not outvote it
CLASSES_TO_LIST = 20  # in a message


class Gathered(NamedTuple):
    """A run's images, with their targets among the classes that it learns."""

    training: Dataset
    validation: Dataset
    seen: Array
    """The keys of the training images that a person could hand back for a score."""


def classes_to_learn(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> tuple[str, ...]:
    data.targets_among(())  # refuses rows without a label
    if not len(data):
        raise InputError(f"{data.name}: it has no rows to train on.")
    # A data set may list a class that it has no row of, as a part of a larger one does.
    with_rows = [data.classes[target] for target in np.flatnonzero(np.bincount(data.targets))]
    with_drawings = [drawing.label for drawing in drawings if drawing.label and drawing.strokes]
    present = in_order([*with_rows, *with_drawings])
    for label in recipe.classes:
        if label not in present:
            listed = ", ".join(present[:CLASSES_TO_LIST])
            raise InputError(
                f"{data.name}: there is no class “{label}”; there are {listed}. "
                f"Change the setting “{SETTINGS['classes'].title}”."
            )
    classes = in_order(recipe.classes or present)
    if len(classes) < 2:
        raise InputError(
            f"{data.name}: training needs two classes or more, and has only “{classes[0]}”."
        )
    return classes


def gather(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing], classes: tuple[str, ...]
) -> Gathered:
    """Split the data set, and add the drawn and the generated rows to its training part."""
    data_targets = data.targets_among(classes)
    training, validation = split(recipe, data)
    drawn, drawn_targets = styles.drawn_rows(
        drawings, classes, recipe.pen, ROWS_PER_DRAWING, len(training)
    )
    # Rows that are copied out of a data set keep the fine pen, and must be known in that form too.
    keys = [data.keys[training], data.drawn_with(FINE_PEN).keys[training]]
    seen = np.unique(np.concatenate([*keys, keys_of_drawings(drawings, classes, recipe.pen)]))
    if len(drawn):
        validation = validation[~np.isin(data.keys[validation], seen)]

    generated, generated_targets = generated_rows(recipe, data, classes)
    targets = np.concatenate([data_targets[training], drawn_targets, generated_targets])
    require_every_class(targets, classes, data.name)

    order = np.argsort(targets, kind="stable")  # like rows together are quicker to work through
    images = images_in_order(data.images, training, np.concatenate([drawn, generated]), order)
    return Gathered(
        Dataset(data.name, images, classes, targets[order]),
        replace(data, classes=classes, targets=data_targets).take(validation),
        seen,
    )


def generated_rows(
    recipe: Recipe, data: Dataset, classes: tuple[str, ...]
) -> tuple[Images, Targets]:
    """Generated digits. One whose class the user has renamed goes by its new name."""
    names = data.edited.names if data.edited else {}
    digits = [digit for digit in string.digits if names.get(digit, digit) in classes]
    progress.report("Drawing digits in many styles" if recipe.styles else "")
    images, labels = styles.generate(recipe.styles, digits, recipe.seed, recipe.pen)
    if len(images) < recipe.styles:
        raise InputError(f"{data.name}: generated rows are digits, and no class is a digit.")
    return images, np.array([classes.index(names.get(label, label)) for label in labels], int)


def require_every_class(targets: Targets, classes: tuple[str, ...], name: str) -> None:
    counts = np.bincount(targets, minlength=len(classes))
    for label, count in zip(classes, counts, strict=True):
        if not count:
            raise InputError(
                f"{name}: the class “{label}” has no training row. "
                "Raise the row limit, or hold out fewer rows."
            )


def images_in_order(images: Images, rows: Array, added: Images, order: Array) -> Images:
    """`np.concatenate([images[rows], added])[order]`, with one copy of the images and not three."""
    placeholders = np.zeros(len(added), int)
    ordered = images.take(np.concatenate([rows, placeholders])[order], axis=0)
    is_added = order >= len(rows)
    ordered[is_added] = added[order[is_added] - len(rows)]
    return ordered
