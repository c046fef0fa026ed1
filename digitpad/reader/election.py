"""Choose among the readings that the ways of seeing one picture give, by a weighted vote.

A reading's cost here is the mean cost of its characters, plus the price of its way of seeing.
"""

from collections import defaultdict
from dataclasses import replace
from math import exp, inf, log

from digitpad.ink.seeing import OTHER_WAY_ROUND
from digitpad.reader.findings import NO_MARGIN, Found

SEVERAL = 0.2  # several characters cost this much more, as a faint digit's pieces pass for ones
VOTE = 0.3  # a reading that costs this much more has a vote e times lighter
HIGHEST_COST = 100  # a higher cost counts as this, so that no vote rounds to 0


class Election:
    """The ways of seeing a picture vote for the classes that they read. Cheap votes weigh more."""

    def __init__(self) -> None:
        self._votes: dict[tuple[int, ...], float] = defaultdict(float)
        self._lowest_costs: dict[tuple[int, ...], float] = {}
        self._cheapest: dict[tuple[int, ...], Found] = {}

    @property
    def lowest_cost(self) -> float:
        return min(self._lowest_costs.values(), default=inf)

    def vote(self, classes: tuple[int, ...], found: Found, price: float) -> None:
        """Count a grouping that reads as `classes`, and was seen in a way that has this price."""
        cost = price + found.cost / len(classes)
        if len(classes) > 1:
            cost += SEVERAL
        self._votes[classes] += exp(-min(cost, HIGHEST_COST) / VOTE)

        if price >= OTHER_WAY_ROUND:  # such a last resort is never sure
            found = replace(found, margins=[NO_MARGIN])
        if cost < self._lowest_costs.get(classes, inf):
            self._lowest_costs[classes] = cost
            self._cheapest[classes] = found

    def winner(self) -> Found:
        """Return the cheapest grouping of the winning text, with its lead as one more margin."""
        if not self._votes:
            return Found()
        ranking = sorted(self._votes, key=lambda classes: self._votes[classes], reverse=True)
        found = self._cheapest[ranking[0]]
        if len(ranking) == 1:
            return found
        # VOTE · log turns a ratio of votes back into a difference of costs, which counts double.
        lead = 2 * VOTE * log(self._votes[ranking[0]] / self._votes[ranking[1]])
        return replace(found, margins=[*found.margins, lead])
