import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.measure import centroid

from digitpad.ink import styles
from digitpad.ink.rendering import (
    BROAD_PEN,
    render,
    render_copies,
    render_drawings,
    render_unframed,
)
from digitpad.ink.strokes import Drawing
from tests.support.drawings import DIGITS, MINUS, line

POINT = st.tuples(st.integers(0, 300), st.integers(0, 300))
DRAWINGS = st.lists(st.lists(POINT, min_size=1, max_size=12).map(np.array), min_size=1, max_size=3)


@given(DRAWINGS, st.floats(1e-3, 1e3), st.floats(-1e3, 1e3), st.floats(-1e3, 1e3))
def test_size_and_place_do_not_change_the_image(strokes, scale, x, y):
    moved = render([stroke * scale + [x, y] for stroke in strokes])
    assert np.abs(moved.astype(int) - render(strokes)).max() <= 1


@pytest.mark.parametrize("strokes", DIGITS.values())
def test_the_framing_is_mnists(strokes):
    image = render(strokes, BROAD_PEN)
    np.testing.assert_allclose(centroid(image), 14, atol=0.1)
    assert np.ptp(np.argwhere(image > 127), axis=0).max() + 1 == pytest.approx(20, abs=1)
    assert len(np.unique(image)) > 10  # anti-aliased


@pytest.mark.parametrize("pen", [1.6, 2.6])
def test_the_pen_is_as_wide_as_asked_and_points_are_joined(pen):
    far_apart = [np.array([[0, 0], [5000, 0]])]
    np.testing.assert_allclose(render(far_apart, pen)[:, 7:22].sum(axis=0) / 255, pen, atol=0.1)
    assert np.abs(render(far_apart).astype(int) - render(MINUS)).max() < 12


def test_a_dot_and_a_blank():
    assert render([np.array([[3.0, 9.0]])])[14, 14] == 255
    assert not render([]).any()


def test_a_batch_is_its_drawings_one_by_one():
    drawings = list(DIGITS.values())
    np.testing.assert_array_equal(render_drawings(drawings, 2), [render(d, 2) for d in drawings])


@pytest.mark.parametrize("strokes", DIGITS.values())
def test_the_quick_way_draws_nearly_the_same_image(strokes):
    (quick,) = render_copies([stroke[None] for stroke in strokes], 2)
    assert np.corrcoef(quick.ravel(), render(strokes, 2).ravel())[0, 1] > 0.95


def test_unframed_ink_stays_where_it_was_drawn():
    np.testing.assert_allclose(
        centroid(render_unframed([line(0.1, 0.25, 0.4, 0.25)], 2)), 6.5, atol=0.2
    )
    assert not render_unframed([line(1.5, 0, 1.5, 1)], 2).any()


def test_styles_are_seeded_and_keep_to_their_labels():
    images, labels = styles.generate(700, ["1", "7", "cat"], seed=3, pen=2)
    assert images.shape == (700, 28, 28)
    assert set(labels) == {"1", "7"}
    assert len(np.unique(images, axis=0)) == 700
    np.testing.assert_array_equal(images, styles.generate(700, ["1", "7"], seed=3, pen=2)[0])
    assert (images != styles.generate(700, ["1", "7"], seed=4, pen=2)[0]).any()


def test_drawings_share_a_budget_of_rows_and_come_before_their_variations():
    drawings = [Drawing(DIGITS[digit], digit) for digit in "719"]
    images, targets = styles.drawn_rows(drawings, ["1", "7"], pen=2, each=50, budget=6)
    assert targets.tolist() == [1, 0, 1, 1, 0, 0]
    np.testing.assert_array_equal(images[:2], [render(DIGITS[digit], 2) for digit in "71"])


def test_variations_keep_the_end_of_a_long_stroke():
    """The pen rests on one spot for all but its last point."""
    stroke = np.array([[0.0, 0.0]] * 100 + [[0.0, 1.0]])
    (image,) = styles.variations([stroke], 1, np.random.default_rng(0), pen=2)
    height, width = np.ptp(np.argwhere(image > 127), axis=0)
    assert height > 2 * width
