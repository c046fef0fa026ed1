"""Look at a picture at a scale that suits its writing, and measure that writing."""

from dataclasses import dataclass, replace

import numpy as np
import scipy
from PIL import Image

from digitpad.engine.arrays import Array
from digitpad.ink.marks import Marks
from digitpad.ink.paper import Contrast, contrast_in, is_two_toned
from digitpad.ink.ruling import without_rules

# These sizes are in pixels.
SMALLEST_SIDE = 3  # a narrower picture holds no writing
SMALLEST_FIRST_LOOK = 96  # a smaller picture is first seen with its longer side enlarged to this
LARGEST_FIRST_LOOK = 400  # a larger picture is first seen shrunk to this
LEGIBLE = 24  # characters less high than this call for a closer look
COMFORTABLE = 32  # a closer look makes characters this high
GRAIN_BLUR = 0.5  # a blur this wide calms a camera's grain
MAX_PIXELS = 3_000_000  # no look at a picture has more

# These are zooms: the pixels of a page for each pixel of the picture.
LOSES_DETAIL = 0.7  # at a lower zoom, small writing may have vanished
SHOWS_GRAIN = 0.6  # at a lower zoom, shrinking has calmed the grain already
WORTH_ANOTHER_LOOK = 1.3  # a closer look must be able to zoom in this many times further

# These are counts.
FEW_MARKS = 5  # so few marks may be one drawing in hairlines
CROWDED = 150  # more marks than this may be small writing that has run together
RULED = 4  # no writing has this many long, straight lines

# These are contrasts, or factors of one.
FAINTEST = 0.015  # no writing is fainter
BOLD = 0.25  # writing as dark as this needs no more proof
STANDS_OUT = 3.2  # fainter writing has this many times the contrast of nine pixels in ten
ABOVE_GRAIN = 3.5  # a pixel of ink has more contrast than this many grains
CLEAR_OF_GRAIN = 5  # the darkest places of writing have this many grains of contrast
HAIRLINE = 1.4  # where hairlines meet, they have over this many times their usual contrast
WHOLE = 0.36  # at this share of the writing's contrast, a character is still one mark
CUT_CLOSE = 0.25  # in a close cut, characters are higher than this share of the shorter side
MOST_TIMES = 100  # writing that outdoes its paper by more is no surer for it


@dataclass(frozen=True)
class ScaledPage:
    """A page is a picture's contrast at some scale, with what its writing is like."""

    contrast: Contrast
    scale: Array
    """A pixel of the page covers this many of the picture's, across and down."""
    strength: float
    """The strength is the contrast of the writing's darkest places."""
    height: float
    """A character is about this many of the page's pixels high."""
    mark_count: int
    pattern: float
    """Nine pixels in ten have less contrast than this."""
    rule_strength: float = 0
    """The contrast of the strongest rule that was taken out."""

    @classmethod
    def of(cls, contrast: Contrast, scale: Array, rule_strength: float = 0) -> "ScaledPage | None":
        """Measure the writing in a contrast. Return None if there is no writing."""
        faint_marks = marks_above(ink_threshold(contrast, times_fainter=8), contrast)
        leading = faint_marks.leading()
        if len(leading) == 0:
            return None
        strength = float(np.quantile(faint_marks.peaks[leading], 0.7))

        may_be_hairlines = scale.min() > 2 and len(faint_marks) <= FEW_MARKS
        if may_be_hairlines:
            # Lines thinner than a pixel add up where they meet, and would outshine the rest.
            usual = float(np.quantile(contrast.values[faint_marks.labels > 0], 0.85))
            if strength > HAIRLINE * usual:
                strength = usual
                contrast = replace(contrast, values=np.minimum(contrast.values, usual))
        if strength < max(CLEAR_OF_GRAIN * contrast.grain, FAINTEST):
            return None

        marks = marks_above(max(ABOVE_GRAIN * contrast.grain, WHOLE * strength), contrast)
        height = character_height(marks)
        if height is None:
            return None
        pattern = float(np.quantile(contrast.values[::3, ::3], 0.9))
        return cls(contrast, scale, strength, height, len(marks), pattern, rule_strength)

    @property
    def is_legible(self) -> bool:
        return self.height >= LEGIBLE

    @property
    def stands_out(self) -> bool:
        """Tell whether the marks are bold, or clearly darker than the paper's pattern and rules."""
        clutter = max(self.pattern, self.rule_strength / 2)
        return self.strength > BOLD or self.strength > STANDS_OUT * clutter

    def strength_over(self, contrast: float) -> float:
        """Return the writing's strength as a multiple of another contrast, up to a limit."""
        return self.strength / max(contrast, self.strength / MOST_TIMES)


def marks_above(threshold: float, contrast: Contrast) -> Marks:
    return Marks.of(contrast.values > threshold, contrast.values)


def ink_threshold(contrast: Contrast, times_fainter: int) -> float:
    """Return a contrast so many times fainter than the darkest pixel, yet clear of the grain."""
    darkest = float(contrast.values.max())
    return max(darkest / times_fainter, ABOVE_GRAIN * contrast.grain, FAINTEST / 2)


def character_height(marks: Marks) -> float | None:
    """Return the usual height of the leading marks, or None if there are none."""
    leading = marks.leading()
    if len(leading) == 0:
        return None
    heights = marks.heights[leading]
    # A flat mark, such as a dash, counts as half as high as it is long, within reason.
    heights_if_flat = np.minimum(marks.widths[leading] / 2, 3 * heights)
    return float(np.quantile(np.maximum(heights, heights_if_flat), 0.6))


def pages_of(grey: Image.Image) -> list[ScaledPage]:
    """Take a quick look at a picture, and closer ones if its writing turns out to be small."""
    longer_side = max(grey.size)
    zoom = np.clip(longer_side, SMALLEST_FIRST_LOOK, LARGEST_FIRST_LOOK) / longer_side
    greatest_zoom = np.sqrt(MAX_PIXELS / grey.width / grey.height)
    pages = pages_at(grey, zoom)

    if zoom < LOSES_DETAIL and may_hide_small_writing(pages):
        zoom = min(greatest_zoom, 1)
        pages = pages_at(grey, zoom)

    if not pages or pages[0].is_legible or greatest_zoom <= WORTH_ANOTHER_LOOK * zoom:
        return pages
    height = pages[0].height
    closer_zoom = min(zoom * COMFORTABLE / height, greatest_zoom)
    closer_pages = pages_at(grey, closer_zoom, expected_height=height * closer_zoom / zoom)
    return closer_pages or pages


def may_hide_small_writing(pages: list[ScaledPage]) -> bool:
    if not pages or not pages[0].stands_out:
        return True
    return pages[0].mark_count > CROWDED and not pages[0].is_legible


def pages_at(
    grey: Image.Image, zoom: float, expected_height: float | None = None
) -> list[ScaledPage]:
    """Return up to two pages at one zoom: with the picture's long lines, and without them.

    A few lines may be part of the writing, and so both pages are worth reading.
    """
    size = np.maximum(np.rint(np.array(grey.size) * zoom), SMALLEST_SIDE).astype(int)
    scale = grey.size / size
    widest_stroke = int(expected_height or size.max() / 4)
    contrast = contrast_in(zoomed_tones(grey, zoom, size), widest_stroke)
    threshold = ink_threshold(contrast, times_fainter=10)
    unruled_values, rule_strengths = without_rules(contrast.values, threshold)
    unruled = None
    if rule_strengths:
        without = replace(contrast, values=unruled_values)
        unruled = ScaledPage.of(without, scale, max(rule_strengths))
    # In a picture that is cut close, the lines may be strokes, however many they are.
    is_cut_close = unruled is not None and unruled.height > CUT_CLOSE * size.min()
    is_ruled = len(rule_strengths) >= RULED and not is_cut_close
    with_lines = None if is_ruled else ScaledPage.of(contrast, scale)
    return [page for page in (with_lines, unruled) if page is not None]


def zoomed_tones(grey: Image.Image, zoom: float, size: Array) -> Array:
    """Resize the picture to `size`, which is `zoom` times its own, and calm any grain."""
    # Floats keep the fractions, which are all that very faint ink has.
    source = grey.convert("F")
    source = source.reduce(max(int(0.5 / zoom), 1))  # this is quick, and leaves twice the size
    method = Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BILINEAR
    tones = np.asarray(source.resize(tuple(size), method))
    if zoom > SHOWS_GRAIN and not is_two_toned(tones[::3, ::3]):
        tones = scipy.ndimage.gaussian_filter(tones, GRAIN_BLUR * zoom, truncate=3)
    return tones
