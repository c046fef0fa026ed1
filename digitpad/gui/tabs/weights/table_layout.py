"""Where the parts of Compare's table go, in the theme's units."""

from dataclasses import dataclass, replace
from statistics import median

from PySide6.QtCore import QRectF

from digitpad.figures.weight_table import SCORE_COLUMNS, WeightTable
from digitpad.gui.look import theme

MARGIN = 8  # between a row's ends and its text
GAP = 3  # between pictures
NARROWEST_LABEL = 50
WIDEST_LABEL = 0.22  # of the table's width
NARROWEST_SCORE = 70
WIDEST_SCORE = 110
NARROW_ANSWER = 42  # with its share under it
HEADING_WIDTH = 64  # of a score's heading, where it stands before the score
SMALLEST_CELL = 28
LARGEST_CELL = 130
LOWEST_ROW = 30  # two lines of text
LINE_ABOVE = 24
WORTH_A_LINE = 1.15  # how many times larger the pictures must get, for the words to go above them
MOST_COLUMNS_TO_FIT = 13  # with more classes than this, some are out of view
COLUMNS_ON_A_PAGE = 10
WIDEST_CAPTION = 80
WIDTH_FOR_ALL_SCORES = 660  # in a narrower table, the two scores share a column
WIDTH_FOR_A_LINE = 540


@dataclass(frozen=True)
class TableLayout:
    """Where a table's parts go in a room of some size."""

    width: float
    label_width: float
    cell: int
    """The side of a picture, with its gap."""
    pitch: int
    """The width of a column of pictures, which long names of classes may widen."""
    row_height: int
    columns: range
    """The places of the table's columns that are in view."""
    scores: tuple[str, ...]
    """The names of the scores that have a column of their own."""
    score_width: float
    useful_height: float
    """More height than this would make the pictures no larger."""
    has_words_above: bool = False
    """A row's label and numbers are a line above its pictures, which then have all the width."""

    @classmethod
    def of(cls, table: WeightTable, room: QRectF, first_class: int) -> "TableLayout":
        """Whichever of the two arrangements gives the larger pictures."""
        beside = cls._with_words_beside(table, room, first_class)
        if room.width() < WIDTH_FOR_A_LINE:
            return beside
        above = cls._with_words_above(table, room, first_class)
        best = above if above.cell > WORTH_A_LINE * beside.cell else beside
        return replace(best, useful_height=above.useful_height)

    @classmethod
    def _with_words_beside(
        cls, table: WeightTable, room: QRectF, first_class: int
    ) -> "TableLayout":
        widths = [theme.width_of(row.label, "strong") for row in table.rows]
        widths += [theme.width_of(row.scale, "tiny") for row in table.rows]
        text_width = min(max([NARROWEST_LABEL, *widths]), WIDEST_LABEL * room.width())
        label_width = round(text_width) + MARGIN + GAP + 1
        scores = tuple(SCORE_COLUMNS)
        number_columns = len(scores) + 1
        after_label = room.width() - label_width - MARGIN
        if room.width() < WIDTH_FOR_ALL_SCORES:
            scores = scores[1:]
            number_columns = 1
            after_label -= NARROW_ANSWER
        for_pictures = after_label - number_columns * width_of_scores(table)

        by_width = cell_by_width(table, for_pictures)
        by_height = max(room.height() / max(len(table.rows), 1), LOWEST_ROW)
        cell = int(max(min(by_width, by_height), SMALLEST_CELL))
        pitch = pitch_of(table, cell, by_width)
        columns = table.columns_from(first_class, max(int(for_pictures // pitch), 1))
        return cls(
            width=room.width(),
            label_width=label_width,
            cell=cell,
            pitch=pitch,
            row_height=int(max(min(cell + MARGIN, by_height), LOWEST_ROW)),
            columns=columns,
            scores=scores,
            score_width=min((after_label - len(columns) * pitch) / number_columns, WIDEST_SCORE),
            useful_height=len(table.rows) * (by_width + MARGIN),
        )

    @classmethod
    def _with_words_above(cls, table: WeightTable, room: QRectF, first_class: int) -> "TableLayout":
        for_pictures = room.width() - 2 * MARGIN + GAP
        score_width = width_of_scores(table) + HEADING_WIDTH
        by_width = cell_by_width(table, for_pictures)
        by_height = room.height() / max(len(table.rows), 1) - LINE_ABOVE - GAP
        cell = int(max(min(by_width, by_height), SMALLEST_CELL))
        pitch = pitch_of(table, cell, by_width)
        return cls(
            width=room.width(),
            label_width=room.width() - MARGIN - (len(SCORE_COLUMNS) + 1) * score_width,
            cell=cell,
            pitch=pitch,
            row_height=LINE_ABOVE + cell + GAP,
            columns=table.columns_from(first_class, max(int(for_pictures // pitch), 1)),
            scores=tuple(SCORE_COLUMNS),
            score_width=score_width,
            useful_height=len(table.rows) * (LINE_ABOVE + by_width + GAP),
            has_words_above=True,
        )

    def band(self, index: int) -> QRectF:
        """The whole of one row."""
        return QRectF(0, index * self.row_height, self.width, self.row_height)

    def _for_words(self, band: QRectF) -> QRectF:
        return QRectF(0, band.y() + 1, self.width, LINE_ABOVE) if self.has_words_above else band

    def for_pictures(self, band: QRectF) -> QRectF:
        if self.has_words_above:
            return band.adjusted(MARGIN, LINE_ABOVE, 0, -GAP)
        return band.adjusted(self.label_width, 0, 0, 0)

    def label(self, band: QRectF) -> QRectF:
        line = self._for_words(band)
        return QRectF(MARGIN, line.y(), self.label_width - MARGIN - GAP, line.height())

    def column(self, band: QRectF, column: int) -> QRectF:
        left = self.for_pictures(band).x() + (column - self.columns.start) * self.pitch
        return QRectF(left, band.y(), self.pitch - GAP, band.height())

    def picture(self, band: QRectF, column: int) -> QRectF:
        side = self.cell - GAP
        left = self.column(band, column).x() + (self.pitch - self.cell) // 2
        return QRectF(left, round(self.for_pictures(band).center().y() - side / 2), side, side)

    def number(self, band: QRectF, place: int) -> QRectF:
        """The box of a score or, after the last of those, of the answer."""
        line = self._for_words(band)
        pictures_width = 0 if self.has_words_above else len(self.columns) * self.pitch
        left = self.label_width + pictures_width + place * self.score_width
        return QRectF(left, line.y(), self.score_width, line.height())

    def answer(self, band: QRectF) -> QRectF:
        box = self.number(band, len(self.scores))
        if self.is_narrow:
            box.setWidth(NARROW_ANSWER)
        return box

    @property
    def is_narrow(self) -> bool:
        """Whether each column of numbers has two lines, to leave the width to the pictures."""
        return len(self.scores) == 1


def width_of_scores(table: WeightTable) -> float:
    scores = [row.score(name) for row in table.rows for name in SCORE_COLUMNS]
    return max([NARROWEST_SCORE, *(theme.width_of(text, "strong") + GAP for text in scores)])


def cell_by_width(table: WeightTable, width: float) -> float:
    is_paged = len(table.columns) > MOST_COLUMNS_TO_FIT
    to_fit = COLUMNS_ON_A_PAGE if is_paged else max(len(table.columns), 1)
    return max(min(width / to_fit, LARGEST_CELL), SMALLEST_CELL)


def pitch_of(table: WeightTable, cell: int, by_width: float) -> int:
    """Columns suit the usual length of a class's name. The odd long one is cut short."""
    caption_width = median([theme.width_of(name, "strong") for name in table.columns] or [0])
    widest = WIDEST_CAPTION if len(table.columns) > MOST_COLUMNS_TO_FIT else by_width
    return int(max(cell, min(caption_width + GAP, widest)))
