"""The figure of several models' weights, a row for each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from matplotlib.figure import Figure

from digitpad.colours import MUTED, TINT
from digitpad.engine.arrays import Array
from digitpad.figures.board import Board
from digitpad.figures.page import HEIGHT, brief, page, styled
from digitpad.figures.row_pair import RowPair
from digitpad.figures.weight_table import (
    OTHER_CLASSES,
    SCORE_COLUMNS,
    WeightRow,
    WeightTable,
    answer_of,
)
from digitpad.model.trained import Reading

HOW_TO_READ = "Orange is for a class and blue against it. Each model has its own colour scale."
MAX_COLUMNS = 13
ROWS_ON_A_SLIDE = 8  # the page grows taller for more
MAX_LABEL_LETTERS = 26
MAX_LEVEL_LETTERS = 5  # longer names of classes are written at a slant
MAX_SLANTED_LETTERS = 12
SMALL_TEXT_SIZE = 12

# Lengths, in inches.
HEADER = 0.3
SLANTED_HEADER = 0.8
PAD_PICTURE = 0.42
SCORE_WIDTH = 1.1  # at least
LETTER_WIDTH = 0.115
LABEL_MARGIN = 0.25
LARGEST_CELL = 1.6
LOWEST_ROW = 0.5
GAP = 0.05
PAIR_HEIGHT = 1.5
THUMBNAIL = 0.55


@dataclass(frozen=True)
class WeightRowPlaces:
    """Where the table's parts go on the board."""

    top: float
    """The top of the first row, under the headings."""
    label_width: float
    cell: float
    row_height: float
    lefts: Mapping[str, float]
    """The left side of each column of pictures."""
    rights: Sequence[float]
    """The right side of each column of numbers."""

    def middle(self, index: int) -> float:
        return self.top + (index + 0.5) * self.row_height


@styled
def plot_weight_rows(
    table: WeightTable,
    first_class: int = 0,
    picked: Sequence[int] = (),
    pair: RowPair | None = None,
    on_pad: Array | None = None,
    answers: Sequence[Reading | None] = (),
) -> Figure:
    """Draw a table of weights, with where two rows disagree, and their answers to an image."""
    columns = table.columns_from(first_class, MAX_COLUMNS)
    pair_height = PAIR_HEIGHT if pair else 0
    rows_that_fit = ROWS_ON_A_SLIDE - pair_height / LOWEST_ROW
    extra_height = max(len(table.rows) - rows_that_fit, 0) * LOWEST_ROW
    figure = page(table.title, note_of(table, columns, pair), HEIGHT + extra_height)
    board = Board.filling(figure)
    answer_texts = list(map(answer_in_brief, answers)) if any(answers) else []
    places = places_of_rows(table, columns, board.width, board.height - pair_height, answer_texts)

    write_headings(board, places)
    if on_pad is not None and any(answers):
        left = places.rights[-1] - PAD_PICTURE
        board.write(left - GAP, places.top - HEADER / 2, "On", ha="right", color=MUTED)
        board.picture(on_pad, left, places.top - PAD_PICTURE - GAP, PAD_PICTURE)
    for index, row in enumerate(table.rows):
        middle = places.middle(index)
        if index in picked:
            top = middle - places.row_height / 2
            board.box(0, top, places.rights[-1] + GAP, places.row_height, facecolor=TINT, zorder=-1)
        write_label(board, row, middle, places.label_width)
        if row.model:
            draw_row(board, places, row, middle)
        if row.model and any(answers):
            board.write(places.rights[-1], middle, answer_texts[index], ha="right")
    if pair:
        draw_pair(board, pair, places.top + len(table.rows) * places.row_height)
    return figure


def answer_in_brief(reading: Reading | None) -> str:
    label, how_sure = answer_of(reading)
    return f"{brief(label, 5)}: {how_sure}" if label else how_sure


def width_for(texts: Sequence[str]) -> float:
    """The width of a column of numbers, with a gap before its longest."""
    return max((max(map(len, texts)) + 1) * LETTER_WIDTH, SCORE_WIDTH)


def places_of_rows(
    table: WeightTable, columns: range, width: float, height: float, answers: Sequence[str]
) -> WeightRowPlaces:
    captions = [table.columns[place] for place in columns]
    top = PAD_PICTURE + GAP if answers else HEADER
    if are_long(captions):
        top = SLANTED_HEADER
    longest = max(len(text) for row in table.rows for text in (row.label, row.scale))
    label_width = min(longest, MAX_LABEL_LETTERS) * LETTER_WIDTH + LABEL_MARGIN
    number_widths = [width_for([row.score(name) for row in table.rows]) for name in SCORE_COLUMNS]
    if answers:
        number_widths.append(width_for(answers))
    for_pictures = width - label_width - sum(number_widths)
    by_height = min((height - top) / len(table.rows), LARGEST_CELL)
    cell = min(for_pictures / max(len(columns), 1), by_height)
    row_height = max(cell, min(by_height, LOWEST_ROW))
    lefts = {caption: label_width + place * cell for place, caption in enumerate(captions)}
    pictures_end = label_width + len(columns) * cell
    rights = [pictures_end + reach - GAP for reach in accumulate(number_widths)]
    return WeightRowPlaces(top, label_width, cell, row_height, lefts, rights)


def are_long(captions: Collection[str]) -> bool:
    return len(captions) > 1 and max(map(len, captions)) > MAX_LEVEL_LETTERS


def write_headings(board: Board, places: WeightRowPlaces) -> None:
    y = places.top - HEADER / 2
    for column, left in places.lefts.items():
        caption = brief(column, MAX_SLANTED_LETTERS)
        if are_long(places.lefts):
            board.write(left + GAP, y, caption, rotation=30, rotation_mode="anchor")
        else:
            board.write(left + places.cell / 2, y, caption, ha="center", weight="bold")
    for heading, right in zip(SCORE_COLUMNS.values(), places.rights, strict=False):
        board.write(right, y, heading, ha="right", color=MUTED)


def draw_row(board: Board, places: WeightRowPlaces, row: WeightRow, middle: float) -> None:
    side = places.cell - GAP
    for column, left in places.lefts.items():
        if column in row.pictures:
            board.picture(row.pictures[column], left + GAP / 2, middle - side / 2, side, row.limit)
    if row.pictures.keys().isdisjoint(places.lefts):
        board.write(places.label_width, middle, OTHER_CLASSES, color=MUTED)
    for name, right in zip(SCORE_COLUMNS, places.rights, strict=False):
        board.write(right, middle, row.score(name), ha="right")


def note_of(table: WeightTable, columns: range, pair: RowPair | None) -> str:
    sentences = [f"{table.shared}."] if table.shared else []
    if len(columns) < len(table.columns):
        sentences.append(f"{table.which_classes(columns)}.")
    for row in table.rows:
        if row.full_name != brief(row.label, MAX_LABEL_LETTERS):
            sentences.append(f"{row.full_name}.")
    lines = [" ".join([*sentences, HOW_TO_READ, *table.caveats])]
    if pair:
        lines.insert(0, " ".join([f"{pair.scores}.", pair.verdict, *pair.remarks]))
    return "\n".join(lines)


def write_label(board: Board, row: WeightRow, middle: float, label_width: float) -> None:
    label = brief(row.label, MAX_LABEL_LETTERS)
    if row.model:
        board.write(GAP, middle - 0.1, label, weight="bold")
        board.write(GAP, middle + 0.12, row.scale, color=MUTED, size=SMALL_TEXT_SIZE)
    else:
        board.write(GAP, middle, label, weight="bold")
        board.write(label_width, middle, brief(row.remark, 80), color=MUTED)


def draw_pair(board: Board, pair: RowPair, top: float) -> None:
    """Draw the first of the images that are put right, and beside them those that go wrong."""
    board.write(GAP, top + 0.27, pair.title, weight="bold")
    half = board.width / 2
    step = THUMBNAIL + 2 * GAP
    sides = (
        (GAP, pair.put_right, pair.found.put_right),
        (half + GAP, pair.gone_wrong, pair.found.gone_wrong),
    )
    for start, heading, rows in sides:
        board.write(start, top + 0.53, heading, color=MUTED)
        for place, row in enumerate(rows[: int(half / step) - 1]):
            left = start + place * step
            board.picture(pair.images[row], left, top + 0.7, THUMBNAIL)
            change = brief(pair.found.change_at(row), 5)
            below = left + THUMBNAIL / 2, top + 0.84 + THUMBNAIL
            board.write(*below, change, ha="center", color=MUTED, size=SMALL_TEXT_SIZE)
