"""The doubt line names the true cause."""

from digitpad.gui.pad.doubts import why_unsure, with_doubts_marked
from digitpad.gui.pad.sign_card import likeliest_kinds
from digitpad.model.packing import handwriting
from digitpad.model.trained import Character, Reading, Sign
from digitpad.reader.findings import Found
from digitpad.reader.kinds import KINDS

BOX = (0, 0, 1, 1)
SEVEN = Character("7", False, {"1": 0.01, "7": 0.99}, 0, BOX)
FOUR_OR_NINE = Character("4", False, {"1": 0.05, "4": 0.5, "9": 0.45}, 0, BOX)
STRANGE = Character("7", True, {"1": 0.01, "7": 0.99}, 0, BOX)
PLUS = Sign("+", False, {"+": 0.4, "×": 0.6}, 0, BOX)


def doubt(*characters, grouping=1.0):
    reading = Reading("".join(one.label for one in characters), True, {}, characters)
    return why_unsure(reading, Found(probability=grouping), handwriting())


def test_each_cause_has_its_own_words():
    assert doubt(SEVEN, STRANGE) == "Not sure of 1 of the 2 characters"
    assert doubt(SEVEN, PLUS, FOUR_OR_NINE, grouping=0.9) == "One character could be 4 or 9"
    assert doubt(SEVEN, SEVEN, grouping=0.6) == "Not sure how the ink is grouped"
    assert doubt(SEVEN, PLUS, grouping=0.6).startswith("Not sure of the signs")


def test_a_lone_characters_toss_up_is_not_what_put_it_in_doubt():
    assert doubt(FOUR_OR_NINE, grouping=0.7) == "Not sure how the ink is grouped"


def test_a_sign_has_a_bar_however_unlikely_it_was_alone():
    shares = dict.fromkeys(KINDS, 1 / 12) | {")": 0}
    assert ")" in likeliest_kinds(Sign(")", False, shares, 0, BOX))


def test_the_character_that_could_be_another_is_marked():
    def marks(grouping):
        reading = Reading("7+4", True, {}, (SEVEN, PLUS, FOUR_OR_NINE))
        return [one.unsure for one in with_doubts_marked(reading, Found(probability=grouping))]

    assert marks(grouping=0.9) == [False, False, True]
    assert marks(grouping=0.1) == [False, False, False]
