"""What gives away a figure that is no digit, although its framed image may pass for one."""

from collections.abc import Sequence

from digitpad.ink.strokes import Figure, Piece, box_around, box_of
from digitpad.reader.grouping import NEAR, POINT, Path, Row

FLATTEST = 2.2  # a digit's width, in heights
BLOT = 0.25  # of a figure's size: a path of the pen so short is a dot
LETTER_WIDTH = 1.3  # heights


def is_no_digit(figure: Figure, others: Sequence[Piece]) -> bool:
    """A dot, a flat curve, or a ring with a face in it. A zero may hold one dot or slash."""
    left, top, right, bottom = box_around(figure)
    if right - left > FLATTEST * (bottom - top) or right - left == bottom - top == 0:
        return True
    outer = max(figure, key=lambda piece: piece.width * piece.height)
    if len(figure) == 1 and outer.body is not None:
        x0, y0, x1, y1 = box_of(outer.lines[:, 0])
        if max(x1 - x0, y1 - y0) < BLOT * max(outer.width, outer.height):
            return True
    return sum(lies_within(piece, outer) for piece in others) >= 2


def lies_within(piece: Piece, outer: Piece) -> bool:
    (left, top, right, bottom), margin = outer.box, min(outer.width, outer.height) / 10
    x0, y0, x1, y1 = piece.box
    return min(x0 - left, y0 - top, right - x1, bottom - y1) > margin


def may_be_a_letter(row: Row, path: Path) -> bool:
    """H is two ones and a dash, and K a one and a six; but they meet, in the room of one."""
    if row.spans[-1][1] - row.spans[0][0] > LETTER_WIDTH * row.height:
        return False
    breaks = {at for run in path.runs for at in run} - {0, len(row.pieces)}
    if row.pieces[0].body is not None:  # in a picture, ink that meets is one mark
        return any(row.touches[at] for at in breaks)
    apart = (row.spans[at][0] - max(right for _, right in row.spans[:at]) for at in breaks)
    return any(row.touches[at] for at in breaks) or any(gap < NEAR * row.height for gap in apart)


def leaves_a_stroke_out(row: Row, path: Path) -> bool:
    """A picture has specks and rules, but all that is drawn was meant."""
    kept = {piece for run in path.runs for piece in row.group(run)}
    strokes = (piece for piece in row.pieces if piece.body is None and piece not in kept)
    return any(max(piece.width, piece.height) > 1.5 * POINT * row.height for piece in strokes)
