"""The figures of Why, Mistakes, Data and By hand draw the given parts of the given state."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

import digitpad
from digitpad.dataset import Dataset
from digitpad.figures.page import png_of, texts_in
from digitpad.scenes.by_hand.by_hand_figure import plot_by_hand
from digitpad.scenes.by_hand.by_hand_state import STAGE_PARTS, ByHandState
from digitpad.scenes.data_view.class_survey import survey_classes
from digitpad.scenes.data_view.data_figure import plot_data
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.mistakes.mistakes_figure import plot_mistakes
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.training.scoring import Selection
from tests.support.figures import pictures_in, why_figure, words_of


def test_the_numbers_page_has_each_score_and_probability_with_the_shift(plain_pixels, small):
    image = small.images[7]
    scores = image.ravel() / 255 @ plain_pixels.weights + plain_pixels.bias + 2
    figure = why_figure(plain_pixels, image, ["arithmetic"], shift=2.0)
    cells = [text.get_text().replace("−", "-") for text in figure.axes[-1].texts]
    table = np.reshape(cells, (11, 7))[1:]
    np.testing.assert_allclose(table[:, 3].astype(float), scores, atol=0.006)
    np.testing.assert_allclose(table[:, 5].astype(float), softmax(scores), atol=0.0006)
    assert "+2.0 is added to every score" in figure.get_supxlabel()
    assert "“Mine”: Softmax on pixels, trained on MNIST" in figure.get_supxlabel()


def test_of_many_classes_the_compared_two_are_among_the_ten_that_are_drawn(small):
    labels = [f"c{row % 30:02}" for row in range(120)]
    model = digitpad.train((small.images[:120], labels), features="pixels", epochs=3, validation=0)
    scores = model.scores(small.images[:1])[0]
    best, *_, worst = (model.classes[number] for number in np.argsort(-scores))
    figure = why_figure(model, small.images[0], ["flow.scores"], that=worst)
    names = [label.get_text() for label in figure.axes[0].get_xticklabels()]
    assert (len(names), best in names, worst in names) == (10, True, True)
    assert "Only 10 of the 30 classes" in figure.get_supxlabel()


def test_a_picked_cell_shows_its_own_images_with_the_surest_first(plain_pixels, small):
    selection = Selection(small, np.arange(len(small)), "some rows")
    evaluation = selection.score(plain_pixels)
    mistakes = evaluation.confusion * (1 - np.eye(10))
    true, read = divmod(mistakes.argmax(), 10)
    state = MistakesState(true_class=str(true), read_as=str(read))
    figure = plot_mistakes(state, selection, evaluation, ["mistakes"], "A model.")
    p = softmax(plain_pixels.scores(small.images), axis=1)
    rows = np.flatnonzero((small.targets == true) & (p.argmax(axis=1) == read))
    assert len(rows) > 1
    np.testing.assert_array_equal(
        pictures_in(figure), small.images[rows[np.argsort(-p[rows, read])]]
    )
    assert f"True {true}, read as {read} {len(rows)} of {len(rows)}" in words_of(figure)

    empty = replace(state, true_class="1", read_as="0")
    assert "There are none." in words_of(
        plot_mistakes(empty, selection, evaluation, ["mistakes"], "")
    )


def test_data_draws_the_images_of_its_class_from_where_they_were_scrolled_to(small):
    figure = plot_data(DataState(label="7"), survey_classes(small), "Mine", ["images"], skipped=20)
    np.testing.assert_array_equal(pictures_in(figure), small.images[small.targets == 7][20:62])


@pytest.mark.parametrize(("view", "divisor"), [("pixels", 1), ("scaled", 255)])
def test_data_draws_the_numbers_of_its_row(view, divisor):
    images = np.zeros((2, 28, 28), np.uint8)
    images[1, 5:7, 9:11] = [[255, 0], [51, 102]]
    survey = survey_classes(Dataset.of("two", images, ["a", "b"]))
    figure = plot_data(DataState(row=2, view=view), survey, "Mine", None)
    numbers = [float(text.get_text()) for text in figure.axes[0].texts]
    assert numbers == pytest.approx(np.array([255, 0, 51, 102]) / divisor)
    assert {"Row 2, labelled b"} <= set(words_of(figure))


def test_each_stage_of_by_hand_has_a_figure_of_its_own():
    figures = [plot_by_hand(ByHandState(), parts) for parts in STAGE_PARTS.values()]
    assert len({tuple(words_of(figure)) for figure in figures}) == len(STAGE_PARTS)


def test_by_hand_gives_away_no_more_than_the_view_does():
    def words(*parts, **settings):
        return " ".join(words_of(plot_by_hand(ByHandState(**settings), parts)))

    assert "NaN" in words("hand.switches", large=True)
    assert "really a" not in words("hand.softmax")
    assert "Add the two" not in words("hand.chain", chain_lines=4)
    assert "Add the two" in words("hand.chain", chain_lines=5)
    assert words("hand.score_slopes").count("?") == 6
    assert words("hand.score_slopes", nudged=("z7",)).count("?") == 4


def test_a_tables_type_is_as_large_as_fits_its_cells():
    figure = plot_by_hand(ByHandState(), {"hand.softmax", "hand.step"})
    png_of(figure, 30)
    boxes = [text.get_window_extent(dpi=figure.dpi) for text in figure.axes[1].texts]
    assert min(text.get_fontsize() for text in texts_in(figure)) >= 12
    assert all(box.count_overlaps(boxes) <= 1 for box in boxes)
