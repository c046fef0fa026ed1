"""Images of any size to 28 × 28: ink is framed as on the pad, and other things are resized."""

import numpy as np

from digitpad.data.intake.levels import in_chunks
from digitpad.engine.arrays import SIDE, Array
from digitpad.ink.rendering import BOX, CENTRE

MIDDLE = (SIDE - 1) / 2


def resampler(centres: Array, steps: Array, side: int) -> Array:
    """For each image, a matrix of 28 × side that makes each new pixel a mean of the old ones.

    The new pixels lie `steps` old ones apart, around `centres`.
    """
    places = centres[:, None] + steps[:, None] * (np.arange(SIDE) - MIDDLE)
    reach = np.maximum(steps, 1)[:, None, None]
    tents = np.maximum(1 - np.abs(places[:, :, None] - np.arange(side)) / reach, 0)
    return np.asarray(tents / np.maximum(tents.sum(axis=2, keepdims=True), reach), np.float32)


def resized(images: Array) -> Array:
    side = images.shape[1]
    (matrix,) = resampler(np.array([(side - 1) / 2]), np.array([side / SIDE]), side)
    matrix /= matrix.sum(axis=1, keepdims=True)
    return in_chunks(lambda some: matrix @ some @ matrix.T, images, (SIDE, SIDE))


def framed(images: Array) -> Array:
    """As MNIST was made: the ink fitted into 20 × 20, with its centre of mass in the middle."""
    if images.shape[1] == BOX:  # that is MNIST without its margin
        margin = (SIDE - BOX) // 2
        return np.pad(images, ((0, 0), (margin, margin), (margin, margin)))
    return in_chunks(frame, images, (SIDE, SIDE))


def frame(images: Array) -> Array:
    side = images.shape[1]
    ink = images.astype(np.float32)
    is_inked = ink > ink.max(axis=(1, 2), keepdims=True) / 4
    steps = np.maximum(extent(is_inked.any(axis=2)), extent(is_inked.any(axis=1))) / BOX

    def centred_on(masses: Array) -> Array:
        centres = masses @ np.arange(side) / np.maximum(masses.sum(axis=1), 1)
        return resampler(centres - steps * (CENTRE - MIDDLE), steps, side)

    down = centred_on(ink.sum(axis=2))
    across = centred_on(ink.sum(axis=1))
    small = down @ ink @ across.swapaxes(1, 2)
    return np.asarray(small * (255 / np.maximum(small.max(axis=(1, 2), keepdims=True), 1)))


def extent(is_inked: Array) -> Array:
    """For each row of truths, how many places there are from its first true one to its last."""
    blank_before = is_inked.argmax(axis=1)
    blank_after = is_inked[:, ::-1].argmax(axis=1)
    return np.asarray(is_inked.shape[1] - blank_before - blank_after)
