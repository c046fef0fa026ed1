import weakref

import pytest
from matplotlib.figure import Figure

from digitpad.gui import figure_saving
from digitpad.training import prepare
from digitpad.training.catalogue import BUILT_IN
from digitpad.workspace import size_watch


@pytest.mark.usual_pace
def test_a_window_that_has_grown_large_keeps_only_the_newest_rows(app, small, monkeypatch):
    def rows_of(seed):
        recipe = BUILT_IN.recipe(small, features="pixels", limit=20, seed=seed)
        return weakref.ref(prepare.prepared(recipe, small)[0])

    earlier = rows_of(seed=1)
    newest = rows_of(seed=2)
    monkeypatch.setattr(size_watch, "resident_bytes", lambda: 10**12)
    app.wait(lambda: earlier() is None, seconds=10)
    assert newest()


def test_a_copied_figure_is_freed_at_once(app):
    figures = []

    def draw():
        figure = Figure(figsize=(1, 1))
        figures.append(weakref.ref(figure))
        return figure

    figure_saving.copy_figure(app.work, draw)
    app.settle()
    assert [figure() for figure in figures] == [None]
