"""The dialog in which a photographed sheet is labelled, before it joins a data set as a writer."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from digitpad.errors import InputError
from digitpad.gui.look import theme
from digitpad.gui.tabs.data.sheet_grid import SheetGrid
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.text import Label, named, note
from digitpad.training.setting import join_labels
from digitpad.wording import counted
from digitpad.workspace.sheet_labels import SheetOrder
from digitpad.workspace.writer_sheet import Place, WriterSheet

SIZE = 780, 560
ORDERS = {
    SheetOrder.UNSTATED: "As the model reads them",
    SheetOrder.ALONG_EACH_ROW: "Each row is",
    SheetOrder.ONE_FOR_EACH_ROW: "One row for each of",
    SheetOrder.THROUGH_THE_SHEET: "The whole sheet is",
}
HOW_TO_CORRECT = "Click a character, and type its class. Delete leaves it out."
ABOUT_READING = "Say what is on the sheet if you can: a model’s own labels hide its mistakes."


class SheetDialog(QDialog):
    """`add` is called with the writer's name. If it refuses, the dialog stays, with the reason."""

    def __init__(
        self,
        parent: QWidget,
        sheet: WriterSheet,
        name: str,
        add: Callable[[str], object],
    ) -> None:
        super().__init__(parent)
        self._sheet = sheet
        self._add = add
        named(self, "sheet_dialog")
        self.setWindowTitle("Add a sheet as a writer")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self._name = named(QLineEdit(name), "sheet_writer", "Writer")
        hint = "What the writer was asked to write."
        self._order = Combo("sheet_order", "Labels", hint, self._apply_order, ORDERS.values())
        hint = "The classes in their order, such as 0 to 9, or a, b, c."
        self._classes = QLineEdit(join_labels(sheet.classes))
        named(self._classes, "sheet_classes", "Classes", hint)
        self._grid = SheetGrid(sheet)
        self._help = note()
        self._status = named(Label(tone="warning").wrapped(), "sheet_status")
        hint = "Add them to the data set. Your files are not changed."
        self._add_button = Button("add_sheet_writer", "Add", hint, self._submit, "primary")
        cancel = Button("cancel_sheet", "Cancel", "Add nothing.", self.reject)
        for button in (self._add_button, cancel):
            button.setAutoDefault(False)  # Enter ends the typing of a label

        layout = column(
            row("Writer", (self._name, 1), "Labels", self._order, (self._classes, 2)),
            (Card((self._grid, 1), self._help), 1),
            row((self._status, 1), cancel, self._add_button),
        )
        self.setLayout(layout.padded_all_round(theme.PADDING))
        self.resize(*map(theme.px, SIZE))
        self._classes.textEdited.connect(self._apply_order)
        self._grid.corrected.connect(self._correct)
        self._apply_order()

    def _apply_order(self) -> None:
        """Label the sheet by the order and the classes that the user has stated."""
        order = list(ORDERS)[self._order.currentIndex()]
        is_stated = order is not SheetOrder.UNSTATED
        self._classes.setEnabled(is_stated)
        self._help.setText(HOW_TO_CORRECT if is_stated else f"{HOW_TO_CORRECT} {ABOUT_READING}")
        try:
            self._sheet.state(order, self._classes.text())
        except InputError as error:
            self._status.setText(str(error))
            self._add_button.setEnabled(False)
        else:
            self._show_labels()

    def _correct(self, places: Iterable[Place], label: str) -> None:
        try:
            for place in places:
                self._sheet.correct(place, label)
        except InputError as error:
            self._status.setText(f"That cannot be used: {error}")
        else:
            self._apply_order()

    def _show_labels(self) -> None:
        count = len(self._sheet.drawings())
        self._add_button.show_as(f"Add {counted(count, 'drawing')}")
        self._add_button.setEnabled(count > 0)
        self._status.setText(" ".join(self._sheet.cautions()))
        self._grid.viewport().update()

    def _submit(self) -> None:
        try:
            self._add(self._name.text().strip())
        except InputError as error:
            self._status.setText(str(error))
            self._name.setFocus()
        else:
            self.accept()
