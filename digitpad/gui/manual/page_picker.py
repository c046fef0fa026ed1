"""The choice of a page, at the top of the manual's window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui.manual.page_files import PAGES
from digitpad.gui.widgets.controls import Combo, Do, Segments
from digitpad.gui.widgets.layout import STRETCH, row


class PagePicker(QWidget):
    """The pages' titles in a row, or in a drop-down list where the row would not fit."""

    def __init__(self, picked: Do) -> None:
        super().__init__()
        self._row = Segments("manual_pages", "Pages", PAGES, picked)
        self._list = Combo("manual_page_list", "Pages", "", self._follow_list, PAGES.values())
        self.setLayout(row(self._row, self._list, STRETCH))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def picked(self) -> str:
        return self._row.picked

    def show_pick(self, page: str) -> None:
        self._row.show_pick(page)
        self._list.setCurrentIndex(self._row.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def restyle(self) -> None:
        has_room = self._row.sizeHint().width() <= self.width()
        self._row.setVisible(has_room)
        self._list.setVisible(not has_room)

    def _follow_list(self) -> None:
        self._row.setCurrentIndex(self._list.currentIndex())
