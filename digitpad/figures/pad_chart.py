"""What the pad shows, for a figure to draw. This needs no matplotlib."""

from collections.abc import Collection
from dataclasses import dataclass

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Strokes
from digitpad.model.trained import Character, Model, Reading


@dataclass(frozen=True, eq=False)
class PadChart:
    """The pad at one moment."""

    parts: Collection[str]
    """The parts to draw, of "pad", "seen", "verdict" and "probabilities"."""
    model: Model
    model_name: str
    strokes: Strokes
    picture: Array | None
    """A photo, or an image of a data set, that lies on the pad in place of strokes."""
    image: Array
    """The picked character, as the model gets it."""
    reading: Reading
    character: Character | None
    """The picked character, which has the bars."""
