"""One row of a data set: as pixels, as the scaled values that a model gets, and as a target."""

import numpy as np
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from digitpad.dataset import Dataset
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, Segments
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.workspace import Workspace

PAGES = {"picture": "Picture", "pixels": "0 to 255", "scaled": "0 to 1"}


class RowView(Card):
    def __init__(self, work: Workspace) -> None:
        self._title, self._one_hot = TextLine(style="heading"), named(note(), "one_hot")
        self.page = Segments("row_view", "How to show it", PAGES, self._show_values)
        self._picture = PictureGrid("row", "The picked image", is_signed=False, least=100)
        self._values = named(
            QPlainTextEdit(readOnly=True, tabChangesFocus=True), "row_values", "Its pixels"
        )
        self._values.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._values.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._values.hide()
        to_pad = Button(
            "put_on_pad", "Put it on the pad", "See what the model makes of this row.", self._to_pad
        )
        super().__init__(
            self._title, self.page, (self._picture, 1), (self._values, 1), self._one_hot, to_pad
        )
        self._work = work
        self._shown: tuple[Dataset, int] | None = None
        self.restyle()

    def restyle(self) -> None:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self._values.setStyleSheet(
            f'font-family: "{family}", monospace; font-size: {theme.px(10)}px'
        )

    def clear(self) -> None:
        self._shown = None
        self._picture.show_pictures([])
        for widget in (self._title, self._one_hot, self._values):
            widget.clear()
        self._title.setText("No image is picked")

    def show_row(self, data: Dataset, number: int) -> None:
        self._shown, label = (data, number), data.label(number)
        self._title.setText(
            f"Row {number + 1:,}" + ("" if label is None else f", labelled {label}")
        )
        if data.writers is not None:
            self._title.setText(f"{self._title.text()} · by {data.writers[number]}")
        self._picture.show_pictures([data.images[number]])
        target = " ".join("1" if c == label else "0" for c in data.classes)
        self._one_hot.setText(
            "It has no label."
            if label is None
            else f"The label as the model gets it (one-hot):\n{target}"
        )
        self._show_values()

    def _show_values(self) -> None:
        page = self.page.picked
        self._picture.setVisible(page == "picture")
        self._values.setVisible(page != "picture")
        if self._shown and page != "picture":
            image, form = (
                self._shown[0].images[self._shown[1]],
                "{:.2f}" if page == "scaled" else "{:3.0f}",
            )
            values = image / np.float32(255 if page == "scaled" else 1)
            self._values.setPlainText(
                "\n".join(" ".join(map(form.format, line)) for line in values)
            )
            bar = self._values.horizontalScrollBar()
            bar.setValue(bar.maximum() // 2)  # the ink is in the middle

    def _to_pad(self) -> None:
        if self._shown:
            self._work.place_row(*self._shown)
