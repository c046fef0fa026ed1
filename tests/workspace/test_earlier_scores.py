"""A model whose weights have changed never shows the scores that it had before."""

from dataclasses import replace

import numpy as np
import pytest

import digitpad
from digitpad.figures.weight_table import Compared, weight_table
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from digitpad.model.trained import SCORES
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.store import library
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.running import train
from tests.support.drawings import LETTERS

DRAWINGS = [Drawing(LETTERS["K"], "3")]


@pytest.fixture(scope="module")
def taught(plain_pixels):
    return teach(plain_pixels, DRAWINGS)


def accuracies_in(row):
    return [row.score("accuracy"), row.score("validation_accuracy")]


def test_compare_gives_a_taught_model_no_scores_and_says_why(work):
    work.models.pick("model:Plain pixels")
    work.teach(LETTERS["K"], "3")
    work.models.save_as("Mine")
    work.inbox.wait()
    work.compare.change(models=("Plain pixels", "Mine"))
    work.compare.update()
    work.inbox.wait()

    untaught, mine = work.compare.table.rows
    assert untaught.score("accuracy").endswith("%")
    assert accuracies_in(mine) == ["–", "–"]
    assert work.compare.table.caveats[0].startswith("Mine: no scores, because it was taught")


def test_a_file_that_has_the_earlier_scores_as_its_own_opens_with_them_set_aside(
    plain_pixels, taught, tmp_path
):
    digitpad.save_model(replace(taught, results=plain_pixels.results), tmp_path / "old.npz")
    opened = digitpad.load_model(tmp_path / "old.npz")

    assert opened.results.keys().isdisjoint(SCORES)
    assert opened.results["accuracy_before_teaching"] == plain_pixels.results["accuracy"]
    assert opened.history == plain_pixels.history
    assert accuracies_in(weight_table([Compared.of_model(opened)]).rows[0]) == ["–", "–"]


def test_a_model_that_was_trained_with_drawings_keeps_its_scores(small, tmp_path):
    recipe = BUILT_IN.recipe(small, features="pixels", limit=200, epochs=2)
    *_, last = train(recipe, small, DRAWINGS)
    digitpad.save_model(last.model, tmp_path / "with drawings.npz")
    model = digitpad.load_model(tmp_path / "with drawings.npz")
    assert model.trained_on.drawings == 1
    assert model.results.keys() >= set(SCORES)


def test_a_second_teaching_holds_the_weights_as_firmly_as_the_first(plain_pixels, taught):
    more = [Drawing(LETTERS["W"], "8")]
    with_scores = replace(taught, results=plain_pixels.results)
    assert np.array_equal(teach(taught, more).weights, teach(with_scores, more).weights)


def test_a_figure_says_that_the_curves_are_from_before_teaching(plain_pixels, taught):
    figure = digitpad.plot_curves(plain_pixels, taught, names=["A", "B"])
    texts = {text.get_text() for text in figure.findobj(lambda part: hasattr(part, "get_text"))}
    assert {"A", "B, before teaching"} <= texts


def test_a_saved_practice_copy_has_the_scores_of_its_own_weights(work):
    work.practice.set_up(YourDrawingState(start="zero"))
    work.practice.put_on_pad(True)
    work.inbox.wait()
    work.models.save_as("Blank")
    work.inbox.wait()

    results = library.load("Blank").results
    assert results["loss"] == pytest.approx(np.log(10), rel=1e-4)
    assert "validation_accuracy" not in results
