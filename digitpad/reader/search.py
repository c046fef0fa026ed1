"""Find the characters in ink, and read them: one reader for the pad, drawings and pictures.

Candidates are proposed, the model scores each as one 28 × 28 image, and the cheapest reading wins.
Costs are in the units of costs.py. A margin is how much more the next best choice would cost.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import exp, prod
from typing import NamedTuple

from PIL.Image import Image

from digitpad.engine.arrays import Array
from digitpad.engine.families import per_class
from digitpad.ink.cutting import halves
from digitpad.ink.seeing import ways_of_seeing
from digitpad.ink.strokes import Piece, box_around, render_figures
from digitpad.model.trained import BLANK, Character, Model, Reading
from digitpad.reader.costs import Verdict
from digitpad.reader.election import Election
from digitpad.reader.findings import Found, best_grouping
from digitpad.reader.grouping import Group
from digitpad.reader.layouts import layouts

CLOSE_CALL = 0.35  # a reading with a smaller margin than this is in doubt
TEMPERATURE = 0.1  # a grouping that costs this much more is e times less likely
# One character's bars show how likely it is, but a number's do not. So a number is in doubt when
# any of its characters has a probability below this.
TOSS_UP = 0.65

# A way of seeing a picture is skipped if a reading already costs at most this much over its price.
GOOD_ENOUGH = 0.5


class Assessed(NamedTuple):
    """This is all that a reader remembers about one group."""

    verdict: Verdict
    outputs: Array
    image: Array


@dataclass
class Reader:
    """A reader remembers what its model made of each group, until it is told to forget."""

    model: Model
    known: dict[Group, Assessed] = field(default_factory=dict)

    def consider(self, groups: Iterable[Group]) -> None:
        """Have the model assess, all together, the groups that it has not seen yet."""
        distinct_groups = dict.fromkeys(groups)
        unseen = [group for group in distinct_groups if group not in self.known]
        if not unseen:
            return
        images = render_figures(unseen, self.model.pen)
        scores, strangeness = self.model.assess(images)
        outputs = self.model.family.outputs(scores)
        best_classes = per_class(scores).argmax(axis=1).tolist()
        probabilities = outputs.max(axis=1).tolist()
        for index, group in enumerate(unseen):
            verdict = Verdict(best_classes[index], probabilities[index], float(strangeness[index]))
            self.known[group] = Assessed(verdict, outputs[index], images[index])

    def forget_all_but(self, pieces: Iterable[Piece]) -> None:
        """Forget every group that has a piece other than these."""
        remaining = set(pieces)
        self.known = {
            group: assessed for group, assessed in self.known.items() if remaining.issuperset(group)
        }

    def verdict(self, group: Group) -> Verdict:
        return self.known[group].verdict

    def find(self, inks: Sequence[Sequence[Piece]], single: bool = False) -> list[Found]:
        """Group each ink into characters. Many inks in one call are far quicker than one by one."""
        layouts_by_ink = [layouts(ink, single) for ink in inks]
        all_layouts = [layout for choices in layouts_by_ink for layout in choices]
        all_rows = [row for layout in all_layouts for row in layout]
        self.consider(row.group(candidate) for row in all_rows for candidate in row.candidates)

        cheapest = []
        for choices in layouts_by_ink:
            groupings = [best_grouping(layout, self.verdict) for layout in choices]
            cheapest.append(min(groupings, key=lambda grouping: grouping.cost))
        return cheapest

    def find_in_picture(self, picture: Image, single: bool = False) -> Found:
        """Let each way of seeing the picture vote for what it reads."""
        election = Election()
        for way in ways_of_seeing(picture):
            if election.lowest_cost <= way.price + GOOD_ENOUGH:
                continue
            (found,) = self.find([way.pieces()], single)
            classes = tuple(self.verdict(group).best_class for group in found.groups)
            if classes:
                election.vote(classes, found, way.price)
        return election.winner()

    def split(self, group: Group) -> list[Group]:
        """Return the best two characters that a group could be, or itself if it is indivisible."""
        pieces = list(group) if len(group) > 1 else halves(group[0])
        if len(pieces) == 1:
            return [group]
        pieces.sort(key=lambda piece: piece.box[0] + piece.box[2])  # by their middles
        pairs = [[tuple(pieces[:place]), tuple(pieces[place:])] for place in range(1, len(pieces))]
        self.consider(half for pair in pairs for half in pair)
        return min(pairs, key=lambda pair: sum(self.verdict(half).cost for half in pair))

    def reading(self, found: Found) -> Reading:
        """Return the text of a grouping, how likely it is, and whether it is in doubt."""
        groups = found.groups
        if not groups:
            return BLANK
        self.consider(groups)
        rows = [
            [self._character(group, row_number, is_odd=group in found.odd) for group in row]
            for row_number, row in enumerate(found.rows)
        ]
        characters = tuple(character for row in rows for character in row)
        is_close_call = any(margin < CLOSE_CALL for margin in found.margins)
        unsure = is_close_call or any(character.unsure for character in characters)
        if len(characters) == 1:
            return replace(Reading.of(characters[0]), unsure=unsure)

        has_toss_up = any(self.verdict(group).probability < TOSS_UP for group in groups)
        text = "\n".join("".join(character.label for character in row) for row in rows)
        probability = probability_of_grouping(found) * probability_of_labels(characters)
        return Reading(text, unsure or has_toss_up, {text: probability}, characters)

    def _character(self, group: Group, row_number: int, is_odd: bool) -> Character:
        verdict, outputs, _ = self.known[group]
        label = self.model.classes[verdict.best_class]
        # A user's own classes may have any shape, so only a digit can be too odd.
        unsure = verdict.strangeness > 1 or (label.isdecimal() and is_odd)
        probabilities = dict(zip(self.model.classes, outputs.tolist(), strict=True))
        return Character(label, unsure, probabilities, row_number, box_around(group))


def probability_of_grouping(found: Found) -> float:
    """Multiply, over the choices that were made, the sigmoid of margin / TEMPERATURE."""
    return prod(1 / (1 + exp(-margin / TEMPERATURE)) for margin in found.margins)


def probability_of_labels(characters: Sequence[Character]) -> float:
    outputs = [character.probabilities[character.label] for character in characters]
    return prod(min(max(output, 0), 1) for output in outputs)  # least squares can stray outside
