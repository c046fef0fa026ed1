"""A row of weight w is w copies of the row, in every quantity that an objective gives."""

from dataclasses import replace

import numpy as np
import pytest

from digitpad.engine.families import FAMILIES
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fast.blocks import BLOCK_ROWS
from digitpad.engine.network import flatten, initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.row_weights import RowWeights

ROWS = BLOCK_ROWS + 50


@pytest.mark.parametrize(("family", "hidden"), [*((name, 0) for name in FAMILIES), ("softmax", 6)])
def test_weights_are_copies(family, hidden):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ROWS, 4))
    y = rng.integers(3, size=ROWS)
    copies = rng.integers(1, 5, ROWS)
    plain = Objective(FAMILIES[family], X, y, 0.1, initial_layers(4, hidden, 3))
    weighted = accelerated(replace(plain, row_weights=RowWeights(copies).with_mean_one()))
    repeated = replace(plain, features=X.repeat(copies, axis=0), targets=y.repeat(copies))
    at, vector = rng.normal(size=(2, flatten(plain.start).size))

    ours = weighted.at(at)
    theirs = repeated.at(at)
    assert ours.value == pytest.approx(theirs.value)
    assert weighted.measure(at).value == pytest.approx(theirs.value)
    assert ours.gradient == pytest.approx(theirs.gradient)
    assert weighted.estimate(at, rng.permutation(ROWS)).gradient == pytest.approx(theirs.gradient)
    if not hidden:
        H = repeated.hessian(at)
        assert weighted.hessian(at) == pytest.approx(H)
        assert weighted.hessian_times(ours, vector) == pytest.approx(H @ vector)
