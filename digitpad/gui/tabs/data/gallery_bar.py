"""The buttons that make the Data tab a gallery, when it shows the user's drawings."""

from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.errors import InputError
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import named
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.training.setting import split_labels
from digitpad.workspace import Workspace


class GalleryBar(QWidget):
    def __init__(self, work: Workspace, images: Thumbnails) -> None:
        super().__init__()
        self._work, self._images = work, images
        self._label = named(
            QLineEdit(placeholderText="+, A, 7 …"),
            "class_name",
            "Class",
            "A digit, or a class of your own.",
        )
        self._label.returnPressed.connect(self._add)
        hint = "Keep it as an example of this class, and clear the pad for the next."
        self._writer = named(
            QLineEdit(work.drawings.writer, placeholderText="optional"),
            "writer",
            "Your name",
            "It goes with the drawings that you export.",
        )
        collect = (
            "Ask for each class in turn: those typed here, between commas, or else the model’s."
        )
        self.setLayout(
            column(
                row(
                    "Class",
                    (self._label, 1),
                    Button("add_drawing", "Add the drawing", hint, self._add),
                    Button("collect_set", "Collect a set", collect, self._collect, "soft"),
                    (STRETCH, 1),
                    Button(
                        "relabel",
                        "Relabel…",
                        "Give the selected drawings another class.",
                        self._relabel,
                    ),
                    Button(
                        "delete_drawings", "Delete", "Remove the selected drawings.", self._delete
                    ),
                    gap=6,
                ),
                row(
                    "Your name",
                    (self._writer, 1),
                    Button(
                        "export_drawings",
                        "Export…",
                        "Save all your drawings as JSON Lines.",
                        self._export,
                    ),
                    (STRETCH, 2),
                    Button(
                        "import_drawings",
                        "Import…",
                        "Add the drawings in a JSON Lines file to yours.",
                        self._import,
                    ),
                    gap=6,
                ),
            )
        )

    def _collect(self) -> None:
        with self._work.messages.catching():
            self._work.collecting.start(
                split_labels(self._label.text()) or self._work.teaching.classes
            )

    def _add(self) -> None:
        with self._work.messages.catching():
            self._work.keep_drawing(self._label.text())

    def _selected(self) -> list[int]:
        drawings = self._work.drawings
        # Rows stand for ids only while the grid shows the drawings as they are now.
        rows = (
            self._images.selected_rows()
            if self._images.cells.images is drawings.data.images
            else []
        )
        if not rows:
            raise InputError("Select one or more drawings first.")
        ids = list(drawings.items)
        return [ids[row] for row in rows]

    def _relabel(self) -> None:
        with self._work.messages.catching():
            ids = self._selected()
            if label := dialogs.ask_text(self, "Relabel", "The right class:"):
                self._work.drawings.relabel(ids, label)

    def _delete(self) -> None:
        with self._work.messages.catching():
            self._work.drawings.delete(self._selected())

    def _import(self) -> None:
        if path := dialogs.file_to_open(self, "Import drawings", "Drawings (*.jsonl *.sqlite)"):
            self._work.drawings.import_file(path)

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, "Export drawings", "drawings.jsonl"):
            with self._work.messages.catching():
                self._work.drawings.export_file(path, self._writer.text().strip())
