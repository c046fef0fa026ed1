"""The window on a laptop's screen, such as 1920 × 1080 scaled by 2."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QScrollArea

from digitpad.gui.tabs import TABS
from digitpad.gui.window import USUAL_SIZE, Window

TITLE_BAR = 32
UNDER_TITLE_AND_TASKBAR = QSize(960, 470)


@pytest.mark.parametrize(("width", "height"), [(960, 500), (1366, 728), (1920, 1040)])
def test_the_first_window_fits_the_screen_with_its_title_bar(qtbot, monkeypatch, width, height):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(width, height))
    window = Window()
    qtbot.addWidget(window)
    assert window.width() <= width
    assert window.height() + TITLE_BAR <= height
    is_cut_down = window.size() != USUAL_SIZE
    window.open()
    assert window.isMaximized() == is_cut_down == (width < 1920)


def test_every_tab_and_every_class_is_in_view_and_nothing_scrolls_sideways(app):
    app.window.resize(UNDER_TITLE_AND_TASKBAR)
    app.draw([[(0.5, 0.2), (0.5, 0.8)]])
    bar = app.window.tabs.tabBar()
    for index, tab in enumerate(TABS):
        app.tab(tab)
        assert app.window.size() == UNDER_TITLE_AND_TASKBAR
        assert bar.visibleRegion().boundingRect().contains(bar.tabRect(index).center()), tab
        for area in app.window.findChildren(QScrollArea):
            assert not area.horizontalScrollBar().isVisible(), tab
    app.tab("why")
    for classes in (app["probabilities"], app["flow"]):
        assert classes.visibleRegion().boundingRect() == classes.rect()
