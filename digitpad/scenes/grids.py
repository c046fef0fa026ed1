"""Evenly spaced places in a rectangle, and the contour lines of heights that are measured there."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array

Frame = tuple[tuple[float, float], tuple[float, float]]
"""A rectangle, as ((left, right), (bottom, top))."""

CONTOURS = 9
CROWDING = 2.5  # the power that packs contours near the lowest height, so a bowl's look even


def frame_between(low: Array, high: Array) -> Frame:
    """The frame with these lower left and upper right corners."""
    left, bottom = low.tolist()
    right, top = high.tolist()
    return (left, right), (bottom, top)


def clipped(places: Sequence[float] | Array, frame: Frame) -> Array:
    """The nearest place in the frame to each of these, whose last axis holds x and y."""
    low, high = np.transpose(frame)
    return np.asarray(np.clip(places, low, high))


def grid(frame: Frame, side: int) -> Array:
    """Evenly spaced places from edge to edge of a frame, with the shape (y, x, 2)."""
    across = np.linspace(*frame[0], side)
    up = np.linspace(*frame[1], side)
    return np.stack(np.meshgrid(across, up), axis=-1)


def levels_of(heights: Array) -> Array:
    """The heights to draw contours at, between the lowest and the highest of these."""
    shares = np.arange(1, CONTOURS + 1) / (CONTOURS + 1)
    return np.asarray(heights.min() + np.ptp(heights) * shares**CROWDING)


def contours(places: Array, heights: Array, levels: Sequence[float] | Array) -> Array:
    """Points along the contour lines at these levels, with NaN between one line and the next."""
    from contourpy import contour_generator

    tracer: Any = contour_generator(
        places[..., 0], places[..., 1], heights, line_type="ChunkCombinedNan"
    )
    gap = np.full((1, 2), np.nan)
    pieces = [gap]
    for level in levels:
        for points in tracer.lines(level)[0]:
            if points is not None:
                pieces += [points, gap]
    return np.concatenate(pieces)
