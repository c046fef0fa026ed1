"""Where the parts of Compare's table go, in the theme's units."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from digitpad.figures.weight_table import SCORE_COLUMNS, WeightTable
from digitpad.gui.look import theme

MARGIN = 8  # between a row's ends and its text
GAP = 4  # between pictures
NARROWEST_LABEL = 50
WIDEST_LABEL = 0.22  # of the table's width
SCORE_WIDTH = 78
WIDEST_SCORE = 110
SMALLEST_CELL = 22
LARGEST_CELL = 130
LOWEST_ROW = 30  # two lines of text
MOST_COLUMNS_TO_FIT = 13  # with more classes than this, some are out of view
COLUMNS_ON_A_PAGE = 10
WIDEST_CAPTION = 80
WIDTH_FOR_ALL_SCORES = 620  # a narrower table leaves out the training score


@dataclass(frozen=True)
class TableLayout:
    """Where a table's parts go in a room of some size."""

    width: float
    label_width: float
    cell: int
    """The side of a picture, with its gap."""
    pitch: int
    """The width of a column of pictures, which a long name of a class may widen."""
    row_height: int
    columns: range
    """The places of the table's columns that are in view."""
    scores: tuple[str, ...]
    score_width: float
    useful_height: float
    """More height than this would make the pictures no larger."""

    @classmethod
    def of(cls, table: WeightTable, room: QRectF, first_class: int) -> "TableLayout":
        widths = [theme.width_of(row.label, "strong") for row in table.rows]
        widths += [theme.width_of(row.scale, "tiny") for row in table.rows]
        text_width = min(max([NARROWEST_LABEL, *widths]), WIDEST_LABEL * room.width())
        label_width = round(text_width) + 2 * MARGIN
        scores = tuple(SCORE_COLUMNS)
        if room.width() < WIDTH_FOR_ALL_SCORES:
            scores = scores[1:]
        number_columns = len(scores) + 1
        after_label = room.width() - label_width - MARGIN
        for_pictures = after_label - number_columns * SCORE_WIDTH

        is_paged = len(table.columns) > MOST_COLUMNS_TO_FIT
        to_fit = COLUMNS_ON_A_PAGE if is_paged else max(len(table.columns), 1)
        by_width = max(min(for_pictures / to_fit, LARGEST_CELL), SMALLEST_CELL)
        by_height = max(room.height() / max(len(table.rows), 1), LOWEST_ROW)
        cell = int(max(min(by_width, by_height - 2), SMALLEST_CELL))
        row_height = int(max(min(cell + MARGIN, by_height), LOWEST_ROW))
        caption_width = max((theme.width_of(name, "strong") for name in table.columns), default=0)
        widest = WIDEST_CAPTION if is_paged else by_width
        pitch = int(max(cell, min(caption_width + GAP, widest)))
        columns = table.columns_from(first_class, max(int(for_pictures // pitch), 1))
        return cls(
            room.width(),
            label_width,
            cell,
            pitch,
            row_height,
            columns,
            scores,
            score_width=min((after_label - len(columns) * pitch) / number_columns, WIDEST_SCORE),
            useful_height=len(table.rows) * (by_width + MARGIN),
        )

    def band(self, index: int) -> QRectF:
        """The whole of one row."""
        return QRectF(0, index * self.row_height, self.width, self.row_height)

    def label(self, band: QRectF) -> QRectF:
        return QRectF(MARGIN, band.y(), self.label_width - MARGIN - GAP, band.height())

    def column(self, band: QRectF, column: int) -> QRectF:
        left = self.label_width + (column - self.columns.start) * self.pitch
        return QRectF(left, band.y(), self.pitch - GAP, band.height())

    def picture(self, band: QRectF, column: int) -> QRectF:
        side = self.cell - GAP
        left = self.column(band, column).x() + (self.pitch - self.cell) // 2
        return QRectF(left, round(band.center().y() - side / 2), side, side)

    def number(self, band: QRectF, place: int) -> QRectF:
        """The box of a score or, after the last of those, of the answer."""
        left = self.label_width + len(self.columns) * self.pitch + place * self.score_width
        return QRectF(left, band.y(), self.score_width, band.height())

    def answer(self, band: QRectF) -> QRectF:
        return self.number(band, len(self.scores))
