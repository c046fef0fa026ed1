"""Turn ink into a 28 × 28 image, framed the way MNIST was.

The ink is scaled to fit a box of 20 × 20, and its centre of mass is put in the image's middle.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import SIDE, Array, Images
from digitpad.engine.fast.blocks import in_blocks
from digitpad.ink.stamping import DOT_GAP, dots_along, lengths_of, segments, spread, stamp
from digitpad.ink.strokes import Figure, Strokes, box_around, figure_of

# These lengths are in pixels of the image.
BOX = 20  # the ink's longer side
CENTRE = 14  # where the ink's centre of mass goes
BROAD_PEN = 2.6  # as wide as MNIST's strokes, which suits a model of pixels
FINE_PEN = 1.6  # leaves small loops open
QUICK_DOT_GAP = 1.6 * DOT_GAP  # between the pen's imprints, where speed matters most


FIGURES_AT_ONCE = 200  # one thread renders this many at a time
DRAWINGS_AT_ONCE = 4000  # the figures of more drawings than this would take too much memory
TINY = 1e-9  # keeps a dot, which has no length, from causing a division by zero


class Framing(NamedTuple):
    """A point p of figure i lies at `p * scales[i] + shifts[i]` in `images[i]`."""

    images: Images
    scales: Array
    shifts: Array


def render(strokes: Strokes, pen: float = FINE_PEN) -> Array:
    """Return one drawing's image, which is the same wherever and however large it was drawn."""
    return np.asarray(render_figures([figure_of(strokes)], pen)[0])


def nearest_drawn(pen: float, fine_images: Images, broad_images: Images) -> Images:
    """Of images that were kept with both pens, return those whose pen is nearer to this one."""
    return fine_images if pen < (FINE_PEN + BROAD_PEN) / 2 else broad_images


def render_drawings(drawings: Sequence[Strokes], pen: float) -> Images:
    images = np.empty((len(drawings), SIDE, SIDE), np.uint8)
    for start in range(0, len(drawings), DRAWINGS_AT_ONCE):
        block = slice(start, start + DRAWINGS_AT_ONCE)
        figures = [figure_of(strokes) for strokes in drawings[block]]
        images[block] = render_figures(figures, pen)
    return images


def render_figures(figures: Sequence[Figure], pen: float) -> Images:
    """Return an image of each figure. A figure without pieces gives a blank."""
    images = np.zeros((len(figures), SIDE, SIDE), np.uint8)
    all_rows = range(len(figures))

    def render_block(block: slice) -> None:
        inked_rows = [row for row in all_rows[block] if figures[row]]
        if inked_rows:
            images[inked_rows] = frame_figures([figures[row] for row in inked_rows], pen).images

    list(in_blocks(render_block, len(figures), FIGURES_AT_ONCE))  # listing them runs them
    return images


def places_in_image(figure: Figure, strokes: Strokes, pen: float) -> Strokes:
    """Move strokes from the figure's own coordinates to those of its image."""
    framing = frame_figures([figure], pen)
    return [stroke * framing.scales[0] + framing.shifts[0] for stroke in strokes]


def frame_figures(figures: Sequence[Figure], pen: float) -> Framing:
    """Draw each figure to find its centre of mass, and then again with that in the middle."""
    count = len(figures)
    lines, line_owners = gathered([[piece.lines for piece in figure] for figure in figures])
    middles, scales = middles_and_scales(lines, line_owners, pen)

    bodies = [[piece.body for piece in figure if piece.body is not None] for figure in figures]
    has_bodies = any(bodies)
    if has_bodies:
        scales = scales_that_fit_bodies(figures, scales)
        pixels, pixel_owners = gathered(bodies)
        places = (pixels[:, :2] - middles[pixel_owners]) * scales[pixel_owners, None] + CENTRE
        ink = pixels[:, 2] * scales[pixel_owners] ** 2  # ink is an area, so it scales as one

    lines = (lines - middles[line_owners, None]) * scales[line_owners, None, None] + CENTRE
    dots, dot_owners = dots_along(lines, line_owners)

    def draw(drifts: Array) -> Images:
        """Draw the figures, each moved back by its drift from the image's centre."""
        pen_images = stamp(dots - drifts[dot_owners], dot_owners, count, pen)
        if not has_bodies:
            return pen_images
        body_images = spread(places - drifts[pixel_owners], ink, pixel_owners, count)
        return np.maximum(pen_images, body_images)

    uncentred = draw(np.zeros((count, 2), np.float32))
    drifts = centres_of_mass(uncentred) - CENTRE
    shifts = CENTRE - middles * scales[:, None] - drifts
    return Framing(draw(drifts), scales, shifts)


def gathered(arrays_by_figure: Sequence[Sequence[Array]]) -> tuple[Array, Array]:
    """Return all the arrays' rows as one array, and the number of the figure that owns each row."""
    rows = np.concatenate([array for arrays in arrays_by_figure for array in arrays])
    row_counts = [sum(map(len, arrays)) for arrays in arrays_by_figure]
    return rows, np.repeat(np.arange(len(arrays_by_figure)), row_counts)


def middles_and_scales(lines: Array, owners: Array, pen: float) -> tuple[Array, Array]:
    """Return each figure's middle, and the scale at which the pen's ink just fills the box."""
    first_lines = np.flatnonzero(np.diff(owners, prepend=-1))
    coordinates = np.ascontiguousarray(lines[:, 0].T)  # a row of x, and a row of y
    lows = np.minimum.reduceat(coordinates, first_lines, axis=1).T
    highs = np.maximum.reduceat(coordinates, first_lines, axis=1).T
    sizes = (highs - lows).max(axis=1)
    sizes = np.where(sizes > 0, sizes, 1)  # any scale suits a dot
    return (lows + highs) / 2, (BOX - pen) / sizes


def scales_that_fit_bodies(figures: Sequence[Figure], scales: Array) -> Array:
    """Reduce the scale of any figure from a picture whose broad ink would overflow the box."""
    boxes = np.array([box_around(figure) for figure in figures])
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    is_drawn = [all(piece.is_drawn for piece in figure) for figure in figures]
    return np.where(is_drawn, scales, np.minimum(scales, BOX / sizes.clip(TINY)))


def centres_of_mass(images: Images) -> Array:
    """Return the mean x and y of each image's ink."""
    ink = images.astype(np.float32)
    ones = np.ones(SIDE, np.float32)
    column_totals = ones @ ink
    row_totals = ink @ ones
    totals = np.stack([column_totals, row_totals], axis=1)
    positions = np.arange(SIDE, dtype=np.float32)
    return np.asarray(totals @ positions / (totals @ ones))


def render_copies(strokes: Strokes, pen: float) -> Images:
    """Render many variations of one drawing, in a third of the usual time.

    Each stroke is copies × points × (x, y). The pen leaves fewer imprints than usual, and it is
    the pen's path that is centred, and not its ink.
    """
    lines = segments(strokes)
    copies, lines_per_copy = lines.shape[:2]
    owners = np.repeat(np.arange(copies), lines_per_copy)
    middles, scales = middles_and_scales(lines.reshape(-1, 2, 2), owners, pen)
    lines = (lines - middles[:, None, None]) * scales[:, None, None, None]
    lines += CENTRE - centres_of_paths(lines)[:, None]
    dots, dot_owners = dots_along(lines.reshape(-1, 2, 2), owners, QUICK_DOT_GAP)
    return stamp(dots, dot_owners, copies, pen)


def centres_of_paths(lines: Array) -> Array:
    """Return, as copies × 1 × (x, y), the mean of the lines' midpoints, weighted by length."""
    starts = lines[:, :, 0]
    ends = lines[:, :, 1]
    lengths = lengths_of(ends - starts)[:, None] + TINY
    return np.asarray(lengths @ (starts + ends) / (2 * lengths.sum(axis=2, keepdims=True)))


def render_unframed(strokes: Strokes, pen: float = BROAD_PEN) -> Array:
    """Shrink the unit square to 28 × 28 just as it is, to show what the framing is for."""
    if not strokes:
        return render(strokes)
    lines = segments([stroke[None] for stroke in places_unframed(strokes)])[0]
    dots, owners = dots_along(lines, np.zeros(len(lines), int))
    return np.asarray(stamp(dots, owners, 1, pen)[0])


def places_unframed(strokes: Strokes) -> Strokes:
    """Move strokes from the unit square to the pixels of its unframed image."""
    # Clipping keeps a stroke that strays far off the pad from needing countless dots.
    return [stroke.clip(-1, 2) * SIDE - 0.5 for stroke in strokes]
