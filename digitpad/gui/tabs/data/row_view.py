"""One row of a data set: as pixels, as the scaled values that a model gets, and as a target."""

import numpy as np
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.tabs.data.large_numbers import OneHotCells, PixelValues
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.parts import (
    in_part,
    only_in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.scenes.data_view.listing import title_of_row
from digitpad.workspace import Workspace

VALUES_TYPE_SIZE = 10


class RowView(Card):
    """A card with the picked image, as a picture or as its numbers, and its one-hot label."""

    def __init__(self, work: Workspace, controls: SceneControls) -> None:
        self._title = TextLine(style="heading")
        page_picker = controls.segments("view", "row_view")
        self._picture = PictureGrid("row", "The picked image", is_signed=False, least=100)
        self._values = make_values_box()
        self._one_hot = named(note(), "one_hot")
        hint = "See what the model makes of this row."
        to_pad = Button("put_on_pad", "Put it on the pad", hint, self._put_on_pad)
        self._large_values = only_in_part(PixelValues(), "row", "row_values")
        self._one_hot_cells = only_in_part(OneHotCells(), "one_hot")
        one_hot_heading = TextLine("The label as the model gets it (one-hot)", "strong")
        super().__init__(
            in_part(self._title, "row", "row_values", "one_hot"),
            page_picker,
            (in_part(self._picture, "row"), 1),
            (self._values, 1),
            (self._large_values, 1),
            self._one_hot,
            only_in_part(one_hot_heading, "one_hot"),
            self._one_hot_cells,
            to_pad,
        )
        self._insists_on_values = False
        self._work = work
        self._data: Dataset | None = None
        self._row = 0
        self.restyle()

    def restyle(self) -> None:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        size = theme.px(VALUES_TYPE_SIZE)
        self._values.setStyleSheet(f'font-family: "{family}", monospace; font-size: {size}px')

    def insist_on_values(self, insists: bool) -> None:
        """Show the image's numbers even if the page of the picture is picked."""
        self._insists_on_values = insists
        self._show_page()

    def clear(self) -> None:
        self._data = None
        self._title.setText("No image is picked")
        self._picture.show_pictures([])
        self._values.clear()
        self._one_hot.clear()
        self._large_values.show_image(np.zeros((0, 0)), is_scaled=False)
        self._one_hot_cells.show_label(None, ())

    def show_row(self, data: Dataset, row: int) -> None:
        self._data = data
        self._row = row
        self._title.setText(title_of_row(data, row))
        self._picture.show_pictures([data.images[row]])
        self._one_hot.setText(one_hot_in_words(data.label(row), data.classes))
        self._one_hot_cells.show_label(data.label(row), data.classes)
        self._show_page()

    def _show_page(self) -> None:
        shows_values = self._insists_on_values or self._work.data_view.state.view != "picture"
        set_visible(self._picture, not shows_values)
        set_visible(self._values, shows_values)
        set_visible(self._large_values, shows_values)
        if shows_values and self._data:
            self._show_values(self._data.images[self._row])

    def _show_values(self, image: Array) -> None:
        is_scaled = self._work.data_view.state.view == "scaled"
        self._large_values.show_image(image, is_scaled)
        if is_scaled:
            self._values.setPlainText(as_lines_of_numbers(image / 255, ".2f"))
        else:
            self._values.setPlainText(as_lines_of_numbers(image, "3d"))
        scroll_bar = self._values.horizontalScrollBar()
        scroll_bar.setValue(scroll_bar.maximum() // 2)  # the ink is in the middle

    def _put_on_pad(self) -> None:
        if self._data:
            self._work.place_row(self._data, self._row)


def make_values_box() -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    box.hide()
    return named(box, "row_values", "Its pixels")


def one_hot_in_words(label: str | None, classes: tuple[str, ...]) -> str:
    if label is None:
        return "It has no label."
    one_hot = " ".join("1" if name == label else "0" for name in classes)
    return f"The label as the model gets it (one-hot):\n{one_hot}"


def as_lines_of_numbers(image: Array, number_format: str) -> str:
    lines = []
    for values in image:
        lines.append(" ".join(format(value, number_format) for value in values))
    return "\n".join(lines)
