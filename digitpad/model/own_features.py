"""A function from images to numbers, as a feature map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from threading import RLock
from typing import Any, ClassVar, Self

import numpy as np

from digitpad.engine.arrays import SIDE, Array, Features, Images
from digitpad.engine.features import FEATURE_MAPS, FeatureMap
from digitpad.ink.examples import example
from digitpad.ink.strokes import BROAD_PEN, render
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of
from digitpad.model.wrapping import WatchedBytes

MAX_WIDTH = 5000
MAX_SIZE = 1e15  # training sums the squares of features, which must fit in single precision

_turn = RLock()  # rows are worked on in several threads, which a student's code does not expect


@cache
def probes() -> Images:
    return np.array([render(example(digit), BROAD_PEN) for digit in "407"])


@dataclass(frozen=True)
class OwnFeatures(FeatureMap):
    function: ClassVar[Callable[[Images], Any]]
    plugin: ClassVar[str]
    """The path of its file, unless it came from a notebook or a script."""

    probe: Array
    """What it made of three fixed images, by which a saved model knows it from another."""

    @classmethod
    def fit(cls, images: Images) -> Self:
        with _turn, blaming(cls.id, file_of(cls.function)), np.errstate(all="ignore"):
            cls.function(probes().copy().view(WatchedBytes))
        return cls(cls.call(probes()))

    @classmethod
    def call(cls, images: Images) -> Features:
        with _turn, blaming(cls.id, file_of(cls.function)), np.errstate(all="ignore"):
            given = cls.function(np.array(images))  # a copy, which it is free to change
            found = np.asarray(given.toarray() if hasattr(given, "toarray") else given, np.float32)
        if found.shape[:1] != (len(images),):
            raise OwnCodeError(
                f"{cls.id} was given {len(images)} × {SIDE} × {SIDE} pixels, and must give a row "
                "for each image, but gave "
                f"{'None' if given is None else f'the shape {found.shape}'}."
            )
        rows = found.reshape(len(images), -1)
        is_lost = ~np.isfinite(rows)
        if images[is_lost.any(axis=1)].any():  # a blank is never read, so it is forgiven
            raise OwnCodeError(
                f"{cls.id} gave NaN or infinity, in column {is_lost.any(axis=0).argmax()}."
            )
        rows = np.where(is_lost, np.float32(0), rows)
        if (largest := np.abs(rows).max(initial=0)) > MAX_SIZE:
            raise OwnCodeError(
                f"{cls.id} gave a number as large as {largest:.1g}, and the limit is "
                f"{MAX_SIZE:g}. Scale its numbers down, to about 1."
            )
        return rows

    def features(self, images: Images) -> Features:
        if not images.any():  # an empty pad is nothing that the function should have to expect
            return np.zeros((len(images), self.width), np.float32)
        if (found := self.call(images)).shape[1] != self.width:
            raise OwnCodeError(
                f"{self.id} gave {self.width} numbers an image, and then {found.shape[1]}."
            )
        return found

    def is_unchanged(self) -> bool:
        return is_alike(self.call(probes()), self.probe)


def is_alike(a: Array, b: Array) -> bool:
    return a.shape == b.shape and np.allclose(a, b, 1e-3, 1e-5 * np.abs(b).max())


def feature_map_of(function: Callable[[Images], Any], plugin: str = "") -> type[OwnFeatures]:
    """It is tried at once, so that a mistake shows before any training."""
    name = name_of(function)
    if name in FEATURE_MAPS:
        name = f"own_{name}"
    attributes = {"id": name, "function": staticmethod(function), "plugin": plugin}
    made: Any = type(name, (OwnFeatures,), attributes)
    together = made.call(probes())
    if not 0 < together.shape[1] <= MAX_WIDTH:
        raise OwnCodeError(
            f"{name} gives {together.shape[1]:,} numbers an image; the limit is {MAX_WIDTH:,}."
        )
    if not is_alike(np.vstack([made.call(probes()[:1]), made.call(probes()[1:])]), together):
        raise OwnCodeError(
            f"{name} must give an image the same numbers each time, whatever others come with it. "
            "Use no mean over the images, and seed anything random."
        )
    made.width = together.shape[1]
    kind: type[OwnFeatures] = made
    return kind
