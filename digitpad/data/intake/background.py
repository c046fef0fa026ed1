"""What an image's own pixels prove: that it is ink on paper, and whether that is dark or light."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.treatments import Background

LIKE_THE_PAPER = 0.25  # how near to it a pixel must be, as a share of the image's contrast
PLAIN_RIM = 0.6  # the share of the rim that must be paper
PLAIN_IMAGE = 0.45  # the share of the whole image that must be

# Ink on paper, as measured on MNIST and on scans. Clothes are more marked, and photos more shaded.
BARE = 0.08  # of the contrast; paper that varies by less is not shaded
MOST_MARKED = 0.26  # of the image
MOST_SHADED = 0.11  # of the image

THUMBNAIL = 40
BROADEST_STROKE = 11  # pixels of a thumbnail
TOO_SMALL_TO_TELL = 12  # below this side, a stroke is as broad as a thing


@dataclass(frozen=True)
class Backgrounds:
    """The background of each of some grey images, as its rim shows it."""

    level: Array
    """From 0 to 255."""
    shade: Array
    """Where it lies between the image's darkest value (0) and its lightest (1)."""
    is_plain: Array
    """Whether most of the image is that one tone. A blank image has no background."""

    @classmethod
    def of(cls, images: Array) -> Self:
        low = images.min(axis=(1, 2))
        contrast = images.max(axis=(1, 2)) - low
        level = np.median(rim_of(images), axis=1).astype(np.int16)
        tolerance = (LIKE_THE_PAPER * contrast).astype(np.int16)
        is_paper = np.abs(images - level[:, None, None]) <= tolerance[:, None, None]
        has_plain_rim = rim_of(is_paper).mean(axis=1) >= PLAIN_RIM
        is_mostly_paper = is_paper.mean(axis=(1, 2)) >= PLAIN_IMAGE
        shade = (level - low) / np.maximum(contrast, 1)
        return cls(level, shade, has_plain_rim & is_mostly_paper & (contrast > 0))

    @property
    def is_light(self) -> Array:
        return np.asarray(self.is_plain & (self.shade > 0.7))

    @property
    def is_dark(self) -> Array:
        return np.asarray(self.is_plain & (self.shade < 0.3))

    @property
    def is_in_between(self) -> Array:
        """Whether it has marks that are lighter than the paper, and marks that are darker."""
        return np.asarray(self.is_plain & ~self.is_light & ~self.is_dark)

    @property
    def usual(self) -> Background:
        """The background that most of the images have."""
        if self.is_dark.mean() > 0.5:
            return "dark"
        return "light" if self.is_light.mean() > 0.5 else "varied"


def rim_of(images: Array) -> Array:
    """The pixels along the four edges of each image."""
    return np.concatenate([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]], axis=1)


def are_marks_on_bare_paper(images: Array) -> bool:
    """Whether most images are a few marks on an even ground, without a photograph's shading."""
    paper = np.median(rim_of(images), axis=1)
    depths = np.abs(images - paper[:, None, None])
    deepest = depths.max(axis=(1, 2), keepdims=True)
    marked = (depths > LIKE_THE_PAPER * deepest).mean(axis=(1, 2))
    shaded = (depths > BARE * deepest).mean(axis=(1, 2)) - marked
    return bool(np.mean((marked <= MOST_MARKED) & (shaded <= MOST_SHADED)) > 0.5)


def on_black(images: Array) -> Array:
    """The images with their grey paper made black, and their ink stretched to white."""
    grain = 0.1  # of the contrast, which becomes black with the paper
    paper = np.median(rim_of(images), axis=1).astype(np.float32)
    above = images - paper[:, None, None]
    peaks = np.maximum(above.max(axis=(1, 2), keepdims=True), 1)
    return np.asarray((above / peaks - grain) * (255 / (1 - grain)))


def resized_picture(picture: Image.Image, side: int = SIDE) -> Array:
    """A picture as a square of grey bytes. What is transparent becomes white."""
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return np.asarray(picture.convert("L").resize((side, side), Image.Resampling.BILINEAR))


def look_like_ink(pictures: list[Image.Image]) -> bool:
    """Whether most of the pictures are thin strokes, light on dark or dark on light."""
    if max(pictures[0].size) < TOO_SMALL_TO_TELL:
        return True
    thumbnails = np.array([resized_picture(picture, THUMBNAIL) for picture in pictures], np.int16)
    is_ink = are_thin(thumbnails) | are_thin(255 - thumbnails)
    # Tracing ruins a picture of a thing, while resizing only blurs ink; so most must agree.
    return bool(is_ink.mean() >= 0.7)


def are_thin(images: Array) -> Array:
    """For each image, whether few of its edges remain once all that is bright and thin is gone."""
    broad = without_thin_marks(images)
    marks = images - broad
    little_remains = edge_length(broad) <= 0.15 * edge_length(images)
    # A shadow's edge remains too, but then all that went is one bold figure on bare paper.
    peaks = marks.max(axis=(1, 2), keepdims=True)
    is_one_figure = (marks > peaks / 6).mean(axis=(1, 2)) < 0.1
    is_bold = edge_length(marks) > 0.45 * edge_length(images)
    return np.asarray(little_remains | (is_one_figure & is_bold))


def without_thin_marks(images: Array) -> Array:
    """A morphological opening, written out because SciPy's takes longer to import than to run."""
    margin = BROADEST_STROKE - 1
    opened = np.pad(images, ((0, 0), (margin, margin), (margin, margin)), mode="edge")
    for extreme in (np.minimum, np.maximum):
        for axis in (1, 2):
            windows = sliding_window_view(opened, BROADEST_STROKE, axis)
            opened = extreme.reduce(np.moveaxis(windows, 3, 0).copy())
    return opened


def edge_length(images: Array) -> Array:
    """For each image, the sum of the differences between neighbouring pixels."""
    return np.asarray(sum(np.abs(np.diff(images, axis=axis)).sum(axis=(1, 2)) for axis in (1, 2)))
