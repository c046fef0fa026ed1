"""Train each fold's model, and have it score the rows that were held out from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array, Features, Probabilities, Scores, Targets
from digitpad.engine.families import wanted_outputs
from digitpad.engine.fast.blocks import BLOCK_ROWS, map_rows
from digitpad.engine.fitting import fit
from digitpad.engine.network import Layer, forward
from digitpad.engine.optimizers import Ending
from digitpad.errors import DivergedError
from digitpad.heap import give_back_freed_memory
from digitpad.ink import styles
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import keys_of_drawings
from digitpad.training.folds import Fold
from digitpad.training.gathering import ROWS_PER_DRAWING, generated_rows, images_in_order
from digitpad.training.own_optimizers import require_movement
from digitpad.training.prepare import FeatureRows
from digitpad.training.recipe import Recipe
from digitpad.training.running import first_layers, objective_on, why_it_diverged

LARGE_GROUNDWORK = 2e7  # bytes; smaller folds would be slowed by tidying the heap

OnEpoch = Callable[[int], None]


@dataclass(frozen=True, eq=False)
class FoldAnswers:
    """What a fold's model made of its held-out rows."""

    probabilities: Probabilities
    """A column for every class. A class that the model had no row of gets 0."""
    losses: Array
    """NaN for a row whose class the model had no row of."""
    ending: Ending


class FoldTrainer:
    """Trains one recipe on any fold of a data set. The work that folds share is done once."""

    def __init__(
        self, recipe: Recipe, data: Dataset, drawings: Sequence[Drawing], classes: tuple[str, ...]
    ) -> None:
        self._recipe = recipe
        self._data = data
        self._classes = classes
        self._targets = data.targets_among(classes)
        self._drawings = styles.learnable(drawings, classes)
        self._keys_of_drawings = [
            keys_of_drawings([drawing], classes, recipe.pen) for drawing in self._drawings
        ]
        generated, self._generated_targets = generated_rows(recipe, data, classes)
        progress.report("Computing features")
        self._groundwork = recipe.features.groundwork(data.images)
        self._generated = self._groundwork_of(generated)

    def answers(self, fold: Fold, on_epoch: OnEpoch) -> FoldAnswers:
        """Fit a feature map and weights to the fold's training rows, and read its other rows."""
        self._give_back_memory()
        groundwork, targets = self._rows_to_learn(fold)
        known, targets = np.unique(targets, return_inverse=True)
        true_classes = self._targets[fold.held_out]
        is_known = np.isin(true_classes, known)
        probabilities = np.zeros((len(fold.held_out), len(self._classes)))
        if len(known) == 1:  # there is nothing to fit, and only one answer to give
            probabilities[:, known] = 1
            return FoldAnswers(probabilities, np.where(is_known, 0, np.nan), Ending.CONVERGED)

        features_from = self._recipe.features.fit_to_groundwork(groundwork)
        features = features_from(groundwork)
        del groundwork  # on MNIST this copy takes 100 MB, which the fit can use
        self._give_back_memory()
        layers, ending = self._fit(features, targets, len(known), on_epoch)

        def scores_of(rows: Array) -> Scores:
            return forward(layers, features_from(self._groundwork[rows])[:])

        scores = map_rows(scores_of, fold.held_out, BLOCK_ROWS).astype(float)
        family = self._recipe.family
        probabilities[:, known] = family.outputs(scores)
        one_hot = wanted_outputs(known.searchsorted(true_classes[is_known]), scores.shape[1])
        losses = np.full(len(scores), np.nan)
        losses[is_known] = family.loss(scores[is_known], one_hot)
        return FoldAnswers(probabilities, losses, ending)

    def _give_back_memory(self) -> None:
        """In a long-used heap, large arrays that were freed would add to the next ones' peak."""
        if self._groundwork.nbytes > LARGE_GROUNDWORK:
            give_back_freed_memory()

    def _rows_to_learn(self, fold: Fold) -> tuple[Array, Targets]:
        """The groundwork and the targets of the fold's rows, the drawn and the generated ones."""
        drawn, drawn_targets = styles.drawn_rows(
            self._drawings_unlike(fold.held_out),
            self._classes,
            self._recipe.pen,
            ROWS_PER_DRAWING,
            len(fold.training),
        )
        added = np.concatenate([self._groundwork_of(drawn), self._generated])
        own_targets = self._targets[fold.training]
        targets = np.concatenate([own_targets, drawn_targets, self._generated_targets])
        order = np.argsort(targets, kind="stable")  # as in a run, so that both fit the same model
        return images_in_order(self._groundwork, fold.training, added, order), targets[order]

    def _drawings_unlike(self, held_out: Array) -> list[Drawing]:
        """The added drawings that are neither among the held-out rows, nor by their writers."""
        if not self._drawings:
            return []
        keys = set(self._data.keys[held_out].tolist())
        writers = set() if self._data.hands is None else set(self._data.hands[held_out])
        writers |= {self._data.namesakes.get(writer, writer) for writer in writers}
        return [
            drawing
            for drawing, its_keys in zip(self._drawings, self._keys_of_drawings, strict=True)
            if drawing.writer not in writers and keys.isdisjoint(its_keys.tolist())
        ]

    def _groundwork_of(self, images: Array) -> Array:
        """The groundwork of some added images, of which there may be none."""
        return self._recipe.features.groundwork(images) if len(images) else self._groundwork[:0]

    def _fit(
        self, features: Features, targets: Targets, classes: int, on_epoch: OnEpoch
    ) -> tuple[tuple[Layer, ...], Ending]:
        recipe = self._recipe
        start = first_layers(recipe, features, classes)
        objective = objective_on(FeatureRows(features, targets), recipe, start)
        for epoch in fit(objective, recipe.optimizer_with_rate(), recipe.schedule):
            on_epoch(epoch.number)
        require_movement(recipe.optimizer, epoch)
        assert epoch.ending  # the last epoch always has one
        if epoch.ending is Ending.DIVERGED:
            raise DivergedError(why_it_diverged(recipe, epoch))
        return objective.layers(epoch.parameters), epoch.ending
