"""From any range of values to bytes, and from colour to grey."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad import progress
from digitpad.data.intake.background import rim_of
from digitpad.data.safety import UndecidedError
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

CHUNK_VALUES = 2**20
OVERSHOOT = 0.25  # how far resampling can push fractions out of their range, as a share of it
MUCH_PAPER = 0.3  # of the values
FAR_BEYOND = 5  # times the spread of the usual row

Mix = Callable[..., Array]
"""How to make one grey of a pixel's colours: NumPy's max, min or mean."""


@dataclass(frozen=True)
class Range:
    """Every image is on one scale, with these values for black and for white."""

    low: float
    high: float

    @property
    def change(self) -> str:
        if self == BYTES:
            return ""
        return f"scaled the values from {self.low:.6g} … {self.high:.6g} to 0 … 255"

    def fits(self, values: Array) -> bool:
        """Whether another split's values are on this scale too."""
        span = self.high - self.low
        slack = OVERSHOOT * span
        are_within = self.low - slack <= values.min() and values.max() <= self.high + slack
        are_visible = values.max() > self.low + span / 100  # unlike 0–1 beside 0–255
        return bool(are_within and are_visible)

    def to_bytes(self, values: Array) -> Array:
        if self == BYTES and values.dtype == np.uint8:
            return values
        return in_chunks(lambda some: stretch(some, self.low, self.high), values, values.shape[1:])


@dataclass(frozen=True, eq=False)
class EachPixel:
    """Each pixel has its own values for black and for white, as after a StandardScaler."""

    lows: Array
    highs: Array
    change = "undid a scaling of each pixel by itself"

    def fits(self, values: Array) -> bool:
        has_our_shape = values.shape[1:] == self.lows.shape
        return bool(has_our_shape and np.isclose(values[:100], self.lows).mean() > MUCH_PAPER)

    def to_bytes(self, values: Array) -> Array:
        return in_chunks(lambda some: stretch(some, self.lows, self.highs), values, self.lows.shape)


class EachImage:
    """Each image was scaled by itself, so its own least value is black."""

    change = "scaled each image by itself to 0 … 255"

    def fits(self, values: Array) -> bool:
        return True

    def to_bytes(self, values: Array) -> Array:
        axes = tuple(range(1, values.ndim))

        def convert(some: Array) -> Array:
            return stretch(some, some.min(axes, keepdims=True), some.max(axes, keepdims=True))

        return in_chunks(convert, values, values.shape[1:])


Scale = Range | EachPixel | EachImage
BYTES = Range(0, 255)


def stretch(values: Array, low: Array | float, high: Array | float) -> Array:
    """The values with `low` at 0 and `high` at 255."""
    span = np.subtract(high, low, dtype=float)
    factor = np.asarray(255 / np.where(span > 0, span, np.inf), np.float32)
    return np.asarray((values - np.asarray(low, np.float32)) * factor)


def in_chunks(convert: Callable[[Array], Array], values: Array, shape: tuple[int, ...]) -> Array:
    """`convert(values)` as bytes, each image of this shape, without holding them all as floats."""
    result = np.empty((len(values), *shape), np.uint8)
    step = max(CHUNK_VALUES // values[0].size, 1)
    for start in range(0, len(values), step):
        progress.report("Reading images", start / len(values))
        converted = convert(values[start : start + step])
        result[start : start + step] = np.rint(converted).clip(0, 255)
    return result


def extremes(values: Array, rows: Sequence[int]) -> tuple[Array, Array]:
    """Each image's least and greatest value, which must be finite."""
    axes = tuple(range(1, values.ndim))
    lows = values.min(axis=axes).astype(float)
    highs = values.max(axis=axes).astype(float)
    is_finite = np.isfinite(lows) & np.isfinite(highs)
    if not is_finite.all():
        at = int(is_finite.argmin())
        what = "NaN" if np.isnan(lows[at]) else "infinite"
        raise InputError(f"row {rows[at]:,}: a pixel is {what}.")
    return lows, highs


def scale_of(values: Array, rows: Sequence[int]) -> Scale:
    """0–1 or 0–255 where most rows fit that, and otherwise from the least value to the greatest."""
    lows, highs = extremes(values, rows)
    is_inked = highs > lows
    if not is_inked.any():
        return Range(0, 255 if highs.max() > 1 else 1)
    usual_low = np.quantile(lows[is_inked], 0.5, method="higher")
    usual_high = np.quantile(highs[is_inked], 0.5, method="lower")
    are_whole = (lows % 1 == 0).all() and (highs % 1 == 0).all()
    for top in (1, 255):
        slack = 0 if are_whole else OVERSHOOT * top
        most_fit = -slack <= usual_low and usual_high <= top + slack
        # Whole numbers are bytes however dark, while fractions must use some of the range.
        is_used = are_whole or highs.max() >= top / (64 if top == 1 else 2)
        if most_fit and is_used:
            check_strays(values, lows, highs, rows, top, slack)
            return Range(0, top)
    return own_scale(values, lows, highs, rows)


def check_strays(
    values: Array, lows: Array, highs: Array, rows: Sequence[int], top: int, slack: float
) -> None:
    """Where most rows run from 0 to `top`, one that does not is a mistake."""
    is_outside = (lows < -slack) | (highs > top + slack)
    if is_outside.any():
        at = int(is_outside.argmax())
        value = lows[at] if lows[at] < -slack else highs[at]
        raise stray(rows[at], f"a pixel is {value:g}, but the other rows run from 0 to {top}")
    if top == 255:
        for at in np.flatnonzero((lows < highs) & (highs <= 1))[:100]:
            if (values[at] % 1).any():
                raise stray(rows[at], "it runs from 0 to 1, but the other rows run from 0 to 255")


def own_scale(values: Array, lows: Array, highs: Array, rows: Sequence[int]) -> Scale:
    """The scale of values that were shifted and stretched, as by standardising them."""
    # Much of an image is paper, so whatever was done to the values shows in where the paper lies.
    some = values[:: len(values) // 200 + 1]
    on_own_least = np.mean(some == some.min(axis=tuple(range(1, values.ndim)), keepdims=True))
    pixel_lows = values.min(axis=0).astype(float)
    pixel_highs = values.max(axis=0).astype(float)
    varies = pixel_highs > pixel_lows
    if len(values) > 10 and varies.any():
        on_pixels_least = np.mean((some == pixel_lows)[:, varies])
        if on_pixels_least > max(1.5 * on_own_least, MUCH_PAPER):
            return EachPixel(pixel_lows, pixel_highs)

    spreads = highs - lows
    is_far_beyond = spreads > FAR_BEYOND * np.median(spreads[spreads > 0])
    if is_far_beyond.any():
        at = int(is_far_beyond.argmax())
        cause = f"it runs from {lows[at]:g} to {highs[at]:g}, far beyond the other rows"
        raise stray(rows[at], cause)
    images_share_their_paper = np.mean(lows == lows.min()) > 0.5
    if on_own_least > MUCH_PAPER and not images_share_their_paper:
        return EachImage()
    return Range(float(lows.min()), float(highs.max()))


def stray(row: int, cause: str) -> UndecidedError:
    way_out = "correct it, or give the range with --range LOW HIGH."
    return UndecidedError(f"row {row:,}: {cause}; {way_out}", "range")


def mix_for(images: Array) -> Mix:
    """On black or white paper, the colour that shows the ink best; otherwise the colours' mean."""
    paper = np.median(rim_of(images)[..., :3], axis=1)
    if np.median(paper.max(axis=1)) < 64:
        return np.max
    if np.median(paper.min(axis=1)) > 160:
        return np.min
    return np.mean


def to_grey(images: Array, mix: Mix) -> Array:
    def grey(colours: Array) -> Array:
        mixed = mix(np.moveaxis(colours[..., :3], 3, 0), axis=0).astype(np.float32)
        if colours.shape[3] == 3 or colours[..., 3].min() == 255:
            return np.asarray(mixed)
        # Where the background is transparent, whatever is not transparent is the ink.
        alpha = colours[..., 3]
        is_cut_out = np.median(rim_of(alpha), axis=1) == 0
        return np.where(is_cut_out[:, None, None], alpha, mixed)

    return in_chunks(grey, images, images.shape[1:3])
