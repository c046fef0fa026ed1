"""Tell ink from paper, whatever their colours and the lighting."""

from dataclasses import dataclass

import numpy as np
import scipy
from PIL import Image, ImageOps

from digitpad.engine.arrays import Array

THUMBNAIL = 160
CLEARLY = 4  # times as many marks one way as the other
COLOUR_GAIN = 1.6  # over grey, for one channel to be worth its greater noise
SURELY_INK = 0.5  # a contrast
DARKEST_PAPER = 48  # of 255; below that, a ratio is only noise


def opaque(picture: Image.Image) -> Image.Image:
    """Fill what is transparent with a colour that the ink shows up on."""
    if picture.mode != "RGBA":
        return picture
    small = np.asarray(picture.resize((256, 256), Image.Resampling.NEAREST)).reshape(-1, 4)
    shown = small[small[:, 3] >= small[:, 3].max() / 2, :3]
    is_card = len(shown) > len(small) / 2 and np.ptp(shown, axis=0).max() > 50
    paper = np.median(shown, axis=0) if is_card else [255 * (shown.mean() < 150)] * 3
    sheet = Image.new("RGBA", picture.size, tuple(map(int, paper)))
    return Image.alpha_composite(sheet, picture).convert("RGB")


def dark_on_light(picture: Image.Image) -> list[Image.Image]:
    """As dark ink in grey; and then the other way round, if that is not out of the question."""
    small = picture.reduce(-(-max(picture.size) // THUMBNAIL))
    grey = np.asarray(small.convert("L"), np.float32)
    if picture.mode == "RGB":
        channels = [np.asarray(channel, np.float32) for channel in small.split()]
        details = [sharpest(channel) for channel in channels]
        if max(details) > COLOUR_GAIN * sharpest(grey) + 5:
            best = int(np.argmax(details))
            picture, grey = picture.getchannel(best), channels[best]
    picture = picture.convert("L")

    # A pen shows at a fine scale; a marker only at one where a page's corners show too.
    (fine, fine_light), (dark, light) = (dark_marks(grey, share) for share in (1 / 30, 1 / 5))
    is_dark, is_clear = dark >= light, max(dark, light) > CLEARLY * min(dark, light)
    is_fine = max(fine, fine_light) > max(CLEARLY * min(fine, fine_light), min(dark, light) / 4)
    if (is_fine or is_a_sheet(grey if is_dark else -grey)) and max(grey.shape) > THUMBNAIL / 2:
        is_dark, is_clear = fine > fine_light, is_clear and is_dark == (fine > fine_light)
    elif is_two_toned(grey):  # broad ink, cut close: the paper has most of the rim
        rim, corners = rim_of(grey), grey[[0, 0, -1, -1], [0, -1, 0, -1]]
        is_light = rim.mean() + corners.mean() + grey.mean() > 1.5 * (grey.min() + grey.max())
        is_dark, is_clear = is_light, is_clear and is_dark == is_light
    ways = [picture, ImageOps.invert(picture)][:: 1 if is_dark else -1]
    return ways[:1] if is_clear else ways


def dark_marks(grey: Array, thinner_than: float) -> list[float]:
    """How much is thin, and darker than most of what is around it; and how much lighter."""
    step, window = max(grey.shape) // 24 + 1, max(int(max(grey.shape) * thinner_than), 5)
    usual = scipy.ndimage.median_filter(grey[::step, ::step], 7, mode="mirror")
    usual = usual.repeat(step, axis=0).repeat(step, axis=1)[: len(grey), : grey.shape[1]]
    depths = (np.minimum(paper_under(s * grey, window), s * usual) - s * grey for s in (1, -1))
    return [float((np.maximum(depth, 0) ** 2 * depth).sum()) for depth in depths]


def is_a_sheet(grey: Array) -> bool:
    """Whether the dark half of the tones has a patch too broad for any pen."""
    lightest = scipy.ndimage.maximum_filter(grey, max(grey.shape) // 5, mode="constant", cval=255)
    return bool(lightest.min() < (grey.min() + grey.max()) / 2)


def rim_of(grey: Array) -> Array:
    return np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])


def sharpest(grey: Array) -> float:
    bends = (np.abs(np.diff(grey, 2, axis=axis)).max(initial=0) for axis in (0, 1))
    return float(sum(bends))


def is_two_toned(grey: Array) -> bool:
    low, high = grey.min(), grey.max()
    near = (high - low) / 5
    return bool(
        min(np.mean(grey < low + near), np.mean(grey > high - near)) > 0.08
        and np.mean(grey < low + near) + np.mean(grey > high - near) > 0.5
    )


def paper_under(grey: Array, window: int) -> Array:
    """Closing paints over dark marks narrower than its window, and keeps a shadow's sharp edge."""
    half = window // 2
    padded = np.pad(grey, half, mode="edge")
    closed = scipy.ndimage.grey_closing(padded, 2 * half + 1, mode="nearest")
    return np.asarray(closed[half : half + len(grey), half : half + grey.shape[1]])


@dataclass(frozen=True)
class Contrast:
    """How much darker than its paper each pixel is, from 0 to 1, and the grain of bare paper."""

    values: Array
    grain: float
    paper: Array

    @classmethod
    def of(cls, grey: Array, paper: Array) -> "Contrast":
        # A shadow dims ink and paper alike, and their ratio stays; but it does not dim the noise.
        light = np.sqrt(np.maximum(paper, DARKEST_PAPER) * max(paper.mean(), DARKEST_PAPER))
        values = np.asarray((paper - grey) / light, np.float32)
        step = int(np.sqrt(values.size / 5000)) + 1
        some = values[::step, ::step]
        low, middle = np.quantile(some[some <= some.min() + SURELY_INK], [0.1, 0.4])
        grain = float(middle - low)  # one standard deviation, were it Gaussian
        return cls(values - np.float32(middle + grain / 4), grain, paper)

    def are_at_brink(self, y: Array, x: Array) -> Array:
        """Whether, right beside each of these pixels, what passed for paper is as dark as it."""
        height, width = self.paper.shape
        steps = np.array([[0, 0, -3, 3], [-3, 3, 0, 0]])[..., None]
        beside = self.paper[(y + steps[0]).clip(0, height - 1), (x + steps[1]).clip(0, width - 1)]
        own = self.paper[y, x]
        return np.asarray(own - beside.min(axis=0) > 0.6 * self.values[y, x] * own)


def contrast_in(grey: Array, window: int) -> Contrast:
    paper = paper_under(grey, window)
    darkest, lightest = float(grey.min()), float(paper.max())
    # Broad ink along the border looks like a shadow, but no ink lies darker within it.
    if paper.min() < darkest + (lightest - darkest) / 3 and is_one_figure(grey, paper):
        paper = np.full_like(paper, lightest)
    return Contrast.of(grey, paper)


def is_one_figure(grey: Array, paper: Array) -> bool:
    """Whether what is dark, marks and all, is one shape across the picture. A desk is another."""
    step = max(grey.shape) // 100 + 1
    grey, paper = grey[::step, ::step], paper[::step, ::step]
    half = (grey.max() - grey.min()) / 2
    if not is_two_toned(grey) or (step > 1 and is_a_sheet(grey)):
        return False
    shapes, _ = scipy.ndimage.label(grey < grey.min() + half, np.ones((3, 3)))
    largest = shapes == np.bincount(shapes.ravel())[1:].argmax() + 1 if shapes.any() else shapes > 0
    marks = paper - grey > half
    has_marks = largest[marks].mean() > 0.6 if marks.any() else step == 1
    return bool(has_marks and largest.any(axis=1).mean() > 0.7)
