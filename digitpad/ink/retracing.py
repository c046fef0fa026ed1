"""Turn a picture's ink into strokes, so that it can be kept and taught like a drawing."""

from collections.abc import Collection

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Figure, Piece, Strokes

GridCell = tuple[int, int]

# The straight steps come before the diagonal ones, so that a walk skips no cell at a corner.
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def strokes_of(figure: Figure) -> Strokes:
    strokes = []
    for piece in figure:
        if piece.is_drawn:
            strokes.append(piece.points)
        else:
            strokes.extend(retrace(piece))
    return strokes


def retrace(piece: Piece) -> list[Array]:
    """Follow a piece's middle line from cell to cell, and lift the pen where the line runs out."""
    points = piece.points.astype(float)
    cells = grid_cells(points, largest_pitch=piece.width + piece.height)
    index_of_cell = {cell: index for index, cell in enumerate(cells)}
    unvisited = dict(index_of_cell)  # unlike a set, a dict keeps its order

    strokes = []
    while unvisited:
        path = joined_to_neighbours(take_path(unvisited), index_of_cell)
        indices = [index_of_cell[cell] for cell in path]
        strokes.append(points[indices].round(2))
    return strokes


def grid_cells(points: Array, largest_pitch: float) -> list[GridCell]:
    """Number the points, which came from a grid of pixels, by their column and row in that grid."""
    pitches = [np.diff(np.unique(axis)).min(initial=largest_pitch) for axis in points.T]
    cells = np.rint((points - points.min(axis=0)) / pitches).astype(int)
    return [(x, y) for x, y in cells.tolist()]


def neighbours(cell: GridCell, among: Collection[GridCell]) -> list[GridCell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in STEPS if (x + dx, y + dy) in among]


def take_path(unvisited: dict[GridCell, int]) -> list[GridCell]:
    """Walk from the cell with the fewest neighbours, such as a line's end, removing each cell."""
    start = min(unvisited, key=lambda cell: len(neighbours(cell, unvisited)))
    del unvisited[start]
    path = [start]
    while onward := neighbours(path[-1], unvisited):
        del unvisited[onward[0]]
        path.append(onward[0])
    return path


def joined_to_neighbours(path: list[GridCell], cells: Collection[GridCell]) -> list[GridCell]:
    """Extend each end of a path by one cell, so that it meets the ink at which it stopped."""
    before = [cell for cell in neighbours(path[0], cells) if cell not in path[:3]]
    after = [cell for cell in neighbours(path[-1], cells) if cell not in path[-3:]]
    return before[:1] + path + after[:1]
