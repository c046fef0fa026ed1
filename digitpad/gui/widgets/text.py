"""Labels and names. Whatever text passes through here stays plain text."""

import html
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from digitpad.gui.look import theme
from digitpad.gui.look.style_sheet import set_style_property

AnyWidget = TypeVar("AnyWidget", bound=QWidget)
Tone = Literal["ink", "muted", "warning", "good", "accent"]

LIST_SEPARATOR = " · "


class Label(QLabel):
    """Plain text, in one of the theme's styles of type and one of its colours (the `tone`)."""

    def __init__(self, text: str = "", style: theme.Type = "body", tone: Tone = "ink") -> None:
        super().__init__()
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("type", style)
        self.setProperty("tone", tone)
        self.setText(text)

    def wrapped(self) -> "Label":
        """Let the text run over several lines, and return the label."""
        self.setWordWrap(True)
        return self

    def set_tone(self, tone: Tone) -> None:
        if tone != self._tone:
            self._tone = tone
            set_style_property(self, "tone", tone)


class TextLine(Label):
    """A label that never widens the window. A text too long for it ends in …, with a tooltip."""

    def __init__(self, text: str = "", style: theme.Type = "body", tone: Tone = "ink") -> None:
        super().__init__(text, style, tone)
        self._fixed_width = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def of_width(self, width: int) -> "TextLine":
        """Fix the width, so that a slider beside a changing text keeps still. Return the label."""
        self._fixed_width = width
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return self

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._fixed_width), self.fontMetrics().height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def shown(self) -> str:
        """As much of the text as fits."""
        return elided(self.text(), QFontMetricsF(self.font()), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.colour(self._tone))
            painter.drawText(self.rect(), self.alignment(), self.shown)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.shown != self.text():
            QToolTip.showText(event.globalPos(), tooltip(self.text()), self)
            return True
        return super().event(event)


def elided(text: str, metrics: QFontMetricsF, width: float) -> str:
    """Shorten a text to a width. A list loses whole items, as half of one could read as another."""
    items = text.split(LIST_SEPARATOR)
    while len(items) > 1 and metrics.horizontalAdvance(text) > width:
        items.pop()
        text = LIST_SEPARATOR.join(items) + " …"
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


def note(text: str = "") -> Label:
    """Make a small, quiet label that may run over several lines."""
    return Label(text, "small", "muted").wrapped()


def tooltip(text: str) -> str:
    """Escape a text for a tooltip, which cannot be told that its text is plain."""
    return f"<qt>{html.escape(text)}</qt>"


def menu_text(text: str) -> str:
    """Escape a text for a menu, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


def named(widget: AnyWidget, key: str, name: str = "", hint: str = "") -> AnyWidget:
    """Name a widget, and return it. Every control takes these three texts.

    `key` is its id, for lessons and scripts. `name` is what a screen reader calls it, and `hint`
    is its tooltip.
    """
    widget.setObjectName(key)
    widget.setAccessibleName(name)
    if hint:
        set_hint(widget, hint)
    return widget


def set_hint(widget: QWidget, hint: str) -> None:
    """Give a widget a tooltip. A screen reader gets the plain words, or it would read the tags."""
    widget.setToolTip(tooltip(hint) if hint else "")
    widget.setAccessibleDescription(hint)
