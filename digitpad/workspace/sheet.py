"""What lies on the pad at one moment."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from digitpad.data.formats.drawing_files import parse_strokes
from digitpad.data.predicting import Photo
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Piece, Strokes, box_around
from digitpad.reader.grouping import Group


@dataclass(frozen=True, eq=False)
class Sheet:
    """Strokes in the unit square; or a photo; or a finished image from a data set."""

    ink: tuple[Piece, ...] = ()
    settled: Mapping[Piece, Group] = field(default_factory=dict)
    """Characters that the user has grouped: each as one piece, and the strokes in it."""
    photo: Photo | None = None
    picture: Array | None = None
    caption: str = ""
    truth: str | None = None
    is_example: bool = False
    """It is not the user's, so it is never taught or kept, and gives way to the first stroke."""

    @property
    def strokes(self) -> Strokes:
        return strokes_of(self.ink)

    @property
    def is_blank(self) -> bool:
        return not self.ink and self.photo is None and self.picture is None

    def with_ink(self, ink: Sequence[Piece]) -> "Sheet":
        settled = {one: parts for one, parts in self.settled.items() if set(parts) <= set(ink)}
        return Sheet(tuple(ink), settled)

    def as_json(self) -> dict[str, Any]:
        """A photo is not kept: it is a file of the user's, and among the recent ones."""
        if self.picture is not None:
            return {"picture": self.picture.tolist(), "caption": self.caption, "truth": self.truth}
        groups = [[*map(self.ink.index, parts)] for parts in self.settled.values()]
        return {"strokes": [stroke.tolist() for stroke in self.strokes], "groups": groups}

    @classmethod
    def from_json(cls, kept: Mapping[str, Any]) -> "Sheet":
        with suppress(InputError, LookupError, TypeError, ValueError, OverflowError):  # damaged
            if "picture" in kept:
                picture = np.array(kept["picture"], np.uint8).reshape(SIDE, SIDE)
                truth = kept["truth"] and str(kept["truth"])
                return cls(picture=picture, caption=str(kept["caption"]), truth=truth or None)
            ink = tuple(map(Piece.of_stroke, parse_strokes(kept["strokes"])))
            groups = [tuple(ink[at] for at in group) for group in kept["groups"]]
            return cls(ink, {as_one(group): group for group in groups})
        return cls()


def as_one(group: Group) -> Piece:
    lines = np.concatenate([piece.lines for piece in group])
    return Piece(lines, box_around(group), is_character=True)
