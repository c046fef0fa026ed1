"""A pyqtgraph plot in the window's palette, without the menus and rescaling that get in the way."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basics import column, named, set_flush_layout


class Plot(QWidget):
    restyled = Signal()

    def __init__(self, name: str, x_label: str, y_label: str) -> None:
        super().__init__()
        self.view = named(pg.PlotWidget(enableMenu=False), name)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.layout.setContentsMargins(4, 10, 12, 4)
        for side, label in (("bottom", x_label), ("left", y_label)):
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.setLabel(side, label)
        set_flush_layout(self, column(self.view))
        self._restyle()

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
