"""A score's interval, and the words for it."""

import numpy as np
import pytest
from scipy.stats import binomtest

import digitpad
from digitpad.score import Score, score_of, validation_score
from digitpad.wording import accuracy_in_brief, score_in_brief, score_in_words
from tests.support.forms import FORMS


@pytest.mark.parametrize(("right", "rows"), [(0, 1), (1, 1), (7, 10), (80, 80), (5500, 6000)])
def test_the_interval_of_independent_rows_is_scipys(right, rows):
    theirs = binomtest(right, rows).proportion_ci(method="wilson")
    assert score_of(np.arange(rows) < right).interval == pytest.approx(tuple(theirs), abs=1e-4)


@pytest.mark.parametrize("writer_count", [2, 5, 20])
def test_the_interval_holds_the_accuracy_on_new_writers_where_one_by_rows_does_not(writer_count):
    rng = np.random.default_rng(0)
    writers = np.repeat(np.arange(writer_count), 40)
    by_writers = []
    by_rows = []
    for _ in range(300):
        neatness = rng.beta(13.5, 1.5, writer_count)  # whose mean is 0.9
        is_right = rng.random(len(writers)) < neatness[writers]
        by_writers.append(score_of(is_right, writers).interval)
        by_rows.append(score_of(is_right).interval)

    def coverage(intervals):
        return np.mean([low <= 0.9 <= high for low, high in intervals])

    assert coverage(by_rows) < 0.85
    assert 0.91 < coverage(by_writers) < 0.99


def test_writers_who_are_all_read_rightly_prove_less_than_as_many_separate_rows():
    is_right = np.ones(80, bool)
    assert score_of(is_right, np.arange(80) % 2).spread > 2 * score_of(is_right).spread
    assert score_of(is_right, np.arange(80)) == score_of(is_right)


@pytest.mark.parametrize(
    ("score", "words", "brief"),
    [
        (Score(0.9241, 10_000), "92.41% right", "92.41%"),
        (Score(0.9512, 300), "95% right, give or take 3 points", "95% ±3"),
        (Score(0.9712, 1200), "97.1% right, give or take 1.1 points", "97.1% ±1.1"),
        (Score(1, 20), "100% right, perhaps as low as 84%", "84–100%"),
        (Score(0.997, 100), "99% right, perhaps as low as 96%", "96–100%"),
        (Score(0, 20), "0% right, perhaps as high as 16%", "0–16%"),
    ],
)
def test_a_score_has_only_the_digits_that_mean_something(score, words, brief):
    assert (score_in_words(score), score_in_brief(score)) == (words, brief)


def test_an_older_run_shows_no_spread_and_a_damaged_one_no_error():
    assert accuracy_in_brief({"validation_accuracy": 0.9}, "validation_accuracy") == "90.00%"
    assert validation_score({"validation_accuracy": 7}) is None
    no_rows = {"validation_accuracy": 0.5, "validation_effective_rows": -3}
    assert 0 < validation_score(no_rows).spread < 0.5


@pytest.mark.parametrize("features", ["pixels", "directions"])
def test_a_run_and_an_evaluation_agree_on_the_spread_of_held_out_writers(small, features):
    data = small.take(np.arange(200)).written_by([str(row % 10) for row in range(200)])
    model = digitpad.train(data, features=features, epochs=3, validation=0.3)
    evaluation = digitpad.evaluate(data, model)
    assert evaluation.score.effective_rows < evaluation.count
    assert validation_score(model.results).spread == pytest.approx(evaluation.spread)
    assert score_in_words(evaluation.score) in repr(evaluation)


def test_each_command_gives_the_spread(cli, tmp_path, small):
    path = FORMS["Kaggle"](tmp_path, small.images[:200], small.targets[:200])
    model = tmp_path / "m.npz"
    settings = "--features", "pixels", "--epochs", 2
    commands = [
        ("train", path, *settings, "--out", model),
        ("sweep", path, *settings, "--over", "seed=0,1"),
        ("evaluate", path, "--model", model),
    ]
    records = [cli(*command, "--json")[1][0] for command in commands]
    score = Score(records[-1]["accuracy"], 20)
    for command, record in zip(commands, records, strict=True):
        assert record.get("spread", record.get("validation_spread")) == pytest.approx(score.spread)
        assert score_in_words(score, "") in cli(*command)[1][0]
