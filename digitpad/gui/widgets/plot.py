"""A pyqtgraph plot in the theme, which the wheel zooms and a double click resets.

pyqtgraph is slow to load, so nothing that the window needs at launch imports this.
"""

import html
from collections.abc import Callable
from math import ceil, floor, inf, log10
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Key
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.painting import Paint, colour_of
from digitpad.gui.widgets.text import named
from digitpad.wording import plain_value

Range = tuple[float, float]
REACH = 11  # pixels from a point, within which the pointer is on it


class Axis(pg.AxisItem):  # type: ignore[misc]
    """A few ticks, in plain numbers."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.unit, self.is_log, self.is_whole = "", False, False
        self.names: dict[float, str] = {}
        """Ticks of its own, in place of numbers."""
        self.enableAutoSIPrefix(False)

    def boundingRect(self) -> Any:
        """With room for the labels at its very ends, which would otherwise be left out."""
        room = theme.px(10)
        return super().boundingRect().adjusted(-room, -room, room, room)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        count = min(max(size / theme.px(28 if self.orientation == "left" else 60), 2.6), 9)
        if self.names:
            return [(1, self._fitting(low, high, size))]
        count = min(count, max(high - low, 1)) if self.is_whole else count
        return [(1, ticks(min(low, high), max(low, high), count, self.is_log))]

    def _fitting(self, low: float, high: float, size: float) -> list[float]:
        kept, end = list[float](), -inf
        for at in sorted(at for at in self.names if low <= at <= high):
            place, half = (
                (at - low) / (high - low) * size,
                theme.px(theme.width_of(self.names[at], "small") / 2 + 2),
            )
            if place - half > end:
                kept, end = [*kept, at], place + half
        return kept

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.names:
            return [self.names[value] for value in values]
        numbers = (10**value if self.is_log else round(value, 10) + 0.0 for value in values)
        return [plain_value(float(f"{n:.6g}")).replace("-", "−") + self.unit for n in numbers]


Mover = Callable[[float, float], object]


class PlotBox(pg.ViewBox):  # type: ignore[misc]
    """A drag moves whatever `grab` finds under the pointer, and otherwise the view."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.grab: Callable[[float, float], Mover | None] = lambda x, y: None
        self._mover: Mover | None = None

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.isStart():
            is_left = event.button() == Qt.MouseButton.LeftButton and axis is None
            start = self.mapSceneToView(event.buttonDownScenePos())
            self._mover = self.grab(*start.toTuple()) if is_left else None
        if self._mover:
            event.accept()
            self._mover(*self.mapSceneToView(event.scenePos()).toTuple())
        else:
            super().mouseDragEvent(event, axis)

    def nearest(self, points: Array, x: float, y: float) -> int | None:
        """The row of the point that is under that place, if one is."""
        distances = np.hypot(*((points - (x, y)) / self.viewPixelSize()).T)
        return (
            int(distances.argmin()) if len(points) and distances.min() < theme.px(REACH) else None
        )


class Plot(QWidget):
    restyled = Signal()
    numbers_width, key_rows = 42, 4

    def __init__(self, key: str, name: str, has_grid: bool = True) -> None:
        super().__init__()
        self.x_axis, self.y_axis = Axis("bottom"), Axis("left")
        axes = {"bottom": self.x_axis, "left": self.y_axis}
        self.view = named(
            pg.PlotWidget(viewBox=PlotBox(), enableMenu=False, axisItems=axes), key, name
        )
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.box = self.item.getViewBox()
        self.item.hideButtons()
        self.box.disableAutoRange()
        self.y_axis.setGrid(255 * has_grid)
        self.y_axis.setZValue(-1000)
        self._home: dict[str, Any] = {}
        self._titles = "", ""
        self.key = Key(rows=self.key_rows)
        self._reset = Button(
            f"reset_{key}", "Reset zoom", "So does a double click.", self.reset, "soft"
        )
        self.setLayout(column(self.view))
        for overlay in (self.key, self._reset):
            overlay.setParent(self)
        self._reset.hide()
        self.box.sigRangeChangedManually.connect(self._offer_reset)
        self.on_click(lambda *_: None)
        self.restyle()

    def name_axes(self, x: str, y: str = "") -> None:
        if (x, y) != self._titles:
            self._titles = x, y
            self._style_axes()

    def frame(self, x: Range, y: Range, padding: float = 0.03) -> None:
        """The range to show, unless the user has zoomed."""
        home = {"xRange": x, "yRange": y, "padding": padding}
        if home != self._home:
            self._home = home
            if self._reset.isHidden():
                self.reset()
        self.place_overlays()

    def reset(self) -> None:
        self.x_axis.picture = self.y_axis.picture = None  # their names may have changed
        self._reset.hide()
        if self._home:
            self.item.setRange(**self._home)

    def on_click(self, clicked: Mover, button: Qt.MouseButton = Qt.MouseButton.LeftButton) -> None:
        def receive(event: Any) -> None:
            if event.double():
                self.reset()
            elif event.button() == button and self.box.sceneBoundingRect().contains(
                event.scenePos()
            ):
                clicked(*self.box.mapSceneToView(event.scenePos()).toTuple())

        self.view.scene().sigMouseClicked.connect(receive)

    def restyle(self) -> None:
        self.view.setBackground(theme.colour("card"))
        self.item.layout.setContentsMargins(0, theme.px(8), theme.px(10), 0)
        self._style_axes()
        self.restyled.emit()

    def _style_axes(self) -> None:
        font = theme.font("small", theme.px(theme.TYPES["small"][0]))
        for axis, title in zip((self.x_axis, self.y_axis), self._titles, strict=True):
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(theme.colour("rule" if axis.grid else "card"))
            axis.setTextPen(theme.colour("muted"))
            axis.setStyle(
                tickFont=font,
                tickLength=0,
                tickTextOffset=theme.px(6),
                tickAlpha=255,
                hideOverlappingLabels=False,
            )
            axis.label.setFont(font)
            axis.label.document().setDocumentMargin(theme.px(6))
            axis.setLabel(html.escape(title), color=theme.colour("muted").name())
            axis.resizeEvent()  # which centres the new label
        self.y_axis.setWidth(theme.px(self.numbers_width + 14 * bool(self._titles[1])))
        self.x_axis.setHeight(theme.px(22 + 15 * bool(self._titles[0])))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(180), theme.px(110))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place_overlays()

    def place_overlays(self) -> None:
        self.key.resize(self.key.sizeHint())
        self.key.move(self.width() - self.key.width() - theme.px(10), theme.px(8))
        self._reset.resize(self._reset.sizeHint())
        self._reset.move(round(self.y_axis.width()) + theme.px(6), theme.px(8))

    def _offer_reset(self) -> None:
        self.place_overlays()
        self._reset.show()


def ticks(low: float, high: float, count: float, is_log: bool) -> list[float]:
    """Round values, about that many. On a log scale, all are exponents."""
    span = max(high - low, 1e-12)
    if is_log and 0.8 < span < 0.6 * count:
        each = (
            power + log10(digit) for power in range(floor(low), ceil(high)) for digit in (1, 2, 5)
        )
        return [value for value in each if low <= value <= high]
    if is_log and span <= 0.8:
        return [log10(value) for value in ticks(10**low, 10**high, count, False) if value > 0]
    power = 10.0 ** floor(log10(span / count))
    step = next(power * digit for digit in (1, 2, 5, 10, 20) if span / (power * digit) <= count)
    step = max(step, 1) if is_log else step
    return [step * at for at in range(ceil(low / step), floor(high / step) + 1)]


def line_pen(paint: Paint, width: float = 2, is_dashed: bool = False) -> Any:
    made = pg.mkPen(colour_of(paint), width=width * theme.now.scale)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if is_dashed else Qt.PenCapStyle.RoundCap)
    if is_dashed:
        made.setDashPattern([3, 2])
    return made


class Backdrop(pg.ImageItem):  # type: ignore[misc]
    """A smooth picture under a plot's lines."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self.setZValue(-10)

    def cover(self, colours: Array, frame: tuple[Range, Range]) -> None:
        """The outermost colours are those at the frame's very edges."""
        (left, right), (bottom, top) = frame
        x, y = (right - left) / (colours.shape[1] - 1) / 2, (top - bottom) / (len(colours) - 1) / 2
        box = QRectF(left - x, bottom - y, right - left + 2 * x, top - bottom + 2 * y)
        self.setImage(colours.astype(np.uint8), levels=None, autoLevels=False, rect=box)

    def paint(self, painter: QPainter, *others: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        super().paint(painter, *others)


def curve(paint: Paint, width: float = 2, is_dashed: bool = False) -> Any:
    made = pg.PlotCurveItem(pen=line_pen(paint, width, is_dashed), antialias=True, connect="finite")
    made.setSegmentedLineMode("off")
    return made


def dots(
    x: Any,
    y: Any,
    fill: Paint | None,
    size: float = 8,
    symbol: str = "o",
    edge: Paint | None = None,
    width: float = 1,
) -> Any:
    return pg.ScatterPlotItem(
        x,
        y,
        symbol=symbol,
        size=theme.px(size),
        brush=None if fill is None else colour_of(fill),
        pen=None if edge is None else line_pen(edge, width),
        antialias=True,
    )


def caption(
    text: str, x: float, y: float, anchor: tuple[float, float], paint: Paint = "ink"
) -> Any:
    made = pg.TextItem(text, colour_of(paint), anchor=anchor)
    made.setFont(theme.font("small", theme.px(theme.TYPES["small"][0])))
    made.setPos(x, y)
    return made
