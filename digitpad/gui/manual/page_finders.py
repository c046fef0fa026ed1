"""Two ways to find something in the manual: by its heading, and by its words."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from digitpad.gui.manual.manual_page import ManualPage
from digitpad.gui.manual.page_files import PAGES, next_page_with
from digitpad.gui.widgets.keyboard import KEYS_ONLY
from digitpad.gui.widgets.text import Label, named, tooltip

INDENT = "\N{EM SPACE}"
SECTION_LEVEL = 2  # the page's title is level 1


class Contents(QListWidget):
    """The open page's headings. Picking one scrolls to it, and scrolling marks the one reached."""

    def __init__(self, page: ManualPage) -> None:
        super().__init__()
        named(self, "manual_contents", "Headings on this page")
        self.setProperty("look", "contents")
        self.setFocusPolicy(KEYS_ONLY)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._page = page
        page.text_replaced.connect(self._list_headings)
        page.verticalScrollBar().valueChanged.connect(self._mark_heading_reached)
        page.match_shown.connect(self._mark_heading_reached)
        self.currentRowChanged.connect(self._jump)
        self.clicked.connect(lambda index: self._jump(index.row()))  # it may be the marked one

    def _list_headings(self) -> None:
        with QSignalBlocker(self):
            self.clear()
        for heading in self._page.headings:
            depth = max(heading.blockFormat().headingLevel() - SECTION_LEVEL, 0)
            item = QListWidgetItem(INDENT * depth + heading.text(), self)
            item.setToolTip(tooltip(heading.text()))  # a long heading is cut short
        self._mark(0)

    def _jump(self, row: int) -> None:
        self._page.verticalScrollBar().setValue(self._page.top_of(self._page.headings[row]))
        self._mark(row)  # the last headings cannot scroll to the top

    def _mark_heading_reached(self, scrolled: int) -> None:
        tops = map(self._page.top_of, self._page.headings)
        reached = [row for row, top in enumerate(tops) if top <= scrolled]
        self._mark(max(reached, default=0))

    def _mark(self, row: int) -> None:
        with QSignalBlocker(self):
            self.setCurrentRow(row)


class FindBox(QLineEdit):
    """Finds words as they are typed. Enter goes on to the next match, and then to other pages.

    The label `outcome` says which match is shown, and which page Enter will turn to.
    """

    page_wanted = Signal(str)

    def __init__(self, page: ManualPage) -> None:
        super().__init__(placeholderText="Find")
        named(self, "manual_find", "Find in the manual", "Ctrl+F. Enter finds the next match.")
        self.outcome = named(Label(style="small", tone="muted").wrapped(), "manual_found")
        self._page = page
        self._next_page = ""
        """The page that Enter turns to, once this one has no further match."""
        self._is_turning_page = False
        self._tell("")
        page.loaded.connect(self._follow_page)
        self.textEdited.connect(self._find_typed_words)
        self.returnPressed.connect(self._find_next)

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc leaves the box for the page. It would otherwise close the whole window."""
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self._tell("")
            self._page.setFocus()
        else:
            super().keyPressEvent(event)

    def _find_typed_words(self) -> None:
        self._find(start=self._page.cursor_in_view().selectionStart())

    def _find_next(self) -> None:
        if self._next_page:
            self._is_turning_page = True
            self.page_wanted.emit(self._next_page)
        else:
            self._find(start=self._page.cursor_in_view().selectionEnd())

    def _follow_page(self) -> None:
        if self._is_turning_page:
            self._is_turning_page = False
            self._find(start=0)
        else:
            self._tell("")

    def _find(self, start: int) -> None:
        """Show the first match from this position on, or else the page's very first."""
        words = self.text()
        matches = self._page.matches_of(words)
        if not matches:
            self._page.select_nothing()
            self._tell_of_no_match()
            return
        passed = sum(match.selectionStart() < start for match in matches)
        index = passed % len(matches)
        self._page.show_match(matches[index])
        count = f"{index + 1} of {len(matches)} on this page"
        if index + 1 == len(matches):
            self._tell_with_next_page(count)
        else:
            self._tell(count)

    def _tell_of_no_match(self) -> None:
        if not self.text():
            self._tell("")
        elif next_page_with(self.text(), self._page.place.page):
            self._tell_with_next_page("Not on this page")
        else:
            self._tell("Not in the manual")

    def _tell_with_next_page(self, outcome: str) -> None:
        next_page = next_page_with(self.text(), self._page.place.page)
        if next_page:
            outcome += f". Press Enter for more in “{PAGES[next_page]}”."
        self._tell(outcome, next_page)

    def _tell(self, outcome: str, next_page: str = "") -> None:
        self._next_page = next_page
        self.outcome.setText(outcome)
        self.outcome.setVisible(bool(outcome))
