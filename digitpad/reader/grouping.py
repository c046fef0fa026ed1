"""Which pieces of a row make which character: the cheapest path through the candidates.

A candidate is a run of neighbouring pieces. It is cheap when the model finds it familiar and its
shape fits the row. A piece can also be left out, which is cheap only for a point or a dash.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf, log
from typing import NamedTuple

import numpy as np

from digitpad.engine.fast.blocks import spread_sample
from digitpad.ink.strokes import Piece, box_around

Group = tuple[Piece, ...]

# Lengths are in heights of the row.
MOST_PIECES = 7  # in a character, unless it is the whole row
WIDEST = 1.9
SHORT = 0.6
WIDE, TALL = 0.9, 1.3
POINT = 0.2  # the largest that one is likely to be
NEAR = 0.06
LEAN = 0.3  # how far along a piece its place in the row is taken

# Costs are in units of strangeness, for which 1 is where doubt begins.
STRANGER = 1.5  # for each factor of e beyond that
FAMILIAR = 0.8
CHARACTER = 0.1
UNCERTAIN = 0.4  # for each factor of e by which the likeliest class falls short of certain
TOO_SHORT = 3
TOO_LARGE = 2.5
GAP = 3.0  # inside a character
OVERLAP = 1.0  # of two characters, for all of the narrower one
TOUCH = 0.3
CUT = 0.35
LEFT_OUT = 4
NO_POINT = 8.0  # more, for a piece that is left out and is too large for one
ATTACHED = 0.6  # and for one that touches other ink
AT_EDGE = 0.12  # a share of all that, for one that runs off the picture


class Verdict(NamedTuple):
    """What the model makes of a candidate."""

    label: int
    probability: float
    strangeness: float

    @property
    def cost(self) -> float:
        doubt = -log(min(max(self.probability, 0.1), 1))
        return (
            min(self.strangeness, 1) + STRANGER * log(max(self.strangeness, 1)) + UNCERTAIN * doubt
        )


class Path(NamedTuple):
    cost: float
    labels: tuple[int, ...] = ()
    runs: tuple[tuple[int, int], ...] = ()


@dataclass
class Row:
    pieces: list[Piece]
    height: float
    slant: float = 0
    """How far right the writing leans for each unit of its height."""
    is_single: bool = False
    """It holds one character, and perhaps some ink that is none."""
    is_whole: bool = False
    """All of it is one character."""

    def __post_init__(self) -> None:
        spans = {piece: span_of(piece, self.slant) for piece in self.pieces}
        # A bar that reaches over the next character still starts at its own.
        self.pieces = sorted(
            self.pieces, key=lambda p: spans[p][0] * (1 - LEAN) + spans[p][1] * LEAN
        )
        self.spans = [spans[piece] for piece in self.pieces]
        self.runs = [(0, len(self.pieces))] if self.is_whole else list(self._runs())
        later = range(1, len(self.pieces))
        self.touches = [False, *(not self.is_whole and self._touches(at) for at in later), False]

    def group(self, run: tuple[int, int]) -> Group:
        return tuple(self.pieces[run[0] : run[1]])

    def _runs(self) -> Iterator[tuple[int, int]]:
        count = len(self.pieces)
        for start in range(count):
            left, right = self.spans[start]
            for end in range(start + 1, min(start + MOST_PIECES, count) + 1):
                gap = self.spans[end - 1][0] - right
                left, right = min(left, self.spans[end - 1][0]), max(right, self.spans[end - 1][1])
                is_far = right - left > WIDEST * self.height or gap > self.height / 2
                if end > start + 1 and is_far:
                    break
                if sum(piece.is_character for piece in self.pieces[start:end]) < 2:
                    yield start, end
            if start == 0 and count > MOST_PIECES and not any(p.is_character for p in self.pieces):
                is_narrow = self.spans[-1][1] - self.spans[0][0] < WIDEST * self.height
                yield from [(0, count)] if is_narrow or self.is_single else []

    def best_paths(self, verdict_of: Callable[[Group], Verdict]) -> list[Path]:
        """The cheapest reading, and the cheapest that reads otherwise, if there is one."""
        if len(self.runs) == 1:
            verdict = verdict_of(self.group(self.runs[0]))
            return [
                Path(verdict.cost + self._misfit(*self.runs[0]), (verdict.label,), (*self.runs,))
            ]
        paths: list[list[Path]] = [[Path(0)], *([] for _ in self.pieces)]
        # A model of a few examples doubts all that it sees, which says nothing of the grouping.
        excess = max(min(verdict_of(self.group(run)).cost for run in self.runs) - FAMILIAR, 0)
        partings, reached = self._partings(), -1
        for start, end in self.runs:
            if start > reached:
                reached, paths[start] = start, best_few(paths[start])
                cost = self._leaving_out(start)
                paths[start + 1] += [path._replace(cost=path.cost + cost) for path in paths[start]]
            verdict = verdict_of(self.group((start, end)))
            cost = verdict.cost - excess + self._misfit(start, end)
            paths[end] += [
                Path(
                    so_far + cost + partings[start] * bool(runs),
                    (*labels, verdict.label),
                    (*runs, (start, end)),
                )
                for so_far, labels, runs in paths[start]
                if not (self.is_single and runs)
            ]
        found = best_few([path for path in paths[-1] if path.runs])
        return [path._replace(cost=path.cost + excess * len(found[0].runs)) for path in found]

    def cost_of_nothing(self) -> float:
        """Of leaving the whole row out."""
        return sum(map(self._leaving_out, range(len(self.pieces))))

    def _misfit(self, start: int, end: int) -> float:
        left, top, right, bottom = box_around(self.pieces[start:end])
        size = max(bottom - top, (right - left) * 0.7) / self.height
        spans, pieces = self.spans[start:end], self.pieces[start:end]
        cost = CHARACTER + TOO_SHORT * max(SHORT - size, 0)
        if end == start + 1:
            return cost
        width = max(right for _, right in spans) - min(left for left, _ in spans)
        return (
            cost
            + TOO_LARGE * max(width / self.height - WIDE, 0)
            + TOO_LARGE * max((bottom - top) / self.height - TALL, 0)
            + GAP * gaps_between(spans) / self.height
            + GAP / 2 * gaps_between([piece.box[1::2] for piece in pieces]) / self.height
        )

    def _touches(self, at: int) -> bool:
        """Whether a piece touches one of the two before it."""
        piece, near = self.pieces[at], NEAR * self.height
        for other, (_, right) in zip(
            self.pieces[max(at - 2, 0) : at], self.spans[max(at - 2, 0) : at], strict=True
        ):
            if piece.mark is not None and piece.mark is other.mark:
                return True
            is_close = piece.body is None and self.spans[at][0] < right + near
            if is_close and np.abs(outline(piece)[:, None] - outline(other)).min() < near:
                return True
        return False

    def _partings(self) -> list[float]:
        """The cost of starting a new character at each piece."""
        reaches = [-inf, *accumulate((right for _, right in self.spans), max)]
        costs = [0.0]
        for at in range(1, len(self.pieces)):
            (before, _), (left, right) = self.spans[at - 1], self.spans[at]
            narrower = max(min(right - left, reaches[at] - before), self.height / 3)
            overlap = OVERLAP * min(max(reaches[at] - left, 0) / narrower, 1.5)
            touch = (TOUCH if self.pieces[at].mark is None else CUT) * self.touches[at]
            costs.append(overlap + touch)
        return costs

    def _leaving_out(self, at: int) -> float:
        piece = self.pieces[at]
        size = max(piece.height, piece.width / (4 if piece.body is None else 10)) / self.height
        cost = LEFT_OUT * size + NO_POINT * max(size - POINT, 0)
        cost += ATTACHED * (self.touches[at] or self.touches[at + 1])
        return inf if piece.is_character else cost * (AT_EDGE if piece.is_at_edge else 1)


def gaps_between(spans: Sequence[tuple[float, ...]]) -> float:
    (_, reach), *later = sorted(spans)
    total = 0.0
    for begin, finish in later:
        total, reach = total + max(begin - reach, 0), max(reach, finish)
    return total


def best_few(paths: Sequence[Path]) -> list[Path]:
    """The cheapest, its nearest rival, and the one that has read nothing so far."""
    best, *others = sorted(paths, key=lambda path: path.cost)
    rival = [path for path in others if path.labels and path.labels != best.labels][:1]
    return [best, *rival, *[path for path in others if not path.labels][:1]]


def span_of(piece: Piece, slant: float) -> tuple[float, float]:
    if not slant:
        return piece.box[0], piece.box[2]
    x = piece.lines[:, 0] @ [1, slant]
    return float(x.min()), float(x.max())


def outline(piece: Piece) -> np.ndarray:
    """Some points along a stroke, as complex numbers."""
    ends = spread_sample(piece.lines, 60) @ [1, 1j]
    steps = np.linspace(0, 1, max(60 // len(ends), 1), endpoint=False)
    return np.asarray(ends[:, :1] + steps * np.diff(ends)).ravel()
