"""Ink to a 28 × 28 image, framed the way MNIST was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array, Images
from digitpad.engine.fast.blocks import in_blocks

Strokes = Sequence[Array]
"""Each stroke is an m × 2 array of x and y, with y pointing down, in any unit."""
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

BOX = 20  # the ink's longer side, in pixels
CENTRE = 14  # where its centre of mass goes
BROAD_PEN = 2.6  # as wide as MNIST's strokes, which suits a model of pixels
FINE_PEN = 1.6  # leaves small loops open
DOT_GAP = 0.5  # between the pen's imprints along a stroke
MAX_POINTS = 20_000
FIGURES_AT_ONCE = 200


@dataclass(frozen=True)
class Drawing:
    strokes: Strokes
    label: str | None = None
    writer: str | None = None


@dataclass(frozen=True, eq=False)
class Piece:
    """Ink that is not divided any further: a stroke, or a connected part of a picture."""

    lines: Array
    """The path of the pen's centre: segments × 2 ends × (x, y)."""
    box: Box
    body: Array | None = None
    """In a picture, where the pen may be broad: the x, y and ink of each pixel."""
    mark: object = None
    """The same for pieces that were cut from one another."""
    is_at_edge: bool = False
    """It runs off the picture, and so may belong to something else."""
    is_character: bool = False
    """The user has said so. More ink may join it, but not another such piece."""

    @classmethod
    def of_stroke(cls, stroke: Array) -> "Piece":
        return cls(segments([stroke[None]])[0], box_of(stroke))

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


Figure = Sequence[Piece]


def box_of(points: Array) -> Box:
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right, bottom


def box_around(figure: Figure) -> Box:
    if len(figure) == 1:
        return figure[0].box
    lefts, tops, rights, bottoms = zip(*(piece.box for piece in figure), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def figure_of(strokes: Strokes) -> Figure:
    return [Piece.of_stroke(stroke) for stroke in strokes]


def render(strokes: Strokes, pen: float = FINE_PEN) -> Array:
    """One drawing's image, the same wherever and however large it was drawn."""
    return np.asarray(render_figures([figure_of(strokes)], pen)[0])


def render_drawings(drawings: Sequence[Strokes], pen: float) -> Images:
    images = np.empty((len(drawings), SIDE, SIDE), np.uint8)
    for start in range(0, len(drawings), step := 20 * FIGURES_AT_ONCE):
        figures = [figure_of(strokes) for strokes in drawings[start : start + step]]
        images[start : start + step] = render_figures(figures, pen)
    return images


def render_figures(figures: Sequence[Figure], pen: float) -> Images:
    images = np.zeros((len(figures), SIDE, SIDE), np.uint8)

    def fill(part: slice) -> None:
        if inked := [row for row in range(len(figures))[part] if figures[row]]:
            images[inked] = framed([figures[row] for row in inked], pen)[0]

    list(in_blocks(fill, len(figures), FIGURES_AT_ONCE))
    return images


def places_in_image(figure: Figure, strokes: Strokes, pen: float) -> Strokes:
    """Where strokes in the figure's own coordinates lie in its image."""
    _, scales, shifts = framed([figure], pen)
    return [stroke * scales[0] + shifts[0] for stroke in strokes]


def framed(figures: Sequence[Figure], pen: float) -> tuple[Images, Array, Array]:
    """The images, with the scale and the shift that take each figure there."""
    count = len(figures)
    lines, owners = gathered([[piece.lines for piece in figure] for figure in figures])
    middles, scales = placing(lines, owners, pen)
    bodies = [[piece.body for piece in figure if piece.body is not None] for figure in figures]
    if has_bodies := any(bodies):
        boxes = np.array([box_around(figure) for figure in figures])
        sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
        scales = np.where([*map(bool, bodies)], np.minimum(scales, BOX / sizes.clip(1e-9)), scales)
        pixels, holders = gathered(bodies)
        places = (pixels[:, :2] - middles[holders]) * scales[holders, None] + CENTRE
        ink = pixels[:, 2] * scales[holders] ** 2
    lines = (lines - middles[owners, None]) * scales[owners, None, None] + CENTRE
    owners, dots = dots_along(lines, owners)

    def drawn(drift: Array) -> Images:
        images = stamp(owners, dots - drift[owners], count, pen)
        return (
            np.maximum(images, spread(holders, places - drift[holders], ink, count))
            if has_bodies
            else images
        )

    drifts = centre_of_mass(drawn(np.zeros((count, 2), np.float32))) - CENTRE
    return drawn(drifts), scales, CENTRE - middles * scales[:, None] - drifts


def render_copies(strokes: Strokes, pen: float) -> Images:
    """Many drawings of the same build, each stroke n × m × 2, in a third of the time.

    The pen leaves fewer imprints, and it is the path that is centred, not the ink.
    """
    lines = segments(strokes)
    count, owners = len(lines), np.repeat(np.arange(len(lines)), lines.shape[1])
    middles, scales = placing(lines.reshape(-1, 2, 2), owners, pen)
    lines = (lines - middles[:, None, None]) * scales[:, None, None, None]
    lengths = np.sqrt((lines[:, :, 1] - lines[:, :, 0]) ** 2 @ np.ones(2))[:, None] + 1e-9
    centres = lengths @ (lines[:, :, 0] + lines[:, :, 1]) / (2 * lengths.sum(axis=2, keepdims=True))
    lines += CENTRE - centres[:, None]
    return stamp(*dots_along(lines.reshape(-1, 2, 2), owners, 1.6 * DOT_GAP), count, pen)


def render_unframed(strokes: Strokes, pen: float = BROAD_PEN) -> Array:
    """The unit square shrunk to 28 × 28 as it is, to show what the framing is for."""
    if not strokes:
        return render(strokes)
    lines = segments([stroke[None] for stroke in places_unframed(strokes)])[0]
    return np.asarray(stamp(*dots_along(lines, np.zeros(len(lines), int)), 1, pen)[0])


def places_unframed(strokes: Strokes) -> Strokes:
    return [stroke.clip(-1, 2) * SIDE - 0.5 for stroke in strokes]


def gathered(groups: Sequence[Sequence[Array]]) -> tuple[Array, Array]:
    """All the arrays' rows, and the group that each came from."""
    sizes = [sum(map(len, group)) for group in groups]
    rows = np.concatenate([array for group in groups for array in group])
    return rows, np.repeat(np.arange(len(groups)), sizes)


def placing(lines: Array, owners: Array, pen: float) -> tuple[Array, Array]:
    """Each figure's middle, and the scale at which the pen's ink just fills the box."""
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    starts = np.ascontiguousarray(lines[:, 0].T)
    low, high = (edge.reduceat(starts, firsts, axis=1).T for edge in (np.minimum, np.maximum))
    sizes = (high - low).max(axis=1)
    return (low + high) / 2, (BOX - pen) / np.where(sizes > 0, sizes, 1)


def centre_of_mass(images: Images) -> Array:
    """Each image's x and y."""
    ink, ones = images.astype(np.float32), np.ones(SIDE, np.float32)
    totals = np.stack([ones @ ink, ink @ ones], axis=1)
    return np.asarray(totals @ np.arange(SIDE, dtype=np.float32) / (totals @ ones))


def segments(strokes: Strokes) -> Array:
    """n × segments × 2 ends × (x, y). A stroke ends in a segment of no length, so a dot has one."""
    lines = np.empty((len(strokes[0]), sum(s.shape[1] for s in strokes), 2, 2))
    start = 0
    for stroke in strokes:
        own, start = lines[:, start : start + stroke.shape[1]], start + stroke.shape[1]
        own[:, :, 0], own[:, :-1, 1], own[:, -1, 1] = stroke, stroke[:, 1:], stroke[:, -1]
    return lines


def dots_along(lines: Array, owners: Array, gap: float = DOT_GAP) -> tuple[Array, Array]:
    """Dots close enough together to merge into the lines, and the figure that each belongs to."""
    starts, steps = lines[:, 0], lines[:, 1] - lines[:, 0]
    counts = (np.sqrt(steps**2 @ np.ones(2)) / gap - 1e-6).astype(int) + 1
    line = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(len(line)) - (counts.cumsum() - counts)[line]) / counts[line]
    dots = starts.take(line, axis=0) + share[:, None] * steps.take(line, axis=0)
    return owners[line], dots.astype(np.float32)


def stamp(owners: Array, dots: Array, count: int, pen: float) -> Images:
    """Press a round pen on each dot. A pixel's ink falls off with its distance to the nearest."""
    reach = pen / 2 + 0.5
    span = int(np.ceil(2 * reach))  # pixels that a dot can touch, along one axis
    places = np.ascontiguousarray(dots.T)[:, None, :]
    near = np.floor(places + (1 - span / 2)) + np.arange(span, dtype=np.float32)[:, None]
    near = near.clip(0, SIDE - 1)
    (x, y), (dx, dy) = near.astype(int), near - places
    squared = np.full(count * PIXELS, reach**2, np.float32)
    index = (owners * PIXELS + y * SIDE)[:, None] + x
    np.minimum.at(squared, index.ravel(), ((dy**2)[:, None] + dx**2).ravel())
    return as_images(reach - np.sqrt(squared))


def spread(owners: Array, places: Array, ink: Array, count: int) -> Images:
    """Share each place's ink among the four pixels around it."""
    places = places.clip(0, SIDE - 1.001).T
    (x, y), (right, down) = places.astype(int), places % 1
    index = owners * PIXELS + y * SIDE + x
    total = sum(
        np.bincount(index + dy * SIDE + dx, ink * across * along, count * PIXELS)
        for dx, across in enumerate((1 - right, right))
        for dy, along in enumerate((1 - down, down))
    )
    return as_images(np.asarray(total))


def as_images(ink: Array) -> Images:
    return np.asarray((ink.clip(0, 1) * 255 + 0.5).astype(np.uint8).reshape(-1, SIDE, SIDE))
