"""How the card of labels to check words a model's doubt."""

import pytest

from digitpad.gui.tabs.data.label_words import odds_in_words


@pytest.mark.parametrize(
    ("probability", "words"),
    [
        (0.5, "Only a little more likely to be 3 than 9"),
        (0.93, "13 times as likely to be 3 as 9"),
        (1.0, "Over 1,000 times as likely to be 3 as 9"),
    ],
)
def test_a_disagreement_is_told_as_odds(probability, words):
    assert odds_in_words(probability, "3", "9") == words
