"""A recipe and a data set in, a whole model after every epoch out."""

from collections import defaultdict
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from time import perf_counter
from types import SimpleNamespace

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array, Features, Parameters
from digitpad.engine.families import per_class
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.blocks import one_blas_thread, spread_sample
from digitpad.engine.fast.scaling import centred, standardised
from digitpad.engine.fitting import Epoch, Schedule, fit
from digitpad.engine.network import Layer, forward, initial_layers
from digitpad.engine.objective import Measures, Objective
from digitpad.engine.optimizers import Ending, Optimizer
from digitpad.errors import DivergedError
from digitpad.ink.strokes import Drawing
from digitpad.model.own_features import OwnFeatures
from digitpad.model.soundness import require_sound
from digitpad.model.trained import Model
from digitpad.score import EFFECTIVE_ROWS, score_of
from digitpad.training.own_optimizers import OwnOptimizer, require_movement
from digitpad.training.prepare import FeatureRows, Prepared, prepared
from digitpad.training.recipe import Recipe

SAMPLE_ROWS = 1000  # enough to tell how large a user's features are

Loop = Callable[[Objective, Optimizer, Schedule], Generator[Epoch, None, None]]
"""What makes a run's epochs: the engine's `fit`, or a loop round a student's own functions."""


@dataclass(frozen=True)
class Snapshot:
    """A run at one epoch. The model is whole, so a run can stop at any snapshot."""

    epoch: int
    model: Model
    ending: Ending | None = None
    """Only the last snapshot has one, and it repeats the epoch before it."""


def train(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = (), loop: Loop = fit
) -> Generator[Snapshot, None, None]:
    """Yield the untrained model, then one after each epoch. Time between yields is not counted.

    A run that diverges raises a DivergedError, after a last snapshot that has all of its curves.
    """
    rows, seconds = prepared(recipe, data, drawings)
    model = untrained_model(recipe, rows)
    # A run can be stopped and kept at any epoch, so a flaw in what its models share must show now.
    subject = f"{rows.origin.name}: the model of these rows"
    require_sound(model, subject)

    objective, held_out = objectives_of(recipe, rows, model.layers)
    writers = rows.validation_writers
    curves = GrowingCurves(recipe.epochs)
    with closing(loop(objective, recipe.optimizer_with_rate(), recipe.schedule)) as epochs:
        while True:  # a `for` would work each epoch out outside the clock and the limit on BLAS
            resumed = perf_counter()
            with one_blas_thread():
                epoch = next(epochs)
                if epoch.ending:
                    break
                scores = scores_of(epoch.parameters, epoch.measures, held_out, writers)
            seconds += perf_counter() - resumed
            results = scores | {"epochs": epoch.number, "seconds": seconds}
            layers = objective.layers(epoch.parameters)
            model = replace(model, layers=layers, results=results, curves=curves.extended(results))
            yield Snapshot(epoch.number, model)

    require_movement(recipe.optimizer, epoch)
    seconds += perf_counter() - resumed
    model = replace(model, results={**model.results, "seconds": seconds})
    if epoch.blown_up is not None:
        # The epoch that blew up leaves no weights, but its rise belongs on the curves.
        with one_blas_thread(), np.errstate(all="ignore"):
            measures = objective.measure(epoch.blown_up)
            scores = scores_of(epoch.blown_up, measures, held_out, writers)
        rise = scores | {"epochs": epoch.number + 1, "seconds": seconds}
        if np.isfinite(list(rise.values())).all():
            model = replace(model, results=rise, curves=curves.extended(rise))
    require_sound(model, subject)
    yield Snapshot(epoch.number, model, epoch.ending)
    if epoch.ending is Ending.DIVERGED:
        raise DivergedError(why_it_diverged(recipe, epoch), model.history)


def untrained_model(recipe: Recipe, rows: Prepared) -> Model:
    record = SimpleNamespace(**recipe.record())
    if rows.by_writer:
        record.by_writer = True

    return Model(
        rows.classes,
        rows.feature_map,
        recipe.family,
        first_layers(recipe, rows.training.features, len(rows.classes)),
        rows.doubt,
        rows.typical,
        rows.origin,
        record,
        read_as=rows.read_as,
        seen=rows.seen,
        pen=recipe.pen,
    )


def first_layers(recipe: Recipe, features: Features, classes: int) -> tuple[Layer, ...]:
    """The layers that a fit starts from."""
    columns = recipe.family.columns(classes)
    layers = initial_layers(features.shape[1], recipe.hidden, columns, recipe.seed)
    if issubclass(recipe.features, OwnFeatures):
        layers[0] = shrunk_to_suit(layers[0], features)
    return tuple(layers)


def shrunk_to_suit(layer: Layer, features: Features) -> Layer:
    """Hidden units' first weights suit features of about 0 to 1, and a user's can be far larger."""
    largest = np.abs(spread_sample(features, SAMPLE_ROWS)).max(axis=0)
    return Layer(layer.weights / np.maximum(largest, 1)[:, None], layer.bias)


def objectives_of(
    recipe: Recipe, rows: Prepared, start: Sequence[Layer]
) -> tuple[Objective, Objective | None]:
    """The objective on the training rows, and on the validation rows if there are any."""
    held_out = objective_on(rows.validation, recipe, start) if rows.validation else None
    return objective_on(rows.training, recipe, start), held_out


def objective_on(rows: FeatureRows, recipe: Recipe, start: Sequence[Layer]) -> Objective:
    scaling_for = standardised if issubclass(recipe.features, OwnFeatures) else centred
    plain = Objective(recipe.family, rows.features, rows.targets, recipe.l2, start)
    return accelerated(plain, scaling_for)


def scores_of(
    parameters: Parameters, training: Measures, held_out: Objective | None, writers: Array | None
) -> dict[str, float]:
    scores = {"objective": training.value, "loss": training.loss, "accuracy": training.accuracy}
    if held_out:
        validation = held_out.measure(parameters)
        scores["validation_loss"] = validation.loss
        scores["validation_accuracy"] = validation.accuracy
        scores[EFFECTIVE_ROWS] = effective_rows(parameters, held_out, writers)
    return scores


def effective_rows(parameters: Parameters, held_out: Objective, writers: Array | None) -> float:
    """How many independent rows the validation rows are worth, which decides a score's spread."""
    if writers is None:
        return held_out.count
    layers = held_out.layers(parameters)
    blocks = held_out.over_blocks(lambda X, _: forward(layers, X), held_out.features)
    guesses = per_class(np.concatenate(list(blocks))).argmax(axis=1)
    return score_of(guesses == held_out.targets, writers).effective_rows


class GrowingCurves:
    """Each result at every epoch. Snapshots share the arrays, so a long run copies nothing."""

    def __init__(self, epochs: int) -> None:
        self._arrays: dict[str, Array] = defaultdict(lambda: np.empty(epochs + 1))
        self._length = 0

    def extended(self, results: Mapping[str, float]) -> dict[str, Array]:
        """Add an epoch's results, and give the curves up to it."""
        for name, value in results.items():
            self._arrays[name][self._length] = value
        self._length += 1
        return {name: array[: self._length] for name, array in self._arrays.items()}


def why_it_diverged(recipe: Recipe, last: Epoch) -> str:
    """A sentence that says what happened, its likely cause, and what to try."""
    rate = recipe.learning_rate or 0
    if isinstance(recipe.optimizer, OwnOptimizer):
        cause = f"the steps of {recipe.optimizer.id} go uphill or too far"
        cure = "check their sign, or make them smaller"
    elif rate * recipe.l2 > 1:
        cause = (
            f"learning rate × L2 is {rate * recipe.l2:g}, so each step flings the weights past zero"
        )
        cure = "lower the learning rate or L2 until their product is well under 1"
    else:
        cause = f"steps at a learning rate of {rate:g} overshoot the minimum"
        cure = "try a learning rate ten times smaller, or L-BFGS, which needs none"
    if last.blown_up is None:
        what = "ended higher than it began"
    else:
        what = f"blew up in epoch {last.number + 1}"
    return f"The run diverged: the objective {what}, because {cause}; {cure}."
