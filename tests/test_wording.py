from math import log

import pytest

import digitpad
from digitpad.model.model_words import standing
from digitpad.wording import percent, recipe_words


@pytest.mark.parametrize(
    ("lead", "sentence"),
    [
        (log(2.5), "3 leads by 0.92, which makes it 2.5 times as likely as 8."),
        (-log(1234), "8 leads by 7.12, which makes it 1,200 times as likely as 3."),
        (0, "It is a tie: 3 and 8 have the same score."),
        (999, "3 leads by 999.00, which makes it over a million times as likely as 8."),
    ],
)
def test_a_gap_between_scores_is_told_as_odds(lead, sentence, plain_pixels):
    assert standing(plain_pixels, "3", "8", lead) == sentence


@pytest.mark.parametrize(
    ("family", "classes", "has_odds"),
    [("one-vs-all", "3,8", True), ("one-vs-all", "1,3,8", False), ("least-squares", "3,8", False)],
)
def test_odds_are_told_only_where_the_gap_is_their_logarithm(family, classes, has_odds, small):
    model = digitpad.train(small, features="pixels", family=family, classes=classes, epochs=1)
    assert ("as likely" in standing(model, "3", "8", 1)) == has_odds


def test_rounding_never_makes_an_answer_certain():
    assert [percent(share) for share in (0.99999, 1.2, -0.05)] == ["99.9%", "120.0%", "−5.0%"]


def test_only_a_zero_penalty_is_worth_saying():
    recipe = {"l2": 0, "hidden": 0, "limit": 200, "seed": 3, "classes": ["3", "8"]}
    assert list(recipe_words(recipe, leave_out="seed").values()) == ["L2 0", "200 rows", "3 vs 8"]
