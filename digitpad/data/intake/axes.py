"""Which axis counts the images, which ones cross an image, and which holds its colours."""

import math
from collections.abc import Mapping
from typing import Literal, TypeVar

import numpy as np

from digitpad.data.formats.raw import Shape
from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.errors import InputError

T = TypeVar("T")
Way = Literal["rows", "columns", "grid"]

MIN_SIDE = 7  # fewer numbers than its square are measurements, not a picture
MIN_COLOUR_SIDE = 16
CHANNELS = (3, 4)
LABEL_WIDTHS = (0, 1, 10)  # none, a number, or one-hot
SAMPLE = 60

# Coherences. Digits have about 0.7, and unrelated numbers 0.
FAINTLY_LIKE_IMAGES = 0.15
PLAINLY_LIKE_IMAGES = 0.4
FAR_MORE_LIKE_IMAGES = 1.6  # times the coherence of the usual layout

RESHAPE = "save the images as one array of N×side×side."
NOT_IMAGES = (
    "If these are measurements, and not images, the window’s Boundary tab takes two of them and a "
    "class, and digitpad.estimator.SoftmaxRegression takes any number."
)


def side_of(count: int) -> int | None:
    """The side of the grey or colour image that is this many numbers."""
    for channels, smallest in ((1, MIN_SIDE), (3, MIN_COLOUR_SIDE)):
        side = math.isqrt(count // channels)
        if side >= smallest and channels * side**2 == count:
            return side
    return None


def label_width(count: int) -> int | None:
    """How many of a row's numbers must be its label, for the rest to be an image."""
    for extra in LABEL_WIDTHS:
        if count > extra and side_of(count - extra):
            return extra
    return None


def is_image_square(height: int, width: int) -> bool:
    """Whether these sides make a square that is large enough to be an image."""
    return height == width and width >= MIN_SIDE


def could_be_images(shape: Shape) -> bool:
    shape = tuple(size for size in shape if size != 1)
    if len(shape) > 2:
        return bool(arrangements(shape))
    is_grid = len(shape) == 2 and is_image_square(*shape)
    return is_grid or any(label_width(size) is not None for size in shape)


def as_floats(values: Array) -> Array:
    """Values that can be squared and summed. What is not finite is reported elsewhere."""
    return np.asarray(np.nan_to_num(values.astype(float)).clip(-1e30, 1e30))


def coherence(rows: Array, side: int, either_way: bool = False) -> float:
    """How alike neighbouring pixels would be, were each row an image this wide.

    They must be alike both across and down, unless either way will do, as for thin straight lines.
    """
    rows = as_floats(rows[:SAMPLE, : 10**5])
    rows -= rows.mean(axis=1, keepdims=True)
    variance = (rows**2).mean()
    if not variance:
        return PLAINLY_LIKE_IMAGES  # blank images

    def correlation(apart: int) -> float:
        return float((rows[:, apart:] * rows[:, :-apart]).mean() / variance)

    has_colours = rows.shape[1] > 2 * side**2
    strides = (1, 3) if has_colours else (1,)  # the colours may lie between neighbours
    combine = max if either_way else min
    return max(combine(correlation(stride), correlation(stride * side)) for stride in strides)


def usual_unless_proved(coherences: Mapping[T, float]) -> T:
    """The first layout, which is the usual one, unless another is far more like images."""
    usual = next(iter(coherences))
    best = max(coherences, key=coherences.__getitem__)
    needed = max(PLAINLY_LIKE_IMAGES, FAR_MORE_LIKE_IMAGES * coherences[usual])
    return best if coherences[best] >= needed else usual


def is_one_picture(matrix: Array) -> bool:
    """Whether a matrix changes smoothly both ways, as a table of images does only one way."""
    return has_smooth_rows(matrix) and has_smooth_rows(matrix.T)


def has_smooth_rows(matrix: Array) -> bool:
    """Whether each row is much like the next, and less like those further down."""
    far = max(len(matrix) // 8, 4)
    if len(matrix) < 4 * far:
        return False
    rows = np.linspace(0, len(matrix) - far - 1, min(len(matrix) - far, 500)).astype(int)

    def difference(apart: int) -> float:
        return float(np.abs(as_floats(matrix[rows + apart]) - as_floats(matrix[rows])).mean())

    # A table sorted by class has like rows together too, but there the second is as near as the
    # first. In a picture, the difference grows from row to row.
    return difference(1) < 0.4 * difference(far) and difference(1) < 0.75 * difference(3)


def way_of_matrix(block: Array, width: int, count: int | None) -> Way:
    """Whether a matrix has an image in each of its "rows" or "columns", or is one "grid".

    `block` is its numbers, and `count` how many labels came with it, if any did.
    """
    height = len(block)
    is_square = is_image_square(height, width)
    if count in (None, 1) and min(height, width) >= MIN_SIDE and is_one_picture(block):
        if is_square:
            return "grid"
        if width - (label_width(width) or 0) != PIXELS:
            raise InputError(
                f"it looks like one picture, {width:,} wide and {height:,} high, and not like an "
                "image in each row. To read it as a picture, save it as one, or pass it as "
                f"PIL.Image.fromarray(array); to read its rows, {RESHAPE}"
            )

    # For each way that the shape allows: how many images it gives, their pixels and their side.
    ways: dict[Way, tuple[int, Array, int]] = {}
    side = side_of(width - (label_width(width) or 0))
    if side:
        ways["rows"] = height, block[:, 1:-1], side
    side = side_of(height - (label_width(height) or 0))
    if side and (side == SIDE or count == width or has_background(block)):
        ways["columns"] = width, block.T[:, 1:-1], side
    if is_square and width < PIXELS:
        ways["grid"] = 1, block.reshape(1, -1), block.shape[1]
    ways = {way: found for way, found in ways.items() if found[0] == count} or ways

    coherences: dict[Way, float] = {}
    for way, (_, pixels, side) in ways.items():
        # Any table may chance to have a square number of rows or columns.
        found = coherence(pixels, side, either_way=way == "rows" and side == SIDE)
        if side == SIDE or found > FAINTLY_LIKE_IMAGES:
            coherences[way] = found
    if not coherences:
        raise InputError(
            f"it has {height:,} rows of {width:,} columns, which do not look like images. An image "
            f"takes a square number of them, such as {PIXELS} for 28×28, and its label 1 more (or "
            f"10, one-hot); name any other columns in a header row. {NOT_IMAGES}"
        )
    return usual_unless_proved(coherences)


def has_background(block: Array) -> bool:
    """Whether one value makes up much of it, as paper does and as no measurement does."""
    _, counts = np.unique(block[:, :SAMPLE], return_counts=True)
    return bool(counts.max() > 0.25 * counts.sum())


def unflatten(rows: Array) -> Array:
    """From n × pixels to n × side × side, with any colours last."""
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
    """How much neighbouring pixels differ, in images of n × colours × side × side."""
    some = as_floats(planes[:SAMPLE])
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
        if is_image_square(shape[order[1]], shape[order[2]])
        and all(shape[axis] in CHANNELS for axis in order[3:])
    ]


def stack_of(values: Array, count: int | None) -> tuple[Array, str]:
    """An array of three or four axes as n × side × side, and the change that this took."""
    orders = arrangements(values.shape)
    if not orders:
        raise InputError(
            f"the images’ shape is {in_words(values.shape)}; {RESHAPE} From Python, pass one "
            "picture as PIL.Image.fromarray(array)."
        )
    if orders == [(2, 0, 1)] and count in (None, 1) and is_one_colour_image(values):
        return values[None], ""

    def coherence_of(order: tuple[int, ...]) -> float:
        some = values.transpose(order)[:SAMPLE]
        grey = some if some.ndim == 3 else some[..., 0]
        return coherence(grey.reshape(len(grey), -1), grey.shape[1])

    orders = [order for order in orders if values.shape[order[0]] == count] or orders
    order = usual_unless_proved({order: coherence_of(order) for order in orders})
    change = "" if order[0] == 0 else "counted the images along the last axis"
    return values.transpose(order), change


def is_one_colour_image(values: Array) -> bool:
    """Whether side × side × 3 or 4 is one image's channels, rather than so many grey images."""
    if values.shape[2] not in CHANNELS:
        return False
    channels = values.reshape(-1, values.shape[2]).T.astype(float)
    with np.errstate(all="ignore"):  # a flat channel has no correlation, and no say
        return not (np.abs(np.corrcoef(channels)) < 0.8).any()


def in_words(shape: Shape) -> str:
    return "×".join(map(str, shape)) or "one number"
