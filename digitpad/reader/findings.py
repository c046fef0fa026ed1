"""Join the cheapest paths through a layout's rows into one grouping of all the ink.

Costs are in the units of costs.py. A margin is how much more the next best choice would cost.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from digitpad.reader.cheapest_path import NOTHING_READ, RowPath, best_paths
from digitpad.reader.costs import Verdict, cost_of_leaving_all_out
from digitpad.reader.grouping import Group, Row
from digitpad.reader.layouts import Layout
from digitpad.reader.shapes import is_no_digit, leaves_a_stroke_out, may_be_a_letter

ANOTHER_ROW = 0.3  # each row after the first costs this much
NEARBY_PIECES = 3  # this many pieces on each side of a character may lie inside it
NO_MARGIN = 0  # this margin puts a reading in doubt, whatever its rivals cost


@dataclass(frozen=True)
class Found:
    """The ink was found to be these rows of characters."""

    rows: Sequence[Sequence[Group]] = ()
    cost: float = 0
    margins: Sequence[float] = ()
    """There is a margin for each choice that was made."""
    odd: frozenset[Group] = frozenset()
    """These groups have a shape that no digit has."""

    @property
    def groups(self) -> list[Group]:
        return [group for row in self.rows for group in row]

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
        return Found(rows, odd=self.odd)


def best_grouping(layout: Layout, verdict_of: Callable[[Group], Verdict]) -> Found:
    """Take the cheapest path through each row, and drop the rows that hold no writing."""
    paths_by_row = [best_paths(row, verdict_of) for row in layout]
    savings = savings_by_reading(layout, paths_by_row)
    least_saving = min(ANOTHER_ROW, max(savings, default=0))  # the best row is always read

    rows: list[list[Group]] = []
    cost = 0.0
    margins: list[float] = []
    odd: set[Group] = set()
    for row, (best, *rivals), saving in zip(layout, paths_by_row, savings, strict=True):
        if saving < least_saving:  # the row is specks, or the edge of the page
            cost += best.cost + saving
            if leaves_a_stroke_out(row, NOTHING_READ):
                margins.append(NO_MARGIN)
        else:
            row_cost = ANOTHER_ROW if rows else 0
            cost += best.cost + row_cost
            rows.append([row.group(candidate) for candidate in best.candidates])
            margins.append(margin_of(row, best, rivals))
            odd.update(odd_groups(row, best))
    return Found(rows, cost, margins, frozenset(odd))


def savings_by_reading(layout: Layout, paths_by_row: Sequence[Sequence[RowPath]]) -> list[float]:
    """Return how much less it costs to read each row than to leave all of it out."""
    if len(layout) == 1:  # an only row is read at any cost
        return [inf]
    return [
        cost_of_leaving_all_out(row) - paths[0].cost
        for row, paths in zip(layout, paths_by_row, strict=True)
    ]


def margin_of(row: Row, best: RowPath, rivals: Sequence[RowPath]) -> float:
    if may_be_a_letter(row, best) or leaves_a_stroke_out(row, best):
        return NO_MARGIN
    return min((rival.cost - best.cost for rival in rivals), default=inf)


def odd_groups(row: Row, path: RowPath) -> list[Group]:
    odd = []
    for start, end in path.candidates:
        group = row.group((start, end))
        nearby = row.pieces[max(start - NEARBY_PIECES, 0) : end + NEARBY_PIECES]
        if is_no_digit(group, nearby):
            odd.append(group)
    return odd
