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

SIZE = 19
WIDEST, TALLEST = 300, 48  # beside the step's title
LEAST_SCALE = 0.7  # a formula that would be any smaller there gets a line of its own
TALLEST_ALONE = 120


class Formula(Painted):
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
            self._job.start(typeset, lambda found: self._show(path_of_polygons(found, SIZE)))
        else:
            self._show_as_written()

    def _show_as_written(self) -> None:
        plain = QPainterPath()
        plain.addText(0, 0, theme.font("formula", SIZE - 3), self._text)
        self._show(plain)

    def _show(self, outline: QPainterPath) -> None:
        self.outline = outline
        box = outline.boundingRect()
        scale = self._scale_to_fit(WIDEST, TALLEST)
        self.needs_a_line = scale < LEAST_SCALE
        if self.needs_a_line:
            self.need(0, min(box.height(), TALLEST_ALONE) + 2)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        else:
            self.need(box.width() * scale + 2, box.height() * scale + 2)
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.changed.emit()
        self.setVisible(not outline.isEmpty())
        self.update()

    def _scale_to_fit(self, width: float, height: float) -> float:
        box = self.outline.boundingRect()
        return min(width / max(box.width(), 1), height / max(box.height(), 1), 1)

    def paint(self, brush: Brush) -> None:
        scale = self._scale_to_fit(self.area.width() - 2, self.area.height() - 2)
        box = self.outline.boundingRect()
        brush.painter.translate(1, self.area.center().y())
        brush.painter.scale(scale, scale)
        brush.painter.translate(-box.left(), -box.center().y())
        brush.painter.fillPath(self.outline, theme.colour("ink"))
