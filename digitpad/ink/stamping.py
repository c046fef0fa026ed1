"""Put ink on 28 × 28 pixels: a round pen along lines, or loose ink from a picture.

Many images are drawn at once. The lines or points of all of them share one array, and `owners`
gives the number of the image that each belongs to. Coordinates are in pixels, with y pointing down.
"""

from collections.abc import Sequence

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Images

DOT_GAP = 0.5  # pixels between the pen's imprints along a line


def segments(strokes: Sequence[Array]) -> Array:
    """Join each point to the next. A stroke ends in a segment of no length, so a dot has one too.

    Each stroke is copies × points × (x, y), and the result is copies × segments × 2 ends × (x, y).
    """
    copies = len(strokes[0])
    point_count = sum(stroke.shape[1] for stroke in strokes)
    lines = np.empty((copies, point_count, 2, 2))
    start = 0
    for stroke in strokes:
        end = start + stroke.shape[1]
        lines[:, start:end, 0] = stroke
        lines[:, start : end - 1, 1] = stroke[:, 1:]
        lines[:, end - 1, 1] = stroke[:, -1]
        start = end
    return lines


def lengths_of(steps: Array) -> Array:
    """Return the length of each (x, y) step along the last axis."""
    # A product with ones is much quicker than a sum along so short an axis.
    return np.asarray(np.sqrt(steps**2 @ np.ones(2)))


def dots_along(lines: Array, owners: Array, gap: float = DOT_GAP) -> tuple[Array, Array]:
    """Return dots that lie close enough together to merge into the lines, and the dots' owners."""
    starts = lines[:, 0]
    steps = lines[:, 1] - starts
    # Without the small allowance, rounding could give a line of exactly one gap a second dot.
    dots_per_line = (lengths_of(steps) / gap - 1e-6).astype(int) + 1
    first_dot_of_line = dots_per_line.cumsum() - dots_per_line

    line_of_dot = np.repeat(np.arange(len(lines)), dots_per_line)
    rank_in_line = np.arange(len(line_of_dot)) - first_dot_of_line[line_of_dot]
    share_of_line = rank_in_line / dots_per_line[line_of_dot]
    offsets = share_of_line[:, None] * steps.take(line_of_dot, axis=0)
    dots = starts.take(line_of_dot, axis=0) + offsets
    return dots.astype(np.float32), owners[line_of_dot]


def stamp(dots: Array, owners: Array, image_count: int, pen: float) -> Images:
    """Press a round pen on each dot.

    A pixel whose nearest dot is d away gets the ink pen/2 + 1/2 − d, clipped to between 0 and 1.
    """
    reach = pen / 2 + 0.5
    span = int(np.ceil(2 * reach))  # a dot can touch this many pixels along an axis

    # `nearby` is (x, y) × span × dots: the columns and the rows that each dot can touch.
    centres = np.ascontiguousarray(dots.T)[:, None, :]
    first_nearby = np.floor(centres + (1 - span / 2))
    nearby = (first_nearby + np.arange(span, dtype=np.float32)[:, None]).clip(0, SIDE - 1)
    columns, rows = nearby.astype(int)
    dx, dy = nearby - centres

    # Pairing each of those rows with each of those columns gives span × span × dots.
    pixels = (owners * PIXELS + rows * SIDE)[:, None] + columns
    squared_distances = (dy**2)[:, None] + dx**2
    nearest_squared = np.full(image_count * PIXELS, reach**2, np.float32)
    np.minimum.at(nearest_squared, pixels.ravel(), squared_distances.ravel())
    return ink_as_images(reach - np.sqrt(nearest_squared))


def spread(places: Array, ink: Array, owners: Array, image_count: int) -> Images:
    """Share each place's ink among the four pixels around it. A nearer pixel gets more."""
    inside = places.clip(0, SIDE - 1.001).T  # this leaves room for a pixel to the right, and below
    corners = np.floor(inside)
    right_share, lower_share = inside - corners
    columns, rows = corners.astype(int)
    upper_left_pixels = owners * PIXELS + rows * SIDE + columns

    pixels = upper_left_pixels + np.array([[0], [1], [SIDE], [SIDE + 1]])
    ink_by_row = ink * np.array([1 - lower_share, lower_share])
    shares = ink_by_row[:, None] * np.array([1 - right_share, right_share])
    return ink_as_images(np.bincount(pixels.ravel(), shares.ravel(), image_count * PIXELS))


def ink_as_images(ink: Array) -> Images:
    """Round ink from 0 to 1 to bytes from 0 to 255."""
    levels = (ink.clip(0, 1) * 255 + 0.5).astype(np.uint8)
    return np.asarray(levels.reshape(-1, SIDE, SIDE))
