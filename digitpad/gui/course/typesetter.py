"""Formulas as shapes that stay sharp at any size. They are worked out in a job, and kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainterPath

from digitpad.errors import InputError
from digitpad.gui.widgets.painting import path_of_polygons
from digitpad.workspace import Workspace

MOST_KEPT = 2000  # a formula with a live number in it is a new one each time


@dataclass(frozen=True)
class Typeset:
    """A formula's shape for type of size 1, with its baseline at y = 0; or why it has none."""

    shape: QPainterPath
    fault: str = ""


class Typesetter(QObject):
    """A queue that typesets one formula at a time, beginning with those that are in view."""

    progressed = Signal()
    """One more formula is ready."""

    def __init__(self, parent: QObject, work: Workspace) -> None:
        super().__init__(parent)
        self._job = work.job()
        self._ready: dict[str, Typeset] = {}
        self._wanted: list[str] = []

    def get(self, tex: str) -> Typeset | None:
        return self._ready.get(tex)

    def hurry(self, formulas: Iterable[str]) -> None:
        """Typeset these before any others."""
        self._want([*formulas, *self._wanted])

    def prepare(self, formulas: Iterable[str]) -> None:
        """Typeset these last, as they are not in view yet."""
        self._want([*self._wanted, *formulas])

    def _want(self, formulas: list[str]) -> None:
        self._wanted = [tex for tex in dict.fromkeys(formulas) if tex not in self._ready]
        if self._wanted and not self._job.busy:
            tex = self._wanted[0]
            self._job.start(partial(typeset, tex), partial(self._keep, tex))

    def _keep(self, tex: str, formula: Typeset) -> None:
        if len(self._ready) >= MOST_KEPT:
            oldest = next(iter(self._ready))
            del self._ready[oldest]
        self._ready[tex] = formula
        self._want(self._wanted)
        self.progressed.emit()


def typeset(tex: str) -> Typeset:
    """Typeset a text with its dollar signs. Call this in a job, because it loads matplotlib."""
    from digitpad.figures.formulas import outlines

    try:
        return Typeset(path_of_polygons(outlines(tex), 1))
    except InputError as error:
        return Typeset(QPainterPath(), str(error))
