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
from digitpad.ink.strokes import Piece, Strokes
from digitpad.reader.grouping import Group, as_one


@dataclass(frozen=True, eq=False)
class Sheet:
    """A sheet holds strokes in the unit square, or a photo, or an image from a data set."""

    ink: tuple[Piece, ...] = ()
    settled: Mapping[Piece, Group] = field(default_factory=dict)
    """For each character that the user has grouped, the one piece that it is, and its strokes."""
    photo: Photo | None = None
    picture: Array | None = None
    caption: str = ""
    truth: str | None = None
    """The label that the image has in its data set."""
    is_example: bool = False
    """An example is never taught or kept, and gives way to the user's first stroke."""

    @classmethod
    def of_picture(cls, seen: Array | Photo) -> "Sheet":
        return cls(photo=seen) if isinstance(seen, Photo) else cls(picture=seen.copy())

    @property
    def strokes(self) -> Strokes:
        return strokes_of(self.ink)

    @property
    def is_blank(self) -> bool:
        return not self.ink and self.photo is None and self.picture is None

    def with_ink(self, ink: Sequence[Piece]) -> "Sheet":
        """Make a sheet of other ink. A character stays settled if all its strokes are there."""
        settled = {
            whole: strokes for whole, strokes in self.settled.items() if set(strokes) <= set(ink)
        }
        return Sheet(tuple(ink), settled)

    def as_json(self) -> dict[str, Any]:
        """Return the sheet as JSON values. A photo is left out, since it has a file of its own."""
        if self.picture is not None:
            return {"picture": self.picture.tolist(), "caption": self.caption, "truth": self.truth}
        groups = [[self.ink.index(piece) for piece in group] for group in self.settled.values()]
        return {"strokes": [stroke.tolist() for stroke in self.strokes], "groups": groups}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Sheet":
        """Read what `as_json` made. Anything that is damaged gives a blank sheet."""
        with suppress(InputError, LookupError, TypeError, ValueError, OverflowError):
            if "picture" in stored:
                picture = np.array(stored["picture"], np.uint8).reshape(SIDE, SIDE)
                truth = str(stored["truth"]) if stored["truth"] else None
                return cls(picture=picture, caption=str(stored["caption"]), truth=truth)
            ink = tuple(map(Piece.of_stroke, parse_strokes(stored["strokes"])))
            groups = [tuple(ink[index] for index in group) for group in stored["groups"]]
            return cls(ink, {as_one(group): group for group in groups})
        return cls()
