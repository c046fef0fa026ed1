"""The flow, left to right, with a row per class. The pointer or the arrow keys pick out a cell."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from digitpad.engine.families import SOFTMAX
from digitpad.engine.features.directions import Directions
from digitpad.gui.look import theme
from digitpad.gui.tabs.why.edges import paint_compass, paint_edges
from digitpad.gui.tabs.why.explained_digit import ExplainedDigit, Pixel, weight_pictures
from digitpad.gui.widgets.painting import (
    RIGHT,
    Brush,
    Painted,
    in_units,
    picture_of,
    place_of,
    square_at,
)
from digitpad.gui.widgets.picture_grid import STEPS, pixel_at
from digitpad.gui.widgets.text import named, signed
from digitpad.model.explanation import signed_limit
from digitpad.wording import family_words, feature_words, percent

HEAD = 42
LEAST_PITCH = 28
PICTURE = 0.115  # of the width, at most
LIT_UNITS = 8
NUMBER = 50  # the width of one


@dataclass(frozen=True)
class Cell:
    box: QRectF
    say: Callable[[Pixel], str]
    row: int | None = None
    unit: int | None = None
    is_features: bool = False
    column: str = "image"

    @property
    def key(self) -> object:
        """The same from one painting to the next, however the flow has scrolled."""
        return self.row, self.unit, self.is_features, round(self.box.x())


class Flow(Painted):
    pointed = Signal(str)
    """Where the number under the pointer comes from; empty if there is none."""
    row_picked = Signal(int)
    features_picked = Signal()
    cursor_moved = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.case: ExplainedDigit | None = None
        self.cells: list[Cell] = []
        """As last painted."""
        self._at: object = None
        named(self, "flow", "From the image to the probabilities")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_case(self, case: ExplainedDigit) -> None:
        self.case = case
        self.need(400, HEAD + max(len(case.model.classes) * LEAST_PITCH, 250))
        self.update()

    @property
    def _cell(self) -> Cell | None:
        return next((cell for cell in self.cells if cell.key == self._at), None)

    def paint(self, brush: Brush) -> None:
        if not (case := self.case):
            return
        width, count, pointed = self.area.width(), len(case.model.classes), self._cell
        view = in_units(self.visibleRegion().boundingRect())
        view = self.area if view.isEmpty() else view
        self._pitch = min((self.area.height() - HEAD) / count, width * PICTURE + 30)
        self._top = HEAD + (self.area.height() - HEAD - count * self._pitch) / 2
        self._side = int(min(self._pitch - 5, width * PICTURE))
        self._rows = [
            at
            for at in range(count)
            if view.top() - 2 * self._pitch < self._y(at) < view.bottom() + 2 * self._pitch
        ]
        self.cells = []
        stage = int(min(max(width * 0.16, 64), 170, (view.height() - HEAD) / 3))
        label = min(max(theme.width_of(name, "strong") for name in case.model.classes) + 10, 80)
        left = stage + width * (0.3 if case.model.hidden else 0.04)
        scores = left + label + (0 if case.model.hidden else 2 * self._side + 36)
        if not case.is_blank:
            brush.box(
                QRectF(
                    left - 2, self._y(case.first) - self._pitch / 2, width - left + 2, self._pitch
                ),
                "tint",
                radius=theme.RADIUS,
            )
        source = self._paint_stages(brush, case, stage, (max(view.top(), HEAD) + view.bottom()) / 2)
        if case.model.hidden:
            self._paint_network(brush, case, source, left, view, pointed)
        else:
            self._paint_pictures(brush, case, source, left, left + label)
        for at in self._rows:
            box = QRectF(left, self._y(at) - 10, label - 6, 20)
            brush.text(box, case.model.classes[at], self._style(case, at), side=RIGHT)
        self._paint_numbers(brush, case, scores, width - 8)
        if cell := self._cell:
            brush.box(cell.box.adjusted(-1, -1, 1, 1), None, "accent", 5, 2)

    def part(self, name: str) -> QRectF:
        boxes = [cell.box for cell in self.cells if cell.column == name]
        return reduce(QRectF.united, boxes) if boxes else self.area

    def _y(self, row: int) -> float:
        return self._top + (row + 0.5) * self._pitch

    def _style(self, case: ExplainedDigit, row: int) -> theme.Type:
        return "strong" if row == case.first and not case.is_blank else "body"

    def _heading(
        self, brush: Brush, x: float, width: float, title: str, under: str, is_formula: bool = True
    ) -> None:
        brush.number(QRectF(x - width / 2, self._top - HEAD, width, 18), title, "strong")
        style: theme.Type = "formula" if is_formula else "small"
        brush.number(QRectF(x - width / 2, self._top - HEAD + 19, width, 19), under, style, "muted")

    def _paint_stages(
        self, brush: Brush, case: ExplainedDigit, side: float, middle: float
    ) -> QPointF:
        """The image, and any features made of it. Return where the lines to the classes start."""
        words, features = feature_words(case.model.feature_map), case.model.feature_map
        box = square_at(QPointF(side / 2 + 1, middle - (side / 2 + 40) * bool(words.stage)), side)
        self._heading(
            brush,
            box.center().x(),
            side + 4,
            "Image",
            "x" if not words.stage else "28 × 28",
            not words.stage,
        )
        brush.picture(box, picture_of(case.image))
        self.cells.append(Cell(box, case.about_image))
        if words.stage:
            brush.icon(QPointF(box.center().x(), box.bottom() + 14), "arrow-down")
            brush.number(QRectF(0, box.bottom() + 24, side + 2, 18), words.stage, "strong")
            box = box.translated(0, side + 46)
            if isinstance(features, Directions):
                paint_edges(brush, box, case.seen)
                paint_compass(brush, QPointF(box.center().x(), box.bottom() + 21), 11)
                brush.paragraph(
                    QRectF(-4, box.bottom() + 38, side + 10, 32),
                    "colour: the way\nan edge faces",
                    "tiny",
                    side=Qt.AlignmentFlag.AlignHCenter,
                )
            elif case.is_per_pixel:
                brush.picture(box, picture_of(255 * case.seen))
            else:
                tile = next(iter(features.tiles(case.why.features).values()))
                brush.picture(box, picture_of(tile * (not case.is_blank), signed_limit([tile])))
            self.cells.append(Cell(box, lambda _: words.about_stage, is_features=True))
        return QPointF(box.right(), box.center().y())

    def _paint_pictures(
        self, brush: Brush, case: ExplainedDigit, source: QPointF, left: float, x: float
    ) -> None:
        (weights, limit), side = weight_pictures(case.model), self._side
        columns, evidence_limit = (x + side / 2, x + 1.5 * side + 28), signed_limit(case.evidence)
        unders = ("a likeness", "attributed") if case.is_likeness else ("W", "x ∘ W")
        for middle, title, under in zip(columns, ("Weights", "Evidence"), unders, strict=True):
            self._heading(brush, middle, side + 26, title, under, not case.is_likeness)
        for at in sorted(self._rows, key=lambda at: at == case.first):
            is_first = at == case.first and not case.is_blank
            brush.link(
                source, QPointF(left - 2, self._y(at)), "fill" if is_first else "rule", 1 + is_first
            )
        for at in self._rows:
            weighed, found = (square_at(QPointF(middle, self._y(at)), side) for middle in columns)
            brush.picture(weighed, picture_of(weights[at], limit))
            brush.icon(QPointF(weighed.right() + 14, self._y(at)), "arrow-right", side=12)
            brush.picture(found, picture_of(case.evidence[at], evidence_limit))
            self.cells.append(Cell(weighed, partial(case.about_weights, at), at, column="weights"))
            self.cells.append(Cell(found, partial(case.about_evidence, at), at, column="evidence"))

    def _paint_network(
        self,
        brush: Brush,
        case: ExplainedDigit,
        source: QPointF,
        left: float,
        view: QRectF,
        pointed: Cell | None,
    ) -> None:
        """The brightest units, and their votes for one class: the answer, or the one pointed at."""
        (pictures, limit), levels = (
            weight_pictures(case.model),
            case.why.inputs * (not case.is_blank),
        )
        lit, top = np.argsort(-levels, kind="stable")[:LIT_UNITS].tolist(), max(view.top(), HEAD)
        pitch = min((view.bottom() - top) / len(lit), 130)
        top += (view.bottom() - top - pitch * len(lit)) / 2
        side = int(min(pitch - 6, (left - source.x()) * 0.36))
        x = source.x() + 0.14 * (left - source.x()) + side / 2
        on = f"{np.count_nonzero(levels):,} of {len(levels):,} are on"
        self._heading(
            brush,
            x + 14,
            130,
            "Hidden units",
            f"{len(levels):,} of them" if case.is_blank else on,
            False,
        )
        votes, row = (
            levels[lit, None] * case.model.weights[lit],
            pointed.row if pointed and pointed.row is not None else case.first,
        )
        loudest = float(np.abs(votes).max()) or 1
        for place, unit in enumerate(lit):
            box = square_at(QPointF(x, top + (place + 0.5) * pitch), side)
            glow = levels[unit] / (levels.max() or 1)
            brush.link(
                source, QPointF(box.left(), box.center().y()), "pale" if glow else "rule", 1 + glow
            )
            start = QPointF(box.right() + 8, box.center().y())
            for at in self._rows:
                is_shown = (
                    unit == pointed.unit if pointed and pointed.unit is not None else at == row
                )
                colour = theme.colour(
                    ("for" if votes[place, at] > 0 else "against") if glow else "rule"
                )
                colour.setAlphaF(1 if is_shown else 0.16)
                if is_shown or abs(votes[place, at]) > 0.2 * loudest:
                    brush.link(
                        start,
                        QPointF(left - 2, self._y(at)),
                        colour,
                        0.6 + 3.4 * abs(votes[place, at]) / loudest,
                    )
            brush.picture(box, picture_of(pictures[unit], limit))
            brush.dot(start, 3 + 3 * glow, "fill" if glow else "card", "card" if glow else "edge")
            self.cells.append(
                Cell(
                    box,
                    partial(lambda own, _: case.about_unit(own), unit),
                    unit=unit,
                    column="weights",
                )
            )

    def _paint_numbers(self, brush: Brush, case: ExplainedDigit, left: float, right: float) -> None:
        half, thickness = (right - left) / 2, min(max(self._pitch * 0.28, 10), 20)
        formula = (
            "exp(z) / Σ exp(z)"
            if case.family is SOFTMAX
            else "z"
            if case.family.is_quadratic
            else "σ(z)"
        )
        self._heading(
            brush,
            left + half / 2,
            half - 8,
            "Score",
            "z = hW + b" if case.model.hidden else "z = xW + b",
        )
        self._heading(brush, right - half / 2, half - 4, family_words(case.model).output, formula)
        low, high = min(case.scores.min(), -1), max(case.scores.max(), 1)
        unit = (half - NUMBER - 10) / (high - low)
        zero = left + 4 - low * unit
        for at in self._rows:
            y, style = self._y(at), self._style(case, at)
            ink: theme.Colour = "ink" if style == "strong" else "muted"
            track = QRectF(left + half + 12, y - thickness / 2, half - NUMBER - 14, thickness)
            brush.line(
                QPointF(zero, y - self._pitch / 2 + 3),
                QPointF(zero, y + self._pitch / 2 - 3),
                "rule",
            )
            if case.is_blank:
                brush.box(track, "track")
                continue
            score, output = case.scores[at], case.outputs[at]
            brush.box(
                QRectF(zero, track.y(), score * unit, thickness).normalized(),
                "for" if score > 0 else "against",
                radius=3,
            )
            brush.bar(track, output, style == "strong")
            height = min(self._pitch - 4, 34)
            boxes = [
                QRectF(x, y - height / 2, half - 2, height) for x in (left + 2, left + half + 6)
            ]
            for box, text, say in zip(
                boxes,
                (signed(score), percent(output)),
                (case.about_score, case.about_output),
                strict=True,
            ):
                brush.number(box.adjusted(half - NUMBER - 4, 0, -4, 0), text, style, ink, RIGHT)
                self.cells.append(
                    Cell(
                        box,
                        partial(lambda own, row, _: own(row), say, at),
                        at,
                        column="scores" if box is boxes[0] else "probabilities",
                    )
                )

    def _point_at(self, cell: Cell | None, point: QPointF | None = None) -> None:
        if (key := cell and cell.key) != self._at:
            self._at = key
            self.update()
        case = self.case
        pixel = pixel_at(point, cell.box, case.image) if point and cell and case else None
        self.setAccessibleDescription(said := cell.say(pixel) if cell else "")
        self.pointed.emit(said)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = place_of(event)
        self._point_at(next((cell for cell in self.cells if cell.box.contains(point)), None), point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._activate()

    def _activate(self) -> None:
        if (cell := self._cell) and cell.is_features:
            self.features_picked.emit()
        elif cell and cell.row is not None:
            self.row_picked.emit(cell.row)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(next(iter(self.cells), None))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := STEPS.get(Qt.Key(event.key()))) and self.cells:
            here = (self._cell or self.cells[0]).box.center()
            offsets = np.array([(cell.box.center() - here).toTuple() for cell in self.cells])
            ahead, aside = offsets @ step, np.abs(offsets @ step[::-1])
            if (is_ahead := ahead > 8).any():
                at = int(np.where(is_ahead, ahead + 4 * aside, np.inf).argmin())
                self._point_at(self.cells[at])
                self.cursor_moved.emit(theme.px(self.cells[at].box.center().y()))
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._activate()
        else:
            super().keyPressEvent(event)
