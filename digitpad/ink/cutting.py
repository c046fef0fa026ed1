"""Cut through a picture's connected ink where two characters may touch.

A cut runs along the writing's slant. Places across a piece are counted in narrow columns.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Piece, box_of

# A slant is how far right the writing leans for each unit of its height. The first wins a tie.
SLANTS = np.array([0, 0.15, -0.15, 0.3, -0.3, 0.45, 0.6, 0.75])

# These lengths are in heights of a character.
COLUMNS = 24  # one height is divided into this many columns
WIDE_ENOUGH = 0.75  # a narrower piece cannot be two characters
CUT_SPACING = 0.15  # the least distance between two cuts

SHARED = 2  # the middle line within this many columns of a cut goes to both its sides


def upright_x(points: Array, slant: float) -> Array:
    """Return the x that each point would have if the writing did not lean."""
    return np.asarray(points @ [1, slant])


def slant_of(pieces: Sequence[Piece], height: float) -> float:
    """Return the slant along which the most ink lines up."""
    points = np.concatenate([piece.points for piece in pieces]) * (COLUMNS / height)

    def alignment(slant: float) -> float:
        x = upright_x(points, slant)
        ink_per_column = np.bincount((x - x.min()).astype(int))
        ink_per_two_columns = np.convolve(ink_per_column, [1, 1])
        return float((ink_per_two_columns**2).sum())  # squares favour a few full columns

    return float(max(SLANTS, key=alignment))


def cut(piece: Piece, height: float, slant: float) -> list[Piece]:
    """Cut a piece at its thin places, if it is large enough to be several characters."""
    is_too_small = piece.width < WIDE_ENOUGH * height or piece.height < height / 3
    if piece.body is None or piece.is_character or is_too_small:
        return [piece]

    columns_per_unit = COLUMNS / height
    body_x = upright_x(piece.body[:, :2], slant)
    left = body_x.min()
    body_x = (body_x - left) * columns_per_unit
    if body_x.max() < WIDE_ENOUGH * COLUMNS:  # only its slant made it wide
        return [piece]

    body_y = piece.body[:, 1] * columns_per_unit
    path_x = (upright_x(piece.points, slant) - left) * columns_per_unit
    return cut_at(thin_places(body_x, body_y), piece, body_x, path_x, columns_per_unit)


def halves(piece: Piece) -> list[Piece]:
    """Cut a piece of any width at its thinnest place near the middle. A stroke stays whole."""
    if piece.body is None:
        return [piece]
    left = piece.box[0]
    columns_per_unit = COLUMNS / piece.width
    body_x = (piece.body[:, 0] - left) * columns_per_unit
    path_x = (piece.points[:, 0] - left) * columns_per_unit

    ink_per_column = np.bincount(body_x.astype(int), minlength=COLUMNS)
    quarter = COLUMNS // 4
    thinnest = quarter + int(ink_per_column[quarter:-quarter].argmin())
    return cut_at([thinnest + 0.5], piece, body_x, path_x, columns_per_unit)


def cut_at(
    places: Sequence[float], piece: Piece, body_x: Array, path_x: Array, columns_per_unit: float
) -> list[Piece]:
    """Cut a piece at the places, or leave it whole if a part would be empty.

    `body_x` and `path_x` say where its pixels and its lines lie, in columns, as the places do.
    """
    if piece.body is None or not places:
        return [piece]
    parts = []
    for left, right in pairwise([-np.inf, *places, np.inf]):
        body = piece.body[(body_x >= left) & (body_x < right)]
        has_own_line = ((path_x >= left) & (path_x < right)).any()
        if len(body) == 0 or not has_own_line:
            return [piece]
        # Touching zeros share a wall, so the middle line near a cut belongs to both sides.
        lines = piece.lines[(path_x >= left - SHARED) & (path_x < right + SHARED)]
        ink_at_cut = piece.body[np.abs(body_x - left) < 1, 2].sum()
        cut_ink = float(ink_at_cut) * columns_per_unit / 2
        box = box_of(body[:, :2])
        parts.append(
            replace(piece, lines=lines, box=box, body=body, cut_from=piece, cut_ink=cut_ink)
        )
    return parts


def thin_places(x: Array, y: Array) -> list[float]:
    """Return the middles of columns that are thinner than their neighbours, and well apart."""
    thickness = column_thickness(x, y)
    spacing = CUT_SPACING * COLUMNS
    places: list[float] = []
    for column in np.argsort(thickness).tolist():  # the thinnest has first choice
        is_near_an_end = column <= spacing / 2 or column >= len(thickness) - spacing / 2 - 1
        if is_near_an_end:
            continue
        is_dip = thickness[column] <= thickness[column - 1 : column + 2].min()
        if is_dip and all(abs(column - place) > spacing for place in places):
            places.append(column + 0.5)
    return sorted(places)


def column_thickness(x: Array, y: Array) -> Array:
    """Measure each column by its ink, and by the distance from its top to its bottom.

    A column through a loop has little ink, so it is the distance that keeps loops from being cut.
    """
    columns = x.astype(int)
    ink = np.bincount(columns).astype(float)
    tops = np.full(len(ink), np.inf)
    bottoms = np.full(len(ink), -np.inf)
    np.minimum.at(tops, columns, y)
    np.maximum.at(bottoms, columns, y)
    extents = (bottoms - tops).clip(0) / COLUMNS

    thickness = ink / ink.max() + extents / 2
    smoothed = np.convolve(np.pad(thickness, 1, "edge"), [1, 2, 1], "valid")
    return np.asarray(smoothed)
