"""The dialog that shows what was edited in a data set, and takes it back."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from digitpad.data.editing import NO_EDITS, Edits
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, LayoutBox, Scroller, column, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.wording import counted
from digitpad.workspace import Workspace
from digitpad.workspace.data_source import Source
from digitpad.workspace.edit_list import EditList, WideEdit, without_rows

LINE_HEIGHT = 40
MOST_LINES = 4  # of writers and classes; more of them scroll


class EditsDialog(QDialog):
    """A line for each edited writer and class, above the image of each edited row."""

    def __init__(self, parent: QWidget, work: Workspace, source: Source, edits: EditList) -> None:
        super().__init__(parent)
        named(self, "edits_dialog")
        self.setWindowTitle("Your edits")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._work = work
        self._source = source
        self._row_ids = edits.row_ids
        summary = named(Label(" ".join(edits.sentences)).wrapped(), "edits_summary")
        lines = [self._line(place, edit) for place, edit in enumerate(edits.wide_edits)]
        height = LINE_HEIGHT * min(len(lines), MOST_LINES)
        wide_edits = Scroller(panel(column(*lines, STRETCH, gap=theme.TIGHT)), least=(60, height))
        self._images = Thumbnails("edited_rows", "The edited rows")
        rows = np.arange(len(edits.images))
        hint = "No row is edited."
        self._images.show_rows(edits.images, rows, lambda row: edits.captions[row], hint)
        card = Card(
            TextLine(f"Your edits of {source.name}", "title"),
            wide_edits,
            summary,
            (self._images, 1),
            note("They are kept for the next start, and training uses them. No file is changed."),
            self._buttons(),
        )
        self.setLayout(column(card).padded_all_round(theme.ROOM))
        wide_edits.setVisible(bool(lines))
        self.resize(theme.px(620), theme.px(400 + height))
        self._images.selectionModel().selectionChanged.connect(self._follow_selection)
        self._follow_selection()
        self._close.setFocus()

    def _line(self, place: int, edit: WideEdit) -> LayoutBox:
        sentence = named(Label(edit.sentence).wrapped(), f"wide_edit_{place}")
        take_back = partial(self._take_back, edit.take_back, "1 edit")
        hint = "Take back this edit, and keep the others."
        return row((sentence, 1), Button(f"take_back_{place}", "Take back", hint, take_back))

    def _buttons(self) -> LayoutBox:
        hint = "Put the selected rows back as the files have them."
        self._some = Button("take_back_rows", "Take back the selected", hint, self._take_back_rows)
        hint = "Put all of the data back as the files have it. You can undo that."
        everything = Button("take_back_all", "Take it all back", hint, self._take_back_all)
        self._close = Button("close_edits", "Close", "", self.reject, "primary")
        self._close.setDefault(True)
        return row(everything, self._some, STRETCH, self._close)

    def _follow_selection(self) -> None:
        self._some.setEnabled(bool(self._images.selected_rows()))

    def _take_back_rows(self) -> None:
        row_ids = {self._row_ids[place] for place in self._images.selected_rows()}
        self._take_back(partial(without_rows, row_ids), counted(len(row_ids), "edit"))

    def _take_back_all(self) -> None:
        self._take_back(lambda _: NO_EDITS, f"every edit of {self._source.name}")

    def _take_back(self, change: Callable[[Edits], Edits], what: str) -> None:
        with self._work.messages.catching():
            undo = self._work.sources.edit(self._source, change)
            self._work.messages.remark(f"Took back {what}.", undo)
        self.accept()
