"""A lesson's workbench: its page, and beside that only what the step names."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.course.lesson_targets import PAD_PARTS, WHOLE_TAB
from digitpad.course.visit import Page
from digitpad.gui.course.clicker import Clicker
from digitpad.gui.course.lesson_page import LessonPage
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.look.appearance import Appearance
from digitpad.gui.menus.file_menu import CODE_ENDINGS
from digitpad.gui.sides import Side
from digitpad.gui.transfers import local_files
from digitpad.gui.widgets.layout import STRETCH, Direction, column, panel, row
from digitpad.gui.widgets.parts import Parts
from digitpad.gui.workbench import Workbench


class Division(NamedTuple):
    """How the window's width is shared out."""

    page_share: int
    """In per cent of the window."""
    widest_page: int
    pad_share: int = 0
    """In per cent of what the page leaves."""


WORDS_ALONE = Division(page_share=80, widest_page=680)
BESIDE_PARTS = Division(page_share=33, widest_page=560, pad_share=36)
BESIDE_OWN_READING = BESIDE_PARTS._replace(pad_share=55)
BESIDE_WHOLE_TAB = Division(page_share=26, widest_page=480, pad_share=27)
UNDER_BANNER = Division(page_share=0, widest_page=100_000, pad_share=30)
"""The page is a banner across the top, as high as its few words need."""
NARROWEST_PAGE = 300
HEIGHT_FOR_WHOLE_PAD = 600  # under a banner
SETTLING_MS = 600  # by then, a new page has been drawn


class LessonBench(Workbench):
    """A workbench with a lesson's page beside it.

    If the student opens another tab, all of that tab is shown, and the page offers a way back.
    """

    def __init__(
        self,
        window: QWidget,
        course: Course,
        appearance: Appearance,
        typesetter: Typesetter,
        first_tab: str,
    ) -> None:
        super().__init__(window, course, appearance, first_tab)
        self._course = course
        self._division = BESIDE_PARTS
        self._was_tab_asked_for = False
        self._page = LessonPage(self, self._actions, typesetter, self._come_back)
        self._frame.removeWidget(self.sides)
        self._page_side = panel(column(self._page))
        self._row = row(STRETCH, self._page_side, self.sides, STRETCH, gap=10)
        self._frame.addLayout(self._row)
        if course.is_lecture:
            Clicker(self, self._page.first_stops, self._actions)
        self._arrange()
        self.tabs.currentChanged.connect(self._arrange)
        self._work.models.changed.connect(self._follow_model)

    def follow_course(self) -> None:
        self._was_tab_asked_for = False
        self._arrange()
        super().follow_course()
        self._page.refresh()
        if self._course.is_lecture:
            QTimer.singleShot(SETTLING_MS, self, self._build_next_tab)

    def follow_status(self) -> None:
        self._page.refresh_status()

    def follow_desk(self) -> None:
        self.tabs.follow_course()
        self._page.functions.refresh()
        self._actions.refresh()

    def _follow_model(self) -> None:
        if self._division is BESIDE_OWN_READING:
            self._arrange()

    def receive(self, content: QMimeData) -> None:
        """Open a dropped Python file in the editor, on the steps that are about code."""
        code_files = [path for path in local_files(content) if path.suffix.lower() in CODE_ENDINGS]
        if code_files and self._course.is_at_desk:
            with self._work.messages.catching():
                self._course.desk.open_file(code_files[0])
        else:
            super().receive(content)

    def room_for_notices(self) -> QWidget:
        is_page_at_side = self._row.direction() == Direction.LeftToRight
        if is_page_at_side and not self.tabs.isVisibleTo(self):
            return self._page_side
        return super().room_for_notices()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def restyle(self) -> None:
        is_low = self.height() < theme.px(HEIGHT_FOR_WHOLE_PAD)
        self.pad.suit_low_slide(self._course.is_slide and is_low)
        self._page_side.setMinimumWidth(theme.px(NARROWEST_PAGE))
        self._page_side.setMaximumWidth(theme.px(self._division.widest_page))

    def _build_next_tab(self) -> None:
        """Build it while this page is still being taken in, so that the next turn is quick."""
        course = self._course
        if course.work is self._work and course.lesson and not self._work.pad.is_drawing:
            next_index = course.lesson.nearest_index(course.step_index + 1)
            self.tabs.built(course.lesson.steps[next_index].tab)

    def _show_tab(self, key: str) -> None:
        self._was_tab_asked_for = True
        self.tabs.pick(key)
        self._arrange()

    def _come_back(self) -> None:
        self._course.restore_step()
        self.follow_course()

    def _has_wandered_off(self) -> bool:
        step = self._course.step
        if step and self._course.page is Page.STEP:
            return self.tabs.picked != step.tab
        return self._was_tab_asked_for

    def _arrange(self) -> None:
        step = self._course.step
        has_wandered_off = self._has_wandered_off()
        self._page.way_back.setVisible(has_wandered_off)
        if has_wandered_off:
            self._show_parts(None)
        elif step and self._course.page is Page.STEP:
            self._show_parts(step.show)
        else:
            self._show_parts(())
        if (self._course.is_slide or self._course.is_lecture) and not has_wandered_off:
            self.tabs.tabBar().hide()
        self._actions.refresh()

    def _show_parts(self, parts: Parts) -> None:
        if parts is None:
            self.pad.show_only(None)
            self.tabs.show_only(None)
            self.sides.show_only(set(Side))
            self._divide(BESIDE_WHOLE_TAB)
            return
        if "code.reading" in parts and not self._course.desk.weights_are_on_pad:
            # Another model's answer would be taken for that of their code.
            parts = [part for part in parts if part not in ("verdict", "probabilities")]
        of_pad = [part for part in parts if part in PAD_PARTS]
        of_tab = [part for part in parts if part not in PAD_PARTS]
        sides = []
        if of_pad:
            self.pad.show_only(of_pad)
            sides.append(Side.PAD)
        if of_tab:
            self.tabs.show_only(None if WHOLE_TAB in parts else of_tab)
            sides.append(Side.TABS)
        self.sides.show_only(sides)
        if "code.reading" in parts:
            self._divide(BESIDE_OWN_READING)
        elif WHOLE_TAB in parts:
            self._divide(BESIDE_WHOLE_TAB)
        else:
            self._divide(BESIDE_PARTS if parts else WORDS_ALONE)

    def _divide(self, division: Division) -> None:
        is_slide = self._course.is_slide
        if is_slide:
            pad_share = max(division.pad_share, UNDER_BANNER.pad_share)
            division = UNDER_BANNER._replace(pad_share=pad_share)
        self._row.stack(is_slide)
        self._page.lay_across(is_slide)
        self._division = division
        is_alone = division is WORDS_ALONE
        rest = 100 - division.page_share
        margin = rest // 2 if is_alone else 0
        shares = margin, division.page_share, rest, margin  # from the left of the row
        for index, share in enumerate(shares):
            self._row.setStretch(index, share)
        self.sides.setVisible(not is_alone)
        if not is_alone:
            self.sides.divide(division.pad_share)
        self.restyle()
