"""Choose which pieces of a row make which character, by dynamic programming.

A path goes through the row from left to right. Each of its steps either reads a candidate as a
character, or leaves one piece out. Only the best few paths to each piece need to be continued.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from digitpad.reader.costs import Verdict, cost_of_leaving_out, parting_costs, shape_cost
from digitpad.reader.grouping import Candidate, Group, Row

FAMILIAR = 0.8  # the verdict on a row's best candidate should cost no more than this


class RowPath(NamedTuple):
    """A path has a class and a candidate for each character that it has read so far."""

    cost: float
    classes: tuple[int, ...] = ()
    candidates: tuple[Candidate, ...] = ()

    def plus(self, cost: float) -> "RowPath":
        return RowPath(self.cost + cost, self.classes, self.candidates)

    def then(
        self, candidate: Candidate, best_class: int, cost: float, parting_cost: float
    ) -> "RowPath":
        """Return the path with one more character. A first character is parted from nothing."""
        total = self.cost + cost
        if self.candidates:
            total += parting_cost
        return RowPath(total, (*self.classes, best_class), (*self.candidates, candidate))


NOTHING_READ = RowPath(cost=0)


def best_paths(row: Row, verdict_of: Callable[[Group], Verdict]) -> list[RowPath]:
    """Return the cheapest path through a row, and the cheapest that reads otherwise, if any."""
    verdicts = {candidate: verdict_of(row.group(candidate)) for candidate in row.candidates}
    if len(verdicts) == 1:
        ((candidate, verdict),) = verdicts.items()
        cost = verdict.cost + shape_cost(row, candidate)
        return [RowPath(cost, (verdict.best_class,), (candidate,))]

    # A model of a few examples doubts all that it sees, which says nothing about the grouping.
    # That much doubt is forgiven during the search, and charged again afterwards.
    least_cost = min(verdict.cost for verdict in verdicts.values())
    forgiven = max(least_cost - FAMILIAR, 0)
    complete_paths = paths_through(row, verdicts, forgiven)
    best = best_few([path for path in complete_paths if path.candidates])
    character_count = len(best[0].candidates)
    return [path.plus(forgiven * character_count) for path in best]


def paths_through(row: Row, verdicts: dict[Candidate, Verdict], forgiven: float) -> list[RowPath]:
    """Return the paths that reach the end of the row. Each verdict costs `forgiven` less."""
    ends_by_start: list[list[int]] = [[] for _ in row.pieces]
    for start, end in row.candidates:
        ends_by_start[start].append(end)
    partings = parting_costs(row)

    # The paths in `paths_to[i]` have dealt with the first i pieces.
    paths_to: list[list[RowPath]] = [[] for _ in range(len(row.pieces) + 1)]
    paths_to[0].append(NOTHING_READ)
    for start, ends in enumerate(ends_by_start):
        paths = best_few(paths_to[start])
        paths_to[start].clear()  # a long row would otherwise keep many long paths

        leaving_out = cost_of_leaving_out(row, start)
        paths_to[start + 1] += [path.plus(leaving_out) for path in paths]

        if row.is_single:  # a path that has its one character can read no more
            paths = [path for path in paths if not path.candidates]
        for end in ends:
            candidate = (start, end)
            verdict = verdicts[candidate]
            cost = verdict.cost - forgiven + shape_cost(row, candidate)
            for path in paths:
                longer = path.then(candidate, verdict.best_class, cost, partings[start])
                paths_to[end].append(longer)
    return paths_to[-1]


def best_few(paths: Sequence[RowPath]) -> list[RowPath]:
    """Keep the cheapest path, the cheapest that reads otherwise, and one that has read nothing."""
    best, *others = sorted(paths, key=lambda path: path.cost)
    rivals = [path for path in others if path.classes and path.classes != best.classes]
    empty_paths = [path for path in others if not path.classes]
    return [best, *rivals[:1], *empty_paths[:1]]
