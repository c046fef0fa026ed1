"""Write each digit in a tidy way, to show on the pad."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.styles import parse_curves, smooth

HEIGHT = 0.62  # an example's height, as a share of the pad's side
PACE = 0.035  # the distance from one point to the next, as a share of the pad's side

# A smooth curve runs through x,y points in a box 100 high. A "|" between spaces lifts the pen,
# and a "|" without them turns a corner.
EXAMPLES = {
    "0": "44,2 30,1 14,12 4,38 4,68 14,92 31,100 48,91 60,66 61,36 53,12 38,2",
    "1": "8,0 4,50 0,100",
    "2": "4,22 22,2 52,4 60,28 36,64 2,98|2,98 34,96 70,98",
    "3": "6,11 20,2 38,0 54,10 55,28 42,42 26,47|26,47 46,51 60,66 57,87 38,99 17,98 2,88",
    "4": "26,0 13,30 0,60|0,60 36,61 72,56 | 50,12 48,56 46,100",
    "5": "14,2 11,24 8,46|8,46 38,38 60,58 52,90 26,100 2,88 | 14,2 40,1 66,0",
    "6": "48,0 18,26 3,68 22,100 54,88 54,60 28,56 6,76",
    "7": "0,4 34,3 68,2|68,2 44,48 28,100",
    "8": "55,16 46,3 28,0 12,8 10,26 31,46 53,64 56,84 42,99 20,99 7,84 12,64 31,46 50,30 55,16",
    "9": "57,14 44,2 24,1 7,14 4,32 16,46 36,44 52,30 58,12|58,12 52,56 46,100",
}


def example(digit: str) -> list[Array]:
    """Return the digit's strokes, centred in the unit square, as a steady hand would draw them."""
    strokes = [steady_stroke(text) for text in EXAMPLES[digit].split(" | ")]
    points = np.concatenate(strokes)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return [stroke + 0.5 - middle for stroke in strokes]


def steady_stroke(text: str) -> Array:
    curves = [smooth(points[None], steps=12)[0] for points in parse_curves(text)]
    return np.concatenate([evenly(HEIGHT * curve) for curve in curves])


def evenly(points: Array, pace: float = PACE) -> Array:
    """Return points along the same path that are equally spaced, at most `pace` apart."""
    steps = np.diff(points, axis=0)
    distances = np.append(0, np.hypot(steps[:, 0], steps[:, 1]).cumsum())
    length = distances[-1]
    even_distances = np.linspace(0, length, int(length / pace) + 2)
    x = np.interp(even_distances, distances, points[:, 0])
    y = np.interp(even_distances, distances, points[:, 1])
    return np.column_stack([x, y])
