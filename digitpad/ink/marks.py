"""Find and measure the marks in a picture. A mark is a connected patch of dark pixels."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import scipy
import skimage

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import PictureTraits, Piece

EIGHT_WAYS = np.ones((3, 3))  # pixels that meet only at a corner are connected too

TINY_MARK = 4  # a mark that is no more pixels long than this is always a speck
SOLID = 0.6  # a speck fills at least this share of the square on its length
LARGE_MARK = 1 / 6  # a mark that is longer than this share of the picture is never a speck

RUNNER_UP = 1 / 4  # a mark is a leading one if it has this share of the greatest boldness
FEW_CHARACTERS = 3  # this many bold marks inside a picture show that its writing is there
SHORTEST_WRITING = 1 / 60  # as a share of the picture's height

MOST_FRAMES = 100  # only this many of the broadest marks are tested for being frames
LARGE_FRAME = 100  # a frame this many pixels across may be a table, with small writing in it
SHORTEST_IN_TABLE = 12  # the pixels that a stroke in a table is longer than


@dataclass(frozen=True)
class Marks:
    """All the marks in one picture. Each array but `labels` has an entry for each."""

    labels: Array
    """A pixel's label is 0 for paper, or else its mark's index plus 1."""
    boxes: Array
    """A mark's box is its left, top, right and bottom. The last two lie just past its pixels."""
    areas: Array
    peaks: Array
    """A mark's peak is its greatest contrast with the paper."""

    @classmethod
    def of(cls, is_ink: Array, contrast: Array) -> "Marks":
        labels, count = scipy.ndimage.label(is_ink, EIGHT_WAYS)
        y, x = places_of(is_ink)
        owners = labels[y, x] - 1

        lefts, rights = extents(x, owners, count)
        tops, bottoms = extents(y, owners, count)
        boxes = np.array([lefts, tops, rights, bottoms]).T
        areas = np.bincount(owners, minlength=count)
        peaks = np.zeros(count, np.float32)
        np.maximum.at(peaks, owners, contrast[y, x])
        return cls(labels, boxes, areas, peaks)

    def __len__(self) -> int:
        return len(self.areas)

    @cached_property
    def widths(self) -> Array:
        return np.asarray(self.boxes[:, 2] - self.boxes[:, 0])

    @cached_property
    def heights(self) -> Array:
        return np.asarray(self.boxes[:, 3] - self.boxes[:, 1])

    @cached_property
    def lengths(self) -> Array:
        """A mark's length is the longer side of its box."""
        return np.asarray(np.maximum(self.widths, self.heights))

    @cached_property
    def breadths(self) -> Array:
        """A mark's breadth is the shorter side of its box."""
        return np.asarray(np.minimum(self.widths, self.heights))

    @cached_property
    def edges_touched(self) -> Array:
        """A mark's row says whether it touches the picture's left, top, right and bottom."""
        height, width = self.labels.shape
        return np.hstack([self.boxes[:, :2] <= 0, self.boxes[:, 2:] >= (width, height)])

    @cached_property
    def are_at_edge(self) -> Array:
        return np.asarray(self.edges_touched.any(axis=1))

    @cached_property
    def cross_the_picture(self) -> Array:
        left, top, right, bottom = self.edges_touched.T
        return np.asarray((left & right) | (top & bottom))

    @cached_property
    def are_strokes(self) -> Array:
        """A stroke is long for the amount of its ink, whereas a speck is a small, solid blob."""
        is_thin = self.areas < SOLID * self.lengths**2
        is_large = self.lengths > LARGE_MARK * max(self.labels.shape)
        return np.asarray((self.lengths > TINY_MARK) & (is_thin | is_large))

    def leading(self) -> Array:
        """Return the indices of the marks that are most surely writing: long, dark strokes."""
        may_lead = self.are_strokes if self.are_strokes.any() else True  # a class may be a dot
        boldness = np.where(may_lead, self.lengths * self.peaks**2, 0)
        inner_boldness = np.where(self.are_at_edge, 0, boldness)
        if self._shows_writing(inner_boldness):
            # What runs off the picture must then be the desk, or a shadow.
            return boldest_of(inner_boldness)
        return boldest_of(np.where(self.are_at_edge, boldness / 2, boldness))

    def _shows_writing(self, boldness: Array) -> bool:
        """Tell whether a few marks are bold, and the boldest is neither short nor faint."""
        if len(boldest_of(boldness)) < FEW_CHARACTERS:
            return False
        boldest = boldness.argmax()
        is_long = self.lengths[boldest] > SHORTEST_WRITING * len(self.labels)
        is_dark = self.peaks[boldest] > RUNNER_UP * self.peaks.max()
        return bool(is_long and is_dark)

    def frames(self) -> list[int]:
        """Return the indices of marks that enclose a stroke of some size, as a table's rules do."""
        broadest = np.argsort(-self.breadths)[:MOST_FRAMES].tolist()
        return [index for index in broadest if self._encloses_a_stroke(index)]

    def _encloses_a_stroke(self, index: int) -> bool:
        box = self.boxes[index]
        is_inside = ((self.boxes[:, :2] > box[:2]) & (self.boxes[:, 2:] < box[2:])).all(axis=1)
        breadth = self.breadths[index]
        shortest = breadth / 3 if breadth < LARGE_FRAME else SHORTEST_IN_TABLE
        return bool((is_inside & self.are_strokes & (self.lengths > shortest)).any())

    def pieces(
        self, is_kept: Array, ink: Array, cell_side: int, scale: Array, traits: PictureTraits
    ) -> list[Piece]:
        """Make a piece of each kept mark, with its middle line and its body.

        To save time, each square of `cell_side` pixels becomes one cell of the body. The pieces'
        x and y are multiplied by `scale`.
        """
        if not is_kept.any():
            return []
        cell_labels, cell_ink, corner = self._in_cells(is_kept, ink, cell_side)
        middle_lines = skimage.morphology.skeletonize(cell_labels > 0)

        # List the inked cells, sorted so that those of one mark come together.
        rows, columns = places_of(cell_labels)
        order = np.argsort(cell_labels[rows, columns], kind="stable")
        rows = rows[order]
        columns = columns[order]
        labels, firsts = np.unique(cell_labels[rows, columns], return_index=True)

        # A cell's centre is half a cell further on, less the one cell of the border.
        centres = (np.column_stack([columns, rows]) - 0.5) * cell_side + corner
        amounts = cell_ink[rows, columns] * scale.prod()
        bodies = np.column_stack([centres * scale, amounts]).astype(np.float32)
        is_on_middle_line = middle_lines[rows, columns]
        boxes = (self.boxes * np.tile(scale, 2)).tolist()

        pieces = []
        for index, (first, end) in zip(labels - 1, pairwise([*firsts, len(bodies)]), strict=True):
            body = bodies[first:end]
            lines = dots_as_lines(body, is_on_middle_line[first:end])
            darkness = float(self.peaks[index]) / traits.strength
            box = tuple(boxes[index])
            pieces.append(Piece(lines, box, body, darkness=darkness, picture=traits))
        return pieces

    def _in_cells(self, is_kept: Array, ink: Array, side: int) -> tuple[Array, Array, Array]:
        """Lay a grid of cells over the kept marks, with a border of empty cells around it.

        Return each cell's label, each cell's total ink, and the x and y at which the marks begin.
        """
        left, top = self.boxes[is_kept, :2].min(axis=0)
        right, bottom = self.boxes[is_kept, 2:].max(axis=0)
        labels = self.labels[top:bottom, left:right]
        y, x = np.nonzero(pixels_of(is_kept, labels))

        shape = ((bottom - top) // side + 3, (right - left) // side + 3)
        cell_of_pixel = np.ravel_multi_index((y // side + 1, x // side + 1), shape)
        cell_labels = np.zeros(shape, int)
        cell_labels.flat[cell_of_pixel] = labels[y, x]
        cell_ink = np.bincount(cell_of_pixel, ink[y + top, x + left], minlength=cell_labels.size)
        return cell_labels, cell_ink.reshape(shape), np.array([left, top])


def places_of(mask: Array) -> tuple[Array, Array]:
    """Return the y and the x of each pixel that is not 0, more quickly than `np.nonzero` does."""
    y, x = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return y, x


def pixels_of(is_chosen: Array, labels: Array) -> Array:
    """Return a mask of the pixels that belong to the chosen marks."""
    is_chosen_label = np.append(False, is_chosen)  # the label 0 is paper
    return np.asarray(is_chosen_label.take(labels))


def extents(positions: Array, owners: Array, count: int) -> tuple[Array, Array]:
    """Return each mark's first position along one axis, and the position just past its last."""
    starts = np.full(count, np.iinfo(int).max)
    ends = np.zeros(count, int)
    np.minimum.at(starts, owners, positions)
    np.maximum.at(ends, owners, positions + 1)
    return starts, ends


def boldest_of(boldness: Array) -> Array:
    """Return the indices of the boldest mark and of its runners-up."""
    return np.flatnonzero(boldness > RUNNER_UP * boldness.max(initial=0))


def dots_as_lines(body: Array, is_on_middle_line: Array) -> Array:
    """Return a body's middle line as segments of no length, for the pen to press on one by one."""
    dots = body[is_on_middle_line, :2]
    if len(dots) == 0:  # every piece needs a path
        dots = body[:1, :2]
    return np.stack([dots, dots], axis=1)
