"""Join the cheapest paths through a layout's rows into one account of all the ink."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp
from statistics import median

from digitpad.ink.strokes import Piece, box_around
from digitpad.reader.cheapest_path import Choice, Path
from digitpad.reader.grouping import Group
from digitpad.reader.kinds import SIGNS, STRAY

ANOTHER_ROW = 2  # each row after the first costs this much
NEVER_MET = 6  # the cost of taking a candidate to be none of the kinds
TEMPERATURE = 1.1  # a reading that costs this much more is e times less likely

# Ink is of a character's size between these shares of the usual character's.
SMALLEST_CHARACTER = 0.5
LARGEST_CHARACTER = 2


@dataclass(frozen=True)
class Found:
    """The ink was found to be these rows of characters and signs."""

    rows: Sequence[Sequence[Group]] = ()
    choices: Mapping[Group, Choice] = field(default_factory=dict)
    """Each group was taken in this way. One that the user made has no entry, and is a character."""
    left_out: Sequence[Piece] = ()
    cost: float = 0
    probability: float = 1
    """How likely it is that the ink has been grouped and sorted rightly."""

    @property
    def groups(self) -> list[Group]:
        return [group for row in self.rows for group in row]

    @property
    def text(self) -> str:
        return "\n".join("".join(self.choices[group].label for group in row) for row in self.rows)

    def is_sign(self, group: Group) -> bool:
        return group in self.choices and self.choices[group].kind in SIGNS

    @property
    def leaves_out_a_character(self) -> bool:
        """Tell whether any ink that was left out is of a character's size."""
        if not (self.left_out and self.rows):
            return False
        characters = [group for group in self.groups if not self.is_sign(group)] or self.groups
        boxes = map(box_around, characters)
        usual = median(max(right - left, bottom - top) for left, top, right, bottom in boxes)
        _, top, _, bottom = box_around([piece for group in self.groups for piece in group])

        def is_of_that_size(piece: Piece) -> bool:
            # A level line may be a minus, unless it is a picture's and lies clear of the writing.
            may_be_a_sign = piece.is_drawn or top < piece.box[1] < bottom
            sizes = [piece.height, piece.width] if may_be_a_sign else [piece.height]
            return any(SMALLEST_CHARACTER < size / usual < LARGEST_CHARACTER for size in sizes)

        return usual == 0 or any(map(is_of_that_size, self.left_out))

    def regrouped(self, old: Sequence[Group], new: Sequence[Group]) -> "Found":
        """Put the `new` groups where the `old` stood. The user chose them, so nothing rivals it."""
        rows = []
        for row in self.rows:
            groups = list(row)
            if old[0] in groups:
                place = groups.index(old[0])
                groups[place:place] = new
            remaining = [group for group in groups if group not in old]
            if remaining:
                rows.append(remaining)
        return replace(self, rows=rows, probability=1)


def join_rows(ink: Sequence[Piece], paths_by_row: Sequence[list[Path]]) -> Found:
    """Take the cheapest path through each row, such that at least one character is read."""
    ranks = ranks_to_take(paths_by_row)
    chosen = [paths[rank] for paths, rank in zip(paths_by_row, ranks, strict=True)]
    read_by_row = [[choice for choice in path.choices if choice.kind != STRAY] for path in chosen]
    rows = [[choice.group for choice in read] for read in read_by_row if read]
    choices = {choice.group: choice for read in read_by_row for choice in read}
    cost = sum(path.cost for path in chosen) + ANOTHER_ROW * max(len(rows) - 1, 0)
    probability = 1.0
    for paths, rank in zip(paths_by_row, ranks, strict=True):
        probability *= probability_of(paths, rank)
    return Found(rows, choices, ink_left_out(list(choices), ink, chosen), cost, probability)


def ranks_to_take(paths_by_row: Sequence[list[Path]]) -> list[int]:
    """Return the index of the path to take through each row, whose cheapest path is its first.

    Signs alone are no text, so a lone slanted 1 is never a slash.
    """
    ranks = [0] * len(paths_by_row)
    if paths_by_row and not any(paths[0].has_character for paths in paths_by_row):
        _, number, rank = min(
            (path.cost - paths[0].cost, number, rank)
            for number, paths in enumerate(paths_by_row)
            for rank, path in enumerate(paths)
            if path.has_character
        )
        ranks[number] = rank
    return ranks


def probability_of(paths: Sequence[Path], rank: int) -> float:
    """Return one path's share among its rivals.

    Even the best of some bad paths is in doubt. So one more rival takes the path's worst step to be
    something that the sorter has never met.
    """
    path = paths[rank]
    worst_step = max(choice.cost for choice in path.choices)
    rivals = [*(rival.cost for rival in paths), path.cost - worst_step + NEVER_MET]
    return shares_of(rivals)[rank]


def ink_left_out(
    groups: Sequence[Group], ink: Sequence[Piece], paths: Sequence[Path]
) -> list[Piece]:
    """Return the stray parts of marks that were partly read, and all the ink that was not."""
    partly_read = {piece.cut_from or piece for group in groups for piece in group}
    strays = [choice.group for path in paths for choice in path.choices if choice.kind == STRAY]
    parts = [piece for group in strays for piece in group if piece.cut_from in partly_read]
    return parts + [piece for piece in ink if piece not in partly_read]


def shares_of(costs: Sequence[float], temperature: float = TEMPERATURE) -> list[float]:
    """Return the probabilities of some rival readings: a softmax of minus their costs."""
    least = min(costs)
    weights = [exp((least - cost) / temperature) for cost in costs]
    total = sum(weights)
    return [weight / total for weight in weights]
