"""The names of the numbers in By hand, as lesson files write them.

"x2" is the second pixel, "w7.2" is class 7's weight for it, "b7" is that class's bias, and "z7"
is its score.
"""

from typing import Literal, NamedTuple

LABELS = "1", "7", "4"
CLASSES = range(len(LABELS))
PIXELS = range(4)  # row by row, in an image of 2×2

Kind = Literal["pixel", "weight", "bias", "score"]


class Number(NamedTuple):
    """One number that can be changed. Its class (the `target`) and its pixel count from 0."""

    kind: Kind
    target: int = 0
    pixel: int = 0

    @property
    def name(self) -> str:
        label = LABELS[self.target]
        place = self.pixel + 1
        names = {
            "pixel": f"x{place}",
            "weight": f"w{label}.{place}",
            "bias": f"b{label}",
            "score": f"z{label}",
        }
        return names[self.kind]

    @property
    def in_words(self) -> str:
        if self.kind == "pixel":
            return f"pixel {self.pixel + 1}"
        words = f"class {LABELS[self.target]}’s {self.kind}"
        return f"{words} for pixel {self.pixel + 1}" if self.kind == "weight" else words


def parameters_of(target: int) -> list[Number]:
    """A class's four weights, and then its bias."""
    return [*(Number("weight", target, pixel) for pixel in PIXELS), Number("bias", target)]


SCORE_NAMES = [Number("score", target).name for target in CLASSES]
PARAMETER_NAMES = [number.name for target in CLASSES for number in parameters_of(target)]
