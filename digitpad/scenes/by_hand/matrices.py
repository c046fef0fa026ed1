"""Every matrix of the calculation on three images, with its shape."""

from typing import NamedTuple

from digitpad.engine.arrays import Array
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.working import three_images_worked

# A number this far from zero has the strongest tint in its cell.
STRONG_WEIGHT = 2
STRONG_VALUES = {"Z": 4, "dZ": 0.4, "dW": 0.4, "db": 0.4}


class Matrix(NamedTuple):
    name: str
    formula: str
    values: Array
    axes: tuple[str, ...]
    """What its rows and its columns stand for."""

    @property
    def shape(self) -> str:
        sizes = zip(self.values.shape, self.axes, strict=True)
        return " × ".join(f"{size} {axis}" for size, axis in sizes)


def matrices_of(state: ByHandState) -> list[Matrix]:
    X, Y, W, b, lines = three_images_worked(state)
    by_image = "images", "classes"
    by_pixel = "pixels", "classes"
    return [
        Matrix("X", "X", X, ("images", "pixels")),
        Matrix("W", "W", W, by_pixel),
        Matrix("b", "b", b, ("classes",)),
        Matrix("Z", "Z = XW + b", lines.Z, by_image),
        Matrix("P", "P = softmax(Z)", lines.P, by_image),
        Matrix("Y", "Y", Y, by_image),
        Matrix("dZ", "dZ = (P − Y) / n", lines.dZ, by_image),
        Matrix("dW", "dW = X^T(P − Y) / n", lines.dW, by_pixel),
        Matrix("db", "db = sum of dZ’s rows", lines.db, ("classes",)),
    ]
