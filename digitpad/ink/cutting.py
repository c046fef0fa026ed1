"""Where characters touch: cuts through a picture's connected ink, along the writing's slant."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Piece, box_of

SLANTS = np.array([0, 0.15, -0.15, 0.3, -0.3, 0.45, 0.6, 0.75])
COLUMNS = 24  # for each height of a character
WIDE_ENOUGH = 0.75  # heights, for a piece to be two characters
APART = 0.2  # heights, between cuts


def slant_of(pieces: Sequence[Piece], height: float) -> float:
    """The one along which the most ink lines up."""
    points = np.concatenate([piece.lines[:, 0] for piece in pieces]) * (COLUMNS / height)

    def alignment(slant: float) -> float:
        x = points @ [1, slant]
        return float((np.convolve(np.bincount((x - x.min()).astype(int)), [1, 1]) ** 2).sum())

    return float(max(SLANTS, key=alignment))


def cut(piece: Piece, height: float, slant: float) -> list[Piece]:
    """At the thin places of a piece that is wide enough to be several characters."""
    if piece.body is None or piece.width < WIDE_ENOUGH * height or piece.height < height / 3:
        return [piece]
    body_x, spine_x = piece.body[:, :2] @ [1, slant], piece.lines[:, 0] @ [1, slant]
    body_x, spine_x = ((x - body_x.min()) * (COLUMNS / height) for x in (body_x, spine_x))
    if body_x.max() < WIDE_ENOUGH * COLUMNS:
        return [piece]
    return parted(
        piece, body_x, spine_x, thin_places(body_x, piece.body[:, 1] * (COLUMNS / height))
    )


def halves(piece: Piece) -> list[Piece]:
    """At its thinnest place near the middle, whatever its width."""
    if piece.body is None:
        return [piece]
    body_x, spine_x = (
        (x - piece.box[0]) * (COLUMNS / piece.width)
        for x in (piece.body[:, 0], piece.lines[:, 0, 0])
    )
    amounts = np.bincount(body_x.astype(int), minlength=COLUMNS)[COLUMNS // 4 : -COLUMNS // 4]
    return parted(piece, body_x, spine_x, [COLUMNS // 4 + int(amounts.argmin()) + 0.5])


def parted(piece: Piece, body_x: Array, spine_x: Array, places: Sequence[float]) -> list[Piece]:
    assert piece.body is not None
    parts = [
        (piece.body[(body_x >= a) & (body_x < b)], piece.lines[(spine_x >= a) & (spine_x < b)])
        for a, b in pairwise([-np.inf, *places, np.inf])
    ]
    if not places or not all(len(body) and len(lines) for body, lines in parts):
        return [piece]
    return [
        Piece(lines, box_of(body[:, :2]), body, piece, piece.is_at_edge) for body, lines in parts
    ]


def thin_places(x: Array, y: Array) -> list[float]:
    """Columns with little ink, and little room between their top and bottom, as in no loop."""
    columns = x.astype(int)
    amounts = np.bincount(columns).astype(float)
    tops, bottoms = np.full(len(amounts), np.inf), np.full(len(amounts), -np.inf)
    np.minimum.at(tops, columns, y)
    np.maximum.at(bottoms, columns, y)
    thickness = amounts / amounts.max() + (bottoms - tops).clip(0) / COLUMNS / 2
    thickness = np.convolve(np.pad(thickness, 1, "edge"), [1, 2, 1], "valid")
    places: list[float] = []
    gap = APART * COLUMNS
    for column in np.argsort(thickness).tolist():
        is_inside = gap / 2 < column < len(amounts) - gap / 2 - 1
        is_dip = is_inside and thickness[column] <= thickness[column - 1 : column + 2].min()
        if is_dip and all(abs(column - other) > gap for other in places):
            places.append(column + 0.5)
    return sorted(places)
