"""The ways in which ink may lie in rows, each row ready to be grouped into characters."""

from collections.abc import Sequence

from digitpad.ink.cutting import cut, slant_of
from digitpad.ink.strokes import Piece, box_around
from digitpad.reader.grouping import Row
from digitpad.reader.rows import rows_of, usual_height

MAX_STROKES = 300  # beyond that, a drawing is one scribble
FEW_PIECES = 8  # may all be one character, even if they lie above one another
SMALLEST = 9  # pixels: the height of a character in a picture
SMALLEST_ROW = 0.7  # of the page's usual height
ROOM_FOR_TWO = 0.9  # heights: a narrower row is not cut
TALLEST_WHOLE = 1.6  # times its usual piece, for a character that is in several


def layouts(ink: Sequence[Piece], single: bool) -> list[list[Row]]:
    if not ink:
        return [[]]
    is_drawn, height = ink[0].body is None, usual_height(ink)
    if is_drawn and (single or len(ink) == 1 or len(ink) > MAX_STROKES):
        return [[Row(list(ink), height, is_whole=True)]]
    rows = [list(ink)] if single else rows_of(ink)
    least = max(SMALLEST * (not is_drawn), SMALLEST_ROW * height)
    plans = [[row_of(row, least, single) for row in rows]]
    if len(rows) > 1 and len(ink) <= FEW_PIECES:
        plans.append([row_of(ink, least, single)])
    return plans


def row_of(pieces: Sequence[Piece], least: float, single: bool) -> Row:
    left, top, right, bottom = box_around(pieces)
    height = usual_height(pieces)
    if len(pieces) <= FEW_PIECES:
        height = max(height, min(0.8 * (bottom - top), TALLEST_WHOLE * height))
    height = max(height, least)
    if single or right - left < ROOM_FOR_TWO * height:
        return Row(list(pieces), height, is_single=single)
    slant = slant_of(pieces, height)
    return Row([part for piece in pieces for part in cut(piece, height, slant)], height, slant)
