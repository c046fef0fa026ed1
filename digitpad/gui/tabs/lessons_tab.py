"""The course, as a page of cards to browse."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from digitpad.course.guide import Course
from digitpad.course.lesson_files import read_lesson
from digitpad.errors import DigitpadError
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import KEYS_ONLY, Button
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.painting import LEFT, in_units, painting, square_at
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.wording import counted
from digitpad.workspace import Workspace

COLUMNS = 2
MAX_DOTS = 10


class LessonCard(QAbstractButton):
    def __init__(self, number: int, path: Path, course: Course) -> None:
        super().__init__()
        self._number, (self._reached, self.is_done) = number, course.progress(path)
        try:
            lesson = read_lesson(path)
            title, self._summary, self._steps = lesson.title, lesson.summary, len(lesson.steps)
        except DigitpadError:
            title, self._summary, self._steps = path.name, "It cannot be read. Click to see why.", 0
        self._title, self.is_next = title, False
        state = "done" if self.is_done else f"{self._reached} of {counted(self._steps, 'step')}"
        named(self, f"lesson_{number}", f"{title}, {state}", f"{title}. {self._summary}")
        self.setFocusPolicy(KEYS_ONLY)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(62))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = in_units(self.rect())
        middle = box.center().y()
        edge: theme.Colour = "fill" if self.is_next else "edge" if self.underMouse() else "rule"
        with painting(self) as brush:
            brush.box(
                box,
                "tint" if self.is_next else "card",
                "ink" if self.hasFocus() else edge,
                theme.RADIUS,
                1 + self.hasFocus(),
            )
            badge = QPointF(28, middle)
            brush.dot(badge, 15, "fill" if self.is_done else "card" if self.is_next else "track")
            if self.is_done:
                brush.icon(badge, "check", "on_fill", 16)
            else:
                brush.text(square_at(badge, 30), str(self._number), "strong", "accent")
            words = QRectF(54, middle - 25, box.width() - 62, 18)
            brush.text(words, self._title, "strong", side=LEFT)
            brush.number(words.translated(0, 18), self._summary, "small", "muted", LEFT)
            for step in range(min(self._steps, MAX_DOTS)):
                is_reached = self.is_done or step < self._reached
                brush.box(
                    QRectF(54 + 20 * step, middle + 18, 16, 4),
                    "fill" if is_reached else "edge" if self.is_next else "rule",
                )


class LessonsTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._scroller, self._done = Scroller(least=(300, 200)), note()
        self._go_on = Button(
            "continue_course",
            "Start",
            "Open the first lesson that you have not finished.",
            self._continue,
            "primary",
        )
        head = row(
            (column(TextLine("How a classifier learns", "title"), self._done, gap=0), 1),
            actions.button("open_lesson"),
            self._go_on,
        )
        self.setLayout(column(Card(head, (self._scroller, 1), gap=theme.ROOM)))
        work.course.changed.connect(self.outdate)

    def refresh(self) -> None:
        course, paths = self.work.course, self.work.course.paths()
        cards = [LessonCard(number, path, course) for number, path in enumerate(paths, start=1)]
        cells: list[QWidget] = []
        for card, path in zip(cards, paths, strict=True):
            card.clicked.connect(partial(self._open, path))
            if path in course.added():
                hint = "Take it off this list. Its file stays."
                remove = Button(
                    f"remove_{card.objectName()}",
                    "Remove",
                    hint,
                    partial(course.forget, path),
                    "quiet",
                    "x",
                    True,
                )
                card.setLayout(row(STRETCH, column(remove, STRETCH)).padded(4, 4, 4, 4))
            cells.append(card)
        left = [(card, path) for card, path in zip(cards, paths, strict=True) if not card.is_done]
        upcoming, self._next = (left or list(zip(cards, paths, strict=True)))[0]
        upcoming.is_next = bool(left)
        cells += [QWidget() for _ in range(-len(cells) % COLUMNS)]
        lines = (
            row(*((cell, 1) for cell in cells[at : at + COLUMNS]))
            for at in range(0, len(cells), COLUMNS)
        )
        self._scroller.setWidget(panel(column(*((line, 1) for line in lines))))
        done = f" You have finished {len(cards) - len(left)}." * (len(left) < len(cards))
        self._done.setText(
            f"{len(cards)} short lessons, on the real model and your own drawings.{done}"
        )
        self._go_on.show_as("Continue" if course.is_begun and left else "Start")

    def _continue(self) -> None:
        self._open(self._next)

    def _open(self, path: Path, *_: object) -> None:
        with self.work.messages.catching():
            self.work.course.open(path)
