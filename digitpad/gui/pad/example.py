"""An example digit that draws itself. Whatever else happens on the pad ends it."""

from itertools import cycle

import numpy as np
from PySide6.QtCore import QObject, QTimer

from digitpad.ink.examples import example
from digitpad.workspace.pad import Pad

ORDER = "4732586901"
FRAME_MS = 25


class Example(QObject):
    def __init__(self, parent: QObject, pad: Pad) -> None:
        super().__init__(parent)
        self._pad, self._digits = pad, cycle(ORDER)
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._advance)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def play(self) -> None:
        self._strokes, self._points = example(next(self._digits)), 0
        self._pad.show_example([])
        self._sheet = self._pad.sheet
        self._timer.start()

    def _advance(self) -> None:
        starts = np.cumsum([0, *map(len, self._strokes)])
        if self._pad.sheet is not self._sheet or self._points >= starts[-1]:
            self._timer.stop()
            return
        self._points += 1
        parts = zip(self._strokes, starts, strict=False)
        self._pad.show_example(
            [s[: self._points - start] for s, start in parts if start < self._points]
        )
        self._sheet = self._pad.sheet
