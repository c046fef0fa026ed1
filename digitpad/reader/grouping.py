"""Put a row's pieces of ink in order, and list the runs of them that may be one thing."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

import numpy as np

from digitpad.ink.cutting import upright_x
from digitpad.ink.strokes import Piece, box_around

Group = tuple[Piece, ...]
"""A group is the pieces that are read together as one character."""
Candidate = tuple[int, int]
"""A candidate is a run of a row's pieces: the index of its first, and the index after its last."""
Span = tuple[float, float]
"""A span is where something begins and where it ends, along one axis."""

# These limits only save time: the sorter would refuse what lies beyond them.
MOST_PIECES = 7  # a character has no more, unless it is the whole row
WIDEST = 1.6  # no character of several pieces is wider than this many heights of the row
WIDEST_GAP = 0.5  # no character has a gap of this many heights inside it

# A piece is ordered by a point this far along its width. That is left of its middle, so that a bar
# which reaches over the next character still comes with its own.
ORDERING_POINT = 0.3


class Holds(Enum):
    """What a row is known to hold."""

    TEXT = auto()
    ONE_CHARACTER = auto()
    """There may be stray ink too."""
    ONE_FIGURE = auto()
    """All the ink is one character."""
    MARKS = auto()
    """Each of a picture's marks is judged alone, to see whether it is writing at all."""


class Row:
    """A row is one line of writing, with its pieces in order from left to right.

    `height` is about that of a character. `slant` is how far right the writing leans for each unit
    of its height.
    """

    def __init__(
        self, pieces: Sequence[Piece], height: float, holds: Holds = Holds.TEXT, slant: float = 0
    ) -> None:
        self.height = height
        self.holds = holds
        span_of_piece = {piece: span_of(piece, slant) for piece in pieces}
        self.pieces = sorted(pieces, key=lambda piece: ordering_x(span_of_piece[piece]))
        self.spans = [span_of_piece[piece] for piece in self.pieces]
        self.candidates = self._all_candidates()
        self.groups: list[Group] = [tuple(self.pieces[start:end]) for start, end in self.candidates]

    def _all_candidates(self) -> list[Candidate]:
        """List the candidates, in order of their first piece."""
        count = len(self.pieces)
        if self.holds is Holds.ONE_FIGURE:
            return [(0, count)]
        if self.holds is Holds.MARKS:
            return [(start, start + 1) for start in range(count)]
        candidates = [run for start in range(count) for run in self._candidates_from(start)]
        candidates += self._runs_of_one_mark()  # a word is wide, but is left out as one thing
        if self._may_be_one_character():
            candidates.append((0, count))
        return sorted(set(candidates))

    def _runs_of_one_mark(self) -> Iterator[Candidate]:
        start = 0
        for _, pieces in groupby(self.pieces, key=lambda piece: piece.cut_from or piece):
            end = start + len(list(pieces))
            yield start, end
            start = end

    @property
    def are_whole_marks(self) -> list[bool]:
        """Tell, for each candidate, whether it is the run of the pieces of one mark."""
        runs = set(self._runs_of_one_mark())
        return [candidate in runs for candidate in self.candidates]

    def _candidates_from(self, start: int) -> Iterator[Candidate]:
        """Yield one piece, and then longer runs from it, until a run cannot be a character."""
        yield start, start + 1
        left, right = self.spans[start]
        first_width = right - left  # the two bars of a long = are little wider than one
        settled_characters = 1 if self.pieces[start].is_character else 0
        for last in range(start + 1, min(start + MOST_PIECES, len(self.pieces))):
            next_left, next_right = self.spans[last]
            gap = next_left - right
            left = min(left, next_left)
            right = max(right, next_right)
            if self.pieces[last].is_character:
                settled_characters += 1

            is_too_wide = right - left > WIDEST * max(self.height, 0.75 * first_width)
            is_too_far = gap > WIDEST_GAP * self.height
            if is_too_wide or is_too_far or settled_characters > 1:
                return
            yield start, last + 1

    def _may_be_one_character(self) -> bool:
        if sum(piece.is_character for piece in self.pieces) > 1:
            return False
        left, _, right, _ = box_around(self.pieces)
        is_narrow = right - left < WIDEST * self.height
        return is_narrow or self.holds is Holds.ONE_CHARACTER


def as_one(group: Group) -> Piece:
    """Make one piece of a group, which the reader then takes as a whole character or sign."""
    lines = np.concatenate([piece.lines for piece in group])
    bodies = [piece.body for piece in group if piece.body is not None]
    body = np.concatenate(bodies) if bodies else None
    darkness = max(piece.darkness for piece in group)
    traits = group[0].picture
    return Piece(
        lines, box_around(group), body, darkness=darkness, picture=traits, is_character=True
    )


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
