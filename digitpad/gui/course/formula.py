"""A step's formula. Between dollar signs it is typeset, in a job; otherwise it is plain text."""

from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QSizePolicy

from digitpad.course.lesson_files import at
from digitpad.course.lesson_keys import is_typeset
from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush, Painted, path_of_polygons
from digitpad.gui.widgets.text import named
from digitpad.workspace import Workspace

TYPESET_SIZE = 19
PLAIN_SIZE = 16
WIDTH_BESIDE_TITLE = 300
HEIGHT_BESIDE_TITLE = 48
LEAST_SCALE = 0.7  # a formula that would be any smaller beside the title gets a line of its own
MAX_HEIGHT_ALONE = 120
MARGINS = 2  # one unit on each side, so that the smoothed edges are not cut off


class Formula(Painted):
    """A formula, held as the outlines of its letters so that it can be drawn at any size."""

    changed = Signal()

    def __init__(self, work: Workspace) -> None:
        super().__init__((0, 0))
        self._job = work.job()
        self._text = ""
        self.outline = QPainterPath()
        self.needs_a_line = False
        named(self, "formula")
        self._job.failed.connect(self._show_as_written)

    def show_formula(self, text: str, where: str) -> None:
        """`where` names the lesson and the step, for the error if the text cannot be typeset."""

        def typeset() -> list[Array]:
            with at(where, "formula"):
                return list(import_module("digitpad.figures.formulas").outlines(text))

        if text == self._text:
            return
        self._text = text
        self.setAccessibleName(text)
        self._job.cancel()
        if is_typeset(text):
            self._show(QPainterPath())
            self._job.start(typeset, self._show_typeset)
        else:
            self._show_as_written()

    def _show_typeset(self, polygons: list[Array]) -> None:
        self._show(path_of_polygons(polygons, TYPESET_SIZE))

    def _show_as_written(self) -> None:
        plain = QPainterPath()
        plain.addText(0, 0, theme.font("formula", PLAIN_SIZE), self._text)
        self._show(plain)

    def _show(self, outline: QPainterPath) -> None:
        self.outline = outline
        box = outline.boundingRect()
        scale = self._scale_to_fit(WIDTH_BESIDE_TITLE, HEIGHT_BESIDE_TITLE)
        self.needs_a_line = scale < LEAST_SCALE
        if self.needs_a_line:
            self.need(0, min(box.height(), MAX_HEIGHT_ALONE) + MARGINS)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        else:
            self.need(box.width() * scale + MARGINS, box.height() * scale + MARGINS)
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.changed.emit()
        self.setVisible(not outline.isEmpty())
        self.update()

    def _scale_to_fit(self, width: float, height: float) -> float:
        box = self.outline.boundingRect()
        return min(width / max(box.width(), 1), height / max(box.height(), 1), 1)

    def paint(self, brush: Brush) -> None:
        scale = self._scale_to_fit(self.area.width() - MARGINS, self.area.height() - MARGINS)
        box = self.outline.boundingRect()
        brush.painter.translate(MARGINS / 2, self.area.center().y())
        brush.painter.scale(scale, scale)
        brush.painter.translate(-box.left(), -box.center().y())
        brush.painter.fillPath(self.outline, theme.colour("ink"))
