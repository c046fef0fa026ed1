"""Undo what differs between writers and says nothing of the digit: place, slant, size, aspect."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import SIDE, Array, Images
from digitpad.engine.features.feature_map import LearnsNothing, PerPixel

GRID = np.arange(SIDE, dtype=np.float32)  # the pixels' places along one axis
MIDDLE = (SIDE - 1) / 2
PADDED = SIDE + 3  # an axis with one blank pixel before it and two after
ONES = np.ones(SIDE, np.float32)  # a product with this is a sum, and quicker than NumPy's own
LEAST_MASS = 1e-6  # keeps a blank image from dividing by zero
LEAST_VARIANCE = 0.5  # keeps a dot or a flat line from dividing by zero
SPREAD = 6.8  # the ink's standard deviation along its longer axis afterwards, in pixels
ASPECT = 0.6  # 1 keeps the shape; 0 would stretch every digit to a square, and a 1 to a blob


class InkFrames(NamedTuple):
    """Where each image's upright form lies within it. Every field has a number for each image."""

    centre_x: Array
    centre_y: Array
    slant: Array
    """How far the ink moves across for each pixel down."""
    step_x: Array
    """How far across the image one pixel of the upright form reaches."""
    step_y: Array
    """How far down the image one pixel of the upright form reaches."""


def upright(images: Images) -> Array:
    """Resample each image so that its moments are standard. Values run from 0 to 1."""
    ink = ink_of(images)
    frames = frames_of(ink)
    offsets = GRID - MIDDLE
    down = frames.step_y[:, None] * offsets
    across = frames.centre_x[:, None] + frames.step_x[:, None] * offsets
    lean = frames.slant[:, None] * down
    rows = sample_rows(ink, frames.centre_y[:, None] + down)
    return sample_columns(rows, across[:, None, :] + lean[:, :, None])


def upright_places(image: Array, points: Array) -> Array:
    """Where an image's points, each x and y, lie in its upright form."""
    frame = frames_of(ink_of(image[None]))
    down = points[:, 1] - frame.centre_y
    across = points[:, 0] - frame.centre_x - frame.slant * down
    return np.asarray(np.column_stack([across / frame.step_x, down / frame.step_y]) + MIDDLE)


def ink_of(images: Images) -> Array:
    return images * np.float32(1 / 255)


def frames_of(ink: Array) -> InkFrames:
    """Treat each image's ink as a distribution, and read its frame from the moments."""
    ink_by_row = ink @ ONES
    mass = np.maximum(ink_by_row @ ONES, LEAST_MASS)
    share_by_row = ink_by_row / mass[:, None]
    share_by_column = ONES @ ink / mass[:, None]

    centre_x = share_by_column @ GRID
    centre_y = share_by_row @ GRID
    dx = GRID - centre_x[:, None]
    dy = GRID - centre_y[:, None]
    variance_x = (share_by_column * dx**2).sum(axis=1) + LEAST_VARIANCE
    variance_y = (share_by_row * dy**2).sum(axis=1) + LEAST_VARIANCE
    covariance = (dy[:, None, :] @ ink @ dx[:, :, None]).ravel() / mass

    slant = np.clip(covariance / variance_y, -1, 1)
    unslanted_variance_x = variance_x - 2 * slant * covariance + slant**2 * variance_y
    width = np.sqrt(np.maximum(unslanted_variance_x, LEAST_VARIANCE))
    height = np.sqrt(variance_y)
    longer = np.maximum(height, width)
    step_x = longer * (width / longer) ** ASPECT / SPREAD
    step_y = longer * (height / longer) ** ASPECT / SPREAD
    return InkFrames(centre_x, centre_y, slant, step_x, step_y)


def sample_rows(ink: Array, y: Array) -> Array:
    """Each image's rows at the heights y (n × 28), padded with blanks on either side."""
    padded = np.zeros((len(ink), PADDED, PADDED), np.float32)
    padded[:, 1:-2, 1:-2] = ink
    index, past = pixel_before(y)
    index += PADDED * np.arange(len(ink))[:, None]
    return interpolate(padded.reshape(-1, PADDED), index, past[:, :, None])


def sample_columns(rows: Array, x: Array) -> Array:
    """The values of padded rows at the positions x (n × 28 × 28)."""
    index, past = pixel_before(x)
    index += np.arange(0, rows.size, PADDED).reshape(-1, SIDE, 1)
    return interpolate(rows.ravel(), index, past)


def pixel_before(positions: Array) -> tuple[Array, Array]:
    """For each position, the pixel before it on a padded axis, and how far past that it lies."""
    on_padded_axis = np.clip(positions + 1, 0, SIDE + 1)
    before = np.floor(on_padded_axis)
    return before.astype(np.intp), on_padded_axis - before


def interpolate(values: Array, index: Array, past: Array) -> Array:
    """Go the share `past` of the way from values[index] to values[index + 1]."""
    before = values.take(index, axis=0, mode="clip")
    after = values[1:].take(index, axis=0, mode="clip")
    return np.asarray(before + past * (after - before))


@dataclass(frozen=True)
class Upright(PerPixel, LearnsNothing):
    """The pixels of the image, once it is centred, unslanted and of a standard size."""

    id = "upright"
    steepness = 3  # the digit is enlarged, so there is more ink

    def seen(self, images: Images) -> Array:
        return upright(images)

    def locate(self, image: Array, points: Array) -> Array:
        return upright_places(image, points)
