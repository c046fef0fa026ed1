"""A picture to pieces of ink, in as many ways as there are of seeing it.

scikit-image and SciPy load their parts on first use, so importing this file is cheap.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import scipy
import skimage
from PIL import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.paper import Contrast, contrast_in, dark_on_light, is_two_toned, opaque
from digitpad.ink.ruling import without_rules
from digitpad.ink.strokes import Piece

WORKING_SIDE = 2048  # the most that is ever looked at
SHRUNK_BY = "shrunk by"  # in a picture's `info`, so that places can be given in its file's pixels
FIRST_LOOK = (96, 400)  # the least and the most of the longer side
LEGIBLE, COMFORTABLE = 24, 32  # a character's height, in pixels
MAX_PIXELS = 3_000_000
MAX_MARKS = 20_000
CROWDED = 150  # marks, which may be small writing run together

FAINTEST = 0.015  # contrast
ABOVE_GRAIN = 3.5
CLEAR_OF_GRAIN = 5  # standard deviations: for a pixel, and for a stroke's darkest
EIGHT_WAYS = np.ones((3, 3))


class Seeing(NamedTuple):
    """A way of telling ink from the rest."""

    floor: float
    """Of the darkest stroke's contrast."""
    edge: float
    """Of the contrast nearby. So a light part of a stroke stays, and a dark part does not swell."""
    price: float
    """How much better its reading must be, for ink that it may have lost."""
    blur: float = 0
    """Of a character's height. It joins up a stroke that is broken."""


SEEINGS = (
    Seeing(0.2, 0.5, 0),
    Seeing(0.12, 0.3, 0.0),
    Seeing(0.2, 0.65, 0.05, 0.055),
    Seeing(0.4, 0.55, 0.15),
)
SEED = 0.35
CALM = 0.6
OTHER_WAY_ROUND, WITH_RULES = 0.6, 0.1  # prices


def as_mnist(picture: Image.Image) -> Array | None:
    """A picture that is a 28 × 28 image on black already. A dim one is stretched."""
    if picture.size != (SIDE, SIDE):
        return None
    values = np.asarray(opaque(picture))
    grey = values if values.ndim == 2 else values[..., 0]
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    if np.mean(rim <= 10) < 0.5 or (values.ndim == 3 and np.ptp(values, axis=2).max() > 5):
        return None
    paper, peak = np.median(rim), int(grey.max())
    if peak > 200 or peak < paper + 10:
        return grey if peak > 200 else np.zeros_like(grey)
    return np.asarray(np.rint((grey - paper).clip(0) * (255 / (peak - paper))), np.uint8)


def ways_of_seeing(picture: Image.Image) -> Iterator[tuple[Callable[[], list[Piece]], float]]:
    """The pieces, in the picture's coordinates, and each way's price; the likeliest way first."""
    if min(picture.size) < 3:
        return
    shrunk_by = picture.info.get(SHRUNK_BY, 1)

    def pieces(pages: Callable[[], list[Page]], rank: int, seeing: Seeing) -> list[Piece]:
        return pages()[rank].pieces(seeing, shrunk_by) if rank < len(pages()) else []

    for turned, grey in enumerate(dark_on_light(opaque(picture))):
        pages = cache(partial(pages_of, grey))
        for seeing in SEEINGS[:1] if turned else SEEINGS:
            for rank in range(2):
                price = seeing.price + OTHER_WAY_ROUND * turned + WITH_RULES * rank
                yield partial(pieces, pages, rank, seeing), price


@dataclass(frozen=True)
class Marks:
    """The connected parts of a mask."""

    labels: Array
    boxes: Array
    areas: Array
    peaks: Array

    @classmethod
    def of(cls, mask: Array, contrast: Array) -> "Marks":
        labels, count = scipy.ndimage.label(mask, EIGHT_WAYS)
        y, x = np.nonzero(mask)
        owners = labels[y, x] - 1
        boxes, peaks = np.tile([[10**6], [10**6], [0], [0]], count), np.zeros(count, np.float32)
        for side, edge, values in zip(
            boxes, (np.minimum,) * 2 + (np.maximum,) * 2, (x, y, x + 1, y + 1), strict=True
        ):
            edge.at(side, owners, values)
        np.maximum.at(peaks, owners, contrast[y, x])
        return cls(labels, boxes.T, np.bincount(owners, minlength=count), peaks)

    @property
    def lengths(self) -> Array:
        return np.asarray((self.boxes[:, 2:] - self.boxes[:, :2]).max(axis=1))

    @property
    def are_strokes(self) -> Array:
        """Long for their ink, where a speck is a solid blob."""
        is_large = self.lengths > max(self.labels.shape) / 6
        return np.asarray((self.lengths > 4) & ((self.areas < 0.6 * self.lengths**2) | is_large))

    @property
    def edges_touched(self) -> Array:
        """Left, top, right and bottom."""
        return np.hstack([self.boxes[:, :2] <= 0, self.boxes[:, 2:] >= self.labels.shape[::-1]])

    def leading(self) -> Array:
        """The marks that are most surely writing."""
        boldness = self.are_strokes * self.lengths * self.peaks**2
        # What runs off the picture and is far larger than the rest is the desk, or a shadow.
        is_at_edge = self.edges_touched.any(axis=1)
        inner = boldness * ~is_at_edge
        if (inner > inner.max(initial=0) / 4).sum() >= 3 and self.peaks[
            inner.argmax()
        ] > self.peaks.max() / 4:
            boldness = inner if self.lengths[inner.argmax()] > len(self.labels) / 60 else boldness
        boldness = boldness * np.where(is_at_edge, 0.5, 1)
        return np.flatnonzero(boldness > boldness.max(initial=0) / 4)


@dataclass(frozen=True)
class Page:
    contrast: Contrast
    scale: Array
    """The picture's pixels for each of these, across and down."""
    strength: float
    """The writing's contrast."""
    height: float
    """A character's."""
    marks: int

    @classmethod
    def of(cls, contrast: Contrast, scale: Array) -> "Page | None":
        values, grain = contrast.values, contrast.grain
        marks = Marks.of(values > max(ABOVE_GRAIN * grain, values.max() / 8, FAINTEST / 2), values)
        if not (leading := marks.leading()).size:
            return None
        strength = float(np.quantile(marks.peaks[leading], 0.7))
        marks = Marks.of(values > max(ABOVE_GRAIN * grain, strength / 3), values)
        if (
            strength < max(CLEAR_OF_GRAIN * grain, FAINTEST)
            or not (leading := marks.leading()).size
        ):
            return None
        widths, heights = (marks.boxes[leading, 2:] - marks.boxes[leading, :2]).T
        height = float(np.quantile(np.maximum(heights, np.minimum(widths / 2, 3 * heights)), 0.6))
        return cls(contrast, scale, strength, height, len(marks.areas))

    def pieces(self, seeing: Seeing, shrunk_by: float) -> list[Piece]:
        values, grain = self.contrast.values, self.contrast.grain
        strength = self.strength
        if seeing.blur:
            values = scipy.ndimage.gaussian_filter(
                values, seeing.blur * max(self.height, 12 / self.scale[0])
            )
            strength, grain = strength * values.max() / self.contrast.values.max(), grain / 2
        floor = max(seeing.floor * strength, min(ABOVE_GRAIN * grain, strength / 2))
        nearby = scipy.ndimage.maximum_filter(values, int(self.height / 14) * 2 + 3)
        ink = values / np.maximum(nearby, floor / seeing.edge)
        marks = Marks.of(ink > seeing.edge, values)
        is_kept = (marks.peaks > max(SEED * strength, 1.3 * floor)) & (
            marks.lengths > self.height / 7
        )
        is_kept &= ~self.surroundings(marks, is_kept)
        if is_kept.sum() > MAX_MARKS:
            raise InputError(f"it has more marks than the limit of {MAX_MARKS:,}.")
        ink = ((ink - seeing.edge) / (1 - seeing.edge) * 1.5).clip(0, 1)
        return pieces_of(
            marks, is_kept, ink, max(int(self.height / COMFORTABLE), 1), self.scale * shrunk_by
        )

    def surroundings(self, marks: Marks, is_kept: Array) -> Array:
        """The edge of the page, of the desk or of a table's cell."""
        touched, (widths, heights) = (
            marks.edges_touched,
            (marks.boxes[:, 2:] - marks.boxes[:, :2]).T,
        )
        is_inner = is_kept & ~touched.any(axis=1) & (heights > self.height / 3)
        if not is_inner.any():
            return np.zeros_like(is_kept)
        crosses = (touched[:, :2] & touched[:, 2:]).any(axis=1) & (
            np.minimum(widths, heights) < marks.lengths / 6
        )
        crosses &= marks.lengths > 1.2 * heights[is_inner].max()
        return np.asarray(crosses | (heights > 3 * self.height))


def pages_of(grey: Image.Image) -> list[Page]:
    """At a scale that suits the writing. Where rules may be part of it, with and without them."""
    zoom = np.clip(max(grey.size), *FIRST_LOOK) / max(grey.size)
    pages = pages_at(grey, zoom, None)
    most = np.sqrt(MAX_PIXELS / grey.width / grey.height)
    if not pages or (pages[0].marks > CROWDED and pages[0].height < LEGIBLE):
        if zoom < 0.7:
            pages = pages_at(grey, zoom := min(most, 1), None)
    if pages and pages[0].height < LEGIBLE and most > 1.3 * zoom:
        closer = min(zoom * COMFORTABLE / pages[0].height, most)
        pages = pages_at(grey, closer, pages[0].height * closer / zoom) or pages
    return pages


def pages_at(grey: Image.Image, zoom: float, height: float | None) -> list[Page]:
    size = np.maximum(np.rint(np.array(grey.size) * zoom), 3).astype(int)
    # Floats keep the fractions, which are all that very faint ink has.
    source = grey.reduce(max(int(0.5 / zoom), 1)).convert("F")
    values = np.asarray(
        source.resize(
            tuple(size), Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BILINEAR
        )
    )
    if zoom > 0.6 and not is_two_toned(values[::3, ::3]):
        values = scipy.ndimage.gaussian_filter(values, CALM * zoom)  # calms the sensor's grain
    contrast = contrast_in(values, int(height or size.max() / 4))
    scale = grey.size / size
    threshold = max(ABOVE_GRAIN * contrast.grain, float(contrast.values.max()) / 10, FAINTEST / 2)
    rest, rules = without_rules(contrast.values, threshold)
    whole = Page.of(contrast, scale) if rules < 4 else None
    bare = Page.of(replace(contrast, values=rest), scale) if rules else None
    if bare and bare.strength < float(contrast.values.max()) / 2 and rules >= 4:
        bare = None  # only the traces of the rules are left
    return [page for page in (whole, bare) if page]


def pieces_of(marks: Marks, is_kept: Array, ink: Array, shrink: int, scale: Array) -> list[Piece]:
    """The middle line and the body of each kept mark, from blocks of `shrink` × `shrink` pixels."""
    if not is_kept.any():
        return []
    left, top, right, bottom = (
        *marks.boxes[is_kept, :2].min(axis=0),
        *marks.boxes[is_kept, 2:].max(axis=0),
    )
    labels = marks.labels[top:bottom, left:right]
    y, x = np.nonzero(np.append(False, is_kept)[labels])
    shape = (bottom - top) // shrink + 3, (right - left) // shrink + 3
    cells = np.ravel_multi_index((y // shrink + 1, x // shrink + 1), shape)
    owners = np.zeros(shape, int)
    owners.flat[cells] = labels[y, x]
    amounts = np.bincount(cells, ink[y + top, x + left], owners.size)
    is_spine = skimage.morphology.skeletonize(owners > 0).ravel()

    cells = np.flatnonzero(owners)
    cells = cells[np.argsort(owners.flat[cells], kind="stable")]
    places = (np.column_stack(np.unravel_index(cells, shape)[::-1]) - 0.5) * shrink + [left, top]
    bodies = np.column_stack([places * scale, amounts[cells] * scale.prod()]).astype(np.float32)
    found, firsts = np.unique(owners.flat[cells], return_index=True)
    boxes, is_at_edge = (marks.boxes * np.tile(scale, 2)).tolist(), marks.edges_touched.any(axis=1)
    pieces = []
    for label, first, end in zip(found - 1, firsts, [*firsts[1:], len(cells)], strict=True):
        body = bodies[first:end]
        spine = body[is_spine[cells[first:end]], :2]
        lines = np.stack([spine if len(spine) else body[:1, :2]] * 2, axis=1)
        pieces.append(Piece(lines, tuple(boxes[label]), body, is_at_edge=bool(is_at_edge[label])))
    return pieces
