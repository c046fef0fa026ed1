"""A recipe and a data set in, a whole model after every epoch out."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass
from time import perf_counter
from types import SimpleNamespace

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.families import FAMILIES
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.fast.objective import FastObjective
from digitpad.engine.fast.tables import Unscaled
from digitpad.engine.fitting import fit
from digitpad.engine.network import initial_layers
from digitpad.engine.optimizers import OPTIMIZERS, Ending
from digitpad.errors import DivergedError
from digitpad.ink.strokes import Drawing
from digitpad.own.features import OwnFeatures
from digitpad.own.optimizers import OwnOptimizer
from digitpad.reading.model import Model
from digitpad.training.prepare import Prepared, prepared
from digitpad.training.recipe import Recipe


@dataclass(frozen=True)
class Snapshot:
    """A run at one epoch. The model is whole, so a run can stop at any snapshot."""

    epoch: int
    model: Model
    ending: Ending | None = None
    """Only the last snapshot has one, and it repeats the epoch before it."""


def train(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = ()
) -> Generator[Snapshot, None, None]:
    """Yield the untrained model, then one after each epoch. Time between yields is not counted."""
    yield from run(recipe, *prepared(recipe, data, drawings))


def run(recipe: Recipe, rows: Prepared, seconds: float = 0) -> Generator[Snapshot, None, None]:
    family, record = FAMILIES[recipe.family], SimpleNamespace(**asdict(recipe))
    if rows.by_writer:
        record.by_writer = True
    width, columns = rows.training[0].shape[1], family.columns(len(rows.classes))
    start = initial_layers(width, recipe.hidden, columns, recipe.seed)
    kind = Unscaled if isinstance(rows.feature_map, OwnFeatures) else FastObjective
    objective = kind(family, *rows.training, recipe.l2, start)
    held_out = rows.validation and FastObjective(family, *rows.validation, recipe.l2, start)
    epochs, ending = fit(objective, recipe.built_optimizer(), recipe.schedule), None
    # Snapshots share these, each up to its own epoch, so a long run copies nothing.
    curves: dict[str, Array] = defaultdict(lambda: np.empty(recipe.epochs + 1))
    while ending is None:
        resumed = perf_counter()
        with one_blas_thread():
            number, parameters, measures, _, ending = next(epochs)
            if ending is Ending.DIVERGED:
                raise diverged(recipe, number)
            results = {
                "objective": measures.value,
                "loss": measures.loss,
                "accuracy": measures.accuracy,
            }
            if held_out:
                _, loss, accuracy = held_out.measure(parameters)
                results |= {"validation_loss": loss, "validation_accuracy": accuracy}
        seconds += perf_counter() - resumed
        results |= {"epochs": number, "seconds": seconds}
        for name, value in () if ending else results.items():
            curves[name][number] = value
        model = Model(
            rows.classes,
            rows.feature_map,
            family,
            objective.layers(parameters),
            rows.doubt,
            rows.typical,
            rows.origin,
            record,
            results,
            rows.read_as,
            rows.seen,
            recipe.pen,
            {name: curve[: number + 1] for name, curve in curves.items()},
        )
        yield Snapshot(number, model, ending)


def diverged(recipe: Recipe, epoch: int) -> DivergedError:
    rate = recipe.learning_rate or 0
    if isinstance(OPTIMIZERS[recipe.optimizer], OwnOptimizer):
        cause = f"the steps of {recipe.optimizer} go uphill or too far"
        cure = "check their sign, or make them smaller"
    elif rate * recipe.l2 > 1:
        cause = (
            f"learning rate × L2 is {rate * recipe.l2:g}, so each step flings the weights past zero"
        )
        cure = "lower the learning rate or L2 until their product is well under 1"
    else:
        cause = f"steps at a learning rate of {rate:g} overshoot the minimum"
        cure = "try a learning rate ten times smaller, or L-BFGS, which needs none"
    what = (
        "ended higher than it began" if epoch == recipe.epochs else f"blew up in epoch {epoch + 1}"
    )
    return DivergedError(f"The run diverged: the objective {what}, because {cause}; {cure}.")
