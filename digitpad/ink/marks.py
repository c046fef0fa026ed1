"""The connected parts of a mask, and those as pieces of ink."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
import skimage

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Piece

EIGHT_WAYS = np.ones((3, 3))
SOLID = 0.6  # of its square, that a speck fills
LARGE = 1 / 6  # of the picture: too large for a speck, however solid
RUNNER_UP = 1 / 4  # of the boldest mark's boldness


@dataclass(frozen=True)
class Marks:
    labels: Array
    """For each pixel, 0 or its mark's number from 1."""
    boxes: Array
    areas: Array
    peaks: Array

    @classmethod
    def of(cls, mask: Array, contrast: Array) -> "Marks":
        labels, count = scipy.ndimage.label(mask, EIGHT_WAYS)
        y, x = np.divmod(np.flatnonzero(mask), mask.shape[1])
        owners, peaks = labels[y, x] - 1, np.zeros(count, np.float32)
        lows, highs = np.full((2, count), max(mask.shape)), np.zeros((2, count), int)
        for axis, places in enumerate((x, y)):
            np.minimum.at(lows[axis], owners, places)
            np.maximum.at(highs[axis], owners, places + 1)
        np.maximum.at(peaks, owners, contrast[y, x])
        return cls(labels, np.vstack([lows, highs]).T, np.bincount(owners, minlength=count), peaks)

    @cached_property
    def sizes(self) -> Array:
        """The widths, and the heights."""
        return np.asarray((self.boxes[:, 2:] - self.boxes[:, :2]).T)

    @cached_property
    def lengths(self) -> Array:
        return np.asarray(self.sizes.max(axis=0))

    @cached_property
    def edges_touched(self) -> Array:
        """Left, top, right and bottom."""
        return np.hstack([self.boxes[:, :2] <= 0, self.boxes[:, 2:] >= self.labels.shape[::-1]])

    @cached_property
    def are_at_edge(self) -> Array:
        return np.asarray(self.edges_touched.any(axis=1))

    @cached_property
    def are_strokes(self) -> Array:
        """Long for their ink, where a speck is a solid blob."""
        is_large = self.lengths > LARGE * max(self.labels.shape)
        return np.asarray((self.lengths > 4) & ((self.areas < SOLID * self.lengths**2) | is_large))

    def leading(self) -> Array:
        """The marks that are most surely writing."""
        boldness = self.are_strokes * self.lengths * self.peaks**2
        inner = boldness * ~self.are_at_edge
        # Beside a few characters, what runs off the picture is the desk, or a shadow.
        if (inner > RUNNER_UP * inner.max(initial=0)).sum() >= 3:
            boldest = inner.argmax()
            is_long = self.lengths[boldest] > len(self.labels) / 60
            if is_long and self.peaks[boldest] > RUNNER_UP * self.peaks.max():
                boldness = inner
        boldness = boldness / (1 + self.are_at_edge)
        return np.flatnonzero(boldness > RUNNER_UP * boldness.max(initial=0))

    def frames(self, at_most: int = 100) -> list[int]:
        """Marks with a stroke of some size inside them, such as a table's rules."""
        found = []
        for mark in np.argsort(-self.sizes.min(axis=0))[:at_most].tolist():
            box, side = self.boxes[mark], self.sizes[:, mark].min()
            is_inside = ((self.boxes[:, :2] > box[:2]) & (self.boxes[:, 2:] < box[2:])).all(axis=1)
            is_large = self.lengths > (side / 3 if side < 100 else 12)
            if (is_inside & self.are_strokes & is_large).any():
                found.append(mark)
        return found

    def pieces(self, is_kept: Array, ink: Array, shrink: int, scale: Array) -> list[Piece]:
        """Each kept mark's middle line and body, from blocks of `shrink` × `shrink` pixels."""
        if not is_kept.any():
            return []
        left, top = self.boxes[is_kept, :2].min(axis=0)
        right, bottom = self.boxes[is_kept, 2:].max(axis=0)
        labels = self.labels[top:bottom, left:right]
        y, x = np.nonzero(np.append(False, is_kept).take(labels))
        owners = np.zeros(((bottom - top) // shrink + 3, (right - left) // shrink + 3), int)
        cells = np.ravel_multi_index((y // shrink + 1, x // shrink + 1), owners.shape)
        owners.flat[cells] = labels[y, x]
        amounts = np.bincount(cells, ink[y + top, x + left], owners.size)
        is_spine = skimage.morphology.skeletonize(owners > 0).ravel()

        cells = np.flatnonzero(owners)
        cells = cells[np.argsort(owners.flat[cells], kind="stable")]
        places = np.column_stack(np.unravel_index(cells, owners.shape)[::-1])
        places = ((places - 0.5) * shrink + [left, top]) * scale
        bodies = np.column_stack([places, amounts[cells] * scale.prod()]).astype(np.float32)
        found, firsts = np.unique(owners.flat[cells], return_index=True)
        boxes, pieces = (self.boxes * np.tile(scale, 2)).tolist(), []
        for mark, first, end in zip(found - 1, firsts, [*firsts[1:], len(cells)], strict=True):
            body = bodies[first:end]
            spine = body[is_spine[cells[first:end]], :2]
            lines = np.stack([spine if len(spine) else body[:1, :2]] * 2, axis=1)
            is_at_edge = bool(self.are_at_edge[mark])
            pieces.append(Piece(lines, tuple(boxes[mark]), body, is_at_edge=is_at_edge))
        return pieces
