"""A ring around the one thing that a lesson's step is about."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush, Painted
from digitpad.gui.widgets.text import named

MARGIN, WIDTH = 5, 2.5
LOOK_EVERY_MS = 150  # views lay themselves out in their own time


class Pointer(Painted):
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
        name, _, part = (self._course.step.point if self._course.step else "").partition(".")
        self._looking.start() if name else self._looking.stop()
        target = self.window().findChild(QWidget, name) if name else None
        if not (target and target.isVisible()):
            self.hide()
            return
        box = target.rect()
        if isinstance(target, Painted):
            own = target.part(part)
            box = QRectF(own.topLeft() * theme.now.scale, own.size() * theme.now.scale).toRect()
        margin, inner = theme.px(MARGIN), target
        while (outer := inner.parentWidget()) and inner is not self.window():  # it may be scrolled
            box, inner = box.translated(inner.pos()).intersected(outer.rect()), outer
        self.setGeometry(box.adjusted(-margin, -margin, margin, margin))
        # Only the rim is its own, so that what moves inside it need not repaint it.
        self.setMask(
            QRegion(self.rect()) - QRegion(self.rect().adjusted(margin, margin, -margin, -margin))
        )
        self.show()

    def paint(self, brush: Brush) -> None:
        brush.box(self.area, None, "for", theme.CARD_RADIUS, WIDTH)
