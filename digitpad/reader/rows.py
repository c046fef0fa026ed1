"""Sort pieces of ink into rows, top to bottom, on a page that may lie crooked."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Piece, box_around

SLOPES = np.tan(np.radians(sorted(np.arange(-20, 20.1, 0.5), key=abs)))
TALL = 0.35  # of the usual height: a piece that is sure to be most of a character
LEVEL = 0.85  # of their mean height, between the middles of neighbours in a row
STACKED = 1.3  # usual heights, for two pieces above one another to be one character
REACH = 1.2  # in usual heights, from a row's middle, beyond which a small piece is a speck
NEIGHBOURS = 3


def usual_height(pieces: Sequence[Piece]) -> float:
    """That of the pieces that hold most of the ink. A lone dash is as high as half its length."""
    heights = sorted(max(piece.height, min(piece.width / 2, 3 * piece.height)) for piece in pieces)
    weights = list(accumulate(min(h, 2 * heights[-len(heights) // 4]) ** 2 for h in heights))
    return heights[bisect_left(weights, weights[-1] / 2)] or max(p.width for p in pieces) or 1


def rows_of(pieces: Sequence[Piece]) -> list[list[Piece]]:
    (_, top, _, bottom), height = box_around(pieces), usual_height(pieces)
    if bottom - top < STACKED * height:
        return [list(pieces)]
    boxes = np.array([piece.box for piece in pieces])
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2 / height).T
    is_tall = (boxes[:, 3] - boxes[:, 1]) >= TALL * height
    tall = np.flatnonzero(is_tall) if is_tall.any() else np.arange(len(pieces))
    slope = slope_of(x[tall], y[tall])
    x, y = x + slope * y, y - slope * x

    # From left to right, each tall piece continues the row whose end is level with it.
    rows: list[list[int]] = []
    sizes = (boxes[:, 3] - boxes[:, 1]) / height
    ends, bands, lasts = np.zeros((3, len(tall)))
    for piece in tall[np.argsort(x[tall])].tolist():
        apart = np.abs(ends[: len(rows)] - y[piece])
        row = int(apart.argmin()) if rows else 0
        both = (bands[row] + sizes[piece]) / 2
        is_other_half = abs(lasts[row] - x[piece]) < 0.5 and rows and apart[row] + both < STACKED
        if not (rows and (apart[row] < LEVEL * both or is_other_half)):
            row = len(rows)
            rows.append([])
        rows[row].append(piece)
        latest = rows[row][-NEIGHBOURS:]
        ends[row], bands[row], lasts[row] = y[latest].mean(), sizes[latest].max(), x[piece]
    rows = joined(rows, x, y)

    row_of = {piece: number for number, row in enumerate(rows) for piece in row}
    for piece in sorted(set(range(len(pieces))) - set(row_of)):
        # Along a row, the next character may be far off; across it, not.
        apart = np.hypot((x[tall] - x[piece]) / 4, y[tall] - y[piece])
        if apart.min() < REACH or len(rows) == 1:
            rows[row_of[int(tall[apart.argmin()])]].append(piece)
    rows.sort(key=lambda row: float(np.median(y[row])))
    return [[pieces[piece] for piece in row] for row in rows]


def joined(rows: list[list[int]], x: Array, y: Array) -> list[list[int]]:
    """A row that wanders can break in two, but two rows never pass the same place."""
    if len(rows) < 2:
        return rows
    rows.sort(key=lambda row: float(np.median(y[row])))
    result = [rows[0]]
    for row in rows[1:]:
        above = result[-1]
        is_beside = np.abs(x[row][:, None] - x[above]).min() > 1
        if is_beside and np.median(y[row]) - np.median(y[above]) < 1.5:
            above += row
        else:
            result.append(row)
    return result


def slope_of(x: Array, y: Array) -> float:
    """The one at which the middles bunch up most. A few pieces are taken to be level."""
    if len(x) < 6 or np.ptp(x) < 3:
        return 0

    def bunching(slope: float) -> float:
        across = (y - slope * x) * 8
        counts = np.bincount((across - across.min()).astype(int))
        return float((np.convolve(counts, [1, 2, 3, 4, 3, 2, 1]) ** 2).sum() * (1 - abs(slope) / 4))

    return float(max(SLOPES, key=bunching))
