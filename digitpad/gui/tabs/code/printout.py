"""What the student's code printed, and what failed outside its functions."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from digitpad.course.homework.desk import Desk
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.sentences import Sentence
from digitpad.gui.widgets.layout import column, panel
from digitpad.gui.widgets.text import Label, named

BOX_TRIMMINGS = 18  # the height of the box's margins and its scroll bar


class Printout(QWidget):
    """It is hidden while there is nothing to show."""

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

    def show_output(self, desk: Desk, has_run: bool, most_lines: int) -> None:
        """Show the desk's output, if the code `has_run` for this card. A longer one scrolls."""
        self._most_lines = most_lines
        self.setVisible(has_run and bool(desk.printed or desk.remarks))
        self._remarks.say("\n".join(desk.remarks), colour="warning")
        self._remarks.setVisible(bool(desk.remarks))
        self._printing.setVisible(bool(desk.printed))
        if desk.printed != self._printed:  # otherwise it stays scrolled as it is
            self._printed = desk.printed
            self._box.setPlainText(desk.printed.rstrip("\n"))
        self.restyle()

    def restyle(self) -> None:
        self._box.ensurePolished()
        line_count = min(self._box.blockCount(), self._most_lines)
        text_height = line_count * (self._box.fontMetrics().lineSpacing() + 1)
        self._box.setFixedHeight(text_height + theme.px(BOX_TRIMMINGS))
