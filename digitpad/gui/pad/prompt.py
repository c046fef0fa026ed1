"""What to draw next, while a set is being collected. It stands in the answer's place."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.pad.answer import HEIGHT
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import TextLine, named
from digitpad.workspace import Workspace

PAUSE_MS = 1200  # long enough to start another stroke of the same character


class Prompt(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._pad, self._collecting = work.pad, work.collecting
        self._wanted, self._count = (
            named(TextLine("", "large", "accent"), "prompt"),
            TextLine("", "small", "muted"),
        )
        skip = Button("skip_class", "Skip", "Leave this class out.", work.collecting.skip, "quiet")
        stop = Button(
            "stop_collecting", "Done", "Stop here. What you drew is kept.", work.collecting.stop
        )
        self.setLayout(
            row((column(STRETCH, self._wanted, self._count, STRETCH, gap=1), 1), skip, stop, gap=4)
        )
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(work.collecting.keep)
        work.pad.lifted.connect(self._wait)
        work.pad.changed.connect(lambda: self._pause.stop())
        work.collecting.changed.connect(self.restyle)

    def _wait(self) -> None:
        if self._collecting.wanted:
            self._pause.start()

    def restyle(self) -> None:
        collecting = self._collecting
        self.setFixedHeight(theme.px(HEIGHT))
        self._wanted.setText(f"Draw  {collecting.wanted or ''}")
        self._count.setText(f"{collecting.at + 1} of {len(collecting.classes)} · then wait")
