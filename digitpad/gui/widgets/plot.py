"""A pyqtgraph plot in the window's palette, without the menus and rescaling that get in the way."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basics import button, column, named, set_flush_layout


class Plot(QWidget):
    restyled = Signal()

    def __init__(self, name: str, x_label: str, y_label: str) -> None:
        super().__init__()
        self.view = named(pg.PlotWidget(enableMenu=False), name)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self._home: dict[str, Any] = {}
        self._reset = named(
            button("Reset zoom", "Show the whole plot; so does a double click.", self.reset),
            f"Reset {name}",
        )
        self._reset.setParent(self.view)
        self._reset.hide()
        self.item.getViewBox().sigRangeChangedManually.connect(self._offer_reset)
        self.view.scene().sigMouseClicked.connect(self._reset_on_double_click)
        self.item.layout.setContentsMargins(4, 10, 12, 4)
        for side, label in (("bottom", x_label), ("left", y_label)):
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.setLabel(side, label)
        set_flush_layout(self, column(self.view))
        self._restyle()

    def frame(self, x: tuple[float, float], y: tuple[float, float], padding: float = 0.03) -> None:
        """The range to show, unless the user has zoomed."""
        self._home = {"xRange": x, "yRange": y, "padding": padding}
        if self._reset.isHidden():
            self.reset()

    def reset(self) -> None:
        self._reset.hide()
        if self._home:
            self.item.setRange(**self._home)

    def _offer_reset(self) -> None:
        self._reset.move(self.view.width() // 2 - self._reset.sizeHint().width() // 2, 4)
        self._reset.show()

    def _reset_on_double_click(self, event: Any) -> None:
        if event.double():
            self.reset()

    def sizeHint(self) -> QSize:
        return QSize(240, 150)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 130)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()

    def _restyle(self) -> None:
        self.view.setBackground(theme.paper())
        for side in ("bottom", "left"):
            self.item.getAxis(side).setPen(theme.rule())
            self.item.getAxis(side).setTextPen(theme.muted())
        self.restyled.emit()
