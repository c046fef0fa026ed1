"""The choices in reading stored data as images and labels, such as to transpose or invert it."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from math import isfinite
from typing import Any, Literal, get_args

from digitpad.errors import InputError

PictureKind = Literal["ink", "resized"]
Background = Literal["dark", "light", "varied"]


class Renumbering(StrEnum):
    """The ways in which published sets count the digits otherwise than from 0 to 9."""

    FROM_ONE = "from one"
    TEN_FOR_ZERO = "ten for zero"

    @property
    def digits(self) -> dict[str, str]:
        """The digit that each of the stored labels stands for."""
        if self is Renumbering.TEN_FOR_ZERO:
            return {"10": "0"}
        return {str(digit + 1): str(digit) for digit in range(10)}


@dataclass(frozen=True)
class Treatment:
    """How stored values become images and labels. None leaves a choice to the evidence."""

    transpose: bool | None = None
    invert: bool | None = None
    range: tuple[float, float] | None = None
    pictures: PictureKind | None = None
    keep_labels: bool = False
    renumbering: Renumbering | None = None

    def __post_init__(self) -> None:
        check_picture_kind(self.pictures)
        # JSON and the command line give lists and text, which could not be hashed or compared.
        if self.range is not None:
            object.__setattr__(self, "range", checked_range(self.range))
        if self.renumbering is not None:
            object.__setattr__(self, "renumbering", Renumbering(self.renumbering))

    def stated(self) -> dict[str, Any]:
        """The choices that are not left to the evidence."""
        untold = vars(Treatment())
        return {name: value for name, value in vars(self).items() if value is not untold[name]}

    def flags(self) -> list[str]:
        """The command line's words for this treatment."""
        words = []
        for name, is_on in (("transpose", self.transpose), ("invert", self.invert)):
            if is_on is not None:
                words.append(f"--{name}" if is_on else f"--no-{name}")
        if self.range:
            words += ["--range", *map(str, self.range)]
        if self.pictures:
            words.append(f"--pictures={self.pictures}")
        if self.keep_labels:
            words.append("--keep-labels")
        return words


def check_picture_kind(kind: object) -> None:
    if kind not in (None, *get_args(PictureKind)):
        raise InputError(f"Pictures are read as “ink” or “resized”, not “{kind}”.")


def checked_range(ends: Any) -> tuple[float, float]:
    with suppress(TypeError, ValueError):
        low, high = map(float, ends)
        if isfinite(low) and isfinite(high) and low < high:
            return low, high
    raise InputError("A range is two numbers, the lower one first.")


@dataclass(frozen=True)
class ReadAs:
    """What a model remembers of how its data was read, so that new data can be read to match."""

    treatment: Treatment = field(default_factory=Treatment)
    """What the user stated, and any transposing or renumbering that the labels proved."""
    pictures: PictureKind = "ink"
    background: Background = "dark"
    """What most of the images ended up on. It is "varied" for photographs."""
