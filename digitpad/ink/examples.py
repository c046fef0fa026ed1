"""A tidy way of writing each digit, to show on the pad."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.styles import smooth

PACE = 0.035  # of the pad's side, from one point to the next
# As in styles.toml. A space before the "|" lifts the pen; without one, it turns a corner.
EXAMPLES = {
    "0": "35,0 8,20 2,60 28,100 58,78 65,35 35,0",
    "1": "8,0 4,50 0,100",
    "2": "4,22 22,2 52,4 60,28 36,64 2,98|2,98 34,96 70,98",
    "3": "6,10 32,0 56,14 48,38 26,48|26,48 56,58 60,84 32,100 2,88",
    "4": "26,0 13,30 0,60|0,60 36,61 72,56 | 50,12 48,56 46,100",
    "5": "14,2 11,24 8,46|8,46 38,38 60,58 52,90 26,100 2,88 | 14,2 40,1 66,0",
    "6": "48,0 18,26 3,68 22,100 54,88 54,60 28,56 6,76",
    "7": "0,4 34,3 68,2|68,2 44,48 28,100",
    "8": "54,12 30,0 8,18 30,46 56,74 32,100 6,78 30,46 54,12",
    "9": "56,14 30,0 4,20 14,46 42,40 58,12|58,12 52,56 46,100",
}


def example(digit: str) -> list[Array]:
    """In the unit square, with points as far apart as a steady hand leaves them."""
    strokes = []
    for stroke in EXAMPLES[digit].split(" | "):
        curves = [np.loadtxt(curve.split(), delimiter=",") / 100 for curve in stroke.split("|")]
        strokes.append(
            np.concatenate([evenly(0.62 * smooth(curve[None], 12)[0]) for curve in curves])
        )
    points = np.concatenate(strokes)
    return [stroke + 0.5 - (points.min(axis=0) + points.max(axis=0)) / 2 for stroke in strokes]


def evenly(points: Array, pace: float = PACE) -> Array:
    """The same path, with its points that far apart."""
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    places = np.linspace(0, along[-1], int(along[-1] / pace) + 2)
    return np.column_stack([np.interp(places, along, axis) for axis in points.T])
