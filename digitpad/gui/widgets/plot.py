"""A pyqtgraph plot in the theme, and the lines, dots and pictures that go on one.

pyqtgraph is slow to load, so nothing that the window needs at launch imports this module.
"""

import html
from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.key import Key
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.painting import Paint, colour_of
from digitpad.gui.widgets.plot_axis import Axis
from digitpad.gui.widgets.text import named

Limits = tuple[float, float]
"""The lowest and the highest value along an axis."""
Mover = Callable[[float, float], object]
"""A function that is told the pointer's x and y, in the plot's own coordinates."""

REACH = 11  # the distance from a point within which the pointer is on it
TOP_MARGIN = 8
RIGHT_MARGIN = 10
AXIS_GAP = 6  # between an axis and what is written beside it
X_NUMBERS_HEIGHT = 22
X_TITLE_HEIGHT = 15
Y_TITLE_WIDTH = 14
OPAQUE = 255
GRID_DEPTH = -1000  # behind everything else
BACKDROP_DEPTH = -10  # behind the lines and the dots


class PlotBox(pg.ViewBox):  # type: ignore[misc]
    """The area inside a plot's axes. A drag moves what `grab` finds there, or else the view."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.grab: Callable[[float, float], Mover | None] = lambda x, y: None
        """Given the x and y where a drag starts, it returns the mover of what is there, if any."""
        self._mover: Mover | None = None

    def coordinates_of(self, scene_position: Any) -> tuple[float, float]:
        """Turn a mouse event's position into the plot's own x and y."""
        point = self.mapSceneToView(scene_position)
        return point.x(), point.y()

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.isStart():
            self._mover = None
            is_inside_axes = axis is None
            if is_inside_axes and event.button() == Qt.MouseButton.LeftButton:
                self._mover = self.grab(*self.coordinates_of(event.buttonDownScenePos()))
        if self._mover:
            event.accept()
            self._mover(*self.coordinates_of(event.scenePos()))
        else:
            super().mouseDragEvent(event, axis)

    def nearest(self, points: Array, x: float, y: float) -> int | None:
        """Find which of `points` (n × 2) is under the pointer at x and y, if any is."""
        if len(points) == 0:
            return None
        offsets_in_pixels = (points - (x, y)) / self.viewPixelSize()
        distances = np.linalg.norm(offsets_in_pixels, axis=1)
        closest = int(distances.argmin())
        return closest if distances[closest] < theme.px(REACH) else None


class Plot(QWidget):
    """A plot that the wheel zooms and a double click resets.

    Lines and dots are added to its `item`, and named in its `key`, which lies under it.
    """

    restyled = Signal()
    """The scheme or the zoom has changed, so what is on the plot must be drawn again."""

    numbers_width = 42
    """The room for the numbers of the y axis."""

    def __init__(self, key: str, name: str, has_grid: bool = True) -> None:
        super().__init__()
        self._home_range: dict[str, Any] = {}
        self._x_title = ""
        self._y_title = ""

        self.x_axis = Axis("bottom")
        self.y_axis = Axis("left")
        self.box = PlotBox()
        axes = {"bottom": self.x_axis, "left": self.y_axis}
        self.view = pg.PlotWidget(viewBox=self.box, enableMenu=False, axisItems=axes)
        named(self.view, key, name)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.hideButtons()
        self.box.disableAutoRange()
        self.y_axis.setGrid(OPAQUE if has_grid else 0)
        self.y_axis.setZValue(GRID_DEPTH)
        self.key = Key(wraps=True)
        self.setLayout(column((self.view, 1), self.key, gap=theme.TIGHT))

        # The button floats over the plot, outside the layout.
        hint = "So does a double click."
        self._reset_button = Button(f"reset_{key}", "Reset zoom", hint, self.reset, "soft")
        self._reset_button.setParent(self)
        self._reset_button.hide()

        self.box.sigRangeChangedManually.connect(self._offer_reset)
        self.view.scene().sigMouseClicked.connect(self._reset_on_double_click)
        self.restyle()

    def name_axes(self, x: str, y: str = "") -> None:
        if x != self._x_title or y != self._y_title:
            self._x_title = x
            self._y_title = y
            self._style_axes()

    def frame(self, x: Limits, y: Limits, padding: float = 0.03) -> None:
        """Set what is shown while the user has not zoomed. `padding` is a share of each range."""
        home_range = {"xRange": x, "yRange": y, "padding": padding}
        if home_range != self._home_range:
            self._home_range = home_range
            is_zoomed = not self._reset_button.isHidden()
            if not is_zoomed:
                self.reset()

    def fit_numbers(self) -> None:
        """Widen the y axis for numbers that would run into its title, or narrow it again."""
        _, (low, high) = self.box.viewRange()
        needed = ceil(self.y_axis.widest_text(low, high, self.box.height())) + AXIS_GAP + 2
        width = max(needed, type(self).numbers_width)
        if width != self.numbers_width:
            self.numbers_width = width
            self._style_axes()

    def reset(self) -> None:
        """Undo the user's zooming."""
        for axis in (self.x_axis, self.y_axis):
            axis.picture = None  # pyqtgraph's drawing of the ticks, whose names may have changed
        self._reset_button.hide()
        if self._home_range:
            self.item.setRange(**self._home_range)

    def on_click(self, clicked: Mover, button: Qt.MouseButton = Qt.MouseButton.LeftButton) -> None:
        """Call `clicked(x, y)` after each single click of this button inside the axes."""

        def receive(event: Any) -> None:
            is_inside_axes = self.box.sceneBoundingRect().contains(event.scenePos())
            if is_inside_axes and event.button() == button and not event.double():
                clicked(*self.box.coordinates_of(event.scenePos()))

        self.view.scene().sigMouseClicked.connect(receive)

    def restyle(self) -> None:
        self.view.setBackground(theme.colour("card"))
        self.item.layout.setContentsMargins(0, theme.px(TOP_MARGIN), theme.px(RIGHT_MARGIN), 0)
        self._style_axes()
        self.restyled.emit()

    def _style_axes(self) -> None:
        style_axis(self.x_axis, self._x_title)
        style_axis(self.y_axis, self._y_title)
        title_width = Y_TITLE_WIDTH if self._y_title else 0
        title_height = X_TITLE_HEIGHT if self._x_title else 0
        self.y_axis.setWidth(theme.px(self.numbers_width + title_width))
        self.x_axis.setHeight(theme.px(X_NUMBERS_HEIGHT + title_height))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(180), theme.px(110))

    def _offer_reset(self) -> None:
        left = round(self.y_axis.width()) + theme.px(AXIS_GAP)
        self._reset_button.resize(self._reset_button.sizeHint())
        self._reset_button.move(left, theme.px(TOP_MARGIN))
        self._reset_button.show()

    def _reset_on_double_click(self, event: Any) -> None:
        if event.double():
            self.reset()


def plot_font() -> QFont:
    """Return the small font at the zoom's size, since pyqtgraph paints in pixels, not units."""
    return theme.font("small", theme.px(theme.TYPES["small"].size))


def style_axis(axis: Axis, title: str) -> None:
    axis.setPen(pg.mkPen(None))
    axis.setTickPen(theme.colour("rule" if axis.grid else "card"))
    axis.setTextPen(theme.colour("muted"))
    axis.setStyle(
        tickFont=plot_font(),
        tickLength=0,
        tickTextOffset=theme.px(AXIS_GAP),
        tickAlpha=OPAQUE,
        hideOverlappingLabels=False,
    )
    axis.label.setFont(plot_font())
    axis.label.document().setDocumentMargin(theme.px(AXIS_GAP))
    axis.setLabel(html.escape(title), color=theme.colour("muted").name())
    axis.resizeEvent()  # which centres the new title


class Backdrop(pg.ImageItem):  # type: ignore[misc]
    """A smooth picture under a plot's lines."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self.setZValue(BACKDROP_DEPTH)

    def cover(self, colours: Array, frame: tuple[Limits, Limits]) -> None:
        """Spread rows × columns × 3 colours over the limits of x and of y in `frame`.

        The outermost colours are those at the frame's very edges, so the picture reaches half a
        cell beyond them.
        """
        (left, right), (bottom, top) = frame
        rows, columns = colours.shape[:2]
        cell_width = (right - left) / (columns - 1)
        cell_height = (top - bottom) / (rows - 1)
        box = QRectF(left, bottom, right - left, top - bottom)
        box.adjust(-cell_width / 2, -cell_height / 2, cell_width / 2, cell_height / 2)
        self.setImage(colours.astype(np.uint8), levels=None, autoLevels=False, rect=box)

    def paint(self, painter: QPainter, *others: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        super().paint(painter, *others)


def line_pen(paint: Paint, width: float = 2, is_dashed: bool = False) -> Any:
    new_pen = pg.mkPen(colour_of(paint), width=width * theme.now.scale)
    if is_dashed:
        new_pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        new_pen.setDashPattern([3, 2])
    else:
        new_pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    return new_pen


def curve(paint: Paint, width: float = 2, is_dashed: bool = False) -> Any:
    """Make a line with no points yet. It has a break wherever a value is not finite."""
    line = pg.PlotCurveItem(pen=line_pen(paint, width, is_dashed), antialias=True, connect="finite")
    line.setSegmentedLineMode("off")
    return line


def dots(
    x: Any,
    y: Any,
    fill: Paint | None,
    size: float = 8,
    symbol: str = "o",
    edge: Paint | None = None,
    width: float = 1,
) -> Any:
    """Make a dot at each x and y. `symbol` is one of pyqtgraph's, and `width` is the edge's."""
    return pg.ScatterPlotItem(
        x,
        y,
        symbol=symbol,
        size=theme.px(size),
        brush=None if fill is None else colour_of(fill),
        pen=None if edge is None else line_pen(edge, width),
        antialias=True,
    )


def caption(text: str, x: float, y: float, anchor: tuple[float, float]) -> Any:
    """Make a small text for a plot.

    `anchor` is the point of the text that lies at x and y: (0, 0) is its top left corner, and
    (1, 1) is its bottom right.
    """
    label = pg.TextItem(text, theme.colour("ink"), anchor=anchor)
    label.setFont(plot_font())
    label.setPos(x, y)
    return label
