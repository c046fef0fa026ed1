"""The course, as a page of cards to browse."""

from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.course.bookmarks import Bookmark, Bookmarks
from digitpad.course.lesson_files import SHIPPED_LESSONS, read_lesson
from digitpad.errors import DigitpadError
from digitpad.gui.actions import Actions
from digitpad.gui.course.step_marks import marks_of, paint_marks
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, LayoutEntry, Scroller, column, panel, row
from digitpad.gui.widgets.painted import PaintedButton
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, square_at
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.workspace import Workspace

CARDS_PER_ROW = 2
OWN_SECTION = "More lessons"  # for those that name no section, and did not come with digitpad
MARK_WIDTH = 20
STATE_WIDTH = 130
BADGE_CENTRE = 28  # from the card's left edge
BADGE_RADIUS = 15
WORDS_LEFT = 54
LINE_HEIGHT = 18


class LessonCard(PaintedButton):
    """A lesson's number, title and summary, with a mark for each of its steps."""

    def __init__(self, number: int, path: Path, bookmarks: Bookmarks) -> None:
        super().__init__()
        self.is_next = False
        self.is_shipped = path.parent == SHIPPED_LESSONS
        self.section = ""
        self._number = number
        try:
            lesson = read_lesson(path)
        except DigitpadError:
            self.bookmark = Bookmark(step_number=0, is_done=False)
            self._title = path.name
            self._summary = "It cannot be read. Click to see why."
        else:
            self.bookmark = bookmarks.place_in(lesson)
            self.section = lesson.section
            self._title = lesson.title
            self._summary = lesson.summary

        spoken_name = f"{self._title}, {state_of(self.bookmark) or 'not begun'}"
        named(self, f"lesson_{number}", spoken_name, f"{self._title}. {self._summary}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(66))

    def paint(self, brush: Brush) -> None:
        box = self.area
        middle = box.center().y()
        title_line = QRectF(WORDS_LEFT, middle - 27, box.width() - WORDS_LEFT - 8, LINE_HEIGHT)
        summary_line = title_line.translated(0, LINE_HEIGHT)
        self.paint_card(brush, is_lit=self.is_next)
        self._paint_badge(brush, QPointF(BADGE_CENTRE, middle))
        brush.text(title_line, self._title, "strong", side=LEFT)
        brush.text(summary_line, self._summary, "small", "muted", LEFT)
        self._paint_progress(brush, summary_line.translated(0, LINE_HEIGHT))

    def _paint_badge(self, brush: Brush, centre: QPointF) -> None:
        if self.bookmark.is_mastered:
            brush.dot(centre, BADGE_RADIUS, "good")
            brush.icon(centre, "check", "card", 16)
        elif self.bookmark.is_done:
            brush.dot(centre, BADGE_RADIUS, "fill")
            brush.text(square_at(centre, 2 * BADGE_RADIUS), str(self._number), "strong", "on_fill")
        else:
            brush.dot(centre, BADGE_RADIUS, "card" if self.is_next else "track")
            brush.text(square_at(centre, 2 * BADGE_RADIUS), str(self._number), "strong", "accent")

    def _paint_progress(self, brush: Brush, line: QRectF) -> None:
        bookmark = self.bookmark
        step_count = len(bookmark.outcomes)
        steps_reached = step_count if bookmark.is_done else bookmark.step_number
        marks_line = line.translated(0, 7)
        marks_line.setWidth(min(MARK_WIDTH * step_count, line.width() - STATE_WIDTH))
        unreached: theme.Colour = "edge" if self.is_next else "rule"
        paint_marks(brush, marks_line, marks_of(bookmark.outcomes, steps_reached), unreached)
        brush.text(line, state_of(bookmark), "small", "muted", RIGHT)


class LessonsTab(Tab):
    """A card for each lesson, and a button that opens the one last worked on."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._course = actions.course
        self._scroller = Scroller(least=(300, 200))
        self._summary = named(note(), "course_summary")
        hint = "Go on from where you were."
        resume = partial(actions.trigger, "resume")
        self._go_on = Button("continue_course", "Start", hint, resume, "primary")
        titles = column(TextLine("How a classifier learns", "title"), self._summary, gap=0)
        head = row(
            (titles, 1), actions.button("open_lesson"), actions.button("review"), self._go_on
        )
        self.setLayout(column(Card(head, (self._scroller, 1), gap=theme.ROOM)))

    def refresh(self) -> None:
        bookmarks = self._course.bookmarks
        paths = bookmarks.paths()
        cards = [self._card(number, path) for number, path in enumerate(paths, start=1)]
        next_path = bookmarks.path_to_continue()
        section = ""
        for path, card in zip(paths, cards, strict=True):
            card.is_next = path == next_path
            if card.section:
                section = card.section  # the shipped lessons after it are in this section too
            elif not card.is_shipped:
                section = OWN_SECTION
            card.section = section
        self._scroller.setWidget(grid_of(cards))

        of_course = [card for card in cards if card.is_shipped]
        summary = f"{len(of_course)} short lessons, on the real model and your own drawings."
        finished_count = sum(card.bookmark.is_done for card in of_course)
        if finished_count:
            summary += f" You have finished {finished_count}."
        self._summary.setText(summary)
        self._go_on.show_as("Continue" if self._course.is_begun else "Start")

    def _card(self, number: int, path: Path) -> LessonCard:
        bookmarks = self._course.bookmarks
        card = LessonCard(number, path, bookmarks)
        card.clicked.connect(lambda: self._open(path))
        if path in bookmarks.added():
            key = f"remove_{card.objectName()}"
            hint = "Take it off this list. Its file stays."
            forget = partial(self._course.forget, path)
            remove = Button(key, "Remove", hint, forget, "quiet", "x", is_bare=True)
            card.setLayout(row(STRETCH, column(remove, STRETCH)).padded_all_round(4))
        return card

    def _open(self, path: Path) -> None:
        with self.work.messages.catching():
            self._course.open(path)


def state_of(bookmark: Bookmark) -> str:
    """Say how far a lesson has come, and once it is done, how much was got right."""
    if bookmark.is_done and bookmark.question_count:
        return f"Done, {bookmark.right_count} of {bookmark.question_count} right"
    if bookmark.is_done:
        return "Done"
    if bookmark.step_number:
        return f"Step {bookmark.step_number} of {len(bookmark.outcomes)}"
    return ""


def grid_of(cards: list[LessonCard]) -> QWidget:
    entries: list[LayoutEntry] = []
    for section, in_section in groupby(cards, lambda card: card.section):
        if section:
            entries.append(named(TextLine(section, "heading"), "lesson_section"))
        entries += rows_of(list(in_section))
    return panel(column(*entries))


def rows_of(cards: list[LessonCard]) -> list[LayoutEntry]:
    """Lay cards out in rows. Empty widgets fill the last row, so that all cards are as wide."""
    fillers = [QWidget() for _ in range(-len(cards) % CARDS_PER_ROW)]
    cells = [(widget, 1) for widget in (*cards, *fillers)]
    starts = range(0, len(cells), CARDS_PER_ROW)
    return [(row(*cells[start : start + CARDS_PER_ROW]), 1) for start in starts]
