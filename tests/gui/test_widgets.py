"""The shared widgets, each without the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from digitpad.gui.look import theme
from digitpad.gui.manual.page_formulas import take_formulas
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.picture_grid import PictureGrid, pixel_at
from digitpad.gui.widgets.plot_axis import Axis
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import elided


@pytest.fixture(autouse=True)
def usual_look(qapp, monkeypatch):
    monkeypatch.setattr(theme, "now", theme.CurrentLook())


def test_for_is_orange_against_is_blue_and_zero_is_the_card():
    image = picture_of(np.array([[-2.0, 0.0, 2.0]]), limit=2)
    against, zero, in_favour = (image.pixelColor(x, 0) for x in range(3))
    assert against.blue() > against.red()
    assert zero == theme.colour("card")
    assert in_favour.red() > in_favour.blue()


def test_the_pointer_finds_its_row_and_then_its_column():
    square = QRectF(100, 50, 284, 284)  # ten units for each pixel, inside a frame of two
    picture = np.zeros((28, 28))
    assert pixel_at(QPointF(100 + 2 + 205, 50 + 2 + 35), square, picture) == (3, 20)
    assert pixel_at(square.bottomLeft(), square, picture) == (27, 0)


def test_the_down_arrow_picks_the_picture_below(qtbot):
    grid = PictureGrid("grid", "Grid", is_signed=False)
    grid.resize(300, 200)
    grid.show_pictures(np.zeros((6, 28, 28)))
    grid.marked = 1
    with qtbot.waitSignal(grid.clicked) as click:
        qtbot.keyClick(grid, Qt.Key.Key_Down)
    above, below = grid.squares()[1], grid.squares()[click.args[0]]
    assert below.x() == above.x()
    assert below.y() > above.y()


def test_a_slider_shows_the_nearest_stop_and_does_not_call_back():
    moves = []
    slider = Slider("rows", "Rows", "", [10, 100, 1000, None], 10, lambda: moves.append("moved"))
    for value, stop in ((120, 100), (None, None), (10**9, 1000)):
        slider.show_value(value)
        assert slider.picked == stop
    assert moves == []


def test_a_list_that_is_too_long_loses_whole_items():
    metrics = QFontMetricsF(theme.font("body"))
    width = metrics.horizontalAdvance("Pixels · L2 0.00")
    assert elided("Pixels · L2 0.0001", metrics, width) == "Pixels …"


def tick_texts(axis, low, high):
    ((_, places),) = axis.tickValues(low, high, 600)
    return axis.tickStrings(places, 1, 1)


def test_ticks_are_round_numbers_on_every_kind_of_axis():
    axis = Axis("bottom")
    assert tick_texts(axis, -0.25, 0.25) == ["−0.2", "−0.1", "0", "0.1", "0.2"]
    axis.is_whole = True
    assert tick_texts(axis, 0, 3) == ["0", "1", "2", "3"]
    axis.is_whole = False
    axis.is_log = True
    assert tick_texts(axis, -0.1, 1.5) == ["1", "2", "5", "10", "20"]


def test_formulas_become_pictures_but_dollars_in_code_stay():
    text, formulas = take_formulas(r"`$a$` $\frac12$ $$\frac12$$")
    assert text == "`$a$` ![a formula](formula:0) ![a formula](formula:1)"
    assert formulas == [r"$\frac12$", r"$\dfrac12$"]
