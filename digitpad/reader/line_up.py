"""Lay the pieces and candidates of many rows end to end, so that arrays can measure all at once.

Lengths are in heights of a piece's own row.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.stamping import lengths_of
from digitpad.reader.grouping import MOST_PIECES, Row

OUTLINE_POINTS = 28  # this many points of a piece are tested for nearness to another
FAR = 3  # a missing neighbour counts as being this far away


def over_runs(ufunc: np.ufunc, values: Array, starts: Array, ends: Array, empty: float) -> Array:
    """Reduce `values[start:end]` with `ufunc`, for each start and end, or give `empty`."""
    padded = np.concatenate([values, [0]])  # an end may lie just past the values
    bounds = np.array([starts, ends]).T.ravel()  # a start, its end, the next start, and so on
    # `reduceat` also reduces from each end to the next start, so only every other result counts.
    reduced = ufunc.reduceat(padded, bounds)[::2]
    return np.where(starts < ends, reduced, empty)


class LineUp:
    """Piece i is the i-th of all the rows' pieces, and boundary i lies just before it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.pieces = [piece for row in rows for piece in row.pieces]
        counts = np.array([len(row.pieces) for row in rows])
        row_ends = counts.cumsum()
        row_starts = row_ends - counts

        # These have an entry for each piece.
        self.row_start = np.repeat(row_starts, counts)
        self.row_end = np.repeat(row_ends, counts)
        self.unit = np.repeat([row.height for row in rows], counts)
        spans = np.array([span for row in rows for span in row.spans])
        self.left, self.right = spans.T / self.unit
        boxes = np.array([piece.box for piece in self.pieces])
        self.box_left, self.top, self.box_right, self.bottom = boxes.T / self.unit

        # These have an entry for each candidate.
        runs = np.array([candidate for row in rows for candidate in row.candidates])
        candidate_counts = [len(row.candidates) for row in rows]
        self.starts, self.ends = runs.T + np.repeat(row_starts, candidate_counts)
        self.first_in_row = self.row_start[self.starts]
        self.end_of_row = self.row_end[self.starts]

    def least(self, values: Array) -> Array:
        """Return, for each candidate, the least of its pieces' values."""
        return over_runs(np.minimum, values, self.starts, self.ends, 0)

    def most(self, values: Array) -> Array:
        return over_runs(np.maximum, values, self.starts, self.ends, 0)

    def total(self, values: Array) -> Array:
        return over_runs(np.add, values, self.starts, self.ends, 0)

    def most_inside(self, values: Array, empty: float) -> Array:
        """Return, for each candidate, the greatest of the values of the boundaries inside it."""
        return over_runs(np.maximum, values, self.starts + 1, self.ends, empty)

    def at_both_ends(self, values: Array, missing: float) -> tuple[Array, Array]:
        """Return the values of each candidate's boundaries. A row's ends give `missing`."""
        has_left_neighbour = self.starts > self.first_in_row
        has_right_neighbour = self.ends < self.end_of_row
        at_left = np.where(has_left_neighbour, values[self.starts], missing)
        at_right = np.where(has_right_neighbour, values.take(self.ends, mode="clip"), missing)
        return at_left, at_right

    def of_neighbours(self, values: Array) -> tuple[Array, Array]:
        """Return the values of the pieces before and after each candidate, or NaN for none."""
        of_previous_piece = values[np.arange(-1, len(values) - 1)]
        before, _ = self.at_both_ends(of_previous_piece, np.nan)
        _, after = self.at_both_ends(values, np.nan)
        return before, after

    def row_mean(self, values: Array) -> Array:
        """Return, for each candidate, the mean of a value over all the pieces of its row."""
        totals = np.append(0, values.cumsum())
        count = self.end_of_row - self.first_in_row
        return np.asarray((totals[self.end_of_row] - totals[self.first_in_row]) / count)

    def of_other_runs(self, values: Array, starts: Array, ends: Array, missing: float) -> Array:
        """Look up the values of the candidates with these starts and ends, where there are such."""
        table = np.full((len(self.pieces) + 1, MOST_PIECES + 2), missing)
        table[self.starts, (self.ends - self.starts).clip(0, MOST_PIECES + 1)] = values
        return np.asarray(table[starts, (ends - starts).clip(0, MOST_PIECES + 1)])

    @cached_property
    def gaps(self) -> Array:
        """A boundary's gap is the empty width across it. An overlap is negative."""
        index = np.arange(len(self.pieces))
        earliest = np.maximum(index - MOST_PIECES, self.row_start)
        latest = np.minimum(index + MOST_PIECES, self.row_end)
        covered_to = over_runs(np.maximum, self.right, earliest, index, -np.inf)
        resumes_at = over_runs(np.minimum, self.left, index, latest, 0)
        return np.asarray(np.minimum(resumes_at - covered_to, FAR))

    @cached_property
    def distances(self) -> Array:
        """A boundary's distance is how near the ink on its two sides comes, in any direction."""
        outlines = self._outlines()
        nearest = np.full(len(self.pieces), float(FAR))
        # A piece so many places back from the boundary is compared with one so many places on.
        for back, on in ((1, 0), (2, 0), (1, 1)):
            index = np.arange(len(self.pieces))
            index = index[(index - back >= self.row_start) & (index + on < self.row_end)]
            apart = np.abs(outlines[index - back, :, None] - outlines[index + on, None, :])
            nearest[index] = np.minimum(nearest[index], apart.min(axis=(1, 2)))
        return nearest

    @cached_property
    def _lines(self) -> tuple[Array, Array, Array]:
        """Return all the pieces' segments, the length of each, and each piece's first segment."""
        lines = np.concatenate([piece.lines for piece in self.pieces])
        counts = np.array([len(piece.lines) for piece in self.pieces])
        # A picture's middle line is dots, one to a cell.
        cells = [piece.picture.cell if piece.picture else 0 for piece in self.pieces]
        lengths = lengths_of(lines[:, 1] - lines[:, 0]) + np.repeat(cells, counts)
        return lines, lengths / np.repeat(self.unit, counts), counts.cumsum() - counts

    @cached_property
    def lengths(self) -> Array:
        """A piece's length is that of the pen's path."""
        _, lengths, firsts = self._lines
        return np.asarray(np.add.reduceat(lengths, firsts))

    def _outlines(self) -> Array:
        """Return evenly spaced points of each piece as x + iy, so that |a − b| is a distance."""
        lines, lengths, firsts = self._lines
        lengths = lengths + 1e-6  # a dot needs some length, to be found
        covered = lengths.cumsum()
        shares = np.linspace(0.001, 0.999, OUTLINE_POINTS)
        totals = np.add.reduceat(lengths, firsts)
        along = (covered - lengths)[firsts, None] + totals[:, None] * shares
        line = covered.searchsorted(along)
        short_of_end = (covered[line] - along) / lengths[line]
        start, end = np.moveaxis(lines[line] @ [1, 1j], 2, 0)
        points = end + short_of_end * (start - end)
        points -= points[self.row_start, :1]  # small numbers keep their precision
        return np.asarray(points / self.unit[:, None], np.complex64)
