"""The next step as a table, with a column for each class."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, Brush, Painted, picture_of, square_at
from digitpad.gui.widgets.text import named, signed
from digitpad.model.explanation import signed_limit
from digitpad.scenes.stepping import WorkedStep

LABELS, HEAD = 104, 22
LEAST_COLUMN, LEAST_NUMBERS = 30, 24
TITLES = (
    ("its answer", "p"),
    ("the truth", "y"),
    ("the error", "p − y"),
    ("gradient", "x (p − y)"),
    ("weights now", "W"),
    ("after a step", "W − rate × gradient"),
)
PARTS = {"error": (0, 3), "gradient": (3, 4), "weights": (4, 6)}


class WorkedTable(Painted):
    def __init__(self) -> None:
        super().__init__()
        self.step: WorkedStep[Any] | None = None
        self._is_blank = True
        named(self, "worked_step", "The next step, for each class")

    def show_step(self, step: WorkedStep[Any], is_blank: bool) -> None:
        self.step, self._is_blank = step, is_blank
        self.need(
            LABELS + LEAST_COLUMN * len(step.p), HEAD + 3 * (LEAST_NUMBERS + LEAST_COLUMN + 4)
        )
        errors = (
            f"{name}: {signed(p - y)}"
            for name, p, y in zip(step.names, step.p, step.y, strict=True)
        )
        self.setAccessibleDescription(", ".join(errors))
        self.update()

    def _lines(self) -> list[QRectF]:
        width, height = self.area.width(), self.area.height() - HEAD
        pitch = (width - LABELS) / (len(self.step.p) if self.step else 1)
        picture = max(min(pitch + 8, (height - 3 * LEAST_NUMBERS) / 3), 34)
        number = min((height - 3 * picture) / 3, 76)
        heights = [number] * 3 + [picture] * 3
        top = HEAD + (height - sum(heights)) / 2
        return [QRectF(0, top + sum(heights[:at]), width, own) for at, own in enumerate(heights)]

    def part(self, name: str) -> QRectF:
        start, stop = PARTS.get(name, (0, 6))
        return self._lines()[start].united(self._lines()[stop - 1])

    def paint(self, brush: Brush) -> None:
        if not (step := self.step):
            return
        lines, pitch = self._lines(), (self.area.width() - LABELS) / len(step.p)
        side = int(min(pitch - 4, lines[3].height() - 5))
        for line, (title, formula) in zip(lines, TITLES, strict=True):
            if line.height() >= 33:
                brush.text(
                    QRectF(0, line.center().y() - 17, LABELS - 4, 17), title, "strong", side=LEFT
                )
                brush.number(
                    QRectF(0, line.center().y(), LABELS - 4, 17), formula, "formula", "muted", LEFT
                )
            else:
                brush.text(QRectF(0, line.y(), LABELS, line.height()), title, "strong", side=LEFT)
                brush.text(
                    QRectF(70, line.y(), 40, line.height()), formula, "formula", "muted", LEFT
                )
        after = step.weights_before if self._is_blank else step.weights_after
        pictures = step.gradient * (not self._is_blank), step.weights_before, after
        limits = signed_limit(pictures[0]), *[signed_limit(after)] * 2
        for at, name in enumerate(step.names):
            x, is_true = LABELS + (at + 0.5) * pitch, bool(step.y[at]) and not self._is_blank
            head = QRectF(x - pitch / 2, lines[0].y() - HEAD, pitch, HEAD)
            if is_true:
                brush.box(
                    QRectF(head.topLeft(), QPointF(head.right(), lines[-1].bottom())),
                    "tint",
                    radius=theme.RADIUS,
                )
            brush.text(head, name, "strong")
            error = float(step.p[at] - step.y[at])
            for line, value, form in zip(
                lines, (step.p[at], step.y[at], error), ("z.2f", ".0f", "+z.2f"), strict=False
            ):
                if not self._is_blank:
                    self._paint_number(
                        brush,
                        QRectF(head.x(), line.y(), pitch, line.height()),
                        value,
                        form,
                        is_true,
                    )
            for line, own, limit in zip(lines[3:], pictures, limits, strict=True):
                brush.picture(
                    square_at(QPointF(x, line.center().y()), side), picture_of(own[at], limit)
                )
        if self._is_blank:
            room = lines[0].united(lines[2]).adjusted(LABELS, 0, 0, 0)
            brush.paragraph(room, "Draw a digit on the pad, and its step is worked out here.")

    def _paint_number(
        self, brush: Brush, box: QRectF, value: float, form: str, is_true: bool
    ) -> None:
        """Over a bar, where there is room for one."""
        style: theme.Type = "strong" if is_true else "small"
        text = (
            QRectF(box.x() + 1, box.bottom() - 21, box.width() - 2, 18)
            if box.height() > 36
            else box
        )
        brush.number(text, signed(value, form), style, "ink" if is_true else "muted")
        if box.height() > 36:
            height = max((box.height() - 28) * min(abs(value), 1), 1.5)
            colour: theme.Colour = (
                ("for" if value > 0 else "against")
                if "+" in form
                else "fill"
                if is_true
                else "pale"
            )
            brush.box(
                QRectF(box.center().x() - 10, text.top() - 1 - height, 20, height), colour, radius=3
            )
