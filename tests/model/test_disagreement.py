from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binomtest

import digitpad
from digitpad.model.disagreement import disagreement, mcnemar
from digitpad.model.smoothness import looks_noisy, neighbour_agreement


@given(st.integers(0, 400), st.integers(1, 400))
@example(30_000, 29_500)
@example(0, 1)
@example(7, 7)
def test_mcnemars_test_is_scipys_exact_binomial_test(put_right, gone_wrong):
    expected = binomtest(put_right, put_right + gone_wrong).pvalue
    assert mcnemar(put_right, gone_wrong) == pytest.approx(expected, rel=1e-7)


def test_models_that_never_disagree_show_no_gap():
    assert mcnemar(0, 0) == 1


def test_models_with_other_classes_are_tried_on_those_that_both_know(small, plain_pixels):
    two = digitpad.train(small, features="pixels", classes="3,8", limit=20)
    found = disagreement(plain_pixels, two, small, small, np.arange(len(small)))

    def read(model):
        return np.array([reading.label for reading in model.read(small.images)])

    truth = small.targets.astype(str)
    old, new = read(plain_pixels), read(two)
    is_shared = np.isin(truth, ["3", "8"])
    assert set(found.put_right) == set(np.flatnonzero(is_shared & (old != truth) & (new == truth)))
    assert set(found.gone_wrong) == set(np.flatnonzero(is_shared & (old == truth) & (new != truth)))
    for row in (found.put_right[0], found.gone_wrong[-1]):
        assert found.change_at(row) == f"{old[row]}→{new[row]}"


def test_neighbours_agree_in_a_flat_picture_and_not_in_static():
    static = np.random.default_rng(0).normal(size=(10, 28, 28))
    chessboard = (-1.0) ** np.indices((1, 28, 28)).sum(axis=0)
    assert neighbour_agreement(static) == pytest.approx(0, abs=0.03)
    assert neighbour_agreement(chessboard) == pytest.approx(-1)
    assert neighbour_agreement(np.ones((1, 28, 28))) == pytest.approx(1)


def test_only_speckled_pixel_weights_look_noisy(small, plain_pixels, handwriting):
    smooth = digitpad.train(small, features="pixels", l2=0.1)
    (layer,) = smooth.layers
    untrained = replace(smooth, layers=(type(layer)(0 * layer.weights, layer.bias),))
    assert looks_noisy(plain_pixels)
    assert not any(map(looks_noisy, (smooth, untrained, handwriting)))
