"""Stand-ins for the matrix X. They give the same `X @ W` and `X.T @ E` as an array does, sooner."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Features, Images, Scores, Weights
from digitpad.engine.fast.blocks import BLOCK_ROWS

# OpenBLAS multiplies matrices of this few rows where they lie, and larger ones only after copying
# them. When the other matrix is thin, that copy is most of the work.
PIECE_ROWS = 64
THIN = 16  # a matrix of at most this many columns is thin
PER_LEVEL = np.float32(1 / 255)  # what one level of a byte is worth as a feature


class Transposed(NamedTuple):
    """What `X.T` gives, so that `X.T @ E` can be written."""

    times: Callable[[Scores], Weights]

    def __matmul__(self, E: Scores) -> Weights:
        return self.times(E)


class PiecewiseMatrix:
    """A matrix that is multiplied by thin ones a few rows at a time."""

    def __init__(self, values: Features) -> None:
        self._values = values
        self._split = len(values) // PIECE_ROWS * PIECE_ROWS
        self._pieces = values[: self._split].reshape(-1, PIECE_ROWS, values.shape[1])
        self._rest = values[self._split :]

    def __matmul__(self, W: Weights) -> Scores:
        k = W.shape[1]
        if k > THIN:
            return np.asarray(self._values @ W)
        # Stored class by class, the scores can be summed over the classes several times faster.
        Z = np.empty((len(self._values), k), np.result_type(self._values, W), order="F")
        Z[: self._split] = (self._pieces @ W).reshape(-1, k)
        Z[self._split :] = self._rest @ W
        return Z

    @property
    def T(self) -> Transposed:
        return Transposed(self._transposed_times)

    def _transposed_times(self, E: Scores) -> Weights:
        k = E.shape[1]
        if k > THIN:
            return np.asarray(self._values.T @ E)
        pieces_of_E = np.ascontiguousarray(E[: self._split]).reshape(-1, PIECE_ROWS, k)
        total = (pieces_of_E.swapaxes(1, 2) @ self._pieces).sum(axis=0)
        total += E[self._split :].T @ self._rest
        return np.asarray(total.T)


class InkedColumns(NamedTuple):
    """The bytes of some images, with one blank column standing for all the blank ones."""

    levels: Array
    """A row for each image, with only the columns that are kept."""
    pixel_of_column: Array
    """For each kept column, which of the 784 pixels it is."""
    column_of_pixel: Array
    """For each of the 784 pixels, the kept column that stands for it."""

    @classmethod
    def of(cls, levels: Array) -> Self:
        is_blank = levels.max(axis=0) == 0
        first_blank = is_blank.argmax()
        is_kept = ~is_blank
        is_kept[first_blank] = True
        pixel_of_column = np.flatnonzero(is_kept)
        column_of_pixel = is_kept.cumsum() - 1
        column_of_pixel[is_blank] = column_of_pixel[first_blank]
        return cls(levels.take(pixel_of_column, axis=1), pixel_of_column, column_of_pixel)


class InkedMatrix:
    """The matrix `images / 255`, which multiplies only the columns that have any ink."""

    def __init__(self, inked: InkedColumns) -> None:
        self._inked = inked
        self._levels = PiecewiseMatrix(inked.levels.astype(np.float32))

    def __matmul__(self, W: Weights) -> Scores:
        return self._levels @ (W.take(self._inked.pixel_of_column, axis=0) * PER_LEVEL)

    @property
    def T(self) -> Transposed:
        return Transposed(self._transposed_times)

    def _transposed_times(self, E: Scores) -> Weights:
        by_column = (self._levels.T @ E) * PER_LEVEL
        return np.asarray(by_column.take(self._inked.column_of_pixel, axis=0))


class PixelRows:
    """Pixel features, kept as bytes. Indexed by rows, they give what `images / 255` would.

    As floats they would take four times the memory, and merely touching that much takes as long as
    several epochs. Besides, a block of like rows leaves a third of the pixels blank.
    """

    dtype = np.dtype(np.float32)

    def __init__(self, images: Images) -> None:
        self._levels = images.reshape(-1, PIXELS)
        self._inked_by_block: dict[tuple[int, int], InkedColumns] = {}
        self.shape = self._levels.shape
        as_floats = self._levels[:BLOCK_ROWS].size * self.dtype.itemsize
        self.nbytes = 2 * self._levels.nbytes + as_floats  # at most, once the blocks are made

    def __len__(self) -> int:
        return len(self._levels)

    def __getitem__(self, rows: Array | slice) -> Features:
        values = self._levels[rows].astype(np.float32)
        values *= PER_LEVEL
        return values

    @property
    def images(self) -> Images:
        return self._levels.reshape(-1, SIDE, SIDE)

    def as_bytes(self, rows: Array) -> "PixelRows":
        return PixelRows(self._levels[rows])

    @cached_property
    def _whole(self) -> InkedMatrix:
        return InkedMatrix(InkedColumns.of(self._levels))

    def inked(self, rows: slice) -> InkedMatrix:
        """A block of the rows. Rows that make only one block are few enough to keep as floats."""
        if rows.start == 0 and rows.stop >= len(self):
            return self._whole
        block = (rows.start, rows.stop)
        if block not in self._inked_by_block:
            self._inked_by_block[block] = InkedColumns.of(self._levels[rows])
        return InkedMatrix(self._inked_by_block[block])


def batch_as_bytes(features: Any, rows: Array) -> Features:
    """`features[rows]`, with pixels left as bytes, so that their blank columns are skipped."""
    if isinstance(features, PixelRows):
        return cast(Features, features.as_bytes(rows))
    return np.asarray(features[rows])


def quick_matrix(features: Any, rows: slice) -> Features:
    """The stand-in that suits a block of the features' rows."""
    if isinstance(features, PixelRows):
        return cast(Features, features.inked(rows))
    return cast(Features, PiecewiseMatrix(features[rows]))
