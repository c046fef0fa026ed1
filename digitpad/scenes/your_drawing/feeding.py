"""Learning from MNIST's digits one at a time, and measuring how well that goes."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from digitpad.data.opening import read_mnist
from digitpad.dataset import UNLABELLED, Dataset, Split, keys_of
from digitpad.engine.arrays import Array, Images
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.network import flatten
from digitpad.engine.objective import Objective
from digitpad.errors import InputError
from digitpad.model.digit_likeness import is_of_digits
from digitpad.model.trained import Model
from digitpad.scenes.your_drawing.stepping import stepped
from digitpad.score import Score

TRAINING_SAMPLE = 2000  # rows, on which the training loss is measured


@dataclass(frozen=True, eq=False)
class PracticeCopy:
    """A model that learns one image at a time, and how far it has come."""

    model: Model
    steps: int = 0
    fed: int = 0
    """How many of the steps were on MNIST's digits."""
    last_fed: Array | None = None
    taught: frozenset[int] = frozenset()
    """The targets that it has taken a step on."""

    def having_learnt(self, model: Model, images: Images, targets: Array) -> Self:
        """The copy once a step on each of these images has made its model into this one."""
        seen = np.append(model.seen, keys_of(images))
        steps = self.steps + len(images)
        taught = self.taught.union(targets.tolist())
        return replace(self, model=replace(model, seen=seen), steps=steps, taught=taught)

    def fed_with(self, count: int, rate: float) -> Self:
        """The copy after a step on each of MNIST's next `count` digits."""
        model = self.model
        data = digits_of(model.classes, "training")
        rows = np.arange(self.fed, self.fed + count) % len(data)
        images = data.images[rows]
        for features, target in zip(model.feature_map(images), data.targets[rows], strict=True):
            model = stepped(model, features[None], target[None], rate)
        learnt = self.having_learnt(model, images, data.targets[rows])
        return replace(learnt, fed=self.fed + count, last_fed=images[-1])


class Examiner:
    """Measures one model again and again as it learns. The digits' features are worked out once."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @property
    def can_measure(self) -> bool:
        """Whether MNIST's digits are any test of the model."""
        return is_of_digits(self._model)

    def measure(self, model: Model) -> dict[str, float]:
        parameters = flatten(model.layers)
        training = self._on_training_digits.measure(parameters)
        test = self._on_test_digits.measure(parameters)
        return {
            "loss": training.loss,
            "accuracy": training.accuracy,
            "test_accuracy": test.accuracy,
        }

    @cached_property
    def _on_training_digits(self) -> Objective:
        digits = digits_of(self._model.classes, "training")
        return self._objective_on(digits.take(np.arange(TRAINING_SAMPLE)))

    @cached_property
    def _on_test_digits(self) -> Objective:
        return self._objective_on(digits_of(self._model.classes, "test"))

    def _objective_on(self, digits: Dataset) -> Objective:
        model = self._model
        features = model.feature_map.for_training(digits.images)
        return accelerated(Objective(model.family, features, digits.targets, 0, model.layers))


def score_on_test_digits(model: Model, accuracy: float) -> Score:
    """An accuracy that an `Examiner` has measured, with how far it may be out."""
    return Score(accuracy, len(digits_of(model.classes, "test")))


@lru_cache(maxsize=2)
def digits_of(classes: tuple[str, ...], split: Split) -> Dataset:
    """MNIST's rows of these classes, with their targets among them."""
    data = read_mnist(split)
    targets = data.targets_among(classes)
    is_known = targets != UNLABELLED
    if not is_known.any():
        raise InputError("None of this model’s classes is a digit, so MNIST cannot teach it.")
    data = replace(data, classes=classes, targets=targets)
    return data if is_known.all() else data.take(is_known)
