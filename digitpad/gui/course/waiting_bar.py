"""What a step is waiting for, such as its runs, and how far that has come."""

from PySide6.QtWidgets import QProgressBar, QWidget

from digitpad.course.step_runs import Waiting
from digitpad.gui.look import theme
from digitpad.gui.notice_cards import show_fraction
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.text import TextLine, named


class WaitingBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sentence = named(TextLine(tone="accent"), "waiting")
        self._bar = named(QProgressBar(textVisible=False), "waiting_progress", "Progress")
        self.setLayout(column(self._sentence, self._bar, gap=theme.TIGHT))

    def show_waiting(self, waiting: Waiting | None) -> None:
        self.setVisible(waiting is not None)
        if waiting:
            self._sentence.setText(waiting.sentence)
            show_fraction(self._bar, waiting.fraction)
