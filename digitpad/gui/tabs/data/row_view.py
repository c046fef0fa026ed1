"""One row of a data set: as pixels, as the scaled values that a model gets, and as a target."""

import numpy as np
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from digitpad.dataset import Dataset
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    column,
    combo,
    named,
    row,
    set_flush_layout,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.workspace import Workspace

FORMS = {"Pixels, 0 to 255": "{:3.0f}", "Scaled, 0 to 1": "{:.2f}"}


class RowView(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._shown: tuple[Dataset, int] | None = None
        self._title, self._one_hot = (
            Label(tone="heading").yielding(),
            named(Label().wrapped(), "One-hot"),
        )
        self._picture = Pictures("Row", signed=False)
        self._picture.setFixedSize(114, 114)
        self._form = combo(
            "Values", "A model gets the pixels divided by 255.", self._show_values, FORMS
        )
        self._values = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Row values")
        self._values.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF() * 0.75)
        self._values.setFont(font)
        to_pad = button("Put on the pad", "See what the model makes of this row.", self._to_pad)
        layout = column(
            row(self._picture, (column(self._title, STRETCH, to_pad, self._form), 1)),
            self._one_hot,
            (self._values, 1),
        )
        set_flush_layout(self, layout)

    def clear(self) -> None:
        self._shown = None
        self._picture.show_pictures([])
        for widget in (self._title, self._one_hot, self._values):
            widget.clear()

    def show_row(self, data: Dataset, number: int) -> None:
        self._shown, label = (data, number), data.label(number)
        self._title.setText(f"Row {number + 1:,}" + ("" if label is None else f": {label}"))
        self._picture.show_pictures([data.images[number]])
        target = " ".join("1" if c == label else "0" for c in data.classes)
        self._one_hot.setText("It has no label." if label is None else f"One-hot label:  {target}")
        self._show_values()

    def _show_values(self) -> None:
        if self._shown:
            image, form = self._shown[0].images[self._shown[1]], FORMS[self._form.currentText()]
            values = image / np.float32(255 if self._form.currentIndex() else 1)
            self._values.setPlainText(
                "\n".join(" ".join(map(form.format, line)) for line in values)
            )
            bar = self._values.horizontalScrollBar()
            bar.setValue(bar.maximum() // 2)  # the ink is in the middle

    def _to_pad(self) -> None:
        if self._shown:
            self._work.place_row(*self._shown)
