"""What to draw next, while a set is being collected. It stands in the answer's place."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.pad.verdict import VERDICT_HEIGHT
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import TextLine, named
from digitpad.workspace import Workspace

PAUSE_MS = 1200  # long enough to start another stroke of the same character


class Prompt(QWidget):
    """A request for one class. The drawing is kept once the pen has rested for a moment."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        collecting = work.collecting
        self._collecting = collecting
        self._request = named(TextLine(style="large", tone="accent"), "prompt")
        self._progress = TextLine(style="small", tone="muted")
        skip = Button("skip_class", "Skip", "Leave this class out.", collecting.skip, "quiet")
        hint = "Stop here. What you drew is kept."
        stop = Button("stop_collecting", "Done", hint, collecting.stop)
        first_line = row((self._request, 1), skip, stop, gap=theme.TIGHT)
        self.setLayout(column(STRETCH, first_line, self._progress, STRETCH, gap=1))

        self.restyle()
        self._show_request()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(collecting.keep)
        work.pad.lifted.connect(self._start_pause)
        work.pad.changed.connect(self._cancel_pause)
        collecting.changed.connect(self._show_request)

    def _start_pause(self) -> None:
        if self._collecting.wanted:
            self._pause.start()

    def _cancel_pause(self) -> None:
        self._pause.stop()

    def restyle(self) -> None:
        self.setFixedHeight(theme.px(VERDICT_HEIGHT))

    def _show_request(self) -> None:
        collecting = self._collecting
        self._request.setText(f"Draw  {collecting.wanted or ''}")
        place = f"{collecting.at + 1} of {len(collecting.classes)}"
        self._progress.setText(f"{place} · then pause, or press Enter")
