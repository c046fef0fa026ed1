"""The buttons that make the Data tab a gallery, when it shows the user's drawings."""

from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.errors import InputError
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, LayoutBox, column, row
from digitpad.gui.widgets.text import named
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.training.setting import split_labels
from digitpad.workspace import Workspace

BUTTON_GAP = 6


class GalleryBar(QWidget):
    """A row to add drawings, and a row to share and change them. `images` has the selection."""

    def __init__(self, work: Workspace, images: Thumbnails) -> None:
        super().__init__()
        self._work = work
        self._images = images
        self._class_field = QLineEdit(placeholderText="+, A, 7 …")
        named(self._class_field, "class_name", "Class", "A digit, or a class of your own.")
        self._class_field.returnPressed.connect(self._add)
        self._name_field = QLineEdit(work.drawings.writer, placeholderText="optional")
        named(self._name_field, "writer", "Your name", "It goes with the drawings that you export.")
        self.setLayout(column(self._adding_row(), self._managing_row()))

    def _adding_row(self) -> LayoutBox:
        hint = "Keep it as an example of this class, and clear the pad for the next."
        add = Button("add_drawing", "Add the drawing", hint, self._add)
        hint = "Ask for each class in turn: those typed here, between commas, or else the model’s."
        collect = Button("collect_set", "Collect a set", hint, self._collect, "soft")
        return row("Class", (self._class_field, 1), add, collect, gap=BUTTON_GAP)

    def _managing_row(self) -> LayoutBox:
        hint = "Save all your drawings as JSON Lines."
        save = Button("export_drawings", "Export…", hint, self._export, "link")
        hint = "Add the drawings in a JSON Lines file to yours."
        load = Button("import_drawings", "Import…", hint, self._import, "link")
        hint = "Give the selected drawings another class."
        relabel = Button("relabel", "Relabel…", hint, self._relabel, "link")
        hint = "Remove the selected drawings."
        delete = Button("delete_drawings", "Delete", hint, self._delete, "link")
        name = (self._name_field, 4)
        return row("Your name", name, save, load, STRETCH, relabel, delete, gap=BUTTON_GAP)

    def _add(self) -> None:
        with self._work.messages.catching():
            self._work.keep_drawing(self._class_field.text())

    def _collect(self) -> None:
        with self._work.messages.catching():
            typed_classes = split_labels(self._class_field.text())
            self._work.collecting.start(typed_classes or self._work.teaching.classes)

    def _selected_ids(self) -> list[int]:
        drawings = self._work.drawings
        rows = self._images.selected_rows()
        # A row stands for a drawing only while the grid shows the drawings as they are now.
        is_up_to_date = self._images.cells.images is drawings.data.images
        if not rows or not is_up_to_date:
            raise InputError("Select one or more drawings first.")
        ids = list(drawings.items)
        return [ids[row] for row in rows]

    def _relabel(self) -> None:
        with self._work.messages.catching():
            ids = self._selected_ids()
            label = dialogs.ask_text(self, "Relabel", "The right class:")
            if label:
                self._work.drawings.relabel(ids, label)

    def _delete(self) -> None:
        with self._work.messages.catching():
            self._work.drawings.delete(self._selected_ids())

    def _export(self) -> None:
        writer = self._name_field.text().strip()
        stem = dialogs.as_file_name(f"drawings {writer}")
        path = dialogs.file_to_save(self, "Export drawings", f"{stem}.jsonl")
        if path:
            with self._work.messages.catching():
                self._work.drawings.export_file(path, writer)

    def _import(self) -> None:
        path = dialogs.file_to_open(self, "Import drawings", "Drawings (*.jsonl *.sqlite)")
        if path:
            self._work.drawings.import_file(path)
