"""Which axis counts the images, which ones cross an image, and which holds its colours."""

import math
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.errors import InputError
from digitpad.files.formats.raw import Shape

T = TypeVar("T")

MIN_SIDE = 7  # fewer numbers than its square are measurements, not a picture
MIN_COLOUR_SIDE = 16
CHANNELS = (3, 4)
LABEL_WIDTHS = (0, 1, 10)  # none, a number, or one-hot
SAMPLE = 60
LIKE_IMAGES = 0.3  # a coherence; digits have about 0.7, and unrelated numbers 0
RESHAPE = "save the images as one array of N×side×side."


def side_of(count: int) -> int | None:
    """The side of the grey or colour image that is this many numbers."""
    for channels, smallest in ((1, MIN_SIDE), (3, MIN_COLOUR_SIDE)):
        side = math.isqrt(count // channels)
        if side >= smallest and channels * side**2 == count:
            return side
    return None


def label_width(count: int) -> int | None:
    """How many of a row's numbers must be its label, for the rest to be an image."""
    return next((extra for extra in LABEL_WIDTHS if count > extra and side_of(count - extra)), None)


def could_be_images(shape: Shape) -> bool:
    shape = tuple(size for size in shape if size != 1)
    if len(shape) > 2:
        return bool(arrangements(shape))
    is_grid = len(shape) == 2 and shape[0] == shape[1] >= MIN_SIDE
    return is_grid or any(label_width(size) is not None for size in shape)


def coherence(rows: Array, side: int) -> float:
    """How alike neighbouring pixels would be, across and down, were each row an image this wide."""
    rows = np.nan_to_num(rows[:SAMPLE, : 10**5].astype(float)).clip(-1e30, 1e30)
    rows = rows - rows.mean(axis=1, keepdims=True)
    if not (spread := (rows**2).mean()):
        return LIKE_IMAGES  # blank ones
    steps = (1, 3) if rows.shape[1] > 2 * side**2 else (1,)  # colours may lie between neighbours
    alike = [[(rows[:, n * s :] * rows[:, : -n * s]).mean() for n in (1, side)] for s in steps]
    return float(max(map(min, alike)) / spread)


def clearest(options: Mapping[T, float], shape: Shape) -> T:
    """The option under which the numbers look most like images; the first, if none does."""
    best, *others = sorted(options, key=options.__getitem__, reverse=True)
    if options[best] < 0.1:
        return next(iter(options))
    if others and options[others[0]] > 0.9 * options[best]:
        raise InputError(f"{in_words(shape)} numbers can be images in several ways; {RESHAPE}")
    return best


def way_of_matrix(block: Array, width: int, count: int | None) -> str:
    """Whether a matrix has an image in each of its "rows" or "columns", or is one "grid"."""
    height, ways = len(block), {}
    for way, matrix, images, size in (
        ("rows", block, height, width),
        ("columns", block.T, width, height),
    ):
        if (extra := label_width(size)) is not None:
            ways[way] = images, matrix[:, 1:-1], side_of(size - extra) or 0
    if height == width >= MIN_SIDE and width < PIXELS:
        ways["grid"] = 1, block.reshape(1, -1), block.shape[1]
    ways = {way: found for way, found in ways.items() if found[0] == count} or ways
    scores = {way: coherence(rows, side) for way, (_, rows, side) in ways.items()}
    if "rows" in ways and ways["rows"][2] == SIDE and scores["rows"] > LIKE_IMAGES:
        return "rows"  # the usual form needs no margin over the others
    # Any table may chance to have a square number of rows or columns.
    scores = {way: score for way, score in scores.items() if score > 0.15 or ways[way][2] == SIDE}
    if not scores:
        raise InputError(
            f"it has {height:,} rows of {width:,} columns, which do not look like images. An image "
            f"takes a square number of them, such as {PIXELS} for 28×28, and its label 1 more (or "
            "10, one-hot); name any other columns in a header row."
        )
    return clearest(scores, (height, width))


def unflatten(rows: Array) -> Array:
    """n × pixels to n × side × side, with any colours last."""
    side = side_of(rows.shape[1])
    assert side  # or these would not have been taken for images
    if side**2 == rows.shape[1]:
        return rows.reshape(-1, side, side)
    planes = rows.reshape(-1, 3, side, side)
    pixels = rows.reshape(-1, side, side, 3)
    # Read the wrong way, a channel is a jumble of places or of colours.
    is_planar = roughness(planes) < roughness(np.moveaxis(pixels, 3, 1))
    return np.moveaxis(planes, 1, 3) if is_planar else pixels


def roughness(planes: Array) -> float:
    some = np.nan_to_num(planes[:SAMPLE].astype(float))
    return float(sum(np.abs(np.diff(some, axis=axis)).mean() for axis in (2, 3)))


def arrangements(shape: Shape) -> list[tuple[int, ...]]:
    """The orders of the axes that would make this n × side × side, with any colours last."""
    orders: dict[int, list[tuple[int, ...]]] = {
        3: [(0, 1, 2), (2, 0, 1)],
        4: [(0, 1, 2, 3), (0, 2, 3, 1), (3, 0, 1, 2), (3, 1, 2, 0)],
    }
    return [
        order
        for order in orders.get(len(shape), [])
        if shape[order[1]] == shape[order[2]] >= MIN_SIDE
        and all(shape[axis] in CHANNELS for axis in order[3:])
    ]


def stack_of(values: Array, count: int | None) -> tuple[Array, str]:
    """An array of three or four axes as n × side × side, and what that took."""
    if not (orders := arrangements(values.shape)):
        raise InputError(f"the images’ shape is {in_words(values.shape)}; {RESHAPE}")
    if orders == [(2, 0, 1)] and count in (None, 1) and is_one_colour_image(values):
        return values[None], ""
    orders = [order for order in orders if values.shape[order[0]] == count] or orders
    order = orders[0]
    if len(orders) > 1:
        greys = {o: values.transpose(o)[:SAMPLE] for o in orders}
        greys = {o: g if g.ndim == 3 else g[..., 0] for o, g in greys.items()}
        scores = {o: coherence(g.reshape(len(g), -1), g.shape[1]) for o, g in greys.items()}
        order = clearest(scores, values.shape)
    return values.transpose(order), "counted the images along the last axis" * bool(order[0])


def is_one_colour_image(values: Array) -> bool:
    """As opposed to three or four grey images, whose shapes would differ."""
    if values.shape[2] not in CHANNELS:
        return False
    channels = values.reshape(-1, values.shape[2]).T.astype(float)
    with np.errstate(all="ignore"):  # a flat channel has no correlation, and no say
        return not (np.abs(np.corrcoef(channels)) < 0.8).any()


def in_words(shape: Shape) -> str:
    return "×".join(map(str, shape)) or "one number"
