"""A mark for each step of a lesson, which shows whether it was visited, missed or got right."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from digitpad.course.bookmarks import Outcome
from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.text import named

MARKS_KEY = "Green: right at the first try. Orange outline: missed. Blue: visited."
WIDEST_PLACE = 38  # a mark and the gap after it
GAP_SHARE = 0.12
THICKNESS = 6


class StepMark(NamedTuple):
    outcome: Outcome | None
    """None if the step has no question."""
    is_reached: bool


def marks_of(outcomes: Sequence[Outcome | None], steps_reached: int) -> list[StepMark]:
    return [StepMark(outcome, index < steps_reached) for index, outcome in enumerate(outcomes)]


def mark_boxes(line: QRectF, count: int) -> list[QRectF]:
    place = min(line.width() / max(count, 1), WIDEST_PLACE)
    width = place * (1 - GAP_SHARE)
    return [QRectF(line.x() + place * index, line.y(), width, THICKNESS) for index in range(count)]


def paint_marks(
    brush: Brush, line: QRectF, marks: Sequence[StepMark], unreached: theme.Colour = "rule"
) -> None:
    """Paint the marks along the top of a box. A miss differs in shape, as well as in colour."""
    for box, mark in zip(mark_boxes(line, len(marks)), marks, strict=True):
        if mark.outcome is Outcome.RIGHT:
            brush.box(box, "good")
        elif mark.outcome is Outcome.MISSED:
            brush.box(box, "alarm", "for", width=1.5)
        else:
            brush.box(box, "pale" if mark.is_reached else unreached)


class StepMarks(Painted):
    """The open lesson's marks. The step in hand is underlined, or filled if it is not settled."""

    def __init__(self) -> None:
        super().__init__((40, THICKNESS + 5))
        self.marks: Sequence[StepMark] = ()
        self._current: int | None = None
        named(self, "step_marks", hint=MARKS_KEY)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_marks(self, marks: Sequence[StepMark], current: int | None) -> None:
        self.marks = marks
        self._current = current
        place = "The end" if current is None else f"Step {current + 1} of {len(marks)}"
        right_count = sum(mark.outcome is Outcome.RIGHT for mark in marks)
        self.setAccessibleName(f"{place}, with {right_count} right")
        self.update()

    def paint(self, brush: Brush) -> None:
        paint_marks(brush, self.area, self.marks)
        if self._current is None:
            return
        box = mark_boxes(self.area, len(self.marks))[self._current]
        if self.marks[self._current].outcome in (None, Outcome.UNANSWERED):
            brush.box(box, "fill")
        else:
            brush.box(QRectF(box.x(), box.bottom() + 2, box.width(), 2), "fill")
