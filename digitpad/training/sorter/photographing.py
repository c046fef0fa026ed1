"""Make a picture of some writing, with what real pictures have: boxes, rules, specks and blur.

Darkness runs from 0 for paper to 1 for the pen's full ink. Lengths are in heights of a digit,
unless they are said to be in pixels.
"""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

import numpy as np
import scipy
from numpy.random import Generator
from PIL import Image, ImageDraw

from digitpad.engine.arrays import Array
from digitpad.training.sorter.glyphs import Glyph, dot
from digitpad.training.sorter.writing import Hand, any_number, any_page, any_row, box_of_all

FINER = 3  # lines are drawn this many times as large, and then reduced, to smooth them
WIDEST_PICTURE = 560  # pixels


class Photograph(NamedTuple):
    picture: Image.Image
    glyphs: list[Glyph]
    """The glyphs are in the picture's pixels."""
    reach: float
    """A glyph's ink lies within this many pixels of its strokes."""


class InkedPaper:
    """Paper that gathers darkness, for digits that are `height` pixels high."""

    def __init__(self, size: Array, height: float, rng: Generator) -> None:
        self.width_in_pixels, self.height_in_pixels = np.maximum(size, 8).astype(int).tolist()
        self.size = np.array([self.width_in_pixels, self.height_in_pixels])
        self.height = height
        self.rng = rng
        self.darkness = np.zeros((self.height_in_pixels, self.width_in_pixels))

    def draw(self, lines: Sequence[Array], pen: float, darkness: float | Array) -> None:
        """Draw lines with a pen that is `pen` pixels wide. `darkness` may vary over the sheet."""
        mask = Image.new("L", tuple(self.size * FINER))
        drawing = ImageDraw.Draw(mask)
        width = max(round(pen * FINER), 1)
        for line in lines:
            points = (line * FINER).tolist()
            drawing.line(points + points[-1:], 255, width)
            for point in points if width > 3 else points[:1]:  # a round tip fills the corners
                drawing.circle(point, width / 2, 255)
        ink = np.asarray(mask.reduce(FINER)) / 255 * darkness
        self.darkness = np.maximum(self.darkness, ink)

    def waves(self, length: float, stretch: float = 1) -> Array:
        """Return smooth noise of about unit size, whose hills are `length` pixels apart."""
        columns, rows = (self.size / [length * stretch, length]).astype(int) + 2
        coarse = Image.fromarray(self.rng.standard_normal((rows, columns), np.float32))
        return np.asarray(coarse.resize(tuple(self.size), Image.Resampling.BICUBIC))

    def fading(self, depth: float) -> Array:
        """Return a factor of at most 1, as of a pen that presses unevenly."""
        waves = self.waves(self.height * self.rng.uniform(0.3, 1))
        return np.asarray(np.exp(depth * (waves - 1)).clip(0, 1))

    def across(self, y: float, slope: float) -> Array:
        return np.array([[0, y], [self.width_in_pixels, y + slope * self.width_in_pixels]])

    def down(self, x: float, slope: float) -> Array:
        return np.array([[x, 0], [x - slope * self.height_in_pixels, self.height_in_pixels]])

    def draw_printed(self, lines: Sequence[Array], darkest: float) -> None:
        pen = max(self.height * self.rng.uniform(0.02, 0.07), 0.7)
        darkness = self.rng.uniform(0.12, darkest) * self.fading(self.rng.uniform(0, 0.6))
        self.draw(lines, pen, darkness)

    def add_box(self) -> None:
        """Add some sides of a form's box, near the picture's edges."""
        rng = self.rng
        left, top = rng.uniform(-0.3, 0.35, 2) * self.height
        right, bottom = self.size - rng.uniform(-0.2, 0.55, 2) * self.height
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        corners += rng.normal(0, 0.03 * self.height, corners.shape)
        for side in range(4):
            if rng.random() < 0.8:
                self.draw_printed([corners[[side - 1, side]]], darkest=rng.choice([0.4, 1.2]))

    def add_band(self) -> None:
        """Add a faint, level streak, as a scanner or a fold leaves."""
        line = self.across(self.rng.uniform(0, self.height_in_pixels), self.rng.normal(0, 0.01))
        self.draw([line], self.rng.uniform(1, 2.5), self.rng.uniform(0.08, 0.25) * self.fading(0.3))

    def add_rules(self, line_y: float) -> None:
        """Add ruled or squared paper, with a rule near the line that the writing stands on."""
        rng = self.rng
        slope = rng.normal(0, 0.025)
        pitch = self.height * rng.uniform(0.8, 2)
        first = (line_y + rng.normal(0.05, 0.15) * self.height) % pitch
        lines = [self.across(y, slope) for y in np.arange(first, self.height_in_pixels, pitch)]
        if rng.random() < 0.35:
            columns = np.arange(rng.uniform(0, pitch), self.width_in_pixels, pitch)
            lines += [self.down(x, slope) for x in columns]
        elif rng.random() < 0.3:
            lines.append(self.down(rng.uniform(0, 0.6) * self.height, slope))
        self.draw_printed(lines, darkest=rng.choice([0.4, 0.9]))

    def add_pattern(self) -> None:
        """Add the fine, wavy lines of security paper."""
        rng = self.rng
        y, x = np.indices(self.darkness.shape)
        for _ in range(rng.integers(1, 3)):
            angle = rng.normal(0, 0.6)
            place = y * np.cos(angle) + x * np.sin(angle) + 4 * self.waves(2 * self.height)
            lines = np.cos(place * 2 * np.pi / rng.uniform(3, 9)).clip(0) ** 2
            self.darkness = np.maximum(self.darkness, rng.uniform(0.08, 0.35) * lines)

    def add_specks(self, pen: float, most: int) -> None:
        rng = self.rng
        count = rng.integers(1, most + 1)
        darkness = rng.uniform(0.2, 1)
        for _ in range(rng.integers(1, 4)):
            places = rng.random((count, 2)) * self.size
            longest = self.height * rng.choice([0, 0.15])
            specks = [dot(rng.uniform(0, longest), rng) + place for place in places]
            self.draw(specks, pen * rng.uniform(0.4, 2), darkness * rng.uniform(0.6, 1))

    def add_scenery(self) -> None:
        """Cover the sheet with something like water, trees, clouds or stars."""
        rng = self.rng
        stretch = rng.choice([1, 1, 3, 6, 0.4])
        roughness = rng.uniform(0.2, 1)
        lengths = 2.0 ** np.arange(1, 7)
        texture = np.sum([self.waves(length, stretch) * length**roughness for length in lengths], 0)
        texture /= np.std(texture)
        if rng.random() < 0.5:  # only the peaks show, as glints or stars do
            texture = (texture + 2 * self.waves(rng.uniform(2, 6)) - rng.uniform(0, 5)).clip(0)
        is_land = scipy.special.expit(rng.uniform(2, 30) * (self.waves(200) + texture / 8))
        self.darkness = is_land * (rng.uniform(0, 0.5) + 0.15 * texture) + 0.1 * self.waves(60)
        if rng.random() < 0.3:
            starts = rng.random((rng.integers(10, 300), 1, 2)) * self.size
            bends = rng.normal(rng.normal(0, 5, 2), 3, (len(starts), 4, 2))
            self.draw(list(starts + bends.cumsum(axis=1)), rng.uniform(0.7, 2), self.fading(0.5))

    def light(self) -> Array:
        """Return the paper's tone, with uneven light and perhaps a shadow or the desk."""
        rng = self.rng
        light = rng.uniform(110, 255) * np.exp(rng.uniform(0, 0.06) * self.waves(self.size.max()))
        if rng.random() < 0.2:
            places: Array = np.indices(self.darkness.shape)
            to_the_rim = np.minimum(places, places[:, ::-1, ::-1]).min(axis=0) / self.height
            inside = to_the_rim + rng.uniform(0.1, 0.5) * self.waves(self.size.max())
            is_lit = scipy.special.expit((inside - rng.uniform(-0.2, 0.3)) * rng.uniform(3, 40))
            light = light * (1 - rng.uniform(0.1, 0.7) * (1 - is_lit))
        return np.asarray(light)

    def photographed(self, blur: float, is_clean: bool) -> Image.Image:
        """Return what a camera makes of the sheet. A clean one is as if painted on a screen."""
        rng = self.rng
        if is_clean:
            return Image.fromarray((255 * (1 - self.darkness.clip(0, 1))).astype(np.uint8))
        contrast = np.exp(rng.uniform(np.log(0.12), np.log(0.95)))
        tones = self.light() * (1 - contrast * self.darkness)
        grain = contrast * rng.uniform(1, 12)
        tones += grain * rng.standard_normal(tones.shape)
        tones += rng.uniform(0, 0.4) * grain * self.waves(rng.uniform(2, 8), rng.choice([1, 8]))
        tones = scipy.ndimage.gaussian_filter(tones, blur)
        sharpening = rng.choice([0, 0, 0.5, 1])
        tones += sharpening * (tones - scipy.ndimage.gaussian_filter(tones, 1.5))
        file = BytesIO()
        picture = Image.fromarray(tones.clip(0, 255).astype(np.uint8))
        picture.save(file, "JPEG", quality=int(rng.integers(55, 98)))
        return Image.open(file).convert("L")


def photograph(glyphs: Sequence[Glyph], hand: Hand, is_blank: bool = False) -> Photograph:
    """Put the glyphs on paper of some kind. On a blank page they only set the size."""
    rng = hand.rng
    left, top, right, bottom = box_of_all(glyphs)
    is_small = rng.random() < 0.4
    is_in_a_box = rng.random() < (0.55 if is_small else 0.08)
    has_broad_pen = len(glyphs) == 1 and glyphs[0].label is not None and rng.random() < 0.35
    pen = rng.uniform(0.12, 0.26) if has_broad_pen else rng.lognormal(np.log(0.065), 0.35)

    room = rng.choice([0.15, 0.5, 1, 2.5], p=[0.2, 0.4, 0.25, 0.15])
    margins = rng.uniform(-0.05, 1, (2, 2)) * room + pen / 2
    if is_blank:
        margins += rng.uniform(0, 4, (2, 2))
    if is_in_a_box:
        margins = rng.uniform(0.1, [[1.2, 0.9], [1.6, 0.7]])
    size = np.array([right - left, bottom - top]) + margins.sum(axis=0)
    height = rng.uniform(11, 22) if is_small else rng.uniform(22, 56)
    height = min(height, WIDEST_PICTURE / size.max())
    pen = max(pen * height, 0.8)
    corner = margins[0] - [left, top]
    placed = [glyph.moved(*corner).scaled(height, height) for glyph in glyphs if not is_blank]

    sheet = InkedPaper(size * height, height, rng)
    is_clean = not is_in_a_box and rng.random() < (0.5 if has_broad_pen else 0.12)
    pressure = 1 if is_clean else sheet.fading(rng.uniform(0.03, 0.6 if len(glyphs) == 1 else 0.35))
    points = [stroke for glyph in placed if glyph.label == "." for stroke in glyph.strokes]
    strokes = [stroke for glyph in placed if glyph.label != "." for stroke in glyph.strokes]
    dots = [stroke for stroke in strokes if np.ptp(stroke, axis=0).max() < 0.15 * height]
    sheet.draw(strokes, pen, pressure)
    # A pen that rests leaves more ink, and one that only taps leaves less.
    sheet.draw(points + dots, max(pen * rng.uniform(1, 1.8), 1.4), pressure * rng.uniform(0.6, 1))
    if is_in_a_box:
        sheet.add_box()
    if not is_clean:
        add_nuisances(sheet, placed, hand, pen, line_y=(corner[1] + 1) * height)
    blur = rng.uniform(0.4, 1.05)
    reach = pen / 2 + blur + 0.05 * height
    return Photograph(sheet.photographed(blur, is_clean), placed, reach)


def add_nuisances(
    sheet: InkedPaper, glyphs: list[Glyph], hand: Hand, pen: float, line_y: float
) -> None:
    rng = sheet.rng
    if rng.random() < 0.22:
        sheet.add_rules(line_y)
    if rng.random() < 0.15:
        sheet.add_band()
    if rng.random() < 0.12:
        sheet.add_pattern()
    if rng.random() < (0.12 if glyphs else 0.6):
        sheet.add_specks(pen, most=3 if glyphs and rng.random() < 0.8 else 15)
    for axis, side in np.ndindex(2, 2):
        if rng.random() < (0.1 if len(glyphs) == 1 else 0.04):
            neighbour = cut_off_neighbour(sheet, hand, axis, side, line_y)
            sheet.draw([stroke for glyph in neighbour for stroke in glyph.strokes], pen, 0.9)


def cut_off_neighbour(
    sheet: InkedPaper, hand: Hand, axis: int, side: int, line_y: float
) -> list[Glyph]:
    """Return other writing that pokes a little way into the picture, at one of its four edges."""
    rng = sheet.rng
    glyphs = hand.write(any_number(rng))
    box = np.reshape(box_of_all(glyphs), (2, 2))
    place = np.array([rng.uniform(0, 0.6 * sheet.width_in_pixels), line_y - sheet.height])
    place /= sheet.height
    poking = rng.uniform(0.05, 0.4)
    if side == 0:
        place[axis] = poking - box[1, axis]
    else:
        place[axis] = sheet.size[axis] / sheet.height - poking - box[0, axis]
    return [glyph.moved(*place).scaled(sheet.height, sheet.height) for glyph in glyphs]


def any_photograph(rng: Generator) -> Photograph:
    """Return a picture of a number or a sum; or of words, an empty page or scenery."""
    subject = rng.random()
    if subject < 0.015:
        sheet = InkedPaper(rng.uniform(200, 400, 2), 30, rng)
        sheet.add_scenery()
        return Photograph(sheet.photographed(0.5, is_clean=False), [], 1)
    hand = Hand.any(rng, crowded_share=0.38)
    hand = replace(hand, joins_zeros=rng.random() < 0.25)
    is_page = rng.random() < 0.04
    glyphs = any_page(hand) if is_page else any_row(hand, sum_share=0.22, word_share=0.06)
    return photograph(glyphs, hand, is_blank=subject < 0.06)
