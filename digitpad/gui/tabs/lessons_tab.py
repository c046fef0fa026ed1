"""The course, as a page of cards to browse."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from digitpad.course.bookmarks import Bookmark
from digitpad.course.lesson_files import read_lesson
from digitpad.errors import DigitpadError
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import KEYS_ONLY, Button
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, panel, row
from digitpad.gui.widgets.painting import LEFT, Brush, in_units, painting, square_at
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.wording import counted
from digitpad.workspace import Workspace

CARDS_PER_ROW = 2
MAX_STEP_MARKS = 10
BADGE_CENTRE = 28  # from the card's left edge
BADGE_RADIUS = 15
WORDS_LEFT = 54
LINE_HEIGHT = 18


class LessonCard(QAbstractButton):
    """A lesson's number, title and summary, with a mark for each of its steps."""

    def __init__(self, number: int, path: Path, bookmark: Bookmark) -> None:
        super().__init__()
        self.is_done = bookmark.is_done
        self.is_next = False
        self._number = number
        self._steps_reached = bookmark.step_number
        try:
            lesson = read_lesson(path)
        except DigitpadError:
            self._title = path.name
            self._summary = "It cannot be read. Click to see why."
            self._step_count = 0
        else:
            self._title = lesson.title
            self._summary = lesson.summary
            self._step_count = len(lesson.steps)

        state = f"{self._steps_reached} of {counted(self._step_count, 'step')}"
        spoken_name = f"{self._title}, {'done' if self.is_done else state}"
        named(self, f"lesson_{number}", spoken_name, f"{self._title}. {self._summary}")
        self.setFocusPolicy(KEYS_ONLY)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(62))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = in_units(self.rect())
        middle = box.center().y()
        title_line = QRectF(WORDS_LEFT, middle - 25, box.width() - WORDS_LEFT - 8, LINE_HEIGHT)
        summary_line = title_line.translated(0, LINE_HEIGHT)
        ground: theme.Colour = "tint" if self.is_next else "card"
        with painting(self) as brush:
            brush.box(box, ground, self._edge_colour(), theme.RADIUS, 2 if self.hasFocus() else 1)
            self._paint_badge(brush, QPointF(BADGE_CENTRE, middle))
            brush.text(title_line, self._title, "strong", side=LEFT)
            brush.number(summary_line, self._summary, "small", "muted", LEFT)
            self._paint_step_marks(brush, top=middle + LINE_HEIGHT)

    def _edge_colour(self) -> theme.Colour:
        if self.hasFocus():
            return "ink"
        if self.is_next:
            return "fill"
        return "edge" if self.underMouse() else "rule"

    def _paint_badge(self, brush: Brush, centre: QPointF) -> None:
        if self.is_done:
            brush.dot(centre, BADGE_RADIUS, "fill")
            brush.icon(centre, "check", "on_fill", 16)
        else:
            brush.dot(centre, BADGE_RADIUS, "card" if self.is_next else "track")
            brush.text(square_at(centre, 2 * BADGE_RADIUS), str(self._number), "strong", "accent")

    def _paint_step_marks(self, brush: Brush, top: float) -> None:
        unreached: theme.Colour = "edge" if self.is_next else "rule"
        for step in range(min(self._step_count, MAX_STEP_MARKS)):
            is_reached = self.is_done or step < self._steps_reached
            mark = QRectF(WORDS_LEFT + 20 * step, top, 16, 4)
            brush.box(mark, "fill" if is_reached else unreached)


class LessonsTab(Tab):
    """A card for each lesson, and a button that opens the first unfinished one."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._course = actions.course
        self._scroller = Scroller(least=(300, 200))
        self._summary = note()
        hint = "Open the first lesson that you have not finished."
        self._go_on = Button("continue_course", "Start", hint, self._open_next, "primary")
        titles = column(TextLine("How a classifier learns", "title"), self._summary, gap=0)
        head = row((titles, 1), actions.button("open_lesson"), self._go_on)
        self.setLayout(column(Card(head, (self._scroller, 1), gap=theme.ROOM)))

    def refresh(self) -> None:
        paths = self._course.bookmarks.paths()
        cards = [self._card(number, path) for number, path in enumerate(paths, start=1)]
        unfinished = [card for card in cards if not card.is_done]
        if unfinished:
            unfinished[0].is_next = True
        self._scroller.setWidget(grid_of(cards))

        summary = f"{len(cards)} short lessons, on the real model and your own drawings."
        finished_count = len(cards) - len(unfinished)
        if finished_count:
            summary += f" You have finished {finished_count}."
        self._summary.setText(summary)
        self._go_on.show_as("Continue" if self._course.is_begun and unfinished else "Start")

    def _card(self, number: int, path: Path) -> LessonCard:
        bookmarks = self._course.bookmarks
        card = LessonCard(number, path, bookmarks.place_in(path))
        card.clicked.connect(lambda: self._open(path))
        if path in bookmarks.added():
            key = f"remove_{card.objectName()}"
            hint = "Take it off this list. Its file stays."
            forget = partial(self._course.forget, path)
            remove = Button(key, "Remove", hint, forget, "quiet", "x", is_bare=True)
            card.setLayout(row(STRETCH, column(remove, STRETCH)).padded(4, 4, 4, 4))
        return card

    def _open_next(self) -> None:
        bookmarks = self._course.bookmarks
        paths = bookmarks.paths()
        unfinished = (path for path in paths if not bookmarks.place_in(path).is_done)
        self._open(next(unfinished, paths[0]))

    def _open(self, path: Path) -> None:
        with self.work.messages.catching():
            self._course.open(path)


def grid_of(cards: list[LessonCard]) -> QWidget:
    """Lay cards out in rows. Empty widgets fill the last row, so that all cards are as wide."""
    fillers = [QWidget() for _ in range(-len(cards) % CARDS_PER_ROW)]
    cells = [(widget, 1) for widget in (*cards, *fillers)]
    starts = range(0, len(cells), CARDS_PER_ROW)
    rows = [(row(*cells[start : start + CARDS_PER_ROW]), 1) for start in starts]
    return panel(column(*rows))
