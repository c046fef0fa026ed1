"""The forms that ink takes: a drawing's strokes, and the pieces that the reader groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from digitpad.engine.arrays import Array
from digitpad.ink.stamping import segments

Strokes = Sequence[Array]
"""Each stroke is an m × 2 array of x and y, with y pointing down, in any unit."""
Box = tuple[float, float, float, float]
"""A box is its left, top, right and bottom."""

MAX_POINTS = 20_000  # the most that one drawing may have


@dataclass(frozen=True)
class Drawing:
    """A drawing is some strokes, perhaps with what they show and who drew them."""

    strokes: Strokes
    label: str | None = None
    writer: str | None = None


class PictureTraits(NamedTuple):
    """The size and the quality of the picture that some pieces were found in."""

    width: float
    height: float
    pixel: float
    """The side of one of the picture's pixels, in the unit of the width and the height."""
    cell: float
    """The distance between the points of a piece's body."""
    strength: float
    """The contrast of the writing's darkest places, from 0 to 1."""
    over_grain: float
    """The strength, as a multiple of the paper's grain."""
    over_pattern: float
    """The strength, as a multiple of the contrast of the paper's pattern."""
    over_rules: float
    """The strength, as a multiple of the contrast of any rules that were taken out."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A piece is ink that is not divided any further: a stroke, or a joined part of a picture."""

    lines: Array
    """The path of the pen's centre is segments × 2 ends × (x, y)."""
    box: Box
    body: Array | None = None
    """A picture's pen may be broad, so its pieces list each pixel's x, y and ink. Strokes don't."""
    cut_from: "Piece | None" = None
    """A piece that was cut out of a wider one remembers which."""
    cut_ink: float = 0
    """The length of ink that was cut through, on the piece's left."""
    darkness: float = 1
    """The contrast of a mark's darkest place, as a share of the writing's."""
    picture: PictureTraits | None = None
    """What the piece's picture is like. A stroke has none."""
    is_character: bool = False
    """The user said that this is one character. More ink may join it, but no other such piece."""

    @classmethod
    def of_stroke(cls, stroke: Array) -> "Piece":
        return cls(segments([stroke[None]])[0], box_of(stroke))

    @property
    def is_drawn(self) -> bool:
        """A drawn piece is a stroke of the pen, and not part of a picture."""
        return self.body is None

    @property
    def points(self) -> Array:
        """The points along the pen's path are an m × 2 array of x and y."""
        return self.lines[:, 0]

    @property
    def width(self) -> float:
        left, _, right, _ = self.box
        return right - left

    @property
    def height(self) -> float:
        _, top, _, bottom = self.box
        return bottom - top


Figure = Sequence[Piece]
"""A figure is the pieces that are drawn together in one image."""


def box_of(points: Array) -> Box:
    left, top = points.min(axis=0).tolist()
    right, bottom = points.max(axis=0).tolist()
    return left, top, right, bottom


def box_around(figure: Figure) -> Box:
    if len(figure) == 1:
        return figure[0].box
    lefts, tops, rights, bottoms = zip(*(piece.box for piece in figure), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def figure_of(strokes: Strokes) -> Figure:
    return [Piece.of_stroke(stroke) for stroke in strokes]
