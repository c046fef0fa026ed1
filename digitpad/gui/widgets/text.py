"""Labels and names. Whatever text passes through here stays plain text."""

import html
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from digitpad.gui.look import theme

W = TypeVar("W", bound=QWidget)

Tone = Literal["ink", "muted", "warning", "accent"]


class Label(QLabel):
    def __init__(self, text: str = "", style: theme.Type = "body", tone: Tone = "ink") -> None:
        super().__init__()
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("type", style)
        self.setProperty("tone", tone)
        self.setText(text)

    def wrapped(self) -> "Label":
        self.setWordWrap(True)
        return self

    def set_tone(self, tone: Tone) -> None:
        if tone != self._tone:
            self._tone = tone
            self.setProperty("tone", tone)
            self.style().polish(self)


class TextLine(Label):
    """However long its text, it never widens the window: it ends in …, with a tooltip."""

    def __init__(self, text: str = "", style: theme.Type = "body", tone: Tone = "ink") -> None:
        super().__init__(text, style, tone)
        self._width = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def of_width(self, width: int) -> "TextLine":
        """For a text that changes beside a slider, which must not move as it does."""
        self._width = width
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return self

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width), self.fontMetrics().height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def shown(self) -> str:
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
    """A list loses whole items, since half of one could read as another."""
    items = text.split(" · ")
    while len(items) > 1 and metrics.horizontalAdvance(text) > width:
        items.pop()
        text = " · ".join(items) + " …"
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


def note(text: str = "") -> Label:
    return Label(text, "small", "muted").wrapped()


def tooltip(text: str) -> str:
    """Tooltips cannot be told to be plain, so the text is escaped."""
    return f"<qt>{html.escape(text)}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def signed(value: float, form: str = "+z.2f") -> str:
    return f"{value:{form}}".replace("-", "−")


def named(widget: W, key: str, name: str = "", hint: str = "") -> W:
    """An id for scripts, a name for screen readers, and a tooltip."""
    widget.setObjectName(key)
    widget.setAccessibleName(name)
    if hint:
        widget.setToolTip(tooltip(hint))
    return widget
