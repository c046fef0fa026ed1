"""What the student's code printed, and what failed outside its functions."""

from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from digitpad.course.homework.desk.output import Output
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.sentences import Sentence
from digitpad.gui.widgets.layout import STRETCH, Scroller, column, panel
from digitpad.gui.widgets.text import Label, named

BOX_TRIMMINGS = 18  # the height of the box's margins and its scroll bar


class PrintoutView(QWidget):
    """Remarks over a box of printed text. Each is hidden while it is empty."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self._most_lines = 1
        self._printed = ""
        self._remarks = named(Sentence(), f"{key}_remarks")
        self._box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._box.setProperty("type", "code")
        named(self._box, key, "What your code printed")
        caption = Label("Your code printed", "small", "muted")
        self._printing = panel(column(caption, self._box, gap=theme.TIGHT))
        self.setLayout(column(self._remarks, self._printing))

    def show_output(self, output: Output, most_lines: int) -> None:
        """Show an output. The box grows to `most_lines`, and then scrolls."""
        self._most_lines = most_lines
        self.setVisible(any(output))
        self._remarks.say("\n".join(output.remarks), colour="warning")
        self._remarks.setVisible(bool(output.remarks))
        self._printing.setVisible(bool(output.printed))
        if output.printed != self._printed:  # otherwise it stays scrolled as it is
            self._printed = output.printed
            self._box.setPlainText(output.printed.rstrip("\n"))
        self.restyle()

    def restyle(self) -> None:
        self._box.ensurePolished()
        line_count = min(self._box.blockCount(), self._most_lines)
        text_height = line_count * (self._box.fontMetrics().lineSpacing() + 1)
        self._box.setFixedHeight(text_height + theme.px(BOX_TRIMMINGS))


class ScrollingPrintout(Scroller):
    """A printout that keeps to the room that it is given, however many remarks there are."""

    def __init__(self, key: str) -> None:
        self._printout = PrintoutView(key)
        super().__init__(panel(column(self._printout, STRETCH)), least=(120, 50))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_output(self, output: Output, most_lines: int) -> None:
        self._printout.show_output(output, most_lines)
        self.setVisible(any(output))
