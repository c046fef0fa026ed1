"""Pixel features, kept as the bytes that they are.

As floats they would take four times the memory, and merely touching that much takes as long as
several epochs. Besides, a block of like rows leaves a third of the pixels blank.
"""

import numpy as np

from digitpad.engine.arrays import PIXELS, Array, Features, Images

SCALE = np.float32(1 / 255)


class PixelRows:
    """Indexed by rows, it gives what the matrix `images / 255` would."""

    dtype = np.dtype(np.float32)

    def __init__(self, images: Images) -> None:
        self._bytes = images.reshape(-1, PIXELS)
        self._blocks: dict[tuple[int, int], tuple[Array, Array]] = {}
        self.shape, self.nbytes = self._bytes.shape, 2 * self._bytes.nbytes

    def __len__(self) -> int:
        return len(self._bytes)

    def __getitem__(self, rows: Array | slice) -> Features:
        values = self._bytes[rows].astype(np.float32)
        values *= SCALE
        return values

    def inked(self, rows: slice) -> tuple[Array, Array]:
        """The columns that have any ink in these rows, and their values, still to be scaled."""
        if (key := (rows.start, rows.stop)) not in self._blocks:
            has_ink = self._bytes[rows].max(axis=0) > 0
            has_ink[0] |= not has_ink.any()  # blank rows still need a column to multiply
            columns = np.flatnonzero(has_ink)
            self._blocks[key] = columns, self._bytes[rows].take(columns, axis=1)
        columns, values = self._blocks[key]
        return columns, values.astype(np.float32)
