"""A recipe and a data set in, snapshots out: joins styles, features and fitting."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.blocks import one_blas_thread
from digitpad.engine.dataset import Dataset, in_order, keys_of
from digitpad.engine.doubt import Doubt
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.fitting import fit
from digitpad.engine.model import Model, Origin
from digitpad.engine.network import initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.engine.recipe import Recipe
from digitpad.engine.teaching import adapt
from digitpad.engine.typical import Typical
from digitpad.errors import InputError
from digitpad.holdout import split
from digitpad.ink import styles
from digitpad.ink.strokes import Drawing, render

MAX_MEMORY = 8e9
ROWS_PER_DRAWING = 100
ROWS_PER_TAUGHT_DRAWING = 12


@dataclass(frozen=True)
class Snapshot:
    """A run at one epoch. The model is whole, so a run can stop at any snapshot."""

    epoch: int
    model: Model
    ending: str = ""
    """Why the run stopped. Only the last snapshot has one, and it repeats the epoch before it."""


def train(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = ()
) -> Generator[Snapshot, None, None]:
    """Yield the untrained model, then one after each epoch. Time between yields is not counted."""
    with one_blas_thread():
        resumed = perf_counter()
        classes = classes_to_learn(recipe, data, drawings)
        rows = min(recipe.limit or len(data), len(data)) + round(len(data) * recipe.validation)
        check_memory(recipe, min(rows, len(data)) + recipe.styles, len(classes))
        training, validation = split(recipe, data)
        drawn_images, drawn_targets = drawn_rows(drawings, classes, ROWS_PER_DRAWING, len(training))
        seen = np.union1d(data.keys[training], keys_of(drawn_images[: len(drawings)]))
        validation = validation[~np.isin(data.keys[validation], seen)]
        progress.report("Drawing digits in many styles" if recipe.styles else "")
        styled = Dataset.of("styles", *styles.generate(recipe.styles, classes, recipe.seed))
        if len(styled) < recipe.styles:
            raise InputError(f"{data.name}: generated rows are digits, and no class is a digit.")

        known = data.targets_among(classes)
        images = np.concatenate([data.images[training], styled.images, drawn_images])
        styled_targets = styled.targets_among(classes) if styled else known[:0]
        targets = np.concatenate([known[training], styled_targets, drawn_targets])

        progress.report("Computing features")
        feature_map = FEATURE_MAPS[recipe.features].fit(images)
        widths = [feature_map.width, *([recipe.hidden] if recipe.hidden else []), len(classes)]
        start = initial_layers(widths, np.random.default_rng(recipe.seed))
        family = FAMILIES[recipe.family]
        objective = Objective(family, feature_map(images), targets, recipe.l2, start)
        held_out = None
        if validation.size:
            features = feature_map(data.images[validation])
            held_out = replace(objective, features=features, targets=known[validation])
        seconds = perf_counter() - resumed

        progress.report("Learning what to doubt")
        doubt = Doubt.fit(images, targets, len(classes))
        typical = Typical.fit(objective.features)
        origin = Origin(data.short_name, data.fingerprint, len(drawings))
        del images

        resumed = perf_counter()
        for epoch, point, ending in fit(objective, OPTIMIZERS[recipe.optimizer], recipe.schedule):
            results = {"objective": point.value, "loss": point.loss, "accuracy": point.accuracy}
            if held_out:
                checked = held_out.at(point.parameters)
                results |= {"validation_loss": checked.loss}
                results |= {"validation_accuracy": checked.accuracy}
            seconds += perf_counter() - resumed
            results |= {"epochs": epoch, "seconds": seconds}
            layers = objective.layers(point.parameters)
            pictures = data.treatment.pictures or "ink"
            model = Model(
                recipe,
                classes,
                feature_map,
                layers,
                doubt,
                typical,
                origin,
                results,
                pictures,
                seen,
            )
            yield Snapshot(epoch, model, ending)
            resumed = perf_counter()


def teach(model: Model, drawings: Sequence[Drawing]) -> Model:
    """The model, adapted to the drawings whose labels it knows."""
    usable = [d for d in drawings if d.strokes and d.label in model.classes]
    if not usable:
        return model
    with one_blas_thread():
        images, targets = drawn_rows(usable, model.classes, ROWS_PER_TAUGHT_DRAWING)
        return adapt(model, images, targets, len(usable))


def classes_to_learn(recipe: Recipe, data: Dataset, drawings: Sequence[Drawing]) -> tuple[str, ...]:
    data.targets_among(())  # refuses rows without a label
    present = in_order([*data.classes, *(d.label for d in drawings if d.label and d.strokes)])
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


def drawn_rows(
    drawings: Sequence[Drawing], classes: Sequence[str], each: int, budget: int = 5000
) -> tuple[Array, Array]:
    """The drawings' images, then variations of them: a few drawings alone would be outvoted."""
    usable = [
        (d.strokes, classes.index(d.label)) for d in drawings if d.strokes and d.label in classes
    ]
    extra = min(each, budget // max(len(usable), 1)) - 1
    rng = np.random.default_rng(0)
    images = [
        np.empty((0, SIDE, SIDE), np.uint8),
        *(render(strokes)[None] for strokes, _ in usable),
    ]
    targets = [target for _, target in usable]
    for strokes, target in usable if extra > 0 else ():
        progress.report()
        images.append(styles.variations(strokes, extra, rng))
        targets += [target] * extra
    return np.concatenate(images), np.array(targets, int)


def check_memory(recipe: Recipe, rows: int, classes: int) -> None:
    width = FEATURE_MAPS[recipe.features].width
    batch = min(recipe.batch_size or 0, rows) * (width + 3 * recipe.hidden + 3 * classes)
    needed = 4 * (rows * (width + 400 + 3 * classes) + 3 * classes * width**2 + batch)
    if needed > MAX_MEMORY:
        raise InputError(
            f"This recipe needs about {needed / 1e9:.1f} GB of memory, and the limit is "
            f"{MAX_MEMORY / 1e9:g} GB. Use a row limit, fewer generated rows or smaller batches."
        )
