"""Find the characters in ink, and read them: one reader for the pad, drawings and pictures.

Candidates are proposed, the model scores each as one 28 × 28 image, and the best reading wins.
Costs are those of grouping.py.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import exp, inf, log, prod
from typing import NamedTuple

from PIL.Image import Image

from digitpad.engine.arrays import Array
from digitpad.engine.families import per_class
from digitpad.ink.cutting import halves
from digitpad.ink.seeing import OTHER_WAY_ROUND, ways_of_seeing
from digitpad.ink.strokes import Piece, box_around, render_figures
from digitpad.model.trained import BLANK, Character, Model, Reading
from digitpad.reader.grouping import Group, Path, Row, Verdict
from digitpad.reader.layouts import layouts
from digitpad.reader.shapes import is_no_digit, leaves_a_stroke_out, may_be_a_letter

ANOTHER_ROW = 0.3
CLOSE_CALL = 0.35  # a reading with a rival this near is in doubt
TOSS_UP = 0.65  # a probability: in a number, nobody sees that character's bars
TEMPERATURE = 0.1  # makes a grouping e times less likely

# Between ways of seeing a picture, for the mean character.
GOOD_ENOUGH = 0.5  # no other way is tried
SEVERAL = 0.2  # the pieces of a faint digit pass for ones too easily
VOTE = 0.3  # makes a vote e times lighter


class Assessed(NamedTuple):
    verdict: Verdict
    outputs: Array
    image: Array


@dataclass(frozen=True)
class Found:
    """A grouping of ink into characters."""

    rows: Sequence[Sequence[Group]] = ()
    cost: float = 0
    margins: Sequence[float] = ()
    """For each choice that was made, how much more the next best costs."""
    odd: frozenset[Group] = frozenset()
    """Those whose shape is no digit's."""

    @property
    def groups(self) -> list[Group]:
        return [group for row in self.rows for group in row]

    def regrouped(self, old: Sequence[Group], new: Sequence[Group]) -> "Found":
        """With `new` where `old` stood. That is the user's word, so it has no rival."""
        rows = [
            [
                each
                for group in row
                for each in (new if group == old[0] else [group])
                if each not in old
            ]
            for row in self.rows
        ]
        return Found([row for row in rows if row], odd=self.odd)


@dataclass
class Reader:
    """It remembers what the model made of each candidate, until it is told to forget."""

    model: Model
    known: dict[Group, Assessed] = field(default_factory=dict)

    def consider(self, groups: Iterable[Group]) -> None:
        if new := [group for group in dict.fromkeys(groups) if group not in self.known]:
            images = render_figures(new, self.model.pen)
            scores, strangeness = self.model.assess(images)
            outputs = self.model.family.outputs(scores)
            labels, tops = per_class(scores).argmax(axis=1).tolist(), outputs.max(axis=1).tolist()
            verdicts = map(Verdict, labels, tops, strangeness.tolist())
            self.known.update(zip(new, map(Assessed, verdicts, outputs, images), strict=True))

    def forget_all_but(self, pieces: Iterable[Piece]) -> None:
        kept = set(pieces)
        self.known = {group: v for group, v in self.known.items() if kept.issuperset(group)}

    def verdict(self, group: Group) -> Verdict:
        return self.known[group].verdict

    def find(self, inks: Sequence[Sequence[Piece]], single: bool = False) -> list[Found]:
        """The candidates of many inks go to the model together, which is far quicker."""
        plans = [layouts(ink, single) for ink in inks]
        rows = (row for plan in plans for layout in plan for row in layout)
        self.consider(row.group(run) for row in rows for run in row.runs)
        return [min(map(self._best, plan), key=lambda found: found.cost) for plan in plans]

    def _best(self, rows: Sequence[Row]) -> Found:
        choices = [row.best_paths(self.verdict) for row in rows]
        savings = [
            row.cost_of_nothing() - paths[0].cost if len(rows) > 1 else inf
            for row, paths in zip(rows, choices, strict=True)
        ]
        found: list[list[Group]] = []
        margins: list[float] = []
        odd, cost = set(), 0.0
        for row, (best, *rivals), saving in zip(rows, choices, savings, strict=True):
            if saving < min(ANOTHER_ROW, max(savings)):  # specks, or the edge of the page
                cost += best.cost + saving
                margins += [0] * leaves_a_stroke_out(row, Path(0))
                continue
            cost += best.cost + ANOTHER_ROW * bool(found)
            found.append([row.group(run) for run in best.runs])
            for group, (start, end) in zip(found[-1], best.runs, strict=True):
                if is_no_digit(group, row.pieces[max(start - 3, 0) : end + 3]):
                    odd.add(group)
            margin = min((rival.cost - best.cost for rival in rivals), default=inf)
            margins.append(
                0 if may_be_a_letter(row, best) or leaves_a_stroke_out(row, best) else margin
            )
        return Found(found, cost, margins, frozenset(odd))

    def find_in_picture(self, picture: Image, single: bool = False) -> Found:
        """Each way of seeing it votes for what it reads, and a cheaper reading weighs more."""
        votes: dict[tuple[int, ...], float] = {}
        cheapest: dict[tuple[int, ...], tuple[float, Found]] = {}
        for pieces, price in ways_of_seeing(picture):
            if any(cost <= price + GOOD_ENOUGH for cost, _ in cheapest.values()):
                continue
            (found,) = self.find([pieces()], single)
            if text := tuple(self.verdict(group).label for group in found.groups):
                cost = price + found.cost / len(text) + SEVERAL * (len(text) > 1)
                votes[text] = votes.get(text, 0) + exp(-min(cost, 100) / VOTE)
                if cost < cheapest.get(text, (inf,))[0]:
                    is_last_resort = price >= OTHER_WAY_ROUND
                    cheapest[text] = cost, replace(found, margins=[0]) if is_last_resort else found
        if not votes:
            return Found()
        best, *others = sorted(votes, key=votes.__getitem__, reverse=True)
        found = cheapest[best][1]
        lead = [2 * VOTE * log(votes[best] / votes[other]) for other in others[:1]]
        return replace(found, margins=[*found.margins, *lead])

    def split(self, group: Group) -> list[Group]:
        """The best two characters that one could be; or itself, if it is one stroke."""
        pieces = sorted(
            group if len(group) > 1 else halves(group[0]), key=lambda p: p.box[0] + p.box[2]
        )
        pairs = [[tuple(pieces[:at]), tuple(pieces[at:])] for at in range(1, len(pieces))]
        self.consider(half for pair in pairs for half in pair)
        return min(pairs, key=lambda pair: sum(self.verdict(g).cost for g in pair), default=[group])

    def reading(self, found: Found) -> Reading:
        self.consider(found.groups)
        rows = [[self._character(g, n, found) for g in row] for n, row in enumerate(found.rows)]
        if not (characters := tuple(character for row in rows for character in row)):
            return BLANK
        unsure = any(c.unsure for c in characters) or min(found.margins, default=inf) < CLOSE_CALL
        if len(characters) == 1:
            return replace(Reading.of(characters[0]), unsure=unsure)
        text = "\n".join("".join(character.label for character in row) for row in rows)
        grouping = prod(1 / (1 + exp(-margin / TEMPERATURE)) for margin in found.margins)
        each = prod(min(max(c.probabilities[c.label], 0), 1) for c in characters)
        unsure |= any(self.verdict(group).probability < TOSS_UP for group in found.groups)
        return Reading(text, unsure, {text: grouping * each}, characters)

    def _character(self, group: Group, row: int, found: Found) -> Character:
        (best, _, strangeness), outputs, _ = self.known[group]
        label = self.model.classes[best]
        unsure = strangeness > 1 or (label.isdecimal() and group in found.odd)
        means = dict(zip(self.model.classes, outputs.tolist(), strict=True))
        return Character(label, unsure, means, row, box_around(group))
