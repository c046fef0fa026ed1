"""Choose among the readings that the ways of seeing one picture give, by a weighted vote.

Every way answers for the same ink. Where one way lacks or leaves out ink that another has read, it
pays what the other would have paid to leave that ink out. So no reading wins by losing the hard
parts. "There are no digits here" then competes with the winner.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.seeing import WayOfSeeing
from digitpad.ink.strokes import Piece, box_around
from digitpad.reader.findings import Found, shares_of

CELLS_PER_CHARACTER = 8  # two ways have read the same ink if it lies in the same cells of this size
MOST_CELLS = 1000  # along the ink's longer side
SLIGHT_LOSS = 0.25  # a way that lacks only this share of a character has still read it
MOST_FOR_LOSING = 6  # losing one character costs no more than this

# These only save time.
CLEAR = 0.2  # no other way is tried after a reading that costs less for each character
POOR_PAGE = 4  # a page is not seen again if its reading costs this much more than another's

MARKS_FOR_A_FLUKE = 4  # among about this many marks, one is as likely as not to pass for a digit


class Ballot(NamedTuple):
    """What one way of seeing has read."""

    found: Found
    cost: float
    marks: int
    """The way saw this many marks, whether it read them or not."""
    page: int


class Election:
    """The ways of seeing a picture vote for the texts that they read. A cheap vote weighs more."""

    def __init__(self) -> None:
        self._ballots: list[Ballot] = []
        self._costs: list[float] = []
        """A ballot's whole cost includes that of the ink which it has lost."""

    def vote(self, ballot: Ballot) -> None:
        if ballot.found.rows:
            self._ballots.append(ballot)
            losses = costs_of_lost_ink([cast.found for cast in self._ballots]).tolist()
            self._costs = [
                cast.cost + loss for cast, loss in zip(self._ballots, losses, strict=True)
            ]

    def is_worth_trying(self, way: WayOfSeeing) -> bool:
        """Tell whether another way of seeing could still change the result."""
        if not self._ballots:
            return True
        least_cost = min(self._costs)
        on_its_page = [
            cost
            for ballot, cost in zip(self._ballots, self._costs, strict=True)
            if ballot.page == way.page
        ]
        if on_its_page and min(on_its_page) > least_cost + POOR_PAGE:
            return False
        leader = self._ballots[self._costs.index(least_cost)]
        text = leader.found.text
        texts_of_page = [one.found.text for one in self._ballots if one.page == leader.page]
        agreeing = texts_of_page.count(text)
        cost_of_each = least_cost / len(leader.found.groups)
        return cost_of_each > max(way.price, 0) / 2 + CLEAR * agreeing**2

    def winner(self, may_be_blank: bool) -> Found:
        """Return the cheapest account of the text with the most votes."""
        if not self._ballots:
            return Found()
        votes: dict[str, float] = defaultdict(float)
        cheapest: dict[str, Ballot] = {}
        weights = shares_of(self._costs)
        for index in np.argsort(self._costs).tolist():
            ballot = self._ballots[index]
            votes[ballot.found.text] += weights[index] * ballot.found.probability
            cheapest.setdefault(ballot.found.text, ballot)
        text = max(votes, key=lambda text: votes[text])

        chance = chance_of_writing(cheapest[text]) if may_be_blank else 1
        if chance < 0.5:
            return Found()
        return replace(cheapest[text].found, probability=votes[text] * chance)


def chance_of_writing(ballot: Ballot) -> float:
    """Weigh a reading against a blank. The more marks there are, the likelier is a fluke."""
    cost_of_a_blank = sum(choice.evidence for choice in ballot.found.choices.values())
    cost_of_reading = log(ballot.marks / MARKS_FOR_A_FLUKE)
    chance, _ = shares_of([cost_of_reading, cost_of_a_blank], temperature=1)
    return chance


def costs_of_lost_ink(readings: Sequence[Found]) -> Array:
    """Return what each reading pays for lacking ink that another has read.

    It is compared with each other reading in turn, and pays the largest of those costs.
    """
    costs = np.zeros(len(readings))
    if len(readings) == 1:
        return costs
    grid = Grid.under([group for found in readings for group in found.groups])
    has_read = np.zeros((len(readings), grid.columns * grid.rows), bool)
    for index, found in enumerate(readings):
        bodies = [piece.body for group in found.groups for piece in group if piece.body is not None]
        has_read[index, grid.cells_of(np.concatenate(bodies)[:, :2])] = True

    for found in readings:
        owed = np.zeros(len(readings))
        for group, choice in found.choices.items():
            cells = grid.cells_of(np.concatenate([piece.points for piece in group]))
            kept_shares = has_read[:, cells].mean(axis=1)
            lost_shares = np.maximum(1 - kept_shares / (1 - SLIGHT_LOSS), 0)
            owed += lost_shares * min(max(choice.evidence, 0), MOST_FOR_LOSING)
        costs = np.maximum(costs, owed)
    return costs


class Grid(NamedTuple):
    """A grid of square cells lies over a picture, from its top left corner."""

    side: float
    columns: int
    rows: int

    @classmethod
    def under(cls, groups: Sequence[Sequence[Piece]]) -> "Grid":
        boxes = np.array([box_around(group) for group in groups])
        usual_size = np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))
        far_corner = boxes[:, 2:].max(axis=0)
        side = max(usual_size / CELLS_PER_CHARACTER, far_corner.max() / MOST_CELLS)
        columns, rows = (far_corner / side).astype(int) + 1
        return cls(side, columns, rows)

    def cells_of(self, points: Array) -> Array:
        columns, rows = (points / self.side).astype(int).T
        shape = (self.rows, self.columns)
        return np.asarray(np.ravel_multi_index((rows, columns), shape, mode="clip"))
