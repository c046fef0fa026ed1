"""Notice ink that is no digit, although its framed image may pass for one."""

from collections.abc import Sequence

from digitpad.ink.strokes import Figure, Piece, box_around, box_of
from digitpad.reader.cheapest_path import RowPath
from digitpad.reader.costs import POINT
from digitpad.reader.grouping import NEAR, Row

FLATTEST = 2.2  # no digit is wider than this many of its own heights
BLOT = 0.25  # a mark is a blot if its middle line spans less than this share of its size
INNER_MARGIN = 0.1  # a piece inside another keeps this share of the other's size from its sides

# These lengths are in heights of the row.
LETTER_WIDTH = 1.3  # no single letter is wider
LARGEST_SIGN = 1.5 * POINT  # a stroke that is larger than this was not meant as a point


def is_no_digit(figure: Figure, nearby: Sequence[Piece]) -> bool:
    """Tell whether a figure is a dot, a flat curve, a blot, or a ring with a face in it."""
    left, top, right, bottom = box_around(figure)
    width = right - left
    height = bottom - top
    is_dot = width == 0 and height == 0
    is_flat = width > FLATTEST * height
    if is_dot or is_flat:
        return True
    if len(figure) == 1 and is_blot(figure[0]):
        return True
    largest = max(figure, key=lambda piece: piece.width * piece.height)
    inner_pieces = [piece for piece in nearby if lies_within(piece, largest)]
    return len(inner_pieces) > 1  # a zero may hold one dot or slash


def is_blot(piece: Piece) -> bool:
    if piece.is_drawn:
        return False
    left, top, right, bottom = box_of(piece.points)
    return max(right - left, bottom - top) < BLOT * max(piece.width, piece.height)


def lies_within(piece: Piece, outer: Piece) -> bool:
    left, top, right, bottom = piece.box
    outer_left, outer_top, outer_right, outer_bottom = outer.box
    room = min(left - outer_left, top - outer_top, outer_right - right, outer_bottom - bottom)
    return room > INNER_MARGIN * min(outer.width, outer.height)


def may_be_a_letter(row: Row, path: RowPath) -> bool:
    """Tell whether the path parts ink that meets, in a row that has room for only one character.

    An H can be read as two ones and a dash, and a K as a one and a six.
    """
    if row.width > LETTER_WIDTH * row.height:
        return False
    boundaries = {index for candidate in path.candidates for index in candidate}
    inner_boundaries = boundaries - {0, len(row.pieces)}
    if any(row.touches_across[index] for index in inner_boundaries):
        return True
    if not row.pieces[0].is_drawn:  # in a picture, ink that nearly meets has become one mark
        return False
    return any(gap_before(row, index) < NEAR * row.height for index in inner_boundaries)


def gap_before(row: Row, index: int) -> float:
    """Return the empty width between a piece and all the earlier ones. An overlap is negative."""
    left, _ = row.spans[index]
    return left - max(right for _, right in row.spans[:index])


def leaves_a_stroke_out(row: Row, path: RowPath) -> bool:
    """Tell whether the path skips a sizeable stroke. Unlike a picture's specks, it was meant."""
    pieces_read = {piece for candidate in path.candidates for piece in row.group(candidate)}
    skipped = [piece for piece in row.pieces if piece.is_drawn and piece not in pieces_read]
    return any(max(piece.width, piece.height) > LARGEST_SIGN * row.height for piece in skipped)
