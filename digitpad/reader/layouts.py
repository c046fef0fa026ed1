"""List the ways in which ink may lie in rows, each row ready to be grouped into characters."""

from collections.abc import Sequence

from digitpad.ink.cutting import cut, slant_of
from digitpad.ink.strokes import Piece, box_around
from digitpad.reader.grouping import Holds, Row
from digitpad.reader.rows import rows_of, usual_height

Layout = list[Row]
"""A layout is one way of dividing all the ink into rows, from top to bottom."""

MAX_STROKES = 300  # a drawing with more strokes is read as one scribble
FEW_PIECES = 8  # this few pieces may all be one character, even if they lie above one another

TALLEST_ROW = 1.9  # ink may be one row if it is less than this many times its tallest piece
SMALLEST_ROW = 0.7  # a row is taken to have at least this share of the page's usual height
ROOM_FOR_TWO = 0.9  # a row that is narrower than this many of its heights is not cut

# A character in several pieces is taller than its usual piece, within these limits.
SHARE_OF_WHOLE = 0.8  # the row's height is up to this share of the height of all its ink
TALLEST_WHOLE = 1.6  # the row's height is up to this many times that of its usual piece


def layouts(ink: Sequence[Piece], single: bool) -> list[Layout]:
    """Return the layouts that are worth reading. If `single`, the ink holds one character."""
    if not ink:
        return [[]]
    is_one_figure = single or len(ink) == 1 or len(ink) > MAX_STROKES
    if ink[0].is_drawn and is_one_figure:
        return [[Row(ink, usual_height(ink), Holds.ONE_FIGURE)]]

    least_height = least_row_height(ink)

    def as_one_character() -> Layout:
        return [Row(ink, row_height(ink, least_height), Holds.ONE_CHARACTER)]

    if single:
        return [as_one_character()]
    in_rows = [row_of(pieces, least_height) for pieces in rows_of(ink)]
    if len(in_rows) == 1 or len(ink) > FEW_PIECES:
        return [in_rows]
    _, top, _, bottom = box_around(ink)
    if bottom - top < TALLEST_ROW * max(piece.height for piece in ink):
        return [in_rows, [row_of(ink, least_height)]]
    is_settled = any(piece.is_character for piece in ink)
    return [in_rows] if is_settled else [in_rows, as_one_character()]


def rows_of_marks(marks: Sequence[Piece]) -> Layout:
    """Sort a picture's marks into rows, without cutting or grouping any."""
    if not marks:
        return []
    least_height = least_row_height(marks)
    return [Row(row, row_height(row, least_height), Holds.MARKS) for row in rows_of(marks)]


def least_row_height(ink: Sequence[Piece]) -> float:
    return SMALLEST_ROW * usual_height(ink)


def row_of(pieces: Sequence[Piece], least_height: float) -> Row:
    """Make a row of the pieces, and cut any that may be touching characters."""
    height = row_height(pieces, least_height)
    left, _, right, _ = box_around(pieces)
    if right - left < ROOM_FOR_TWO * height:
        return Row(pieces, height)
    slant = slant_of(pieces, height)
    parts = [part for piece in pieces for part in cut(piece, height, slant)]
    return Row(parts, height, slant=slant)


def row_height(pieces: Sequence[Piece], least_height: float) -> float:
    """Return how high a character of this row is likely to be."""
    height = usual_height(pieces)
    if len(pieces) <= FEW_PIECES:
        _, top, _, bottom = box_around(pieces)
        height_as_one_character = min(SHARE_OF_WHOLE * (bottom - top), TALLEST_WHOLE * height)
        height = max(height, height_as_one_character)
    return max(height, least_height)
