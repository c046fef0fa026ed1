"""Put a row's pieces of ink in order, and list the groups of them that may be a character."""

from collections.abc import Iterator, Sequence

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.ink.cutting import upright_x
from digitpad.ink.strokes import Piece

Group = tuple[Piece, ...]
"""A group is the pieces that are read together as one character."""
Candidate = tuple[int, int]
"""A candidate is a run of a row's pieces: the index of its first, and the index after its last."""
Span = tuple[float, float]
"""A span is where something begins and where it ends, along one axis."""

MOST_PIECES = 7  # a character has no more, unless it is the whole row
OUTLINE_POINTS = 60  # about this many points of a stroke are tested for touching another

# These lengths are in heights of the row.
WIDEST = 1.9  # no character of several pieces is wider
WIDEST_GAP = 0.5  # no character has a wider gap inside it
NEAR = 0.06  # strokes that come this close are touching

# A piece is ordered by a point this far along its width. That is left of its middle, so that a bar
# which reaches over the next character still comes with its own.
ORDERING_POINT = 0.3


class Row:
    """A row is one line of writing, with its pieces in order from left to right.

    `slant` is how far right the writing leans for each unit of its height. A row that `is_single`
    holds one character, and perhaps some other ink. A row that `is_whole` is all one character.
    """

    def __init__(
        self,
        pieces: Sequence[Piece],
        height: float,
        slant: float = 0,
        is_single: bool = False,
        is_whole: bool = False,
    ) -> None:
        self.height = height
        self.is_single = is_single
        span_of_piece = {piece: span_of(piece, slant) for piece in pieces}
        self.pieces = sorted(pieces, key=lambda piece: ordering_x(span_of_piece[piece]))
        self.spans = [span_of_piece[piece] for piece in self.pieces]

        count = len(self.pieces)
        # Entry i says whether ink touches across the boundary before piece i. Both ends say no.
        self.touches_across = [False] * (count + 1)
        if is_whole:
            self.candidates = [(0, count)]
        else:
            self.candidates = self._all_candidates()
            for index in range(1, count):
                self.touches_across[index] = self._touches_an_earlier_piece(index)

    @property
    def width(self) -> float:
        left, _ = self.spans[0]
        _, right = self.spans[-1]
        return right - left

    def group(self, candidate: Candidate) -> Group:
        start, end = candidate
        return tuple(self.pieces[start:end])

    def _all_candidates(self) -> list[Candidate]:
        """List the candidates, in order of their first piece."""
        count = len(self.pieces)
        candidates: list[Candidate] = []
        for start in range(count):
            candidates.extend(self._candidates_from(start))
            if start == 0 and self._may_be_one_character_of_many_pieces():
                candidates.append((0, count))
        return candidates

    def _candidates_from(self, start: int) -> Iterator[Candidate]:
        """Yield one piece, and then longer runs from it, until a run cannot be a character."""
        yield start, start + 1
        left, right = self.spans[start]
        settled_characters = int(self.pieces[start].is_character)
        for last in range(start + 1, min(start + MOST_PIECES, len(self.pieces))):
            next_left, next_right = self.spans[last]
            gap = next_left - right
            left = min(left, next_left)
            right = max(right, next_right)
            if self.pieces[last].is_character:
                settled_characters += 1

            is_too_wide = right - left > WIDEST * self.height
            is_too_far = gap > WIDEST_GAP * self.height
            if is_too_wide or is_too_far or settled_characters > 1:
                return
            yield start, last + 1

    def _may_be_one_character_of_many_pieces(self) -> bool:
        if len(self.pieces) <= MOST_PIECES:
            return False
        if any(piece.is_character for piece in self.pieces):
            return False
        return self.is_single or self.width < WIDEST * self.height

    def _touches_an_earlier_piece(self, index: int) -> bool:
        """Tell whether a piece touches either of the two before it."""
        return any(self._touch(earlier, index) for earlier in range(max(index - 2, 0), index))

    def _touch(self, earlier_index: int, later_index: int) -> bool:
        earlier = self.pieces[earlier_index]
        later = self.pieces[later_index]
        if not later.is_drawn:  # in a picture, ink that touched was one mark until it was cut
            return later.cut_from is not None and later.cut_from is earlier.cut_from

        near = NEAR * self.height
        _, earlier_right = self.spans[earlier_index]
        later_left, _ = self.spans[later_index]
        if later_left >= earlier_right + near:
            return False
        distances = np.abs(outline(later)[:, None] - outline(earlier))
        return bool(distances.min() < near)


def span_of(piece: Piece, slant: float) -> Span:
    """Return a piece's left and right, as they would be if the writing did not lean."""
    if slant == 0:
        left, _, right, _ = piece.box
        return left, right
    x = upright_x(piece.points, slant)
    return float(x.min()), float(x.max())


def ordering_x(span: Span) -> float:
    left, right = span
    return left * (1 - ORDERING_POINT) + right * ORDERING_POINT


def outline(piece: Piece) -> Array:
    """Return points along a stroke as complex numbers x + iy, so that |a − b| is a distance."""
    lines = spread_sample(piece.lines, OUTLINE_POINTS) @ [1, 1j]
    starts = lines[:, :1]
    steps = np.diff(lines)
    points_per_line = max(OUTLINE_POINTS // len(lines), 1)
    shares = np.linspace(0, 1, points_per_line, endpoint=False)
    return np.asarray(starts + shares * steps).ravel()
