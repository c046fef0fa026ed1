"""A step's formula. Between dollar signs it is typeset, in a job; otherwise it is plain text."""

from importlib import import_module

from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QSizePolicy

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush, Painted, path_of_polygons
from digitpad.gui.widgets.text import named
from digitpad.training.lessons import at, is_typeset
from digitpad.workspace import Workspace

SIZE, WIDEST, TALLEST = 19, 300, 48


class Formula(Painted):
    def __init__(self, work: Workspace) -> None:
        super().__init__((0, 0))
        self._job, self._text, self.outline, self._shrink = work.job(), "", QPainterPath(), 1.0
        named(self, "formula")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def show_formula(self, text: str, where: str) -> None:
        def typeset() -> list[Array]:
            with at(where, "formula"):
                return list(import_module("digitpad.figures.formulas").outlines(text))

        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self._job.cancel()
            plain = QPainterPath()
            if is_typeset(text):
                self._job.start(typeset, lambda found: self._show(path_of_polygons(found, SIZE)))
            else:
                plain.addText(0, 0, theme.font("formula", SIZE - 3), text)
            self._show(plain)

    def _show(self, outline: QPainterPath) -> None:
        self.outline, box = outline, outline.boundingRect()
        self._shrink = min(WIDEST / max(box.width(), 1), TALLEST / max(box.height(), 1), 1)
        self.need(box.width() * self._shrink + 2, box.height() * self._shrink + 2)
        self.setVisible(not outline.isEmpty())
        self.update()

    def paint(self, brush: Brush) -> None:
        brush.painter.translate(self.area.center())
        brush.painter.scale(self._shrink, self._shrink)
        brush.painter.translate(-self.outline.boundingRect().center())
        brush.painter.fillPath(self.outline, theme.colour("ink"))
