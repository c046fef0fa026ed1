"""A picture's ink as strokes, so that it can be kept and taught like a drawing."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Figure, Piece, Strokes

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def strokes_of(figure: Figure) -> Strokes:
    return [
        stroke
        for piece in figure
        for stroke in ([piece.lines[:, 0]] if piece.body is None else walked(piece))
    ]


def walked(piece: Piece) -> list[Array]:
    """Follow the middle line from cell to cell, lifting the pen where it runs out."""
    points = piece.lines[:, 0].astype(float)
    pitch = [np.diff(np.unique(axis)).min(initial=piece.width + piece.height) for axis in points.T]
    cells = np.rint((points - points.min(axis=0)) / pitch).astype(int).tolist()
    place = {(x, y): at for at, (x, y) in enumerate(cells)}
    ahead, strokes = dict(place), []

    def beside(cell: tuple[int, int]) -> list[tuple[int, int]]:
        return [near for dx, dy in STEPS if (near := (cell[0] + dx, cell[1] + dy)) in place]

    while ahead:
        path = [min(ahead, key=lambda cell: sum(near in ahead for near in beside(cell)))]
        del ahead[path[0]]
        while onward := [near for near in beside(path[-1]) if near in ahead]:
            del ahead[onward[0]]
            path.append(onward[0])
        # Join both ends to the ink that they stopped at.
        before = [near for near in beside(path[0]) if near not in path[:3]][:1]
        after = [near for near in beside(path[-1]) if near not in path[-3:]][:1]
        strokes.append(points[[place[cell] for cell in (*before, *path, *after)]].round(2))
    return strokes
