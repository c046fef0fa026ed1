"""The classes of a data set, to rename and to merge."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from digitpad.gui.look import theme
from digitpad.gui.tabs.data.classes_table import ClassesTable
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, panel, row
from digitpad.gui.widgets.text import menu_text
from digitpad.scenes.data_view.class_survey import ClassSurvey
from digitpad.workspace import Workspace
from digitpad.workspace.class_list import ClassLine, class_lines, rename_classes


class ClassEditor(QWidget):
    """The body of the Classes page. Its `buttons` are for the foot of the card that it is on."""

    picked = Signal(str)
    """The class of this name has been picked."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._survey: ClassSurvey | None = None
        self._name_to_pick = ""
        self._table = ClassesTable()
        self._headings = self._table.make_headings()
        self.setLayout(column(self._headings, (self._table, 1), gap=0))
        self.buttons = self._make_buttons()

        work.lab.changed.connect(self._show_lines)
        self._table.selectionModel().selectionChanged.connect(self._follow_pick)
        # The field must have closed before the table is filled again.
        self._table.classes.typed.connect(self._rename, Qt.ConnectionType.QueuedConnection)

    def _make_buttons(self) -> QWidget:
        hint = "Type a new name for the picked class. (F2, or a double click)"
        self._rename_button = Button("rename_class", "Rename", hint, self._open_field)
        hint = "Give the picked class’s images to another class."
        self._merge_button = Button("merge_class", "Merge into", hint)
        self._merge_menu = QMenu(self._merge_button)
        self._merge_menu.aboutToShow.connect(self._fill_merge_menu)
        self._merge_button.setMenu(self._merge_menu)
        return panel(row(STRETCH, self._rename_button, self._merge_button, gap=theme.TIGHT + 2))

    @property
    def _lines(self) -> Sequence[ClassLine]:
        return self._table.classes.lines

    def show_survey(self, survey: ClassSurvey | None) -> None:
        self._survey = survey
        self._show_lines()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_lines()

    def _show_lines(self) -> None:
        if not self.isVisible():
            return
        lab = self._work.lab
        lines = class_lines(self._survey, lab.result) if self._survey else []
        self._table.show_lines(lines, self._name_to_pick)
        self._headings.setVisible(bool(lines))
        self._show_choices()

    def _follow_pick(self) -> None:
        if self._table.picked:
            self._name_to_pick = self._table.picked.name
            self.picked.emit(self._name_to_pick)
        self._show_choices()

    def _show_choices(self) -> None:
        picked = self._table.picked
        self._rename_button.setEnabled(picked is not None)
        self._merge_button.setEnabled(picked is not None and len(self._lines) > 1)

    def _open_field(self) -> None:
        self._table.edit(self._table.currentIndex())

    def _fill_merge_menu(self) -> None:
        self._merge_menu.clear()
        picked = self._table.picked
        if not picked:
            return
        others = [line.name for line in self._lines if line is not picked]
        alike = [name for name in others if name in picked.look_alikes]
        unlike = [name for name in others if name not in alike]
        for name in [*alike, *unlike]:
            self._merge_menu.addAction(menu_text(name), partial(self._rename, picked.name, name))

    def _rename(self, old: str, new: str) -> None:
        if self._survey:
            with self._work.messages.catching():
                rename_classes(self._work, self._survey.data, [old], new)
                self._name_to_pick = new.strip()
