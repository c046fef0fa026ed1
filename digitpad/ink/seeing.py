"""A picture to pieces of ink, in as many ways as there are of seeing it.

scikit-image and SciPy load their parts on first use, so importing this file is cheap.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import import_module
from threading import Lock
from typing import NamedTuple

import numpy as np
import scipy
from PIL import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.marks import Marks
from digitpad.ink.paper import Contrast, contrast_in, dark_on_light, is_two_toned, opaque, rim_of
from digitpad.ink.ruling import without_rules
from digitpad.ink.strokes import Piece

IMPORTING = Lock()
SHRUNK_BY = "shrunk by"  # in a picture's `info`, so that places can be given in its file's pixels

# Sizes, in pixels.
WORKING_SIDE = 2048  # the most that is ever looked at
FIRST_LOOK = (96, 400)  # the least and the most of the longer side
LEGIBLE, COMFORTABLE = 24, 32  # a character's height
CALM = 0.6  # the blur that calms a sensor's grain
MAX_PIXELS = 3_000_000

BLACK, BRIGHT = 10, 200  # of 255

MAX_MARKS = 20_000
FEW = 5  # marks
CROWDED = 150  # marks, which may be small writing run together
SLIVER = 1.5  # pixels at a brink, for each of a mark's length
RULED = 4  # lines, that no writing has

# Contrasts.
FAINTEST = 0.015
ABOVE_GRAIN, CLEAR_OF_GRAIN = 3.5, 5  # standard deviations: for a pixel, and for a stroke's peak
BOLD = 0.25  # needs no more proof; anything fainter must stand out
STANDS_OUT = 3.2  # times the contrast that nine pixels in ten stay under
HAIRLINE = 1.4  # times the usual, in the boldest place
WHOLE = 0.36  # of the writing's: low enough for a character to be one mark
SEED = 0.35  # of the writing's, which every mark must reach somewhere


class Seeing(NamedTuple):
    """A way of telling ink from the rest."""

    floor: float
    """Of the writing's contrast."""
    edge: float
    """Of the contrast nearby. So a light part of a stroke stays, and a dark part does not swell."""
    price: float
    """How much better its reading must be, for the ink that it may have lost."""
    blur: float = 0
    """Of a character's height. It joins up a stroke that is broken."""


SEEINGS = (
    Seeing(0.2, 0.5, price=0),
    Seeing(0.12, 0.3, price=0),
    Seeing(0.2, 0.65, price=0.05, blur=0.055),
    Seeing(0.4, 0.55, price=0.15),
)
OTHER_WAY_ROUND, WITHOUT_LINES = 0.6, 0.1  # prices


def on_black_already(picture: Image.Image) -> Array | None:
    """The pixels of a picture that is a grey 28 × 28 image on black; None for any other."""
    if picture.size != (SIDE, SIDE):
        return None
    values = np.asarray(opaque(picture))
    grey = values if values.ndim == 2 else values[..., 0]
    has_colour = values.ndim == 3 and np.ptp(values, axis=2).max() > 5
    return None if has_colour or np.mean(rim_of(grey) <= BLACK) < 0.5 else grey


def as_mnist(picture: Image.Image) -> Array | None:
    """The same pixels, stretched to white if they are dim."""
    grey = on_black_already(picture)
    if grey is None or grey.max() > BRIGHT:
        return grey
    paper = np.median(rim_of(grey))
    contrast = grey.max() - paper
    gain = 255 / contrast if contrast > BLACK else 0
    return np.asarray(np.rint((grey - paper).clip(0) * gain), np.uint8)


def ways_of_seeing(picture: Image.Image) -> Iterator[tuple[Callable[[], list[Piece]], float]]:
    """How to get the pieces, in the picture's coordinates, and at what price: likeliest first."""
    if min(picture.size) < 3:
        return
    with IMPORTING:  # two threads that import these at once can each get half of one
        import_module("scipy.ndimage")
        import_module("skimage.morphology")
    shrunk_by = picture.info.get(SHRUNK_BY, 1)

    def pieces(pages: Callable[[], list[ScaledPage]], rank: int, seeing: Seeing) -> list[Piece]:
        return pages()[rank].pieces(seeing, shrunk_by) if rank < len(pages()) else []

    for turned, grey in enumerate(dark_on_light(opaque(picture))):
        pages = cache(partial(pages_of, grey))
        for seeing in SEEINGS[:1] if turned else SEEINGS:
            for rank in range(2):
                price = seeing.price + OTHER_WAY_ROUND * turned + WITHOUT_LINES * rank
                yield partial(pieces, pages, rank, seeing), price


@dataclass(frozen=True)
class ScaledPage:
    """A picture's contrast at some scale, and what its writing is like."""

    contrast: Contrast
    scale: Array
    """The picture's pixels for each of these, across and down."""
    strength: float
    height: float
    marks: int

    @classmethod
    def of(cls, contrast: Contrast, scale: Array) -> "ScaledPage | None":
        """None where there is no writing."""
        values, grain = contrast.values, contrast.grain
        marks = Marks.of(values > max(ABOVE_GRAIN * grain, values.max() / 8, FAINTEST / 2), values)
        if not (leading := marks.leading()).size:
            return None
        strength = float(np.quantile(marks.peaks[leading], 0.7))
        if scale.min() > 2 and len(marks.areas) <= FEW:
            # Lines thinner than a pixel add up where they meet, and would outshine the rest.
            usual = float(np.quantile(values[marks.labels > 0], 0.85))
            if strength > HAIRLINE * usual:
                strength, values = usual, np.minimum(values, usual)
                contrast = replace(contrast, values=values)
        haze = min(STANDS_OUT * float(np.quantile(values[::3, ::3], 0.9)), BOLD)
        if strength < max(CLEAR_OF_GRAIN * grain, FAINTEST, haze):
            return None
        marks = Marks.of(values > max(ABOVE_GRAIN * grain, WHOLE * strength), values)
        if not (leading := marks.leading()).size:
            return None
        widths, heights = marks.sizes[:, leading]
        height = float(np.quantile(np.maximum(heights, np.minimum(widths / 2, 3 * heights)), 0.6))
        alike = (marks.lengths > height / 3) & (marks.peaks > strength / 2)
        if alike.sum() > 8 and marks.are_strokes[alike].mean() < 0.2:
            return None  # specks, a few of which have run together
        return cls(contrast, scale, strength, height, len(marks.areas))

    def is_only_traces_of(self, rule: float) -> bool:
        """It is dust, or it runs off the picture, and it is little bolder than the rules were."""
        values = self.contrast.values
        marks = Marks.of(values > self.strength / 2, values)
        is_dust = self.marks > 20 and self.height < max(values.shape) / 25
        is_at_edge = bool(marks.are_at_edge[marks.leading()].all())
        return self.strength < rule * (2 if is_at_edge else 1.3 if is_dust else 0)

    def pieces(self, seeing: Seeing, shrunk_by: float) -> list[Piece]:
        values, grain, strength = self.contrast.values, self.contrast.grain, self.strength
        if seeing.blur:
            width = seeing.blur * max(self.height, LEGIBLE / 2 / self.scale[0])
            values = scipy.ndimage.gaussian_filter(values, width, truncate=2.5)
            strength, grain = strength * values.max() / self.contrast.values.max(), grain / 2
        floor = max(seeing.floor * strength, min(ABOVE_GRAIN * grain, strength / 2))
        nearby = scipy.ndimage.maximum_filter(values, int(self.height / 14) * 2 + 3)
        ink = values / np.maximum(nearby, floor / seeing.edge)
        marks = Marks.of(ink > seeing.edge, values)
        is_kept = marks.peaks > max(SEED * strength, 1.3 * floor)
        is_kept &= marks.lengths > self.height / 7
        is_kept &= ~self._surroundings(marks, is_kept)
        if is_kept.sum() > MAX_MARKS:
            raise InputError(f"it has more marks than the limit of {MAX_MARKS:,}.")
        ink = ((ink - seeing.edge) * (1.5 / (1 - seeing.edge))).clip(0, 1)
        shrink = max(int(self.height / COMFORTABLE), 1)
        return marks.pieces(is_kept, ink, shrink, self.scale * shrunk_by)

    def _surroundings(self, marks: Marks, is_kept: Array) -> Array:
        """The edge of the page, of the desk or of a table's cell."""
        heights, touched = marks.sizes[1], marks.edges_touched
        if not (is_inner := is_kept & ~marks.are_at_edge & (heights > self.height / 3)).any():
            return np.zeros_like(is_kept)
        is_line = marks.sizes.min(axis=0) < marks.lengths / 6
        crosses = (touched[:, :2] & touched[:, 2:]).any(axis=1)
        crosses &= is_line & (marks.lengths > 1.2 * heights[is_inner].max())
        is_out = np.asarray(crosses | (heights > 3 * self.height))
        if is_inner.sum() == 1:
            return is_out
        # A sliver of the desk is thin too, but along one side it has more desk and no paper.
        y, x = np.divmod(np.flatnonzero(marks.labels), marks.labels.shape[1])
        brinks = np.bincount(marks.labels[y, x] - 1, self.contrast.are_at_brink(y, x))
        return np.asarray(is_out | (brinks > SLIVER * marks.lengths))


def pages_of(grey: Image.Image) -> list[ScaledPage]:
    """At a scale that suits the writing. Where lines may be part of it, with and without them."""
    zoom = np.clip(max(grey.size), *FIRST_LOOK) / max(grey.size)
    pages, most = pages_at(grey, zoom), np.sqrt(MAX_PIXELS / grey.width / grey.height)
    if zoom < 0.7 and (not pages or (pages[0].marks > CROWDED and pages[0].height < LEGIBLE)):
        pages = pages_at(grey, zoom := min(most, 1))
    if pages and pages[0].height < LEGIBLE and most > 1.3 * zoom:
        closer = min(zoom * COMFORTABLE / pages[0].height, most)
        pages = pages_at(grey, closer, pages[0].height * closer / zoom) or pages
    return pages


def pages_at(grey: Image.Image, zoom: float, height: float | None = None) -> list[ScaledPage]:
    size = np.maximum(np.rint(np.array(grey.size) * zoom), 3).astype(int)
    # Floats keep the fractions, which are all that very faint ink has.
    source = grey.convert("F").reduce(max(int(0.5 / zoom), 1))
    method = Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BILINEAR
    values = np.asarray(source.resize(tuple(size), method))
    if zoom > 0.6 and not is_two_toned(values[::3, ::3]):
        values = scipy.ndimage.gaussian_filter(values, CALM * zoom, truncate=3)
    contrast, scale = contrast_in(values, int(height or size.max() / 4)), grey.size / size
    threshold = max(ABOVE_GRAIN * contrast.grain, float(contrast.values.max()) / 10, FAINTEST / 2)
    rest, rules = without_rules(contrast.values, threshold)
    whole = ScaledPage.of(contrast, scale) if len(rules) < RULED else None
    bare = ScaledPage.of(replace(contrast, values=rest), scale) if rules else None
    if bare and len(rules) >= RULED and bare.is_only_traces_of(max(rules)):
        bare = None
    return [page for page in (whole, bare) if page]
