"""A ring around the one thing that a lesson's step is about."""

from PySide6.QtCore import QMargins, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.parts import widgets_in_part
from digitpad.gui.widgets.text import named

RING_MARGIN = 5
RING_WIDTH = 2.5
LOOK_EVERY_MS = 150  # views lay themselves out in their own time


class Pointer(Painted):
    """The ring floats over the window, and follows the widget that the step names."""

    def __init__(self, window: QWidget, course: Course) -> None:
        super().__init__((0, 0))
        self._course = course
        named(self, "pointer").setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._looking = QTimer(self, interval=LOOK_EVERY_MS)
        self._looking.timeout.connect(self.follow)
        course.changed.connect(self.follow)

    def follow(self) -> None:
        step = self._course.step
        if not (step and step.point):
            self._looking.stop()
            self.hide()
            return
        self._looking.start()
        box = locate(self.window(), step.point)
        if box.isEmpty():
            self.hide()
        else:
            self._surround(box)

    def paint(self, brush: Brush) -> None:
        brush.box(self.area, None, "for", theme.CARD_RADIUS, RING_WIDTH)

    def _surround(self, box: QRect) -> None:
        margin = theme.px(RING_MARGIN)
        margins = QMargins(margin, margin, margin, margin)
        self.setGeometry(box.marginsAdded(margins))
        # Only the rim belongs to the pointer, so that what moves inside need not repaint it.
        self.setMask(QRegion(self.rect()) - QRegion(self.rect().marginsRemoved(margins)))
        self.show()


def locate(window: QWidget, point: str) -> QRect:
    """Find what a step points at: a widget, a piece of a painted one, or all of a view's part."""
    name, _, piece = point.partition(".")
    target = window.findChild(QWidget, name)
    if target and target.isVisible() and (isinstance(target, Painted) or not piece):
        return visible_in_window(target, box_of(target, piece))
    box = QRect()
    for widget in widgets_in_part(window, point):
        box = box.united(visible_in_window(widget, widget.rect()))
    return box


def box_of(widget: QWidget, part: str) -> QRect:
    """Return the box of a widget, or of a named part of a painted one, in the widget's pixels."""
    if not isinstance(widget, Painted):
        return widget.rect()
    box = widget.part(part)
    return QRectF(box.topLeft() * theme.now.scale, box.size() * theme.now.scale).toRect()


def visible_in_window(widget: QWidget, box: QRect) -> QRect:
    """Move a box from a widget's pixels to its window's, less what is scrolled out of sight."""
    while holder := widget.parentWidget():
        box = box.translated(widget.pos()).intersected(holder.rect())
        widget = holder
    return box
