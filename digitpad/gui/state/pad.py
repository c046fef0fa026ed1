"""What is on the pad, and its history."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import MAX_POINTS, render, render_unframed


@dataclass(frozen=True, eq=False)
class Sheet:
    """Strokes in the unit square, or a finished image from a file or a data set."""

    strokes: tuple[Array, ...] = ()
    picture: Array | None = None
    caption: str = ""
    truth: str | None = None

    @property
    def is_blank(self) -> bool:
        return not self.strokes and self.picture is None


class Pad(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sheet = Sheet()
        self.image = render([])
        self.framing = True
        self.past: deque[Sheet] = deque(maxlen=200)
        self.future: list[Sheet] = []
        self._pen_is_down = False

    def begin(self, x: float, y: float) -> None:
        if self._has_room():
            self._edit(Sheet((*self.sheet.strokes, np.array([[x, y]]))))
            self._pen_is_down = True

    def extend(self, x: float, y: float) -> None:
        if self._pen_is_down and self._has_room():
            *finished, stroke = self.sheet.strokes
            if tuple(stroke[-1]) != (x, y):
                self._show(Sheet((*finished, np.vstack([stroke, [x, y]]))))

    def end(self) -> None:
        self._pen_is_down = False

    def remove_near(self, x: float, y: float, reach: float = 0.08) -> None:
        distances = [distance(stroke, np.array([x, y])) for stroke in self.sheet.strokes]
        if distances and min(distances) < reach:
            nearest = int(np.argmin(distances))
            self._edit(Sheet(self.sheet.strokes[:nearest] + self.sheet.strokes[nearest + 1 :]))

    def clear(self) -> None:
        if not self.sheet.is_blank:
            self._edit(Sheet())

    def place_picture(self, image: Array, caption: str, truth: str | None = None) -> None:
        self._edit(Sheet(picture=image.copy(), caption=caption, truth=truth))

    def undo(self) -> None:
        if self.past:
            self.end()
            self.future.append(self.sheet)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.sheet)
            self._show(self.future.pop())

    def set_framing(self, on: bool) -> None:
        self.framing = on
        self._show(self.sheet)

    def _has_room(self) -> bool:
        return sum(map(len, self.sheet.strokes)) < MAX_POINTS

    def _edit(self, sheet: Sheet) -> None:
        self.end()
        self.past.append(self.sheet)
        self.future.clear()
        self._show(sheet)

    def _show(self, sheet: Sheet) -> None:
        self.sheet = sheet
        draw = render if self.framing else render_unframed
        self.image = draw(sheet.strokes) if sheet.picture is None else sheet.picture
        self.changed.emit()


def distance(stroke: Array, point: Array) -> float:
    """To the nearest place on the stroke, which may lie between two of its points."""
    steps = np.diff(stroke, axis=0, append=stroke[-1:])
    along = ((point - stroke) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-12)
    return float(np.hypot(*(stroke + along.clip(0, 1)[:, None] * steps - point).T).min())
