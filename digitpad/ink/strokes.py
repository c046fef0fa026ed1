"""Strokes to a 28 × 28 image, framed the way MNIST was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array

Strokes = Sequence[Array]
"""Each stroke is an m × 2 array of x and y, with y pointing down, in any unit."""

BOX = 20  # the ink's longer side, in pixels
PEN = 2.6  # its width after scaling
CENTRE = 14  # where its centre of mass goes
DOT_GAP = 0.5  # between the pen's imprints along a stroke
MAX_POINTS = 20_000


@dataclass(frozen=True)
class Drawing:
    strokes: Strokes
    label: str | None = None
    writer: str | None = None


def render(strokes: Strokes) -> Array:
    """One drawing's image, the same wherever and however large it was drawn."""
    if not strokes:
        return np.zeros((SIDE, SIDE), np.uint8)
    return np.asarray(render_batch([stroke[None] for stroke in strokes])[0])


def render_batch(strokes: Strokes, roughly: bool = False) -> Array:
    """Many drawings of the same build at once: each stroke is n × m × 2.

    `roughly` takes a third of the time, with fewer imprints, and by centring the path, not the ink.
    """
    lines = segments(strokes)
    starts = np.ascontiguousarray(lines[:, :, 0].swapaxes(1, 2))
    low, high = (edge(starts, axis=2)[:, None, None] for edge in (np.min, np.max))
    size = (high - low).max(axis=3, keepdims=True)
    lines = (lines - (low + high) / 2) / np.where(size > 0, size, 1) * (BOX - PEN) + CENTRE
    owners, dots = dots_along(lines, 2 * DOT_GAP if roughly else DOT_GAP)
    if roughly:
        centres = np.column_stack([np.bincount(owners, axis) for axis in dots.T])
        centres = (centres / np.bincount(owners)[:, None]).astype(np.float32)
    else:
        centres = centre_of_mass(stamp(owners, dots, len(lines)))
    return stamp(owners, dots - (centres - CENTRE).take(owners, axis=0), len(lines))


def render_unframed(strokes: Strokes) -> Array:
    """The unit square shrunk to 28 × 28 as it is, to show what the framing is for."""
    if not strokes:
        return render(strokes)
    lines = segments([stroke[None].clip(-1, 2) * SIDE - 0.5 for stroke in strokes])
    return np.asarray(stamp(*dots_along(lines), count=1)[0])


def centre_of_mass(images: Array) -> Array:
    """Each image's x and y."""
    totals = np.stack([images.sum(axis=1), images.sum(axis=2)], axis=1).astype(np.float32)
    return np.asarray(totals @ np.arange(SIDE, dtype=np.float32) / totals.sum(axis=2))


def segments(strokes: Strokes) -> Array:
    """n × segments × 2 ends × (x, y). A stroke ends in a segment of no length, so a dot has one."""
    starts = np.concatenate(strokes, axis=1)
    ends = np.concatenate([part for s in strokes for part in (s[:, 1:], s[:, -1:])], axis=1)
    return np.stack([starts, ends], axis=2).astype(np.float64)


def dots_along(lines: Array, gap: float = DOT_GAP) -> tuple[Array, Array]:
    """Dots close enough together to merge into the lines, and the drawing that each belongs to."""
    starts, ends = lines.reshape(-1, 2, 2).swapaxes(0, 1)
    counts = (np.sqrt((ends - starts) ** 2 @ np.ones(2)) / gap - 1e-6).astype(int) + 1
    line = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(len(line)) - (counts.cumsum() - counts)[line]) / counts[line]
    dots = starts.take(line, axis=0) + share[:, None] * (ends - starts).take(line, axis=0)
    return line // lines.shape[1], dots.astype(np.float32)


def stamp(owners: Array, dots: Array, count: int) -> Array:
    """Press a round pen on each dot. A pixel's ink falls off with its distance to the nearest."""
    reach = PEN / 2 + 0.5  # under 2, so a dot touches at most 4 × 4 pixels
    near = np.floor(dots.T)[:, None, :] + np.arange(-1, 3, dtype=np.float32)[:, None]
    near = near.clip(0, SIDE - 1)
    (x, y), (dx, dy) = near.astype(int), near - dots.T[:, None, :]
    squared = np.full(count * PIXELS, reach**2, np.float32)
    index = (owners * PIXELS + y * SIDE)[:, None] + x
    np.minimum.at(squared, index.ravel(), ((dy**2)[:, None] + dx**2).ravel())
    ink = (reach - np.sqrt(squared)).clip(0, 1)
    return np.asarray((ink * 255 + 0.5).astype(np.uint8).reshape(count, SIDE, SIDE))
