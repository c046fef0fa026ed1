"""Compare's table: for each model its label, weight pictures, scores and answer to the pad."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QImage, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip

from digitpad.figures.weight_table import (
    ANSWER_COLUMN,
    OTHER_CLASSES,
    SCORE_COLUMNS,
    UNSURE,
    WeightRow,
    WeightTable,
    answer_of,
)
from digitpad.gui.look import theme
from digitpad.gui.tabs.weights.table_layout import (
    GAP,
    LOWEST_ROW,
    MARGIN,
    TableLayout,
)
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.keyboard import PICKING_KEYS
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, in_units, place_of
from digitpad.gui.widgets.text import named, tooltip
from digitpad.model.trained import Reading

EMPTY = WeightTable("", "", (), (), ())
HEADER_HEIGHT = 26
STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class RowsTable(Painted):
    """The rows. A click picks one, and so do the arrow keys and Space."""

    clicked = Signal(int)
    moved_to = Signal(QPointF)
    """The keys have reached the row with this middle, in pixels."""
    laid_out = Signal()

    def __init__(self) -> None:
        super().__init__(least=(260, LOWEST_ROW))
        named(self, "compared_rows", "Models side by side")
        self.table = EMPTY
        self.picked: Sequence[int] = ()
        self.answers: Sequence[Reading | None] = ()
        self.places = TableLayout.of(EMPTY, self.area, 0)
        self._truth: str | None = None
        self._first_class = 0
        self._row_in_focus = 0
        self._images: dict[tuple[WeightRow, str], QImage] = {}
        self._to_paint = QRectF()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_table(self, table: WeightTable, picked: Sequence[int], first_class: int) -> None:
        if table is not self.table:
            self._images = {}
        self.table = table
        self.picked = picked
        self._first_class = first_class
        self._row_in_focus = min(self._row_in_focus, max(len(table.rows) - 1, 0))
        least_width, _ = self.least
        self.need(least_width, max(len(table.rows), 1) * LOWEST_ROW)
        self.setAccessibleDescription(" ".join(map(row_in_words, table.rows)))
        self._lay_out()

    def show_answers(self, answers: Sequence[Reading | None], truth: str | None) -> None:
        """Repaint only the answers, which change as the pen moves. Wrong ones are marked."""
        self.answers = answers
        self._truth = truth
        left = theme.px(self.places.answer(self.area).left() + GAP / 2)
        self.update(left, 0, self.width() - left, self.height())

    def restyle(self) -> None:
        self._images = {}
        self._lay_out()
        super().restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        self.places = TableLayout.of(self.table, self.area, self._first_class)
        self.update()
        self.laid_out.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._to_paint = in_units(event.rect())
        super().paintEvent(event)

    def paint(self, brush: Brush) -> None:
        for index, row in enumerate(self.table.rows):
            band = self.places.band(index)
            if not band.intersects(self._to_paint):
                continue
            is_in_focus = self.hasFocus() and index == self._row_in_focus
            fill: theme.Colour | None = "tint" if index in self.picked else None
            edge: theme.Colour | None = "ink" if is_in_focus else None
            brush.box(band.adjusted(0, 1, 0, -1), fill, edge, theme.RADIUS)
            if row.model:
                self._paint_answer(brush, index, band)
                self._paint_weights(brush, row, band)
                if self._to_paint.left() < self.places.answer(band).left():
                    self._paint_label(brush, row, band)
                    self._paint_scores(brush, row, band)
            else:
                for_remark = self.places.for_pictures(band).adjusted(0, 0, -MARGIN, 0)
                brush.text(self.places.label(band), row.label, "strong", side=LEFT)
                brush.text(for_remark, row.remark, paint="muted", side=LEFT)

    def _paint_label(self, brush: Brush, row: WeightRow, band: QRectF) -> None:
        label = self.places.label(band)
        if self.places.has_words_above:
            # A long label gives way to the scale, since half of that would be another number.
            room = label.width() - theme.width_of(row.scale, "small") - MARGIN
            width = min(theme.width_of(row.label, "strong"), room)
            after_label = label.adjusted(width + MARGIN, 0, 0, 0)
            label.setWidth(width)
            brush.text(label, row.label, "strong", side=LEFT)
            brush.text(after_label, row.scale, "small", "muted", LEFT)
        else:
            brush.text(label.translated(0, -6), row.label, "strong", side=LEFT)
            brush.number(label.translated(0, 8), row.scale, "tiny", "muted", LEFT)

    def _paint_weights(self, brush: Brush, row: WeightRow, band: QRectF) -> None:
        if not any(self.table.columns[place] in row.pictures for place in self.places.columns):
            brush.text(self.places.for_pictures(band), OTHER_CLASSES, paint="muted", side=LEFT)
        for place in self.places.columns:
            column = self.table.columns[place]
            square = self.places.picture(band, place)
            if column in row.pictures and square.adjusted(-1, 0, 1, 0).intersects(self._to_paint):
                if (row, column) not in self._images:
                    self._images[row, column] = picture_of(row.pictures[column], row.limit)
                brush.picture(square, self._images[row, column])

    def _paint_scores(self, brush: Brush, row: WeightRow, band: QRectF) -> None:
        if self.places.is_narrow:
            box = self.places.number(band, 0)
            training = f"train {row.score('accuracy')}"
            validation = row.score("validation_accuracy")
            brush.text(box.translated(0, -6), validation, "strong", side=RIGHT)
            brush.text(box.translated(0, 8), training, "tiny", "muted", RIGHT)
            return
        for place, name in enumerate(self.places.scores):
            style: theme.Type = "strong" if name == "validation_accuracy" else "body"
            box = self.places.number(band, place)
            brush.text(box, row.score(name), style, side=RIGHT)
            score_width = theme.width_of(row.score(name), style)
            self._paint_heading(brush, box.adjusted(0, 0, -score_width, 0), SCORE_COLUMNS[name])

    def _paint_answer(self, brush: Brush, index: int, band: QRectF) -> None:
        reading = self.answers[index] if index < len(self.answers) else None
        label, how_sure = answer_of(reading)
        box = self.places.answer(band)
        is_wrong = self._truth is not None and label != self._truth
        ink: theme.Colour = "warning" if is_wrong else "ink"
        tone: theme.Colour = "warning" if how_sure == UNSURE else "muted"
        if self.places.is_narrow:
            brush.number(box.adjusted(GAP, -6, 0, -6), label, "heading", ink, RIGHT)
            brush.number(box.adjusted(GAP, 8, 0, 8), how_sure, "tiny", tone, RIGHT)
            return
        share_width = max(theme.width_of(text, "small") for text in ("99%", how_sure))
        for_label = box.adjusted(MARGIN, 0, -share_width - GAP - 1, 0)
        brush.number(for_label, label, "heading", ink, RIGHT)
        for_heading = for_label.adjusted(0, 0, -theme.width_of(label, "heading"), 0)
        if for_heading.width() > theme.width_of(ANSWER_COLUMN, "small") / 2:
            self._paint_heading(brush, for_heading, "Pad")
        after_label = box.adjusted(MARGIN + for_label.width(), 0, 0, 0)
        brush.number(after_label, how_sure, "small", tone, RIGHT)

    def _paint_heading(self, brush: Brush, box: QRectF, heading: str) -> None:
        """Numbers that stand above the pictures have no column to head, so each says what it is."""
        if self.places.has_words_above:
            brush.text(box.adjusted(0, 0, -GAP, 0), heading, "small", "muted", RIGHT)

    def _index_at(self, point: QPointF) -> int | None:
        index = int(point.y() // self.places.row_height)
        return index if 0 <= index < len(self.table.rows) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(place_of(event))
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self._row_in_focus = index
            self.clicked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in STEPS and self.table.rows:
            self._row_in_focus = (self._row_in_focus + STEPS[key]) % len(self.table.rows)
            self.moved_to.emit(self.places.band(self._row_in_focus).center() * theme.now.scale)
            self.update()
        elif key in PICKING_KEYS and self.table.rows:
            self.clicked.emit(self._row_in_focus)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        point = QPointF(event.pos()) / theme.now.scale
        index = self._index_at(point)
        if index is not None:
            QToolTip.showText(event.globalPos(), tooltip(self._words_at(index, point)), self)
        return True

    def _words_at(self, index: int, point: QPointF) -> str:
        """Say in full what may have been cut short: a picture's class, or else the whole row."""
        row = self.table.rows[index]
        for place in self.places.columns:
            column = self.table.columns[place]
            square = self.places.picture(self.places.band(index), place)
            if column in row.pictures and square.contains(point):
                return f"{row.label}: the weights of {column}"
        return row_in_words(row)


def row_in_words(row: WeightRow) -> str:
    name = row.full_name
    if row.model is None:
        return f"{name}. {row.remark}"
    scores = [f"{heading} {row.score(score)}." for score, heading in SCORE_COLUMNS.items()]
    return " ".join([f"{name}.", *scores, f"Colour {row.scale}."])


class RowsHeader(Painted):
    """The headings of a table's columns, which stay in view while its rows scroll."""

    def __init__(self, rows: RowsTable) -> None:
        super().__init__(least=(40, HEADER_HEIGHT))
        self._rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        rows.laid_out.connect(self.update)

    def paint(self, brush: Brush) -> None:
        places = self._rows.places
        band = self.area
        for place in places.columns:
            brush.number(places.column(band, place), self._rows.table.columns[place], "strong")
        if places.columns and not places.has_words_above:
            for place, name in enumerate(places.scores):
                brush.text(places.number(band, place), SCORE_COLUMNS[name], "small", "muted", RIGHT)
            heading = "Pad" if places.is_narrow else ANSWER_COLUMN
            brush.text(places.answer(band), heading, "small", "muted", RIGHT)
