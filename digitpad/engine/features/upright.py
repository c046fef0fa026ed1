"""Undo what differs between writers and says nothing of the digit: place, slant, size, aspect."""

from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.features.base import Pixels

GRID = np.arange(SIDE, dtype=np.float32)
SPREAD = 6.8  # the ink's standard deviation along its longer axis afterwards, in pixels
ASPECT = 0.6  # 1 keeps the shape; 0 would stretch every digit to a square, and a 1 to a blob


def upright(images: Array) -> Array:
    """Resample each image so that its moments are standard. Values run from 0 to 1."""
    ink = images / np.float32(255)
    mass = np.maximum(ink.sum(axis=(1, 2)), 1e-6)
    by_row, by_column = ink.sum(axis=2) / mass[:, None], ink.sum(axis=1) / mass[:, None]
    centre_y, centre_x = by_row @ GRID, by_column @ GRID
    dy, dx = GRID - centre_y[:, None], GRID - centre_x[:, None]
    # Half a pixel of extra variance keeps a dot or a flat line from dividing by zero.
    variance_y = (by_row * dy**2).sum(axis=1) + 0.5
    variance_x = (by_column * dx**2).sum(axis=1) + 0.5
    covariance = (dy[:, None, :] @ ink @ dx[:, :, None]).ravel() / mass

    slant = np.clip(covariance / variance_y, -1, 1)
    height = np.sqrt(variance_y)
    width = np.sqrt(np.maximum(variance_x - 2 * slant * covariance + slant**2 * variance_y, 0.5))
    longer = np.maximum(height, width)
    step_y, step_x = (longer * (side / longer) ** ASPECT / SPREAD for side in (height, width))

    offsets = GRID - (SIDE - 1) / 2
    down = step_y[:, None] * offsets
    across = centre_x[:, None] + step_x[:, None] * offsets
    x = across[:, None, :] + (slant[:, None] * down)[:, :, None]
    return sample_columns(sample_rows(ink, centre_y[:, None] + down), x)


def sample_rows(ink: Array, y: Array) -> Array:
    """The rows at heights y (n × 28), interpolated linearly."""
    return np.asarray(np.maximum(1 - np.abs(y[:, :, None] - GRID), 0) @ ink)


def sample_columns(ink: Array, x: Array) -> Array:
    """In each row, the values at positions x (n × 28 × 28), interpolated linearly."""
    padded = np.zeros(len(ink) * SIDE * (SIDE + 3), np.float32)
    padded.reshape(-1, SIDE, SIDE + 3)[:, :, 1:-2] = ink  # blank beyond the edges
    x = np.clip(x + 1, 0, SIDE + 1)
    whole = np.floor(x)
    row_starts = np.arange(0, padded.size, SIDE + 3, dtype=np.int32).reshape(-1, SIDE, 1)
    index = whole.astype(np.int32) + row_starts
    left, right = padded.take(index), padded[1:].take(index)
    return np.asarray(left + (x - whole) * (right - left))


@dataclass(frozen=True)
class Upright(Pixels):
    title = "Upright pixels"
    steepness = 3  # the digit is enlarged, so there is more ink
    picture_note = "Each pixel’s weight, on the digit after it is stood upright and resized."
    evidence_note = "Each pixel’s ink times its weight, on the upright digit."

    def seen(self, images: Array) -> Array:
        return upright(images)
