"""Measure how much darker than its paper each pixel is, whatever the lighting."""

from dataclasses import dataclass

import numpy as np
import scipy
from PIL import Image

from digitpad.engine.arrays import Array
from digitpad.ink.marks import EIGHT_WAYS

# These tones run from 0 for black to 255 for white.
DARKEST_PAPER = 48  # on darker paper, a ratio of tones is only noise
LIGHT_INK = 150  # ink as light as this shows up better on black than on white
VARIED_TONES = 50  # colours that differ by more than this are not just one ink

SURELY_INK = 0.5  # a pixel with this much more contrast than the least is not bare paper
GRAIN_SAMPLE = 5000  # the paper's grain is measured on about this many pixels

# These are shares of a picture's pixels.
LEAST_OF_EACH_TONE = 0.08  # a two-toned picture has more than this of dark, and of light
LEAST_OF_BOTH_TONES = 0.5  # a two-toned picture has more than this of dark and light together

FIGURE_SAMPLE_SIDE = 100  # a picture is thinned to this many pixels to look for one broad figure
FIGURE_MARKS = 0.6  # one broad figure holds more than this share of the thin marks' pixels
FIGURE_HEIGHT = 0.7  # one broad figure spans more than this share of the picture's height

BRINK_REACH = 3  # a brink is looked for this many pixels to each side
BRINK_DEPTH = 0.6  # paper that falls by this share of a pixel's darkness is as dark as the pixel


def opaque(picture: Image.Image) -> Image.Image:
    """Fill what is transparent with a colour that the ink shows up on."""
    if picture.mode != "RGBA":
        return picture
    sheet = Image.new("RGBA", picture.size, backing_colour(picture))
    return Image.alpha_composite(sheet, picture).convert("RGB")


def backing_colour(picture: Image.Image) -> tuple[int, ...]:
    """Return the picture's own paper if it has some, or else black or white to suit its ink."""
    sample = picture.resize((256, 256), Image.Resampling.NEAREST)
    pixels = np.asarray(sample).reshape(-1, 4)
    opacity = pixels[:, 3]
    shown = pixels[opacity >= opacity.max() / 2, :3]

    is_mostly_shown = len(shown) > len(pixels) / 2
    if is_mostly_shown and np.ptp(shown, axis=0).max() > VARIED_TONES:
        return tuple(int(channel) for channel in np.median(shown, axis=0))
    if shown.mean() < LIGHT_INK:
        return 255, 255, 255
    return 0, 0, 0


def rim_of(grey: Array) -> Array:
    """Return the pixels along a picture's four edges."""
    return np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])


def is_two_toned(grey: Array) -> bool:
    """Tell whether most pixels are nearly the darkest or the lightest, with plenty of each."""
    darkest = grey.min()
    lightest = grey.max()
    nearly = (lightest - darkest) / 5
    dark_share = np.mean(grey < darkest + nearly)
    light_share = np.mean(grey > lightest - nearly)
    has_both = min(dark_share, light_share) > LEAST_OF_EACH_TONE
    return bool(has_both and dark_share + light_share > LEAST_OF_BOTH_TONES)


def has_broad_dark_patch(grey: Array) -> bool:
    """Tell whether the darker half of the tones has a patch that is too broad for any pen."""
    window = max(grey.shape) // 5
    lightest_nearby = scipy.ndimage.maximum_filter(grey, window, mode="constant", cval=255)
    middle_tone = (grey.min() + grey.max()) / 2
    return bool(lightest_nearby.min() < middle_tone)


def paper_under(grey: Array, window: int) -> Array:
    """Return the picture as it would look without any dark marks narrower than `window`.

    A morphological closing paints over such marks, and keeps a shadow's sharp edge.
    """
    height, width = grey.shape
    half = window // 2
    padded = np.pad(grey, half, mode="edge")
    closed = scipy.ndimage.grey_closing(padded, 2 * half + 1, mode="nearest")
    return np.asarray(closed[half : half + height, half : half + width])


@dataclass(frozen=True)
class Contrast:
    """A pixel's contrast says how much darker than its paper it is, from about 0 to 1."""

    values: Array
    grain: float
    """The grain is the standard deviation of bare paper's contrast."""
    paper: Array
    """The tone of the paper under each pixel."""

    @classmethod
    def of(cls, grey: Array, paper: Array) -> "Contrast":
        # A shadow dims ink and paper alike, so their ratio stays; but it does not dim the noise.
        # Dividing by something between the local light and the mean light serves both.
        local_light = np.maximum(paper, DARKEST_PAPER)
        mean_light = max(paper.mean(), DARKEST_PAPER)
        values = np.asarray((paper - grey) / np.sqrt(local_light * mean_light), np.float32)

        step = int(np.sqrt(values.size / GRAIN_SAMPLE)) + 1
        sample = values[::step, ::step]
        bare_paper = sample[sample <= sample.min() + SURELY_INK]
        # Ink hardly moves these two low quantiles. In a Gaussian, they lie 1¼ and ¼ standard
        # deviations below the mean.
        lower, upper = np.quantile(bare_paper, [0.1, 0.4])
        grain = float(upper - lower)
        mean_of_paper = np.float32(upper + grain / 4)
        return cls(values - mean_of_paper, grain, paper)

    def are_at_brink(self, y: Array, x: Array) -> Array:
        """Tell, for each pixel, whether what passed for paper right beside it is as dark as it."""
        height, width = self.paper.shape
        dy = BRINK_REACH * np.array([[0], [0], [-1], [1]])
        dx = BRINK_REACH * np.array([[-1], [1], [0], [0]])
        paper_beside = self.paper[(y + dy).clip(0, height - 1), (x + dx).clip(0, width - 1)]
        paper_here = self.paper[y, x]
        fall = paper_here - paper_beside.min(axis=0)
        return np.asarray(fall > BRINK_DEPTH * self.values[y, x] * paper_here)


def contrast_in(grey: Array, window: int) -> Contrast:
    """Return the contrast of dark ink whose strokes are narrower than `window`."""
    paper = paper_under(grey, window)
    darkest_ink = float(grey.min())
    lightest_paper = float(paper.max())
    has_paper_as_dark_as_ink = paper.min() < darkest_ink + (lightest_paper - darkest_ink) / 3
    # Broad ink along the border looks like a shadow, but no ink lies darker within it.
    if has_paper_as_dark_as_ink and is_one_figure(grey, paper):
        paper = np.full_like(paper, lightest_paper)
    return Contrast.of(grey, paper)


def is_one_figure(grey: Array, paper: Array) -> bool:
    """Tell whether what is dark, thin marks included, is one shape that spans the picture.

    A dark desk fails this test, because the writing is a separate shape from it.
    """
    step = max(grey.shape) // FIGURE_SAMPLE_SIDE + 1
    is_small_picture = step == 1
    grey = grey[::step, ::step]
    paper = paper[::step, ::step]
    if not is_two_toned(grey):
        return False
    if not is_small_picture and has_broad_dark_patch(grey):
        return False

    half_range = (grey.max() - grey.min()) / 2
    figure = largest_shape(grey < grey.min() + half_range)
    spans_the_picture = bool(figure.any(axis=1).mean() > FIGURE_HEIGHT)
    is_thin_mark = paper - grey > half_range
    if not is_thin_mark.any():
        return spans_the_picture and is_small_picture
    return spans_the_picture and bool(figure[is_thin_mark].mean() > FIGURE_MARKS)


def largest_shape(mask: Array) -> Array:
    """Return a mask of the largest connected part of a mask."""
    labels, count = scipy.ndimage.label(mask, EIGHT_WAYS)
    if count == 0:
        return mask
    areas = np.bincount(labels.ravel())[1:]
    return np.asarray(labels == areas.argmax() + 1)
