"""Make a feature map of a user's function from images to numbers, and check what it gives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from threading import RLock
from typing import Any, ClassVar, Self

import numpy as np

from digitpad.engine.arrays import SIDE, Array, Features, Images
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.features.feature_map import LearnsNothing
from digitpad.ink.examples import example
from digitpad.ink.rendering import BROAD_PEN, render
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of
from digitpad.model.wrapping import WatchedBytes

MAX_WIDTH = 5000  # the most features that a function may give for an image
MAX_SIZE = 1e15  # training sums the squares of features, which must fit in single precision

# Rows are worked on in several threads, which a student's code does not expect.
_one_call_at_a_time = RLock()


@cache
def probes() -> Images:
    """Return three fixed images of digits, on which a user's function is tried."""
    return np.array([render(example(digit), BROAD_PEN) for digit in "407"])


@dataclass(frozen=True)
class OwnFeatures(LearnsNothing):
    """This feature map calls a user's function. `feature_map_of` makes a subclass for each one."""

    function: ClassVar[Callable[[Images], Any]]
    plugin: ClassVar[str]
    """The path of the function's file, or "" if it came from a notebook or a script."""

    probe: Array
    """A saved model recognises its function by these features of the probe images."""

    @classmethod
    def fit(cls, images: Images) -> Self:
        with cls._running_the_function():
            cls.function(probes().copy().view(WatchedBytes))  # this raises if bytes wrap around
        return cls(cls.call(probes()))

    @classmethod
    def call(cls, images: Images) -> Features:
        """Return the function's features, a row for each image, once they have been checked."""
        with cls._running_the_function():
            returned = cls.function(np.array(images))  # it is free to change this copy
            is_sparse = hasattr(returned, "toarray")
            features = np.asarray(returned.toarray() if is_sparse else returned, np.float32)
        if features.shape[:1] != (len(images),):
            description = "None" if returned is None else f"the shape {features.shape}"
            raise OwnCodeError(
                f"{cls.id} was given {len(images)} × {SIDE} × {SIDE} pixels, and must give a row "
                f"for each image, but gave {description}."
            )
        rows = finite_rows(features.reshape(len(images), -1), images, cls.id)
        require_moderate_size(rows, cls.id)
        return rows

    def features(self, images: Images) -> Features:
        if not images.any():  # the function should not have to expect an empty pad
            return np.zeros((len(images), self.width), np.float32)
        rows = self.call(images)
        if rows.shape[1] != self.width:
            raise OwnCodeError(
                f"{self.id} gave {self.width} numbers an image, and then {rows.shape[1]}."
            )
        return rows

    def is_unchanged(self) -> bool:
        """Tell whether the function still gives the features that it gave in training."""
        return are_alike(self.call(probes()), self.probe)

    @classmethod
    @contextmanager
    def _running_the_function(cls) -> Iterator[None]:
        with _one_call_at_a_time, blaming(cls.id, file_of(cls.function)), np.errstate(all="ignore"):
            yield


def finite_rows(rows: Features, images: Images, name: str) -> Features:
    """Refuse NaN and infinity. A blank image is never read, so there they just become 0."""
    is_not_finite = ~np.isfinite(rows)
    spoilt_images = images[is_not_finite.any(axis=1)]
    if spoilt_images.any():
        column = is_not_finite.any(axis=0).argmax()
        raise OwnCodeError(f"{name} gave NaN or infinity, in column {column}.")
    return np.where(is_not_finite, np.float32(0), rows)


def require_moderate_size(rows: Features, name: str) -> None:
    largest = np.abs(rows).max(initial=0)
    if largest > MAX_SIZE:
        raise OwnCodeError(
            f"{name} gave a number as large as {largest:.1g}, and the limit is "
            f"{MAX_SIZE:g}. Scale its numbers down, to about 1."
        )


def are_alike(features: Features, reference: Features) -> bool:
    """Tell whether two tables of features differ by no more than rounding."""
    if features.shape != reference.shape:
        return False
    return np.allclose(features, reference, rtol=1e-3, atol=1e-5 * np.abs(reference).max())


def feature_map_of(function: Callable[[Images], Any], plugin: str = "") -> type[OwnFeatures]:
    """Make a feature map of a function, and try it, so that a mistake shows before training."""
    name = name_of(function)
    if name in FEATURE_MAPS:
        name = f"own_{name}"
    attributes = {"id": name, "function": staticmethod(function), "plugin": plugin}
    subclass: type[OwnFeatures] = type(name, (OwnFeatures,), attributes)

    together = subclass.call(probes())
    width = together.shape[1]
    if width == 0 or width > MAX_WIDTH:
        raise OwnCodeError(f"{name} gives {width:,} numbers an image; the limit is {MAX_WIDTH:,}.")

    in_two_calls = np.vstack([subclass.call(probes()[:1]), subclass.call(probes()[1:])])
    if not are_alike(in_two_calls, together):
        raise OwnCodeError(
            f"{name} must give an image the same numbers each time, whatever others come with it. "
            "Use no mean over the images, and seed anything random."
        )
    subclass.width = width
    return subclass
