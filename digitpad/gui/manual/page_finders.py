"""Two ways to find something on the manual's open page: by its heading, and by its words."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from digitpad.gui.manual.manual_page import ManualPage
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
    """Finds words on the open page as they are typed. `no_match` says when the page lacks them."""

    def __init__(self, page: ManualPage) -> None:
        super().__init__(placeholderText="Find on this page")
        named(self, "manual_find", "Find on this page", "Ctrl+F. Enter finds the next match.")
        self.no_match = named(Label("Not on this page", tone="warning"), "manual_no_match")
        self.no_match.hide()
        self._page = page
        page.text_replaced.connect(self.no_match.hide)
        self.textEdited.connect(lambda: self._find(may_stay=True))
        self.returnPressed.connect(lambda: self._find(may_stay=False))

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def _find(self, may_stay: bool) -> None:
        is_found = self._page.select_match(self.text(), may_stay)
        self.no_match.setVisible(bool(self.text()) and not is_found)
