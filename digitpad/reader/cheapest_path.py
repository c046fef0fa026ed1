"""Choose which pieces of a row make which character or sign, by a beam search.

A path goes through the row from left to right. Each of its steps takes one candidate as one kind of
thing, and costs −ln p, where p is the sorter's probability of that kind. So the cheapest path is
the likeliest. Only the few cheapest texts up to each piece are continued.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import log
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import box_around
from digitpad.reader.grouping import Group, Holds, Row
from digitpad.reader.kinds import CHARACTER, KINDS, NOT_WHOLE, SIGNS, STRAY
from digitpad.reader.order import END, TextState, after

BEAM = 6  # this many texts are continued
HOPELESS = 8  # a step that costs this much, or a text that is this far behind, is dropped
LEAST_PROBABILITY = 1e-9

# One step can leave out what it takes several to read, and would look cheaper than it should. So
# leaving out costs this much more, for each character's worth of room.
LEAVING_OUT = 1.5


class Choice(NamedTuple):
    """A choice takes one candidate as one kind of thing."""

    group: Group
    kind: str
    label: str
    """Stray ink has an empty label."""
    cost: float
    probabilities: Array
    """The sorter gave the candidate these, in the order of KINDS."""

    @property
    def evidence(self) -> float:
        """Return how much more it would cost to leave the candidate out."""
        return -log(self.probabilities[KINDS.index(STRAY)] + LEAST_PROBABILITY) - self.cost


class Path(NamedTuple):
    """A path is its last choice, and the path that led up to that."""

    cost: float = 0
    text: str = ""
    has_character: bool = False
    order: TextState = TextState()
    last: Choice | None = None
    before: "Path | None" = None

    def then(self, choice: Choice) -> "Path":
        order = self.order
        cost = self.cost + choice.cost
        if choice.kind != STRAY:
            order, order_cost = after(self.order, choice.label)
            cost += order_cost
        has_character = self.has_character or choice.kind == CHARACTER
        return Path(cost, self.text + choice.label, has_character, order, choice, self)

    def ended(self) -> "Path":
        _, order_cost = after(self.order, END)
        return self._replace(cost=self.cost + order_cost)

    @property
    def choices(self) -> list[Choice]:
        backwards = []
        path = self
        while path.last and path.before:
            backwards.append(path.last)
            path = path.before
        return backwards[::-1]


def best_paths(row: Row, probabilities: Array, labels: Sequence[str]) -> list[Path]:
    """Return paths with different texts, cheapest first. One may leave the whole row out.

    Each candidate has a row of `probabilities`, and the label that it would have as a character.
    At least one of the paths has a character.
    """
    choices_from: list[list[tuple[int, Choice]]] = [[] for _ in row.pieces]
    for index, choice in worthwhile_choices(row, probabilities, labels):
        start, end = row.candidates[index]
        choices_from[start].append((end, choice))

    # The paths in `paths_to[i]` have dealt with the first i pieces.
    paths_to: list[list[Path]] = [[] for _ in range(len(row.pieces) + 1)]
    paths_to[0].append(Path())
    for start, choices in enumerate(choices_from):
        for path in best_few(paths_to[start]):
            is_full = path.has_character and row.holds is not Holds.TEXT
            for end, choice in choices:
                if choice.kind == STRAY or not is_full:
                    paths_to[end].append(path.then(choice))
        paths_to[start].clear()
    return best_few(path.ended() for path in paths_to[-1])


def worthwhile_choices(
    row: Row, probabilities: Array, labels: Sequence[str]
) -> Iterator[tuple[int, Choice]]:
    """Yield each choice that a path could make, with the index of its candidate."""
    costs = -np.log(probabilities + LEAST_PROBABILITY)
    is_tried = costs < HOPELESS
    # These always give some path through the row, whatever the sorter thinks of them.
    is_needed = [len(group) in (1, len(row.pieces)) for group in row.groups]
    is_tried[is_needed, KINDS.index(CHARACTER)] = True
    is_tried[is_needed, KINDS.index(STRAY)] = True
    indices, kind_numbers = np.nonzero(is_tried)
    for index, number, cost in zip(
        indices.tolist(), kind_numbers.tolist(), costs[is_tried].tolist(), strict=True
    ):
        group = row.groups[index]
        kind = KINDS[number]
        if not is_allowed(kind, group, row):
            continue
        if kind == CHARACTER:
            label = labels[index]
        elif kind == STRAY:
            label = ""
            cost += LEAVING_OUT * room_taken(group, row.height)
        else:
            label = kind  # a sign is its own label
        yield index, Choice(group, kind, label, cost, probabilities[index])


def room_taken(group: Group, row_height: float) -> float:
    """Return about how many characters would fit where a group is."""
    left, top, right, bottom = box_around(group)
    height = (bottom - top) / row_height
    width = (right - left) / row_height
    return min(height, 1) ** 2 * max(width, 1)


def is_allowed(kind: str, group: Group, row: Row) -> bool:
    if kind in SIGNS:
        return row.holds is Holds.TEXT
    if kind == STRAY:  # the user may have said that the ink is to be read
        return not any(piece.is_character for piece in group)
    return kind != NOT_WHOLE


def best_few(paths: Iterable[Path]) -> list[Path]:
    """Keep the cheapest path of each of the best texts, and of a text with a character."""
    by_text: dict[tuple[str, bool], Path] = {}
    for path in sorted(paths, key=attrgetter("cost")):
        by_text.setdefault((path.text, path.has_character), path)
    ranking = list(by_text.values())
    kept = [path for path in ranking[:BEAM] if path.cost < ranking[0].cost + HOPELESS]
    if not any(path.has_character for path in kept):
        kept += [path for path in ranking if path.has_character][:1]
    return kept
