"""A bar for each class."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basics import named
from digitpad.reading.model import Character, Reading
from digitpad.wording import percent

MAX_BARS = 12
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, float | None] = {}
        self._best: str | None = None
        named(self, "Probabilities")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_reading(self, classes: tuple[str, ...], reading: Reading | Character) -> None:
        """Of more classes than fit, the likeliest."""
        likeliest = set(sorted(classes, key=lambda c: -reading.probabilities.get(c, 0))[:MAX_BARS])
        self.values = {c: reading.probabilities.get(c) for c in classes if c in likeliest}
        self._best = reading.label
        spoken = (f"{c}: {percent(p)}" for c, p in self.values.items() if p is not None)
        self.setAccessibleDescription(", ".join(spoken))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() * 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        left = (
            min(max(map(metrics.horizontalAdvance, self.values), default=0), self.width() // 3) + 4
        )
        right = metrics.horizontalAdvance("−100.0%") + 4
        pitch = min(self.height() / max(len(self.values), 1), metrics.height() * 2)
        thickness, length = pitch * 0.55, self.width() - left - right - 8
        paper, ink, muted, accent = theme.paper(), theme.ink(), theme.muted(), theme.accent()
        pale = theme.mix(paper, accent, 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (label, value) in enumerate(self.values.items()):
                line = QRectF(0, place * pitch, self.width(), pitch)
                track = QRectF(left + 8, line.center().y() - thickness / 2, length, thickness)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(paper)
                painter.drawRoundedRect(track, 3, 3)
                track.setWidth(length * min(max(value or 0, 0), 1))
                is_best = label == self._best
                painter.setBrush(accent if is_best else pale)
                painter.drawRoundedRect(track, 3, 3)
                painter.setPen(ink if is_best else muted)
                name = metrics.elidedText(label, Qt.TextElideMode.ElideRight, left)
                painter.drawText(QRectF(0, line.top(), left, pitch), RIGHT, name)
                painter.drawText(line, RIGHT, "" if value is None else percent(value))
