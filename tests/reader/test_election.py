from digitpad.ink.seeing import OTHER_WAY_ROUND
from digitpad.reader.election import Election
from digitpad.reader.findings import Found


def test_two_ways_that_agree_outvote_one_that_is_a_little_cheaper():
    election = Election()
    election.vote((1,), Found(cost=1.0), price=0)
    election.vote((7,), Found(cost=1.1), price=0)
    election.vote((7,), Found(cost=1.05), price=0)
    assert election.winner().cost == 1.05


def test_one_much_cheaper_way_outvotes_two():
    election = Election()
    election.vote((1,), Found(cost=0.5), price=0)
    election.vote((7,), Found(cost=1.5), price=0)
    election.vote((7,), Found(cost=1.5), price=0)
    assert election.winner().cost == 0.5


def test_ink_of_the_unlikely_tone_wins_by_no_margin():
    election = Election()
    election.vote((1,), Found(cost=0.1, margins=[5]), price=OTHER_WAY_ROUND)
    assert min(election.winner().margins) == 0
