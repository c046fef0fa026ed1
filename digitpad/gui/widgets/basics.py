"""Labels, buttons and layouts. Whatever text passes through here stays plain text."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from digitpad.gui import theme

W = TypeVar("W", bound=QWidget)

Tone = Literal["plain", "heading", "muted", "warning"]

STRETCH = None
Part = QWidget | QLayout | str | None
"""In a layout, text becomes a label and STRETCH becomes empty space."""


class Label(QLabel):
    def __init__(self, text: str = "", tone: Tone = "plain") -> None:
        super().__init__()
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setForegroundRole(QPalette.ColorRole.WindowText)
        self.setText(text)
        if tone == "heading":
            font = self.font()
            font.setBold(True)
            self.setFont(font)
        self._tint()

    def wrapped(self) -> "Label":
        self.setWordWrap(True)
        return self

    def yielding(self) -> "Label":
        """However long its text, it never widens the window."""
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)
        return self

    def set_tone(self, tone: Tone) -> None:
        if tone != self._tone:
            self._tone = tone
            self.setPalette(QPalette())
            self._tint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        if self._tone in ("muted", "warning"):
            colour = theme.muted() if self._tone == "muted" else theme.warning()
            if self.palette().color(QPalette.ColorRole.WindowText) != colour:
                palette = QPalette()
                palette.setColor(QPalette.ColorRole.WindowText, colour)
                self.setPalette(palette)


def tooltip(text: str) -> str:
    """Tooltips cannot be told to be plain, so the text is escaped."""
    return f"<qt>{html.escape(text)}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def named(widget: W, name: str, hint: str = "") -> W:
    """The accessible name, an object name made from it, and a tooltip."""
    widget.setAccessibleName(name)
    widget.setObjectName(name.lower().rstrip("…").replace(" ", "_"))
    if hint:
        widget.setToolTip(tooltip(hint))
    return widget


def button(text: str, hint: str, pressed: Callable[[], object]) -> QPushButton:
    widget = named(QPushButton(text), text, hint)
    widget.clicked.connect(lambda: pressed())
    return widget


def checkbox(text: str, hint: str, toggled: Callable[[], object]) -> QCheckBox:
    widget = named(QCheckBox(text), text, hint)
    widget.clicked.connect(lambda: toggled())
    return widget


def combo(
    name: str, hint: str, picked: Callable[[], object], items: Iterable[str] = ()
) -> QComboBox:
    widget = named(QComboBox(), name, hint)
    widget.addItems(list(items))
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(max([3, *map(len, items)]) * 4 // 5)
    widget.activated.connect(lambda _: picked())
    return widget


def offer(box: QComboBox, items: Sequence[str], index: int | None = None) -> None:
    """Change a combo box's items. Unless `index` is given, the pick stays if it is still there."""
    if index is None:
        index = items.index(box.currentText()) if box.currentText() in items else 0
    if [box.itemText(i) for i in range(box.count())] != list(items):
        box.clear()
        box.addItems(items)
    box.setCurrentIndex(index)


def slider(
    name: str, hint: str, low: int, high: int, value: int, moved: Callable[[], object]
) -> QSlider:
    widget = named(QSlider(Qt.Orientation.Horizontal), name, hint)
    widget.setRange(low, high)
    widget.setValue(value)
    widget.valueChanged.connect(lambda _: moved())
    return widget


def table(name: str) -> QTableWidget:
    widget = named(QTableWidget(), name)
    widget.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    widget.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    widget.setTabKeyNavigation(False)
    widget.setShowGrid(False)
    widget.setWordWrap(False)
    widget.verticalHeader().setMinimumSectionSize(widget.fontMetrics().height() + 2)
    widget.verticalHeader().setDefaultSectionSize(widget.fontMetrics().height() + 6)
    for header in (widget.horizontalHeader(), widget.verticalHeader()):
        header.setHighlightSections(False)
    return widget


def cell(widget: QTableWidget, row: int, column: int, text: str) -> QTableWidgetItem:
    """Set a cell's text, and return its item."""
    if (item := widget.item(row, column)) is None:
        item = QTableWidgetItem()
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        with QSignalBlocker(widget):
            widget.setItem(row, column, item)
    item.setText(text)
    return item


def row(*parts: Part | tuple[Part, int]) -> QBoxLayout:
    """Side by side. A part may come with its share of the spare room."""
    return fill(QHBoxLayout(), parts)


def column(*parts: Part | tuple[Part, int]) -> QBoxLayout:
    return fill(QVBoxLayout(), parts)


def panel(layout: QLayout) -> QWidget:
    """A layout as one widget, so that it can be hidden."""
    widget = QWidget()
    set_flush_layout(widget, layout)
    return widget


def set_flush_layout(widget: QWidget, layout: QLayout) -> None:
    """For a widget inside another's layout, whose margins it should not add to."""
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)


def fill(layout: QBoxLayout, parts: Iterable[Part | tuple[Part, int]]) -> QBoxLayout:
    for entry in parts:
        part, share = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(share or 1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(Label(part) if isinstance(part, str) else part, share)
    return layout
