"""An example digit that draws itself. Whatever else happens on the pad ends it."""

from itertools import cycle

from PySide6.QtCore import QObject, QTimer

from digitpad.ink.examples import example
from digitpad.ink.strokes import Strokes
from digitpad.workspace.pad import Pad

DIGIT_ORDER = "4732586901"
FRAME_MS = 25


class ExamplePlayer(QObject):
    """The player of examples. It puts the next digit on the pad, a point in each frame."""

    def __init__(self, parent: QObject, pad: Pad) -> None:
        super().__init__(parent)
        self._pad = pad
        self._digits = cycle(DIGIT_ORDER)
        self._strokes: Strokes = ()
        self._points_shown = 0
        self._last_sheet = pad.sheet
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._advance)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def play(self) -> None:
        self._strokes = example(next(self._digits))
        self._show_points(0)
        self._timer.start()

    def _advance(self) -> None:
        is_interrupted = self._pad.sheet is not self._last_sheet
        is_finished = self._points_shown >= sum(len(stroke) for stroke in self._strokes)
        if is_interrupted or is_finished:
            self._timer.stop()
        else:
            self._show_points(self._points_shown + 1)

    def _show_points(self, count: int) -> None:
        self._points_shown = count
        self._pad.show_example(first_points(self._strokes, count))
        self._last_sheet = self._pad.sheet


def first_points(strokes: Strokes, count: int) -> Strokes:
    """Return the strokes as they were when only `count` of their points had been drawn."""
    begun = []
    points_left = count
    for stroke in strokes:
        if points_left > 0:
            begun.append(stroke[:points_left])
        points_left -= len(stroke)
    return begun
