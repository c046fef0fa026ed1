"""Everything that comes before the first step, as one value that later runs can share."""

import threading
import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.arrays import PIXELS, Array, Features, Targets
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.features import FeatureMap
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model.doubt import Doubt, edges_of
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.model.trained import Origin
from digitpad.training.gathering import classes_to_learn, gather
from digitpad.training.recipe import SETTINGS, Recipe
from digitpad.training.shelf import Shelf
from digitpad.treatments import ReadAs

MAX_MEMORY = 8e9  # the most bytes that a run may need
BYTES_PER_NUMBER = 4  # in single precision
PATIENCE = 0.02  # a run that waits for its turn can be cancelled this often, in seconds


class FeatureRows(NamedTuple):
    """The features of some rows, and their classes."""

    features: Features
    targets: Targets


@dataclass(frozen=True, eq=False)
class Prepared:
    """The rows as features, and the parts of a model that depend on the rows alone."""

    classes: tuple[str, ...]
    feature_map: FeatureMap
    training: FeatureRows
    validation: FeatureRows | None
    doubt: Doubt
    typical: FeatureGaussian
    origin: Origin
    read_as: ReadAs
    seen: Array
    by_writer: bool
    validation_writers: Array | None
    """Each validation row's writer, where the data set has several."""


kept_rows: Shelf[Prepared] = Shelf()
_turn = threading.Lock()


def prepared(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = ()
) -> tuple[Prepared, float]:
    """The prepared rows, and the seconds that their features took: 0 if an earlier run had them."""
    needed = check_memory(recipe, data, len(classes_to_learn(recipe, data, drawings)))
    data = data.drawn_with(recipe.pen)
    key = key_of(recipe, data, drawings)
    while not _turn.acquire(timeout=PATIENCE):  # another thread may be preparing the very same
        progress.report("Preparing the rows")
    try:
        rows = kept_rows.get(key)
        if rows:
            return rows, 0.0
        kept_rows.make_room(needed)
        rows, seconds = prepare(recipe, data, drawings)
        kept_rows.put(key, rows)
        return rows, seconds
    finally:
        _turn.release()


def forget() -> None:
    """Drop all the prepared rows, so that a benchmark's next run has to prepare its own."""
    with _turn:
        kept_rows.clear()


def key_of(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> Hashable:
    """Two runs with equal keys can share their prepared rows."""
    settings = [getattr(recipe, name) for name, setting in SETTINGS.items() if setting.shapes_rows]
    content = checksum_of_images(data), data.targets.tobytes()
    description = data.name, data.classes, data.read_as
    writers = None if data.writers is None else data.writers.tobytes()
    drawn = [
        (drawing.label, *(stroke.tobytes() for stroke in drawing.strokes)) for drawing in drawings
    ]
    return *settings, *content, *description, writers, *drawn


def checksum_of_images(data: Dataset) -> Hashable:
    """The checksum is worked out afresh, since a notebook may have changed the images."""
    if not data.images.flags.writeable and data.is_mnist:  # the shared copy cannot change
        return data.fingerprint
    return zlib.crc32(np.ascontiguousarray(data.images).data)


@one_blas_thread()
def prepare(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> tuple[Prepared, float]:
    """Prepare the rows afresh. The seconds are those of gathering them and of their features."""
    started = perf_counter()
    progress.report("Preparing the rows")
    classes = classes_to_learn(recipe, data, drawings)
    training, validation, seen = gather(recipe, data, drawings, classes)

    progress.report("Computing features")
    feature_map = recipe.features.fit(training.images)
    features = feature_map.for_training(training.images)
    held_out = None
    if len(validation):
        held_out = FeatureRows(feature_map.for_training(validation.images), validation.targets)
    seconds = perf_counter() - started

    progress.report("Learning what to doubt")
    edges_in = partial(edges_of, feature_map, features, training.images)
    rows = Prepared(
        classes=classes,
        feature_map=feature_map,
        training=FeatureRows(features, training.targets),
        validation=held_out,
        # A held-out copy of a fitted row would make doubt's limit too tight.
        doubt=Doubt.fit(edges_in, training.targets, distinct_rows(training)),
        typical=FeatureGaussian.fit(features),
        origin=Origin.of(data, len(drawings)),
        read_as=data.read_as,
        seen=seen,
        by_writer=data.writers is not None,
        validation_writers=validation.writers,
    )
    return rows, seconds


def distinct_rows(data: Dataset) -> Array:
    """The numbers of the rows that repeat no earlier image of their class."""
    _, firsts = np.unique(data.keys + data.targets.astype(np.uint64), return_index=True)
    return np.sort(firsts)


def check_memory(recipe: Recipe, data: Dataset, classes: int) -> float:
    """Estimate the bytes that a recipe needs, and refuse it if a run may not have so many."""
    width = recipe.features.width
    asked_for = (recipe.limit or len(data)) + len(data) * recipe.validation
    rows = min(asked_for, len(data)) + recipe.styles

    # These count numbers. A row has its features, two copies of its image, and Z, P and dZ.
    two_images = 2 * PIXELS / BYTES_PER_NUMBER
    for_each_row = width + two_images + 3 * classes
    for_curvature = 3 * width**2
    batch_rows = min(recipe.batch_size or 0, rows)
    for_a_batch = batch_rows * (width + 3 * recipe.hidden + 3 * classes)

    needed = BYTES_PER_NUMBER * (rows * for_each_row + for_curvature + for_a_batch)
    if needed > MAX_MEMORY:
        raise InputError(
            f"This recipe needs about {needed / 1e9:.1f} GB of memory, and the limit is "
            f"{MAX_MEMORY / 1e9:g} GB. Use a row limit, fewer generated rows or smaller batches."
        )
    return needed
