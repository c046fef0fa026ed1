"""A classifier, with what it knows of its training."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from digitpad.dataset import MNIST_FINGERPRINT, PictureKind, ReadAs
from digitpad.engine.arrays import SIDE, Array, Images, Scores
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.network import forward
from digitpad.ink.strokes import BROAD_PEN, Box
from digitpad.model.doubt import Doubt, edges_of
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.printable import printable


class Origin(NamedTuple):
    """What a model was trained on."""

    name: str
    fingerprint: str
    drawings: int = 0
    """How many of the user's drawings were trained on as well, or taught afterwards."""

    @property
    def is_mnist(self) -> bool:
        return self.fingerprint == MNIST_FINGERPRINT


UNKNOWN = Origin("unknown data", "")
SCORES = "loss", "accuracy", "validation_loss", "validation_accuracy"
RESULTS = "epochs", "seconds", "objective", *SCORES


@dataclass(frozen=True)
class Character:
    label: str
    unsure: bool
    probabilities: dict[str, float]
    row: int
    box: Box
    """In the coordinates of the drawing or the picture."""


@dataclass(frozen=True)
class Reading:
    """What a model makes of an image, a drawing or a picture. A blank has no label."""

    label: str | None
    """The whole text, with a newline between rows."""
    unsure: bool
    probabilities: dict[str, float]
    """Of each class; or, for several characters, of the whole text alone."""
    characters: tuple[Character, ...] = ()

    @classmethod
    def of(cls, one: Character) -> "Reading":
        return cls(one.label, one.unsure, one.probabilities, (one,))

    @property
    def on_one_line(self) -> str:
        return " / ".join((self.label or "").splitlines())


BLANK = Reading(None, True, {})


@dataclass(frozen=True, eq=False, repr=False)
class Model(Classifier):
    doubt: Doubt | None = None
    typical: FeatureGaussian | None = None
    trained_on: Origin = UNKNOWN
    recipe: SimpleNamespace = field(default_factory=SimpleNamespace)
    """A record of the settings that it was trained with. Nothing that it reads depends on it."""
    results: Mapping[str, float] = field(default_factory=dict)
    """How it did in training: objective, losses, accuracies, epochs and seconds."""
    read_as: ReadAs = field(default_factory=ReadAs)
    """How its training data was read, and so how new data must be."""
    seen: Array = field(default_factory=lambda: np.empty(0, np.uint64))
    """The keys of the images that it has learnt from, generated ones aside."""
    pen: float = BROAD_PEN
    """How wide strokes are drawn for it, in pixels."""
    curves: Mapping[str, Array] = field(default_factory=dict)
    """Each of the results at every epoch, from epoch 0. Empty for older files."""

    @property
    def pictures(self) -> PictureKind:
        return self.read_as.pictures

    @property
    def history(self) -> dict[str, list[float]]:
        """The losses and accuracies among those."""
        return {name: self.curves[name].tolist() for name in SCORES if name in self.curves}

    @property
    def suits_mnist(self) -> bool:
        """It was trained on MNIST; or nobody knows on what, and its classes are digits."""
        are_digits = set(self.classes) <= set("0123456789")
        return self.trained_on.is_mnist or (self.trained_on[:2] == UNKNOWN[:2] and are_digits)

    def __repr__(self) -> str:
        features = type(self.feature_map).__name__.lower()
        return printable(f"<Model: {self.family.id} on {features}, {self.trained_on.name}>")

    def assess(self, images: Images) -> tuple[Scores, Array]:
        """The scores, and how strange each image is: over 1 is in doubt."""

        def both(part: Images) -> Array:
            features = self.feature_map(part)
            strangeness: Array = np.zeros(len(part))
            if self.doubt:
                edges = edges_of(self.feature_map, features, part, slice(None))
                strangeness = self.doubt.distances(edges) / self.doubt.limit
            return np.column_stack([forward(self.layers, features), strangeness])

        table = map_rows(both, images).astype(float)
        return table[:, :-1], table[:, -1]

    def read(self, images: Images, side: int = SIDE) -> list[Reading]:
        """One character in each. `side` is theirs where they came from."""
        scores, strangeness = self.assess(images)
        box = 0, 0, side, side
        rows = zip(
            np.asarray(images.any(axis=(1, 2))).tolist(),
            per_class(scores).argmax(axis=1).tolist(),
            (strangeness > 1).tolist(),
            self.family.outputs(scores).tolist(),
            strict=True,
        )
        return [
            Reading.of(
                Character(
                    self.classes[best], unsure, dict(zip(self.classes, means, strict=True)), 0, box
                )
            )
            if is_inked
            else BLANK
            for is_inked, best, unsure, means in rows
        ]
