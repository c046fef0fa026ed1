"""The sorter's features and its search, against plain implementations."""

from itertools import product

import numpy as np
import pytest

from digitpad.ink.strokes import figure_of
from digitpad.reader.cheapest_path import LEAVING_OUT, best_paths, room_taken
from digitpad.reader.grouping import Row
from digitpad.reader.kinds import CHARACTER, KINDS, STRAY
from digitpad.reader.layouts import layouts
from digitpad.reader.order import END, TextState, after
from digitpad.reader.search import Reader
from digitpad.reader.sorter import KNOTS, SortingTask, features_of
from tests.support.drawings import line
from tests.support.sums import sum_strokes


def test_the_bins_of_a_measure_interpolate_between_its_knots():
    rng = np.random.default_rng(0)
    knots = np.sort(rng.normal(size=(1, KNOTS)))
    values = rng.normal(0, 2, (50, 1))
    heights = rng.normal(size=KNOTS)
    curve = features_of(values, knots)[:, :KNOTS] @ heights
    np.testing.assert_allclose(curve, np.interp(values[:, 0], knots[0], heights), atol=1e-5)


def cost_of_order(text):
    order, total = TextState(), 0
    for label in [*text, END]:
        order, cost = after(order, label)
        total += cost
    return total


@pytest.mark.parametrize("text", ["1", "3.5", "-(1+2)×3=", "1,5/2", "((1))=-4"])
def test_a_usual_order_costs_nothing(text):
    assert cost_of_order(text) == 0


@pytest.mark.parametrize("text", ["/1", "1+×2", "(1", "1)", "1..2", "()"])
def test_a_wrong_order_costs_something(text):
    assert cost_of_order(text) >= 5


def every_cost(row, probabilities, kinds, start=0, text=""):
    if start == len(row.pieces):
        yield cost_of_order(text)
    for (index, (first, end)), kind in product(enumerate(row.candidates), kinds):
        if first == start:
            cost = -np.log(probabilities[index, KINDS.index(kind)])
            if kind == STRAY:
                cost += LEAVING_OUT * room_taken(row.groups[index], row.height)
            label = {CHARACTER: "1", STRAY: ""}.get(kind, kind)
            for rest in every_cost(row, probabilities, kinds, end, text + label):
                yield cost + rest


@pytest.mark.parametrize("seed", range(10))
def test_the_search_finds_the_cheapest_of_all_paths(seed):
    row = Row(figure_of([line(0.3 * x, 0, 0.3 * x, 1) for x in range(5)]), height=1)
    kinds = [CHARACTER, "-", ".", STRAY]
    probabilities = np.zeros((len(row.candidates), len(KINDS)))
    shares = np.random.default_rng(seed).dirichlet(np.ones(4), len(row.candidates))
    probabilities[:, [KINDS.index(kind) for kind in kinds]] = shares
    best, *_ = best_paths(row, probabilities, ["1"] * len(row.candidates))
    assert best.cost == pytest.approx(min(every_cost(row, probabilities, kinds)), abs=1e-4)


def test_a_rows_measures_do_not_depend_on_the_rows_that_are_measured_with_it(handwriting):
    rows = [layouts(figure_of(sum_strokes(text)), False)[0][0] for text in ("4", "(5+7)×2", "4.5")]
    reader = Reader(handwriting)
    apart = np.concatenate([reader.measure([row], SortingTask.STROKES) for row in rows])
    np.testing.assert_allclose(reader.measure(rows, SortingTask.STROKES), apart, atol=1e-3)
