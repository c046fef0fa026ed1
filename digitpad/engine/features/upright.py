"""Undo what differs between writers and says nothing of the digit: place, slant, size, aspect."""

from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.features.feature_map import PerPixel

PADDED = SIDE + 3
GRID = np.arange(SIDE, dtype=np.float32)
ONES = np.ones(SIDE, np.float32)
LEAST_VARIANCE = 0.5  # keeps a dot or a flat line from dividing by zero
SPREAD = 6.8  # the ink's standard deviation along its longer axis afterwards, in pixels
ASPECT = 0.6  # 1 keeps the shape; 0 would stretch every digit to a square, and a 1 to a blob


def frames_of(ink: Array) -> tuple[Array, ...]:
    """Each image's centre, its slant, and the steps across and down that make it standard."""
    by_row, by_column = ink @ ONES, ONES @ ink
    mass = np.maximum(by_row @ ONES, 1e-6)
    by_row, by_column = by_row / mass[:, None], by_column / mass[:, None]
    centre_y, centre_x = by_row @ GRID, by_column @ GRID
    dy, dx = GRID - centre_y[:, None], GRID - centre_x[:, None]
    variance_y = (by_row * dy**2).sum(axis=1) + LEAST_VARIANCE
    variance_x = (by_column * dx**2).sum(axis=1) + LEAST_VARIANCE
    covariance = (dy[:, None, :] @ ink @ dx[:, :, None]).ravel() / mass

    slant = np.clip(covariance / variance_y, -1, 1)
    height = np.sqrt(variance_y)
    width = np.sqrt(
        np.maximum(variance_x - 2 * slant * covariance + slant**2 * variance_y, LEAST_VARIANCE)
    )
    longer = np.maximum(height, width)
    step_y, step_x = (longer * (side / longer) ** ASPECT / SPREAD for side in (height, width))
    return centre_x, centre_y, slant, step_x, step_y


def upright(images: Array) -> Array:
    """Resample each image so that its moments are standard. Values run from 0 to 1."""
    centre_x, centre_y, slant, step_x, step_y = frames_of(ink := images * np.float32(1 / 255))
    offsets = GRID - (SIDE - 1) / 2
    down = step_y[:, None] * offsets
    across = centre_x[:, None] + step_x[:, None] * offsets
    rows = sample_rows(ink, centre_y[:, None] + down)
    return sample_columns(rows, across[:, None, :] + (slant[:, None] * down)[:, :, None])


def upright_places(image: Array, points: Array) -> Array:
    centre_x, centre_y, slant, step_x, step_y = frames_of(image[None] * np.float32(1 / 255))
    down = points[:, 1] - centre_y
    across = points[:, 0] - centre_x - slant * down
    return np.asarray(np.column_stack([across / step_x, down / step_y]) + (SIDE - 1) / 2)


def neighbours(at: Array) -> tuple[Array, Array]:
    """Along an axis with one blank before it and two after: the place before, and how far past."""
    at = np.clip(at + 1, 0, SIDE + 1)
    before = np.floor(at)
    return before.astype(np.intp), at - before


def sample_rows(ink: Array, y: Array) -> Array:
    """The rows at heights y (n × 28), interpolated linearly, with blanks on either side."""
    padded = np.zeros((len(ink), PADDED, PADDED), np.float32)
    padded[:, 1:-2, 1:-2] = ink
    index, past = neighbours(y)
    index += PADDED * np.arange(len(ink))[:, None]
    return between(padded.reshape(-1, PADDED), index, past[:, :, None])


def sample_columns(rows: Array, x: Array) -> Array:
    """In each of those rows, the values at positions x (n × 28 × 28)."""
    index, past = neighbours(x)
    index += np.arange(0, rows.size, PADDED).reshape(-1, SIDE, 1)
    return between(rows.ravel(), index, past)


def between(values: Array, index: Array, past: Array) -> Array:
    before, after = values.take(index, 0, mode="clip"), values[1:].take(index, 0, mode="clip")
    return np.asarray(before + past * (after - before))


@dataclass(frozen=True)
class Upright(PerPixel):
    id = "upright"
    steepness = 3  # the digit is enlarged, so there is more ink

    def seen(self, images: Array) -> Array:
        return upright(images)

    def locate(self, image: Array, points: Array) -> Array:
        return upright_places(image, points)
