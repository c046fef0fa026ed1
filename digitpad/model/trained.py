"""A trained model: a classifier, what it knows of its training, and the readings that it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from digitpad.dataset import MNIST_FINGERPRINT, Dataset
from digitpad.engine.arrays import SIDE, Array, Images, Scores
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import per_class
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.features.directions import Directions
from digitpad.engine.network import forward
from digitpad.ink.rendering import BROAD_PEN
from digitpad.ink.strokes import Box
from digitpad.model.doubt import Doubt, edges_of
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.printable import printable
from digitpad.treatments import PictureKind, ReadAs

# The names of the numbers that a model keeps from its training.
SCORES = "loss", "accuracy", "validation_loss", "validation_accuracy"
RESULTS = "epochs", "seconds", "objective", *SCORES

ROW_SEPARATOR = "; "  # no reading has this sign, so it can part rows that are put on one line


class Origin(NamedTuple):
    """An origin says what a model was trained on."""

    name: str
    fingerprint: str
    drawings: int = 0
    """How many of the user's drawings were trained on as well, or taught afterwards."""
    edited_from: str = ""
    """The fingerprint of the data as its files have it, if the user had edited it."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Each class that the user had renamed: its name in the files, and its name in the model."""

    @classmethod
    def of(cls, data: Dataset, drawings: int) -> "Origin":
        origin = cls(data.short_name, data.fingerprint, drawings)
        if not data.edited:
            return origin
        renamed = tuple(data.edited.names.items())
        return origin._replace(edited_from=data.edited.fingerprint, renamed=renamed)

    @property
    def is_mnist(self) -> bool:
        return MNIST_FINGERPRINT in (self.fingerprint, self.edited_from)

    @property
    def is_unknown(self) -> bool:
        return self.name == UNKNOWN.name and self.fingerprint == UNKNOWN.fingerprint


UNKNOWN = Origin("unknown data", "")


@dataclass(frozen=True)
class Character:
    """A character is one part of a reading, with its place in the ink."""

    label: str
    unsure: bool
    probabilities: dict[str, float]
    row: int
    box: Box
    """The box is in the coordinates of the drawing or the picture."""


class Sign(Character):
    """A sign, such as a point or a plus, is no class of the model. The reader's sorter reads it.

    Its probabilities are the sorter's, over the kinds of thing that ink can be.
    """


@dataclass(frozen=True)
class Reading:
    """What a model makes of an image, a drawing or a picture."""

    label: str | None
    """The label is the whole text, with a newline between rows. A blank has none."""
    unsure: bool
    probabilities: dict[str, float]
    """One character has a probability for each class. Several have one, for the whole text."""
    characters: tuple[Character, ...] = ()
    value: str | None = None
    """A well-formed sum has an exact value: a whole number, a decimal or a fraction."""

    @classmethod
    def of(cls, character: Character) -> "Reading":
        """Return the reading that consists of one character."""
        return cls(character.label, character.unsure, character.probabilities, (character,))

    @property
    def on_one_line(self) -> str:
        return ROW_SEPARATOR.join((self.label or "").splitlines())


BLANK = Reading(label=None, unsure=True, probabilities={})


@dataclass(frozen=True, eq=False, repr=False)
class Model(Classifier):
    """A model is a classifier that can doubt an image, and that knows how it was trained."""

    doubt: Doubt | None = None
    typical: FeatureGaussian | None = None
    """This summary of the training features lets teaching spare the old answers."""
    trained_on: Origin = UNKNOWN
    recipe: SimpleNamespace = field(default_factory=SimpleNamespace)
    """The recipe records the settings of the training. No reading depends on it."""
    results: Mapping[str, float] = field(default_factory=dict)
    """The results say how training went: objective, losses, accuracies, epochs and seconds."""
    read_as: ReadAs = field(default_factory=ReadAs)
    """New data must be read in the way that the training data was."""
    seen: Array = field(default_factory=lambda: np.empty(0, np.uint64))
    """The key (see `keys_of`) of each image that the model learnt from, generated ones aside."""
    pen: float = BROAD_PEN
    """Strokes are drawn for the model with a pen this many pixels wide."""
    curves: Mapping[str, Array] = field(default_factory=dict)
    """A curve holds one result at every epoch, from epoch 0. Older files have no curves."""

    @property
    def pictures(self) -> PictureKind:
        return self.read_as.pictures

    @property
    def history(self) -> dict[str, list[float]]:
        """The history holds the losses and the accuracies at every epoch."""
        return {name: self.curves[name].tolist() for name in SCORES if name in self.curves}

    @property
    def suits_mnist(self) -> bool:
        """A model suits MNIST if it learnt from it, or learnt digits from unknown data."""
        if self.trained_on.is_mnist:
            return True
        classes_are_digits = set(self.classes) <= set("0123456789")
        return self.trained_on.is_unknown and classes_are_digits

    def __repr__(self) -> str:
        features = type(self.feature_map).__name__.lower()
        return printable(f"<Model: {self.family.id} on {features}, {self.trained_on.name}>")

    def assess(self, images: Images) -> tuple[Scores, Array]:
        """Return the images' scores and their strangeness. A strangeness over 1 is in doubt."""
        table = map_rows(self._scores_beside_strangeness, images).astype(float)
        return table[:, :-1], table[:, -1]

    def assess_edges(self, edges: Array) -> tuple[Scores, Array]:
        """Do as `assess` does, for a model of stroke directions, given the images' directions."""
        assert isinstance(self.feature_map, Directions)
        scores = forward(self.layers, self.feature_map.from_edges(edges))
        return scores.astype(float), self._strangeness(edges).astype(float)

    def _strangeness(self, edges: Array) -> Array:
        if self.doubt is None:
            return np.zeros(len(edges))
        return np.asarray(self.doubt.distances(edges) / self.doubt.limit)

    def read(self, images: Images, side: int = SIDE) -> list[Reading]:
        """Read one character in each image. `side` is how large the images were at their source."""
        scores, strangeness = self.assess(images)
        has_ink = np.asarray(images.any(axis=(1, 2))).tolist()
        best_classes = per_class(scores).argmax(axis=1).tolist()
        is_unsure = (strangeness > 1).tolist()
        outputs = self.family.outputs(scores).tolist()
        whole_image = (0, 0, side, side)

        def reading_of(index: int) -> Reading:
            if not has_ink[index]:
                return BLANK
            label = self.classes[best_classes[index]]
            probabilities = dict(zip(self.classes, outputs[index], strict=True))
            character = Character(label, is_unsure[index], probabilities, row=0, box=whole_image)
            return Reading.of(character)

        return [reading_of(index) for index in range(len(images))]

    def _scores_beside_strangeness(self, images: Images) -> Array:
        """Return a row for each image: its scores, and then its strangeness."""
        features = self.feature_map(images)
        strangeness: Array = np.zeros(len(images))
        if self.doubt:
            edges = edges_of(self.feature_map, features, images, rows=slice(None))
            strangeness = self._strangeness(edges)
        return np.column_stack([forward(self.layers, features), strangeness])
