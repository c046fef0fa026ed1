"""Turn a picture into pieces of ink, in each of several ways of telling ink from the rest.

scikit-image and SciPy load their parts on first use, so importing this file is cheap.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from threading import Lock
from typing import NamedTuple

import numpy as np
import scipy
from PIL import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.marks import Marks, places_of
from digitpad.ink.paper import opaque, rim_of
from digitpad.ink.polarity import dark_on_light
from digitpad.ink.scaled_pages import (
    ABOVE_GRAIN,
    COMFORTABLE,
    SMALLEST_SIDE,
    ScaledPage,
    pages_of,
)
from digitpad.ink.strokes import PictureTraits, Piece

WORKING_SIDE = 2048  # no more pixels than this are ever looked at, along a picture's longer side
# A shrunk picture has this key in its `info`, so that places can be given in its file's pixels.
SHRUNK_BY = "shrunk by"
MAX_MARKS = 20_000  # a picture with more is refused

# These tones run from 0 for black to 255 for white.
BLACK = 10  # a tone up to this passes for black
BRIGHT = 200  # an image with no tone above this is dim
COLOURLESS = 5  # the channels of a grey pixel differ by no more than this

# A mark is kept only if it is dark enough somewhere, and long enough.
LEAST_PEAK = 0.35  # a share of the writing's strength
LEAST_PEAK_IF_SMALL = 0.23  # blur makes a point fainter than a stroke
ABOVE_FLOOR = 1.15  # a factor of the contrast below which nothing is ink
LEAST_LENGTH = 1 / 14  # a share of a character's height
HAZE = 0.08  # a blurred stroke spreads about this share of a character's height
LONGEST_STROKE = 2  # in heights of a character
INK_GAIN = 1.5  # a stroke reaches full ink before its darkest place, as it does in MNIST

# A mark that fits one of these is the edge of the page, of the desk or of a table's cell.
LINE_BREADTH = 1 / 6  # a line is less broad than this share of its length
LINE_LENGTH = 1.2  # a line across the picture is longer than this many of its tallest characters
TOO_TALL = 3  # no character is taller than this many usual ones
SLIVER = 1.5  # a sliver of the desk has this many pixels at a brink for each of its length

# A price is how much cheaper, in −ln p, a reading must be to make up for its way of seeing.
OTHER_WAY_ROUND = 3  # the price of taking the ink to have the less likely tone
WITHOUT_LINES = -0.7  # a long, straight line is more often a rule than a stroke

_importing = Lock()


class Seeing(NamedTuple):
    """A seeing is one way of telling ink from the rest."""

    floor: float
    """Nothing is ink below this share of the writing's strength."""
    edge: float
    """A stroke ends at this share of the darkest contrast nearby.

    Being relative, it keeps a light part of a stroke, and does not let a dark part swell.
    """
    price: float
    """The reading must be this much better, to make up for ink that may have been lost."""
    sharpening: float = 0
    """This share of the haze around each stroke is taken away, which opens blurred loops."""
    levels_out: bool = False
    """Faint lines that run level or upright, for longer than any stroke does, are taken out."""


USUAL_SEEING = Seeing(floor=0.2, edge=0.5, price=0)
SEEINGS = (
    USUAL_SEEING,
    Seeing(floor=0.18, edge=0.5, price=0, sharpening=0.7, levels_out=True),  # for blurred ones
    Seeing(floor=0.12, edge=0.3, price=0),  # for faint strokes
    Seeing(floor=0.35, edge=0.5, price=0.3, sharpening=0.4, levels_out=True),  # for patterned paper
)


@dataclass(frozen=True)
class WayOfSeeing:
    """A way of seeing a picture has a price, and does its work only when asked for its pieces."""

    price: float
    page: int
    """Ways with the same number look at the same page: with its lines or not, negative or not."""
    pieces: Callable[[], list[Piece]]
    """This function returns the pieces, in the coordinates of the picture's file."""


def on_black_already(picture: Image.Image) -> Array | None:
    """Return the pixels of a grey 28 × 28 image on black, or None for any other picture."""
    if picture.size != (SIDE, SIDE):
        return None
    pixels = np.asarray(opaque(picture))
    if pixels.ndim == 3:
        if np.ptp(pixels, axis=2).max() > COLOURLESS:
            return None
        pixels = pixels[..., 0]
    has_black_rim = np.mean(rim_of(pixels) <= BLACK) >= 0.5
    return pixels if has_black_rim else None


def as_mnist(picture: Image.Image) -> Array | None:
    """Return a grey 28 × 28 image on black, brightened if it is dim, or None for any other."""
    grey = on_black_already(picture)
    if grey is None or grey.max() > BRIGHT:
        return grey
    paper = np.median(rim_of(grey))
    contrast = grey.max() - paper
    if contrast <= BLACK:
        return np.zeros((SIDE, SIDE), np.uint8)
    brightened = (grey - paper).clip(0) * (255 / contrast)
    return np.asarray(np.rint(brightened), np.uint8)


def ways_of_seeing(picture: Image.Image) -> Iterator[WayOfSeeing]:
    """Yield the ways of seeing a picture, likeliest first."""
    if min(picture.size) < SMALLEST_SIDE:
        return
    with _importing:  # two threads that import these at once can each get half of one
        import_module("scipy.ndimage")
        import_module("skimage.morphology")
    shrunk_by = picture.info.get(SHRUNK_BY, 1)

    likeliest, *negatives = dark_on_light(opaque(picture))
    yield from ways_of_seeing_dark_ink(likeliest, SEEINGS, shrunk_by, is_negative=False)
    for negative in negatives:
        yield from ways_of_seeing_dark_ink(negative, (USUAL_SEEING,), shrunk_by, is_negative=True)


def ways_of_seeing_dark_ink(
    grey: Image.Image, seeings: tuple[Seeing, ...], shrunk_by: float, is_negative: bool
) -> Iterator[WayOfSeeing]:
    """Yield each seeing of the picture's first page, and of its second, which has lines removed."""
    pages_when_needed = cache(partial(pages_of, grey))

    def pieces(page_number: int, seeing: Seeing) -> list[Piece]:
        pages = pages_when_needed()
        if page_number >= len(pages):
            return []
        return pieces_on(pages[page_number], seeing, shrunk_by)

    first_page = 2 if is_negative else 0
    for seeing in seeings:
        price = seeing.price + (OTHER_WAY_ROUND if is_negative else 0)
        yield WayOfSeeing(price, first_page, partial(pieces, 0, seeing))
        yield WayOfSeeing(price + WITHOUT_LINES, first_page + 1, partial(pieces, 1, seeing))


def pieces_on(page: ScaledPage, seeing: Seeing, shrunk_by: float) -> list[Piece]:
    """Return the pieces of writing that one seeing finds on a page."""
    values = page.contrast.values
    grain = page.contrast.grain
    strength = page.strength
    if seeing.levels_out:
        long = int(LONGEST_STROKE * page.height)
        values = values - scipy.ndimage.grey_opening(values, (1, long)).clip(0)
        values = values - scipy.ndimage.grey_opening(values, (long, 1)).clip(0)
    if seeing.sharpening:
        haze = scipy.ndimage.gaussian_filter(values, HAZE * page.height, truncate=2)
        values = values - seeing.sharpening * haze
        strength = strength * values.max() / page.contrast.values.max()
        grain = grain * (1 - seeing.sharpening / 2)

    # A pixel's darkness is its share of the darkest contrast nearby, or less below the floor.
    clear_of_grain = min(ABOVE_GRAIN * grain, strength / 2)
    floor = max(seeing.floor * strength, clear_of_grain)
    window = int(page.height / 14) * 2 + 3  # an odd size, a little wider than a stroke
    darkest_nearby = scipy.ndimage.maximum_filter(values, window)
    darkness = values / np.maximum(darkest_nearby, floor / seeing.edge)
    marks = Marks.of(darkness > seeing.edge, values)

    least_peaks = np.where(marks.lengths < 0.75 * page.height, LEAST_PEAK_IF_SMALL, LEAST_PEAK)
    is_dark = marks.peaks > np.maximum(least_peaks * strength, ABOVE_FLOOR * floor)
    is_long = marks.lengths > LEAST_LENGTH * page.height
    is_kept = is_dark & is_long
    is_kept &= ~are_surroundings(page, marks, is_kept)
    if is_kept.sum() > MAX_MARKS:
        raise InputError(f"it has more marks than the limit of {MAX_MARKS:,}.")

    ink = ((darkness - seeing.edge) * (INK_GAIN / (1 - seeing.edge))).clip(0, 1)
    cell_side = max(int(page.height / COMFORTABLE), 1)
    scale = page.scale * shrunk_by
    width, height = scale * values.shape[::-1]
    traits = PictureTraits(
        width,
        height,
        pixel=shrunk_by,
        cell=cell_side * scale.mean(),
        strength=float(strength),
        over_grain=page.strength_over(page.contrast.grain),
        over_pattern=page.strength_over(page.pattern),
        over_rules=page.strength_over(page.rule_strength),
    )
    return marks.pieces(is_kept, ink, cell_side, scale, traits)


def are_surroundings(page: ScaledPage, marks: Marks, is_kept: Array) -> Array:
    """Tell which marks are the edge of the page, of the desk or of a table's cell."""
    is_inner_character = is_kept & ~marks.are_at_edge & (marks.heights > page.height / 3)
    if not is_inner_character.any():  # then what touches the edge must be the writing
        return np.zeros_like(is_kept)

    is_line = marks.breadths < LINE_BREADTH * marks.lengths
    is_long = marks.lengths > LINE_LENGTH * marks.heights[is_inner_character].max()
    is_too_tall = marks.heights > TOO_TALL * page.height
    is_surrounding = (marks.cross_the_picture & is_line & is_long) | is_too_tall
    if is_inner_character.sum() > 1:
        is_surrounding |= are_slivers(page, marks)
    return np.asarray(is_surrounding)


def are_slivers(page: ScaledPage, marks: Marks) -> Array:
    """Tell which marks are slivers of the desk: thin like ink, but with no paper along one side."""
    y, x = places_of(marks.labels)
    owners = marks.labels[y, x] - 1
    pixels_at_brink = np.bincount(owners, page.contrast.are_at_brink(y, x))
    return np.asarray(pixels_at_brink > SLIVER * marks.lengths)
