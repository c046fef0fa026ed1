"""Find the characters in ink, and read them: one reader for the pad, drawings and pictures.

Candidates are proposed, the model reads each as one 28 × 28 image, the sorter says what kind of
thing each is, and the likeliest path through them wins.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from math import log, prod

import numpy as np
from PIL.Image import Image

from digitpad.engine.arrays import Array
from digitpad.ink.cutting import halves
from digitpad.ink.seeing import ways_of_seeing
from digitpad.ink.strokes import Piece, box_around
from digitpad.model.trained import BLANK, Character, Model, Reading, Sign
from digitpad.reader.arithmetic import value_of
from digitpad.reader.cheapest_path import best_paths
from digitpad.reader.election import Ballot, Election
from digitpad.reader.findings import Found, join_rows, shares_of
from digitpad.reader.grouping import Group, Row, as_one
from digitpad.reader.kinds import CHARACTER, KINDS, STRAY
from digitpad.reader.layouts import layouts, rows_of_marks
from digitpad.reader.line_up import LineUp
from digitpad.reader.looks import DIGIT_STRANGENESS, Look, latin_digits_of, looks_at
from digitpad.reader.measures import digit_measures, layout_measures
from digitpad.reader.sorter import Sorter, SortingTask, shipped_sorter

SURE = 0.8  # a reading that is less likely than this is in doubt
SURELY_STRAY = 0.96  # a mark that is more likely than this to be stray is set aside at once

MORE_FAMILIAR = 0.7  # a taught shape has less than this share of its strangeness as a usual digit


@dataclass
class Reader:
    """A reader remembers what its model made of each group, until it is told to forget."""

    model: Model
    sorter: Sorter = field(default_factory=shipped_sorter)
    expects_digits: bool = True
    """If this is false, the ink may have any shape, even where the model's classes are digits."""
    known: dict[Group, Look] = field(default_factory=dict)

    @cached_property
    def is_latin_digit(self) -> Array:
        """Whether the sorter knows the shape of each of the model's classes."""
        return latin_digits_of(self.model) & self.expects_digits

    def consider(self, groups: Iterable[Group]) -> None:
        """Have the model look, all together, at the groups that it has not seen yet."""
        unseen = [group for group in dict.fromkeys(groups) if group not in self.known]
        if unseen:
            looks = looks_at(unseen, self.model, self.sorter.shape_axes)
            self.known.update(zip(unseen, looks, strict=True))

    def forget_all_but(self, pieces: Iterable[Piece]) -> None:
        """Forget every group that has a piece other than these."""
        remaining = set(pieces)
        self.known = {
            group: look for group, look in self.known.items() if remaining.issuperset(group)
        }

    def looks(self, rows: Sequence[Row]) -> list[Look]:
        groups = [group for row in rows for group in row.groups]
        self.consider(groups)
        return [self.known[group] for group in groups]

    def measure(self, rows: Sequence[Row], task: SortingTask) -> Array:
        """Return candidates × measures, for all the rows in turn."""
        looks = self.looks(rows)
        if task is SortingTask.OWN:
            measures = layout_measures(LineUp(rows), np.array([look.strangeness for look in looks]))
        else:
            measures = digit_measures(LineUp(rows), np.array([look.shape for look in looks]))
        return np.array(measures, np.float32).T

    def sort(self, rows: Sequence[Row], task: SortingTask) -> list[Array]:
        """Return, for each row, its candidates' probabilities of being each kind of thing."""
        if not rows:
            return []
        probabilities = self.sorter.judges[task](self.measure(rows, task))
        is_own = self._may_be_own(self.looks(rows))
        if is_own.any():
            # A model's own class comes first, whatever its shape. The other kinds share the rest.
            own_measures = self.measure(rows, SortingTask.OWN)
            _, chance_of_whole = self.sorter.judges[SortingTask.OWN](own_measures).T
            own_share = np.where(is_own, chance_of_whole, 0)
            probabilities *= 1 - own_share[:, None]
            probabilities[:, KINDS.index(CHARACTER)] += own_share
        return np.split(probabilities, np.cumsum([len(row.candidates) for row in rows])[:-1])

    def _may_be_own(self, looks: Sequence[Look]) -> Array:
        """Tell which candidates the model takes for something that the sorter has not met."""
        is_own = ~self.is_latin_digit[[look.best_class for look in looks]]
        if self.model.doubt and self.model.trained_on.drawings:
            # The user may have taught a digit in a shape of their own.
            is_own |= [
                look.strangeness < MORE_FAMILIAR * look.shape[DIGIT_STRANGENESS] for look in looks
            ]
        return np.asarray(is_own)

    def find(self, inks: Sequence[Sequence[Piece]], single: bool = False) -> list[Found]:
        """Group each ink into characters. Many inks in one call are far quicker than one by one."""
        is_drawn = all(piece.is_drawn for ink in inks for piece in ink[:1])
        layouts_by_ink = [layouts(ink, single) for ink in inks]
        rows = [row for choices in layouts_by_ink for layout in choices for row in layout]
        task = SortingTask.STROKES if is_drawn else SortingTask.PIECES
        paths = {}
        for row, probabilities in zip(rows, self.sort(rows, task), strict=True):
            labels = [self.model.classes[self.known[group].best_class] for group in row.groups]
            paths[row] = best_paths(row, probabilities, labels)

        cheapest = []
        for ink, choices in zip(inks, layouts_by_ink, strict=True):
            rivals = [join_rows(ink, [paths[row] for row in layout]) for layout in choices]
            best = min(rivals, key=lambda found: found.cost)
            share = max(shares_of([found.cost for found in rivals]))
            cheapest.append(replace(best, probability=share * best.probability))
        return cheapest

    def sift(self, marks: Sequence[Piece]) -> list[Piece]:
        """Return the marks of a picture that may be writing."""
        # The sorter would take the parts of a model's own shapes for words or specks.
        if len(marks) < 2 or not self.is_latin_digit.any():
            return list(marks)
        rows = rows_of_marks(marks)
        writing: list[Piece] = []
        for row, probabilities in zip(rows, self.sort(rows, SortingTask.MARKS), strict=True):
            may_be_writing = probabilities[:, KINDS.index(STRAY)] < SURELY_STRAY
            writing += compress(row.pieces, may_be_writing)
        return writing

    def find_in_picture(self, picture: Image, single: bool = False) -> Found:
        """Let each way of seeing the picture vote for what it reads, until the result is clear."""
        election = Election()
        for way in ways_of_seeing(picture):
            if not election.is_worth_trying(way):
                continue
            marks = way.pieces()
            writing = self.sift(marks)
            if single and not writing:  # the user has said that there is a character
                writing = marks
            (found,) = self.find([writing], single)
            kept = set(writing)
            left_out = [*found.left_out, *(mark for mark in marks if mark not in kept)]
            cost = way.price + found.cost + self._cost_of_classes(found)
            election.vote(Ballot(replace(found, left_out=left_out), cost, len(marks), way.page))
        return election.winner(may_be_blank=not single)

    def _cost_of_classes(self, found: Found) -> float:
        """Return −ln of the probability that each character is of the class that it was given."""
        looks = [self.known[group] for group in found.groups if not found.is_sign(group)]
        return -sum(log(as_probability(look.outputs.max())) for look in looks)

    def split(self, group: Group) -> list[Group]:
        """Return the best two characters that a group could be, or itself if it is indivisible."""
        pieces = list(group) if len(group) > 1 else halves(group[0])
        if len(pieces) == 1:
            return [group]
        pieces.sort(key=lambda piece: piece.box[0] + piece.box[2])  # by their middles
        pairs = [[tuple(pieces[:place]), tuple(pieces[place:])] for place in range(1, len(pieces))]
        self.consider(half for pair in pairs for half in pair)
        return min(pairs, key=lambda pair: sum(self.known[half].strangeness for half in pair))

    def sorted_again(self, found: Found, groups: Sequence[Group]) -> Found:
        """Say whether each of some groups, which the user has just made, is a sign."""
        row = next(row for row in found.rows if groups[0] in row)
        group_of = {as_one(group): group for group in row}
        (again,) = self.find([list(group_of)])
        choices = {group_of[whole]: choice for (whole,), choice in again.choices.items()}
        new_choices = {group: choices[group] for group in groups if group in choices}
        return replace(found, choices={**found.choices, **new_choices})

    def reading(self, found: Found) -> Reading:
        """Return the text of a grouping, how likely it is, and whether it is in doubt."""
        if not found.rows:
            return BLANK
        self.consider(found.groups)
        rows = [
            [self._character(group, number, found) for group in row]
            for number, row in enumerate(found.rows)
        ]
        characters = tuple(character for row in rows for character in row)
        unsure = found.leaves_out_a_character or any(character.unsure for character in characters)
        if len(characters) == 1:  # its bars show how likely its class is
            return replace(Reading.of(characters[0]), unsure=unsure or found.probability < SURE)

        text = "\n".join("".join(character.label for character in row) for row in rows)
        probability = found.probability * probability_of_classes(characters)
        unsure = unsure or probability < SURE
        return Reading(text, unsure, {text: probability}, characters, value_of(text))

    def _character(self, group: Group, row_number: int, found: Found) -> Character:
        box = box_around(group)
        if found.is_sign(group):
            choice = found.choices[group]
            probabilities = dict(zip(KINDS, choice.probabilities.tolist(), strict=True))
            return Sign(choice.label, False, probabilities, row_number, box)
        look = self.known[group]
        probabilities = dict(zip(self.model.classes, look.outputs.tolist(), strict=True))
        label = self.model.classes[look.best_class]
        return Character(label, look.strangeness > 1, probabilities, row_number, box)


def probability_of_classes(characters: Sequence[Character]) -> float:
    of_the_model = [character for character in characters if not isinstance(character, Sign)]
    return prod(as_probability(one.probabilities[one.label]) for one in of_the_model)


def as_probability(output: float) -> float:
    """The outputs of least squares are not probabilities, and can stray outside 0 to 1."""
    return min(max(float(output), 0.01), 1)
