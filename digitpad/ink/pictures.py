"""A picture of a digit to a 28 × 28 image like the pad's.

scikit-image and SciPy load their parts on first use, so importing this file is cheap.
"""

from typing import Any

import numpy as np
import scipy
import skimage
from PIL.Image import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.ink.paper import ink_on_paper
from digitpad.ink.strokes import BOX, CENTRE, PEN, render

Region = Any  # one of skimage.measure.regionprops

WORKING_SIDE = 1024
FAINTEST = 0.035  # contrast below which nothing counts as ink


def digit_in(picture: Image) -> Array:
    """The digit in a picture; all zeros if there is none."""
    if picture.mode == "L" and is_mnist_form(grey := np.asarray(picture)):
        return grey
    rgb = opaque(np.asarray(picture.convert("RGBA"), np.float32) / 255)
    red = np.asarray(np.rint(rgb[..., 0] * 255), np.uint8)
    if is_mnist_form(red) and np.ptp(rgb, axis=2).max() <= 0.02:
        return red
    if min(rgb.shape[:2]) < 3:
        return render([])
    if (zoom := 120 // max(rgb.shape[:2])) > 1:  # so that an icon's edges are not staircases
        rgb = skimage.transform.rescale(rgb, zoom, order=1, mode="edge", channel_axis=2)
    digit = main_figure(ink_on_paper(rgb))
    return frame(digit) if digit.any() else render([])


def opaque(rgba: Array) -> Array:
    """Fill what is transparent with a colour that the ink shows up on."""
    rgb, alpha = rgba[..., :3], rgba[..., 3:]
    if alpha.min() == 1 or alpha.max() == 0:
        return rgb * alpha
    shown = rgb[alpha[..., 0] >= alpha.max() / 2]
    is_card = len(shown) > alpha.size / 2 and np.ptp(shown, axis=0).max() > 0.2
    paper = np.median(shown, axis=0) if is_card else float(shown.mean() < 0.6)
    return np.asarray(rgb * alpha + paper * (1 - alpha))


def is_mnist_form(grey: Array) -> bool:
    """28 × 28, and on black."""
    if grey.shape != (SIDE, SIDE):
        return False
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    return bool(np.count_nonzero(rim <= 10) > 0.15 * len(rim))


def main_figure(contrast: Array) -> Array:
    """A mask of the boldest figure and of the pieces that go with it, without the specks."""
    nothing = np.zeros(contrast.shape, bool)
    grain = np.quantile(contrast, 0.85)
    floor = np.clip(4 * grain, FAINTEST, 0.12)
    if contrast.max() < 1.5 * floor:
        return nothing
    # The threshold comes from the figure itself: specks can be far darker than a hairline.
    pieces = skimage.measure.label(contrast > max(floor, contrast.max() / 8))
    main = max(skimage.measure.regionprops(pieces, contrast), key=boldness)
    strength = np.quantile(main.image_intensity[main.image], 0.9)
    if strength < min(20 * grain, 0.2):
        return nothing  # in a grainy photo, that is the edge of a shadow or the trace of a rule
    pieces = skimage.measure.label(contrast > max(floor, 0.4 * strength))
    regions = [r for r in skimage.measure.regionprops(pieces, contrast) if is_stroke(r)]
    regions = [region for region in regions if region.intensity_max > 0.6 * strength]
    if not regions:
        return nothing
    main = max(regions, key=boldness)
    labels, box = {main.label}, np.array(main.bbox)
    if length(main) < 0.02 * max(contrast.shape):
        return nothing
    for _ in range(3):  # a piece may be near only to another piece
        for region in regions:
            size, other = (box[2:] - box[:2]).max(), np.array(region.bbox)
            gap = np.maximum(other[:2] - box[2:], box[:2] - other[2:]).max()
            if region.label not in labels and length(region) > 0.1 * size and gap < 0.5 * size:
                labels.add(region.label)
                box = np.append(np.minimum(box[:2], other[:2]), np.maximum(box[2:], other[2:]))
    return np.isin(pieces, list(labels))[box[0] : box[2], box[1] : box[3]]


def length(region: Region) -> int:
    return int(max(region.image.shape))


def boldness(region: Region) -> float:
    return float(length(region) * region.intensity_mean)


def is_stroke(region: Region) -> bool:
    """Long for its ink, where a speck is a solid blob."""
    return length(region) > 5 and region.area < 0.62 * length(region) ** 2


def frame(mask: Array) -> Array:
    """Bring the strokes to the pad's pen width, fit them into 20 × 20 and centre them."""
    if (zoom := 160 / max(mask.shape)) > 1.5:
        mask = skimage.transform.rescale(np.pad(mask, 1).astype(float), zoom, order=1) > 0.5
    margin = max(mask.shape) // 6 + 2
    mask = np.pad(mask, margin)
    spine = skimage.morphology.skeletonize(mask)
    size = np.ptp(np.argwhere(spine), axis=0).max()
    mask |= scipy.ndimage.distance_transform_edt(~spine) <= size * PEN / 2 / (BOX - PEN)

    ink = np.argwhere(mask)
    step = (np.ptp(ink, axis=0).max() + 1) / BOX
    # Each new pixel is the mean of the square that it covers.
    smooth = scipy.ndimage.uniform_filter(mask.astype(np.float32), round(step) | 1)
    corner = ink.mean(axis=0) - CENTRE * step
    image = scipy.ndimage.affine_transform(smooth, [step, step], corner, (SIDE, SIDE), order=1)
    return np.asarray(np.rint(image.clip(0, 1) * 255), np.uint8)
