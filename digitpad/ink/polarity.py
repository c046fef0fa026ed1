"""Decide whether a picture's ink is dark or light, and make it dark on light paper."""

import math
from typing import NamedTuple

import numpy as np
import scipy
from PIL import Image, ImageOps

from digitpad.engine.arrays import Array
from digitpad.ink.paper import has_broad_dark_patch, is_two_toned, paper_under, rim_of

THUMBNAIL = 160  # the decision is made on a copy that is at most this many pixels long
CLEARLY = 4  # the ink's tone is beyond doubt when its marks outweigh the others this many times

# A colour channel is noisier than grey, so it is used only if it is much sharper.
COLOUR_GAIN = 1.6  # it must be this many times as sharp as grey
COLOUR_MARGIN = 5  # and sharper by this many levels besides

# These widths are shares of the picture's longer side.
PEN_WIDTH = 1 / 30  # a pen's marks are thinner than this
MARKER_WIDTH = 1 / 5  # a marker's marks are thinner than this, and so are a page's corners
NARROWEST_WINDOW = 5  # in pixels, however small the picture is


class InkTone(NamedTuple):
    """A guess at whether the ink is darker than its paper."""

    is_dark: bool
    is_clear: bool


class ThinMarks(NamedTuple):
    """These weights say how much of a picture is thin and dark, and how much is thin and light."""

    dark: float
    light: float

    @property
    def stronger(self) -> float:
        return max(self.dark, self.light)

    @property
    def weaker(self) -> float:
        return min(self.dark, self.light)

    @property
    def are_one_sided(self) -> bool:
        return self.stronger > CLEARLY * self.weaker


def dark_on_light(picture: Image.Image) -> list[Image.Image]:
    """Return the picture in grey with dark ink, and then its negative if the tone is in doubt."""
    grey, thumbnail = clearest_channel(picture)
    tone = ink_tone(thumbnail)
    negative = ImageOps.invert(grey)
    likeliest_first = [grey, negative] if tone.is_dark else [negative, grey]
    return likeliest_first[:1] if tone.is_clear else likeliest_first


def clearest_channel(picture: Image.Image) -> tuple[Image.Image, Array]:
    """Return the picture in grey, or in a colour that shows its ink far better, and a thumbnail."""
    small = picture.reduce(math.ceil(max(picture.size) / THUMBNAIL))
    small_grey = np.asarray(small.convert("L"), np.float32)
    if picture.mode == "RGB":
        channels = [np.asarray(channel, np.float32) for channel in small.split()]
        sharpnesses = [sharpness(channel) for channel in channels]
        if max(sharpnesses) > COLOUR_GAIN * sharpness(small_grey) + COLOUR_MARGIN:
            best = int(np.argmax(sharpnesses))
            return picture.getchannel(best), channels[best]
    return picture.convert("L"), small_grey


def sharpness(grey: Array) -> float:
    """Add the largest second difference down the picture to the largest across it."""
    down = np.abs(np.diff(grey, 2, axis=0)).max(initial=0)
    across = np.abs(np.diff(grey, 2, axis=1)).max(initial=0)
    return float(down + across)


def ink_tone(grey: Array) -> InkTone:
    """Guess the ink's tone from the broad marks, unless there is better evidence.

    The guess is clear only if the broad marks are one-sided, and nothing overruled them.
    """
    broad = thin_marks(grey, MARKER_WIDTH)
    fine = thin_marks(grey, PEN_WIDTH)
    broad_marks_are_dark = broad.dark >= broad.light

    if fine_marks_decide(grey, fine, broad):
        is_dark = fine.dark > fine.light
    elif is_two_toned(grey):
        is_dark = has_light_rim(grey)  # around broad ink that is cut close, the rim is paper
    else:
        is_dark = broad_marks_are_dark
    return InkTone(is_dark, is_clear=broad.are_one_sided and is_dark == broad_marks_are_dark)


def fine_marks_decide(grey: Array, fine: ThinMarks, broad: ThinMarks) -> bool:
    """Tell whether a pen's marks are plain to see, or the broad marks are a sheet and no ink."""
    if max(grey.shape) <= THUMBNAIL / 2:  # so small a picture has no fine detail
        return False
    if fine.are_one_sided and fine.stronger > broad.weaker / CLEARLY:
        return True
    with_broad_marks_dark = grey if broad.dark >= broad.light else -grey
    return has_broad_dark_patch(with_broad_marks_dark)


def has_light_rim(grey: Array) -> bool:
    """Tell whether the rim, the corners and the whole picture are, on average, light."""
    corners = grey[[0, 0, -1, -1], [0, -1, 0, -1]]
    sum_of_means = rim_of(grey).mean() + corners.mean() + grey.mean()
    middle_tone = (grey.min() + grey.max()) / 2
    return bool(sum_of_means > 3 * middle_tone)


def thin_marks(grey: Array, width: float) -> ThinMarks:
    """Weigh the marks that are thinner than `width`, a share of the picture's longer side."""
    window = max(int(max(grey.shape) * width), NARROWEST_WINDOW)
    usual = usual_tone(grey)
    return ThinMarks(
        dark=weight_of_dark_marks(grey, usual, window),
        light=weight_of_dark_marks(-grey, -usual, window),
    )


def usual_tone(grey: Array) -> Array:
    """Return the median tone of a wide area around each pixel, worked out on a coarse grid."""
    height, width = grey.shape
    step = max(height, width) // 24 + 1
    coarse = scipy.ndimage.median_filter(grey[::step, ::step], 7, mode="mirror")
    return np.asarray(coarse.repeat(step, axis=0).repeat(step, axis=1)[:height, :width])


def weight_of_dark_marks(grey: Array, usual: Array, window: int) -> float:
    """Sum the cubes of how far pixels lie below both their paper and the usual tone near them."""
    depths = np.minimum(paper_under(grey, window), usual) - grey
    depths = np.maximum(depths, 0)
    return float((depths**2 * depths).sum())  # this is far quicker than a power of 3
