"""From any range of values to bytes, from colour to grey, and to bright ink on black."""

from collections.abc import Callable, Sequence

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

CHUNK_VALUES = 2**20
OVERSHOOT = 0.25  # how far resampling can push fractions out of their range
SAY_RANGE = "correct it, or give the range with --range LOW HIGH."


def in_chunks(convert: Callable[[slice], Array], values: Array, shape: tuple[int, ...]) -> Array:
    """Bytes of this shape for each image, without ever holding them all as floats."""
    result = np.empty((len(values), *shape), np.uint8)
    step = max(CHUNK_VALUES // values[0].size, 1)
    for start in range(0, len(values), step):
        progress.report("Reading images", start / len(values))
        converted = convert(part := slice(start, start + step))
        result[part] = np.rint(converted).clip(0, 255) if converted.dtype.kind == "f" else converted
    return result


def to_bytes(
    values: Array, rows: Sequence[int], given: tuple[float, float] | None
) -> tuple[Array, str]:
    """The values from 0 to 255, and what that took."""
    axes = tuple(range(1, values.ndim))
    lows, highs = values.min(axis=axes).astype(float), values.max(axis=axes).astype(float)
    if not (finite := np.isfinite(lows) & np.isfinite(highs)).all():
        at = int(finite.argmin())
        raise InputError(
            f"row {rows[at]:,}: a pixel is {'NaN' if np.isnan(lows[at]) else 'infinite'}."
        )
    if usual := given or usual_range(values, lows, highs, rows):
        if usual == (0, 255) and values.dtype == np.uint8:
            return values, ""
        low, high = np.array(usual, float)
        change = f"scaled the values from {low:g} … {high:g} to 0 … 255" * (usual != (0, 255))
    else:
        low, high, change = own_range(values, lows, highs, rows)
    low, factor = np.broadcast_arrays(low, 255 / np.where(high > low, high - low, np.inf))
    low, factor = (np.broadcast_to(a.astype(np.float32), values.shape) for a in (low, factor))
    scaled = in_chunks(
        lambda part: (values[part] - low[part]) * factor[part], values, values.shape[1:]
    )
    return scaled, change


def usual_range(
    values: Array, lows: Array, highs: Array, rows: Sequence[int]
) -> tuple[float, float] | None:
    """0–1 or 0–255, where most rows are on that scale. A row that is not is then a mistake."""
    if not (is_inked := highs > lows).any():
        return 0, 255 if highs.max() > 1 else 1
    low = np.quantile(lows[is_inked], 0.5, method="higher")
    high = np.quantile(highs[is_inked], 0.5, method="lower")
    is_whole = (lows % 1 == 0).all() and (highs % 1 == 0).all()
    for top in (1, 255):
        slack = 0 if is_whole else OVERSHOOT * top
        if low < -slack or not top / 15 < high <= top + slack or highs.max() < top / 2:
            continue
        if (strays := (lows < -slack) | (highs > top + slack)).any():
            at = int(strays.argmax())
            value = lows[at] if lows[at] < -slack else highs[at]
            cause = f"a pixel is {value:g}, but the other rows run from 0 to {top}"
            raise InputError(f"row {rows[at]:,}: {cause}; {SAY_RANGE}")
        dim = np.flatnonzero(is_inked & (highs <= 1))[:100]
        if (
            top == 255
            and (fractions := (values[dim] % 1).any(axis=tuple(range(1, values.ndim)))).any()
        ):
            cause = "it runs from 0 to 1, but the other rows run from 0 to 255"
            raise InputError(f"row {rows[dim[fractions.argmax()]]:,}: {cause}; {SAY_RANGE}")
        return 0, top
    return None


def own_range(
    values: Array, lows: Array, highs: Array, rows: Sequence[int]
) -> tuple[Array, Array, str]:
    """Whatever shifted and scaled the values, most of them were paper, and so share the least."""
    sample = values[:: len(values) // 200 + 1]
    floor, spreads = values.min(axis=0).astype(float), highs - lows
    on_own_floor = np.mean(sample == sample.min(axis=tuple(range(1, values.ndim)), keepdims=True))
    varies = (ceiling := values.max(axis=0).astype(float)) > floor
    on_pixels_floor = np.mean((sample == floor)[:, varies]) if varies.any() else 0
    if len(values) > 10 and on_pixels_floor > max(1.5 * on_own_floor, 0.3):
        return floor, ceiling, "undid a scaling of each pixel by itself"
    typical = np.median(spreads[spreads > 0])
    if (strays := spreads > 5 * typical).any():
        at = int(strays.argmax())
        cause = f"it runs from {lows[at]:g} to {highs[at]:g}, far beyond the other rows"
        raise InputError(f"row {rows[at]:,}: {cause}; {SAY_RANGE}")
    low, high = np.array([lows.min(), highs.max()])
    if typical >= 0.8 * (high - low) or np.mean(lows == low) > 0.5 > np.mean(highs < high / 2) * 5:
        return low, high, f"scaled the values from {low:.3g} … {high:.3g} to 0 … 255"
    each = (-1, *[1] * (values.ndim - 1))
    return lows.reshape(each), highs.reshape(each), "scaled each image by itself to 0 … 255"


def ground(images: Array) -> Array:
    """Each image's background, as its corners show it."""
    return np.asarray(np.median(images[:, [0, 0, -1, -1], [0, -1, 0, -1]], axis=1))


def to_grey(images: Array, sample: Array) -> Array:
    """On black or white paper, the channel that shows the ink best; otherwise their mean."""
    paper = ground(images[sample])[:, :3]
    mix = (
        np.max
        if np.median(paper.max(1)) < 64
        else np.min
        if np.median(paper.min(1)) > 160
        else np.mean
    )

    def grey(part: slice) -> Array:
        colours = images[part]
        mixed = mix(np.moveaxis(colours[..., :3], 3, 0), axis=0).astype(np.float32)
        if colours.shape[3] == 3 or (alpha := colours[..., 3]).min() == 255:
            return np.asarray(mixed)
        is_cut_out = ground(alpha)[:, None, None] == 0  # then what is not transparent is the ink
        return np.where(is_cut_out, alpha, mixed)

    return in_chunks(grey, images, images.shape[1:3])


def paper_shade(images: Array) -> Array:
    """Where each image's background lies, from its darkest value (0) to its lightest (1)."""
    low, high = images.min(axis=(1, 2)), images.max(axis=(1, 2))
    shade = (ground(images) - low) / np.maximum(high - low, 1)
    return np.asarray(np.where(high > low, shade, low / 255))


def on_light_paper(images: Array, sample: Array) -> Array | None:
    """Which images are dark marks on light paper. None if that is none, or there is no paper."""
    some = images[sample]
    shade = paper_shade(some)
    is_light, is_dark = shade > 0.7, shade < 0.3
    if np.mean(is_light | is_dark) < 0.8:
        if np.mean(some == ground(some)[:, None, None]) > 0.5:
            raise InputError(
                "its marks are both lighter and darker than their background, so the ink could be "
                "either; say which with --invert (dark ink) or --no-invert."
            )
        return None  # photographs of things
    if is_light.mean() < 0.03:
        return None
    # In a set that is all one way, an image with ink in its corners is no exception.
    return np.ones(len(images), bool) if is_dark.mean() < 0.03 else paper_shade(images) > 0.5


def inverted(images: Array, which: Array) -> Array:
    return np.asarray(images ^ (which * np.uint8(255))[:, None, None])


def on_black(images: Array) -> Array:
    """Grey paper made black, and the ink stretched to white."""

    def stretch(part: slice) -> Array:
        above = images[part] - ground(images[part]).astype(np.float32)[:, None, None]
        peaks = np.maximum(above.max(axis=(1, 2), keepdims=True), 1)
        return np.asarray((above / peaks - 0.1) * (255 / 0.9))  # the first tenth is grain

    return in_chunks(stretch, images, images.shape[1:])
