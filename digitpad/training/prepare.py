"""Everything that comes before the first step, as one value that later runs can share."""

import threading
import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset, ReadAs, in_order
from digitpad.engine.arrays import PIXELS, Array, Features, Targets
from digitpad.engine.fast.blocks import one_blas_thread, warming_memory
from digitpad.engine.features import FeatureMap
from digitpad.errors import InputError
from digitpad.ink import styles
from digitpad.ink.strokes import FINE_PEN, Drawing
from digitpad.model.adapting import keys_of_drawings
from digitpad.model.doubt import Doubt, edges_of
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.model.own_features import OwnFeatures
from digitpad.model.trained import Origin
from digitpad.training.holdout import split
from digitpad.training.recipe import SETTINGS, Recipe

MAX_MEMORY = 8e9  # bytes, for a run
MAX_KEPT = 5e8  # bytes of features, for later runs
ROWS_PER_DRAWING = 100


@dataclass(frozen=True, eq=False)
class Prepared:
    classes: tuple[str, ...]
    feature_map: FeatureMap
    training: tuple[Features, Targets]
    validation: tuple[Features, Targets] | None
    doubt: Doubt
    typical: FeatureGaussian
    origin: Origin
    read_as: ReadAs
    seen: Array
    by_writer: bool

    @property
    def size(self) -> int:
        return sum(part[0].nbytes for part in (self.training, self.validation) if part)


_kept: dict[Hashable, Prepared] = {}  # the most recently used comes last
_turn = threading.Lock()


def prepared(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = ()
) -> tuple[Prepared, float]:
    """From an earlier run if it can be; and the seconds that its rows and features took now."""
    check_memory(recipe, data, len(classes_to_learn(recipe, data, drawings)))
    data = data.drawn_with(recipe.pen)
    key = key_of(recipe, data, drawings)
    while not _turn.acquire(timeout=0.02):  # another thread may be preparing the very same
        progress.report("Preparing the rows")
    try:
        found, seconds = (_kept.pop(key), 0) if key in _kept else prepare(recipe, data, drawings)
        if found.size <= MAX_KEPT:
            _kept[key] = found
        while sum(each.size for each in _kept.values()) > MAX_KEPT:
            del _kept[next(iter(_kept))]
        return found, seconds
    finally:
        _turn.release()


def forget() -> None:
    with _turn:
        _kept.clear()


def key_of(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> Hashable:
    """By content, worked out afresh: a notebook may have changed the arrays since the last run."""
    settings = [getattr(recipe, name) for name, s in SETTINGS.items() if s.shapes_rows]
    content = zlib.crc32(np.ascontiguousarray(data.images).data), data.targets.tobytes()
    drawn = [(d.label, *(stroke.tobytes() for stroke in d.strokes)) for d in drawings]
    about = data.name, data.classes, data.read_as
    writers = None if data.writers is None else data.writers.tobytes()
    return *settings, *content, *about, writers, *drawn


@one_blas_thread()
def prepare(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> tuple[Prepared, float]:
    started = perf_counter()
    progress.report("Preparing the rows")
    classes = classes_to_learn(recipe, data, drawings)
    # Drawing the generated rows keeps only one core busy.
    with warming_memory(4 * PIXELS * (len(data) + recipe.styles) if recipe.styles else 0):
        training, validation, seen = gather(recipe, data, drawings, classes)
        progress.report("Computing features")
        feature_map = recipe.features.fit(training.images)
    features, held_out = feature_map.for_training(training.images), None
    if len(validation):
        held_out = feature_map.for_training(validation.images), validation.targets
    seconds = perf_counter() - started

    progress.report("Learning what to doubt")
    # A held-out copy of a fitted row would make doubt's limit too tight.
    _, distinct = np.unique(training.keys + training.targets.astype(np.uint64), return_index=True)
    edges = partial(edges_of, feature_map, features, training.images)
    return Prepared(
        classes,
        feature_map,
        (features, training.targets),
        held_out,
        Doubt.fit(edges, training.targets, np.sort(distinct)),
        FeatureGaussian.fit(features),
        Origin(data.short_name, data.fingerprint, len(drawings)),
        data.read_as,
        seen,
        data.writers is not None,
    ), seconds


def gather(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing], classes: tuple[str, ...]
) -> tuple[Dataset, Dataset, Array]:
    """The rows to train on, with drawn and generated ones; the validation rows; and the keys of
    the images that a person could hand back for a score."""
    known = data.targets_among(classes)
    training, validation = split(recipe, data)
    drawn, drawn_targets = styles.drawn_rows(
        drawings, classes, recipe.pen, ROWS_PER_DRAWING, len(training)
    )
    # Rows that are copied out of a data set keep the fine pen, and must be known in that form too.
    seen = np.union1d(data.keys[training], data.drawn_with(FINE_PEN).keys[training])
    seen = np.union1d(seen, keys_of_drawings(drawings, classes, recipe.pen))
    validation = validation[~np.isin(data.keys[validation], seen)] if len(drawn) else validation

    progress.report("Drawing digits in many styles" if recipe.styles else "")
    styled, labels = styles.generate(recipe.styles, classes, recipe.seed, recipe.pen)
    if len(styled) < recipe.styles:
        raise InputError(f"{data.name}: generated rows are digits, and no class is a digit.")

    styled_targets = np.array([*map(classes.index, labels)], int)
    targets = np.concatenate([known[training], drawn_targets, styled_targets])
    if unlearnt := sorted(set(range(len(classes))) - set(np.unique(targets))):
        raise InputError(
            f"{data.name}: the class “{classes[unlearnt[0]]}” has no training row. "
            "Raise the row limit, or hold out fewer rows."
        )
    order = np.argsort(targets, kind="stable")  # like rows together are quicker to work through
    images = data.images.take(np.append(training, 0).take(order, mode="clip"), axis=0)
    places = np.argsort(order)[len(training) :]
    images[places[: len(drawn)]], images[places[len(drawn) :]] = drawn, styled
    return (
        Dataset(data.name, images, classes, targets[order]),
        Dataset(data.name, data.images[validation], classes, known[validation]),
        seen,
    )


def classes_to_learn(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> tuple[str, ...]:
    data.targets_among(())  # refuses rows without a label
    if not len(data):
        raise InputError(f"{data.name}: it has no rows to train on.")
    # A data set may list a class that it has no row of, as a part of a larger one does.
    with_rows = [data.classes[target] for target in np.unique(data.targets)]
    present = in_order([*with_rows, *(d.label for d in drawings if d.label and d.strokes)])
    if absent := [label for label in recipe.classes if label not in present]:
        raise InputError(
            f"{data.name}: there is no class “{absent[0]}”; there are {', '.join(present[:20])}."
        )
    classes = in_order(recipe.classes or present)
    if len(classes) < 2:
        raise InputError(
            f"{data.name}: training needs two classes or more, and has only “{classes[0]}”."
        )
    return classes


def check_memory(recipe: Recipe, data: Dataset, classes: int) -> None:
    """In single precision."""
    width = recipe.features.width
    rows = (
        min((recipe.limit or len(data)) + len(data) * recipe.validation, len(data)) + recipe.styles
    )
    each_row = width + PIXELS / 2 + 3 * classes  # features, two copies of the image, and scores
    if issubclass(recipe.features, OwnFeatures):
        each_row += width  # a standardised copy
    curvature = 3 * classes * width**2
    batch = min(recipe.batch_size or 0, rows) * (width + 3 * recipe.hidden + 3 * classes)
    if (needed := 4 * (rows * each_row + curvature + batch)) > MAX_MEMORY:
        raise InputError(
            f"This recipe needs about {needed / 1e9:.1f} GB of memory, and the limit is "
            f"{MAX_MEMORY / 1e9:g} GB. Use a row limit, fewer generated rows or smaller batches."
        )
