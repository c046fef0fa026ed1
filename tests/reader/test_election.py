import numpy as np
import pytest

from digitpad.ink.strokes import Piece
from digitpad.reader.cheapest_path import Choice
from digitpad.reader.election import Ballot, Election
from digitpad.reader.findings import Found
from digitpad.reader.kinds import CHARACTER, KINDS, STRAY


def stroke_at(place):
    points = np.column_stack([np.full(20, 30.0 * place + 5), np.arange(20.0)])
    body = np.column_stack([points, np.ones(20)])
    return Piece(np.stack([points, points], axis=1), (30 * place, 0, 30 * place + 10, 20), body)


def ballot(text, cost, stray=0.001, marks=3):
    """A way of seeing that read `text`, whose spaces are places where it read nothing."""
    probabilities = np.zeros(len(KINDS))
    probabilities[[KINDS.index(CHARACTER), KINDS.index(STRAY)]] = 1 - stray, stray
    labels = {(stroke_at(place),): label for place, label in enumerate(text) if label != " "}
    choices = {
        group: Choice(group, CHARACTER, label, -np.log(1 - stray), probabilities)
        for group, label in labels.items()
    }
    return Ballot(Found([list(choices)], choices), cost, marks, page=0)


def winner(*ballots, may_be_blank=True):
    election = Election()
    for one in ballots:
        election.vote(one)
    return election.winner(may_be_blank)


def test_a_reading_cannot_win_by_losing_ink():
    assert winner(ballot(" 2 ", cost=0), ballot("123", cost=3)).text == "123"


def test_ink_that_is_hardly_a_character_may_be_lost():
    assert winner(ballot(" 2 ", cost=0), ballot("123", cost=3, stray=0.4)).text == "2"


def test_ways_that_agree_outvote_a_slightly_cheaper_one():
    found = winner(ballot("17", 1), ballot("11", 1.2), ballot("11", 1.2))
    assert found.text == "11"
    assert found.probability == pytest.approx(0.63, abs=0.03)


def test_a_weak_digit_is_a_fluke_among_many_marks_but_not_among_few():
    assert winner(ballot("1", 1, stray=0.2, marks=2)).text == "1"
    among_many = ballot("1", 1, stray=0.2, marks=200)
    assert not winner(among_many).rows
    assert winner(among_many, may_be_blank=False).text == "1"
