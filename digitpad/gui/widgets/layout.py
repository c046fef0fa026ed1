"""Rows, columns and cards, spaced by the theme's tokens at whatever scale it has."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from digitpad.gui.look import theme
from digitpad.gui.look.theme import GAP, PADDING, ROOM
from digitpad.gui.widgets.text import Label

STRETCH = None
Part = QWidget | QLayout | str | None
"""Text becomes a quiet label, and STRETCH empty space."""
Entry = Part | tuple[Part, int]
"""A part may come with its share of the spare room."""
Direction = QBoxLayout.Direction


class LayoutBox(QBoxLayout):
    def __init__(self, direction: Direction, entries: Iterable[Entry], gap: int) -> None:
        super().__init__(direction)
        self._gap, self._margins = gap, (0, 0, 0, 0)
        for entry in entries:
            part, share = entry if isinstance(entry, tuple) else (entry, 0)
            if part is None:
                self.addStretch(share or 1)
            elif isinstance(part, QLayout):
                self.addLayout(part, share)
            else:
                self.addWidget(Label(part, tone="muted") if isinstance(part, str) else part, share)
        self.restyle()

    def padded(self, left: int, top: int, right: int, bottom: int) -> "LayoutBox":
        self._margins = left, top, right, bottom
        self.restyle()
        return self

    def restyle(self) -> None:
        self.setSpacing(theme.px(self._gap))
        self.setContentsMargins(*map(theme.px, self._margins))


def row(*entries: Entry, gap: int = GAP) -> LayoutBox:
    return LayoutBox(Direction.LeftToRight, entries, gap)


def column(*entries: Entry, gap: int = GAP) -> LayoutBox:
    return LayoutBox(Direction.TopToBottom, entries, gap)


def panel(layout: QLayout) -> QWidget:
    """A layout as one widget, so that it can be hidden."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    def __init__(self, *entries: Entry, look: str = "card", gap: int = GAP, width: int = 0) -> None:
        """`width` is what it takes where there is room; without one, it takes what it is given."""
        super().__init__()
        self._width = width
        self.setProperty("look", look)
        self.box = column(*entries, gap=gap).padded(PADDING, ROOM, PADDING, ROOM)
        self.setLayout(self.box)

    def sizeHint(self) -> QSize:
        return QSize(
            theme.px(self._width) or super().sizeHint().width(), super().sizeHint().height()
        )


class Scroller(QScrollArea):
    """It scrolls only where what it holds cannot be made to fit."""

    def __init__(self, widget: QWidget | None = None, least: tuple[int, int] = (60, 60)) -> None:
        super().__init__()
        self._least = least
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if widget:
            self.setWidget(widget)

    def minimumSizeHint(self) -> QSize:
        width, height = map(theme.px, self._least)
        held = self.widget()  # with no least width of its own, it never scrolls sideways
        return QSize(width or (held.minimumSizeHint().width() if held else 0), height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()
