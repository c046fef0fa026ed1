"""The checker's verdict, the student's numbers beside the true ones, and the ticks."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from digitpad.course.homework.checker.marks import Mark, Table, Tick
from digitpad.course.homework.desk.desk import Desk
from digitpad.course.homework.desk.output import Output
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.number_tables import (
    NumberTables,
    WrittenTable,
    written,
    written_side_by_side,
)
from digitpad.gui.tabs.code.printout import PrintoutView
from digitpad.gui.tabs.code.sentences import Banner, Sentence, verdict_on
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.status_icon import StatusIcon
from digitpad.gui.widgets.text import Label, named

BEFORE_A_CHECK = (
    "Check runs your function on a few small numbers, and shows its answer here, "
    "beside the true one.\nWhatever it prints is shown too."
)
FOR_SCROLL_BAR = 12  # this much of the right margin is kept for the scroll bar


class TickLine(QWidget):
    """One thing that was tested, with a tick or a cross."""

    def __init__(self) -> None:
        super().__init__()
        self._icon = StatusIcon()
        self._claim = Sentence()
        line = row(self._icon, (self._claim, 1), gap=6)
        line.setAlignment(self._icon, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)

    def show_tick(self, tick: Tick) -> None:
        self._claim.say(tick.claim)
        if tick.holds:
            self._icon.show_icon("check", "good", "Yes")
        else:
            self._icon.show_icon("x", "warning", "No")


class TickList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        named(self, "ticks", "What was tested")
        self._lines: list[TickLine] = []
        self._column = column(STRETCH, gap=6).padded(0, 2, 0, 0)
        self.setLayout(self._column)

    def show_ticks(self, ticks: Sequence[Tick]) -> None:
        while len(self._lines) < len(ticks):
            line = TickLine()
            self._column.insertWidget(len(self._lines), line)
            self._lines.append(line)
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(ticks))
        for line, tick in zip(self._lines, ticks, strict=False):
            line.show_tick(tick)
        self.setVisible(bool(ticks))


class FindingsCard(Card):
    """The mark of the desk's current function. It stays in view while the code is being mended."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._shown_mark: Mark | None = None
        self._verdict = Banner("code_verdict")
        self._answers = NumberTables("answers", "Your numbers and the true ones", "ink")
        self._given = NumberTables("given", "What your function was given", "muted")
        self._ticks = TickList()
        self._printout = PrintoutView("printed")
        tables = column(self._answers, self._given, STRETCH)
        self._evidence = panel(row((tables, 5), (self._ticks, 2), gap=theme.PADDING))
        self._invitation = Label(BEFORE_A_CHECK, tone="muted").wrapped()
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        found = self._verdict, self._printout, (self._evidence, 1), (self._invitation, 1)
        findings = column(*found, gap=10)
        self._scroller = Scroller(panel(findings.padded(0, 0, FOR_SCROLL_BAR, 0)), least=(200, 110))
        super().__init__(named(self._scroller, "findings", "What the check found"))
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the keys can scroll it
        self.box.padded(theme.PADDING, theme.ROOM, theme.PADDING - FOR_SCROLL_BAR, theme.GAP)

    def refresh(self) -> None:
        mark = self._desk.marks.get(self._desk.current)
        self._show_verdict(mark)
        lines_of_printing = 3 if mark and mark.ticks else 10  # the numbers come first
        output = self._desk.outputs.get(self._desk.current, Output())
        self._printout.show_output(output, lines_of_printing)
        self._evidence.setVisible(mark is not None)
        self._invitation.setVisible(mark is None)
        if mark and mark is not self._shown_mark:
            self._answers.show_tables(answers_of(mark))
            self._given.show_tables(inputs_of(mark))
            self._ticks.show_ticks(mark.ticks)
            self._scroller.verticalScrollBar().setValue(0)
        self._shown_mark = mark

    def _show_verdict(self, mark: Mark | None) -> None:
        desk = self._desk
        name = desk.current
        if desk.is_checking:
            self._verdict.say("Checking…")
        elif mark and desk.is_outdated(name):
            self._verdict.say(mark.message, "Before your last change:")
        elif mark:
            self._verdict.say(*verdict_on(mark))
        elif desk.has_passed(name):
            self._verdict.say(f"Your `{name}` passed when it was last checked.", "Right.", "cheer")
        else:
            self._verdict.say("")


def inputs_of(mark: Mark) -> list[WrittenTable]:
    return [written(Table(f"Given {name}", values)) for name, values in mark.given]


def answers_of(mark: Mark) -> list[WrittenTable]:
    if mark.theirs and mark.truth:
        return written_side_by_side(mark.theirs, mark.truth, mark.passed)
    return [written(table) for table in (mark.theirs, mark.truth) if table]
