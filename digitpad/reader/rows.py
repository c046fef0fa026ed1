"""Sort pieces of ink into rows, from top to bottom, on a page that may lie crooked.

A piece is known here by its index, and `x` and `y` hold the middles of all the pieces.
Lengths are in usual heights of a piece.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Piece, box_around

# A page may be turned by any of these angles. The more level come first, so that they win a tie.
DEGREES = sorted(np.arange(-20, 20.1, 0.5), key=abs)
SLOPES = np.tan(np.radians(DEGREES))
LEAST_PIECES_FOR_SLOPE = 6  # fewer pieces are taken to be level
LEAST_WIDTH_FOR_SLOPE = 3  # narrower writing is taken to be level
BINS_PER_HEIGHT = 8  # the middles are counted in bins this fine, to see how they bunch up

FLAT = 4  # a level line is at least this many times as wide as it is high
MOST_OF_A_CHARACTER = 0.35  # a piece as tall as this can start or continue a row
ROW_END = 3  # a row's last few tall pieces, this many, say where it is heading
LEVEL = 0.85  # neighbours' middles differ in y by less than this share of their mean height
STACKED = 1.3  # pieces above one another may be one character if together they are less tall
SAME_COLUMN = 0.5  # pieces whose middles differ in x by less than this are above one another

REACH = 1.2  # a small piece that is further than this from every row is a speck
ALONG_A_ROW = 4  # a distance along a row counts as this many times shorter than one across it

# A wandering row can break in two. The halves lie within these limits of each other.
BESIDE = 1  # every piece of one is further than this, in x, from every piece of the other
MOST_WANDERING = 1.5  # their usual y differs by less than this


def usual_height(pieces: Sequence[Piece]) -> float:
    """Return the height of the pieces that hold most of the ink: a median, weighted by area."""
    heights = sorted(apparent_height(piece) for piece in pieces)
    # One huge piece, such as a frame, must not outweigh all the writing.
    upper_quartile = heights[len(heights) * 3 // 4]
    areas = [min(height, 2 * upper_quartile) ** 2 for height in heights]
    running_totals = list(accumulate(areas))
    median = heights[bisect_left(running_totals, running_totals[-1] / 2)]
    if all(piece.height <= piece.width / FLAT for piece in pieces):  # only level lines and dots
        return max(piece.width for piece in pieces) or 1
    return median or heights[-1]


def apparent_height(piece: Piece) -> float:
    """A flat piece, such as a dash, counts as half as high as it is long, within reason."""
    height_if_flat = min(piece.width / 2, 3 * piece.height)
    return max(piece.height, height_if_flat)


def rows_of(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Return the pieces of each row. Specks that are far from every row are left out."""
    height = usual_height(pieces)
    _, top, _, bottom = box_around(pieces)
    if bottom - top < STACKED * height:
        return [list(pieces)]

    lefts, tops, rights, bottoms = np.array([piece.box for piece in pieces]).T
    x = (lefts + rights) / 2 / height
    y = (tops + bottoms) / 2 / height
    sizes = (bottoms - tops) / height
    tall = np.flatnonzero(bottoms - tops >= MOST_OF_A_CHARACTER * height)
    if len(tall) == 0:
        return [list(pieces)]

    x, y = levelled(x, y, slope_of(x[tall], y[tall]))
    rows = with_breaks_mended(rows_of_tall_pieces(tall, x, y, sizes), x, y)
    add_small_pieces(rows, tall, x, y)
    return [[pieces[index] for index in row] for row in top_to_bottom(rows, y)]


def slope_of(x: Array, y: Array) -> float:
    """Return the slope along which the middles bunch up most into rows."""
    if len(x) < LEAST_PIECES_FOR_SLOPE or np.ptp(x) < LEAST_WIDTH_FOR_SLOPE:
        return 0

    def bunching(slope: float) -> float:
        bins = (y - slope * x) * BINS_PER_HEIGHT
        counts = np.bincount((bins - bins.min()).astype(int))
        smoothed = np.convolve(counts, [1, 2, 3, 4, 3, 2, 1])
        preference_for_level = 1 - abs(slope) / 4
        return float((smoothed**2).sum() * preference_for_level)

    return float(max(SLOPES, key=bunching))


def levelled(x: Array, y: Array, slope: float) -> tuple[Array, Array]:
    """Turn the page, so that rows of this small slope become level."""
    return x + slope * y, y - slope * x


def rows_of_tall_pieces(tall: Array, x: Array, y: Array, sizes: Array) -> list[list[int]]:
    """Go from left to right, and let each piece continue the row whose end is level with it."""

    def continues(row: list[int], piece: int, y_distance: float) -> bool:
        mean_size = (sizes[row[-ROW_END:]].max() + sizes[piece]) / 2
        is_level = y_distance < LEVEL * mean_size
        is_in_same_column = abs(x[row[-1]] - x[piece]) < SAME_COLUMN
        is_other_half = is_in_same_column and y_distance + mean_size < STACKED
        return bool(is_level or is_other_half)

    rows: list[list[int]] = []
    y_of_row_ends = np.full(len(tall), np.inf)  # a row that has not begun is infinitely far away
    for piece in tall[np.argsort(x[tall])].tolist():
        y_distances = np.abs(y_of_row_ends[: len(rows) + 1] - y[piece])
        number = int(y_distances.argmin())
        if not rows or not continues(rows[number], piece, y_distances[number]):
            number = len(rows)
            rows.append([])
        rows[number].append(piece)
        y_of_row_ends[number] = y[rows[number][-ROW_END:]].mean()
    return rows


def with_breaks_mended(rows: list[list[int]], x: Array, y: Array) -> list[list[int]]:
    """Join the halves of a row that wandered. Two true rows would pass above one another."""
    first, *later = top_to_bottom(rows, y)
    mended = [first]
    for row in later:
        above = mended[-1]
        is_beside = np.abs(x[row][:, None] - x[above]).min() > BESIDE
        if is_beside and np.median(y[row]) - np.median(y[above]) < MOST_WANDERING:
            above.extend(row)
        else:
            mended.append(row)
    return mended


def add_small_pieces(rows: list[list[int]], tall: Array, x: Array, y: Array) -> None:
    """Add each piece that is in no row yet to the row of the nearest tall piece."""
    row_of_piece = {piece: row for row in rows for piece in row}
    small = [piece for piece in range(len(x)) if piece not in row_of_piece]
    for piece in small:
        distances = np.hypot((x[tall] - x[piece]) / ALONG_A_ROW, y[tall] - y[piece])
        if distances.min() < REACH or len(rows) == 1:
            nearest = int(tall[distances.argmin()])
            row_of_piece[nearest].append(piece)


def top_to_bottom(rows: list[list[int]], y: Array) -> list[list[int]]:
    if len(rows) == 1:  # this is the usual case, and a median is slow
        return rows
    return sorted(rows, key=lambda row: float(np.median(y[row])))
