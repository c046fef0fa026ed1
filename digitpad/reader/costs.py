"""Put a cost on each choice that is made in reading a row.

A candidate is cheap when the model finds it familiar and its shape fits the row. Leaving a piece
out is cheap only for a point or a dash. Costs are in units of strangeness, where doubt begins at 1.
Lengths are in heights of the row.
"""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from digitpad.ink.strokes import box_around
from digitpad.reader.grouping import Candidate, Row, Span

# The model's verdict has these costs.
STRANGER = 1.5  # for each factor of e by which the strangeness exceeds 1
UNCERTAIN = 0.4  # for each factor of e by which the likeliest class falls short of certain
LEAST_PROBABILITY = 0.1  # a lower probability costs no more than this one

# A character's shape has these limits, and these costs for each height by which it passes them.
SHORT = 0.6  # a character should be at least this large
WIDE = 0.9  # a character of several pieces should be no wider
TALL = 1.3  # a character of several pieces should be no taller
WIDTH_AS_SIZE = 0.7  # a flat character's size is this share of its width
ANY_CHARACTER = 0.1  # every character costs this much, so that fewer are preferred
TOO_SHORT = 3
TOO_LARGE = 2.5
GAP_ACROSS = 3.0  # for empty room between pieces side by side
GAP_DOWN = 1.5  # for empty room between pieces above one another

# Parting two characters has these costs.
OVERLAP = 1.0  # when the whole width of the narrower one overlaps the other
MOST_OVERLAP = 1.5  # an overlap counts as no more than this many of those widths
TOUCH = 0.3  # when their strokes touch
CUT = 0.35  # when a picture's mark must be cut between them

# Leaving a piece out has these costs.
LEFT_OUT = 4  # for each height of its size
POINT = 0.2  # a decimal point is unlikely to be larger than this
NO_POINT = 8.0  # more, for each height by which the piece is larger than a point
ATTACHED = 0.6  # more, if the piece touches other ink
AT_EDGE = 0.12  # a piece that runs off the picture costs only this share of the usual
DRAWN_DASH = 4  # a drawn dash counts as this many times smaller than it is wide
PICTURED_DASH = 10  # a picture's dash, which may be part of a rule, counts as this many smaller


class Verdict(NamedTuple):
    """A verdict is what the model makes of one candidate."""

    best_class: int
    probability: float
    strangeness: float

    @property
    def cost(self) -> float:
        if self.strangeness <= 1:
            unfamiliarity = self.strangeness
        else:
            unfamiliarity = 1 + STRANGER * log(self.strangeness)
        # The outputs of least squares are not probabilities, and can exceed 1.
        probability = min(max(self.probability, LEAST_PROBABILITY), 1)
        return unfamiliarity - UNCERTAIN * log(probability)


def shape_cost(row: Row, candidate: Candidate) -> float:
    """Return the cost of a candidate's being too small, too large or full of gaps."""
    start, end = candidate
    pieces = row.pieces[start:end]
    left, top, right, bottom = box_around(pieces)
    size = max(bottom - top, (right - left) * WIDTH_AS_SIZE) / row.height
    cost = ANY_CHARACTER + TOO_SHORT * max(SHORT - size, 0)
    if len(pieces) == 1:  # one piece cannot be made any smaller
        return cost

    spans_across = row.spans[start:end]
    spans_down = [(piece.box[1], piece.box[3]) for piece in pieces]
    lefts, rights = zip(*spans_across, strict=True)
    width: float = (max(rights) - min(lefts)) / row.height
    height = (bottom - top) / row.height
    cost += TOO_LARGE * max(width - WIDE, 0)
    cost += TOO_LARGE * max(height - TALL, 0)
    cost += GAP_ACROSS * total_gap(spans_across) / row.height
    cost += GAP_DOWN * total_gap(spans_down) / row.height
    return cost


def total_gap(spans: Sequence[Span]) -> float:
    """Return the length, between the first span and the last, that no span covers."""
    first, *later = sorted(spans)
    _, covered_to = first
    total = 0.0
    for start, end in later:
        total += max(start - covered_to, 0)
        covered_to = max(covered_to, end)
    return total


def parting_costs(row: Row) -> list[float]:
    """Return, for each piece, the cost of ending one character before it and starting another."""
    costs = [0.0]
    covered_to = -inf
    for index in range(1, len(row.pieces)):
        previous_left, previous_right = row.spans[index - 1]
        left, right = row.spans[index]
        covered_to = max(covered_to, previous_right)

        narrower_width = min(right - left, covered_to - previous_left)
        narrower_width = max(narrower_width, row.height / 3)  # a 1 has hardly any width
        overlap = max(covered_to - left, 0) / narrower_width
        cost = OVERLAP * min(overlap, MOST_OVERLAP)
        if row.touches_across[index]:
            cost += TOUCH if row.pieces[index].cut_from is None else CUT
        costs.append(cost)
    return costs


def cost_of_leaving_out(row: Row, index: int) -> float:
    """Return the cost of reading one piece as no part of any character."""
    piece = row.pieces[index]
    if piece.is_character:
        return inf
    dash_factor = DRAWN_DASH if piece.is_drawn else PICTURED_DASH
    size = max(piece.height, piece.width / dash_factor) / row.height
    cost = LEFT_OUT * size + NO_POINT * max(size - POINT, 0)
    if row.touches_across[index] or row.touches_across[index + 1]:
        cost += ATTACHED
    if piece.is_at_edge:
        cost *= AT_EDGE
    return cost


def cost_of_leaving_all_out(row: Row) -> float:
    return sum(cost_of_leaving_out(row, index) for index in range(len(row.pieces)))
