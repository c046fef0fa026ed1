"""Rows, columns and cards, spaced by the theme's tokens at whatever scale it has.

    row("Class", (field, 1), button, STRETCH)

That row has a quiet label, a field that takes one share of the spare room, a button, and empty
space that takes another share.
"""

from collections.abc import Iterable
from typing import Self

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from digitpad.gui.look import theme
from digitpad.gui.look.theme import GAP, PADDING, ROOM
from digitpad.gui.widgets.text import Label

STRETCH = None
Part = QWidget | QLayout | str | None
"""Text becomes a quiet label, and STRETCH becomes empty space."""
LayoutEntry = Part | tuple[Part, int]
"""A part may come with its share of the spare room."""
Direction = QBoxLayout.Direction


class LayoutBox(QBoxLayout):
    """A row or a column whose gaps and margins follow the zoom."""

    def __init__(self, direction: Direction, entries: Iterable[LayoutEntry], gap: int) -> None:
        super().__init__(direction)
        self._gap = gap
        self._margins = (0, 0, 0, 0)
        for entry in entries:
            if isinstance(entry, tuple):
                self._add(*entry)
            else:
                self._add(entry, share=0)
        self._last_share = self.stretch(self.count() - 1)
        self.restyle()

    def _add(self, part: Part, share: int) -> None:
        if part is STRETCH:
            self.addStretch(share or 1)
        elif isinstance(part, QLayout):
            self.addLayout(part, share)
        elif isinstance(part, str):
            self.addWidget(Label(part, tone="muted"), share)
        else:
            self.addWidget(part, share)

    def padded(self, left: int, top: int, right: int, bottom: int) -> "LayoutBox":
        """Set the margins, in units, and return the layout."""
        self._margins = (left, top, right, bottom)
        self.restyle()
        return self

    def padded_all_round(self, margin: int) -> "LayoutBox":
        return self.padded(margin, margin, margin, margin)

    def stack(self, is_stacked: bool) -> None:
        """Set the entries one over another, or side by side."""
        direction = Direction.TopToBottom if is_stacked else Direction.LeftToRight
        self.setDirection(direction)

    def keep_last_small(self, is_small: bool) -> None:
        """Give the last entry only the room that it needs, or give its share back."""
        self.setStretch(self.count() - 1, 0 if is_small else self._last_share)

    def restyle(self) -> None:
        self.setSpacing(theme.px(self._gap))
        self.setContentsMargins(*map(theme.px, self._margins))


def row(*entries: LayoutEntry, gap: int = GAP) -> LayoutBox:
    return LayoutBox(Direction.LeftToRight, entries, gap)


def column(*entries: LayoutEntry, gap: int = GAP) -> LayoutBox:
    return LayoutBox(Direction.TopToBottom, entries, gap)


def panel(layout: QLayout) -> QWidget:
    """Wrap a layout in a widget, so that it can be hidden as one thing."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    """A rounded frame around a column, which is its `box`.

    `look` names one of the frames in sheet.qss. `width` is what the card takes where there is
    room; without one, the card is as wide as its content asks.
    """

    def __init__(
        self, *entries: LayoutEntry, look: str = "card", gap: int = GAP, width: int = 0
    ) -> None:
        super().__init__()
        self._preferred_width = width
        self.setProperty("look", look)
        self.box = column(*entries, gap=gap).padded(PADDING, ROOM, PADDING, ROOM)
        self.setLayout(self.box)

    def snug(self) -> Self:
        """Keep the card no taller than its content, even with nothing else to take the room."""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return self

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if self._preferred_width:
            size.setWidth(theme.px(self._preferred_width))
        return size


class Scroller(QScrollArea):
    """An area that scrolls only where its widget cannot be made to fit.

    `least` is the area's smallest width and height. With a width of 0, the area stays as wide as
    its widget needs, and so never scrolls sideways.
    """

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
        content = self.widget()
        if width == 0 and content:
            width = content.minimumSizeHint().width()
        return QSize(width, height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


def keep_room_of(widget: QWidget) -> None:
    """Leave a gap for a widget while it is hidden, so that its neighbours keep still."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
