"""Draw one character as a hand might: a digit, a sign, a letter or a doodle.

A digit is 1 high, with y = 0 at its top and y = 1 on the line. Each glyph starts at x = 0.
"""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np
import scipy
import skimage
from numpy.random import Generator

from digitpad.data.opening import read_mnist
from digitpad.engine.arrays import Array
from digitpad.ink.examples import evenly
from digitpad.ink.retracing import retrace
from digitpad.ink.strokes import Piece, Strokes, box_of
from digitpad.ink.styles import jitter, parse_curves, smooth, templates, warp

PACE = 0.03  # the distance between a stroke's points
MNIST_ZOOM = 2  # a middle line is found on an image this many times as large
LIFT_AT_A_CORNER = 0.12  # how often the pen lifts where it could have gone on
HOOK_CHANCE = 0.15  # how often the end of a stroke has a flick


@dataclass(frozen=True)
class Glyph:
    """A glyph is the strokes of one thing on the page. Ink that is not to be read has no label."""

    label: str | None
    strokes: Strokes
    is_one_stroke: bool = False
    """The pen did not lift between the strokes, whose true order is not known."""

    @property
    def points(self) -> Array:
        return np.concatenate(self.strokes)

    def times(self, matrix: Array) -> Self:
        return replace(self, strokes=[stroke @ matrix for stroke in self.strokes])

    def scaled(self, across: float, down: float) -> Self:
        return self.times(np.diag([across, down]))

    def moved(self, across: float, down: float) -> Self:
        shift = np.array([across, down])
        return replace(self, strokes=[stroke + shift for stroke in self.strokes])

    def fitted(self, size: float, middle: float) -> Self:
        """Make the longer side `size`, start at x = 0, and put the middle at y = `middle`."""
        left, top, right, bottom = box_of(self.points)
        scale = size / max(right - left, bottom - top, 1e-9)
        return self.moved(-left, -(top + bottom) / 2).scaled(scale, scale).moved(0, middle)


@cache
def forms() -> dict[str, list[Strokes]]:
    """Return the templates of each digit, sign and letter."""
    text = files("digitpad.training.sorter").joinpath("templates.toml").read_text("utf-8")
    by_label: dict[str, list[Strokes]] = {
        label: [parse_curves(form) for form in ways]
        for table in tomllib.loads(text).values()
        for label, ways in table.items()
    }
    by_label[")"] = [[curve * [-1, 1] for curve in form] for form in by_label["("]]
    for label, curves in templates():
        by_label.setdefault(label, []).append(curves)
    # Most ways of writing a 1 have a flag or a foot, but half of all ones are a bare line.
    by_label["1"] += [parse_curves(f"{lean},0 0,100") for lean in range(-14, 18, 2)]
    return by_label


def from_template(label: str, rng: Generator, sloppiness: float) -> Glyph:
    ways = forms()[label]
    return Glyph(label, by_hand(ways[rng.integers(len(ways))], rng, sloppiness))


def by_hand(curves: Strokes, rng: Generator, sloppiness: float) -> Strokes:
    """Copy a template as strokes. A sloppiness of 1 strays as far as the digits' styles do."""
    nudged = part_way([curve[None] for curve in curves], jitter(curves, 1, rng), sloppiness)
    smoothed = [smooth(curve) for curve in nudged]
    warped = part_way(smoothed, warp(smoothed, rng), sloppiness)

    strokes = [warped[0][0]]
    for before, curve, (drawn,) in zip(curves, curves[1:], warped[1:], strict=False):
        goes_on = np.array_equal(before[-1], curve[0]) and rng.random() > LIFT_AT_A_CORNER
        if goes_on:
            strokes[-1] = np.vstack([strokes[-1], drawn])
        else:  # a pen that has lifted does not land quite where it meant to
            strokes.append(drawn + rng.normal(0, 0.035 * sloppiness, 2))
    return [evenly(with_flicks(stroke, rng, sloppiness), PACE) for stroke in strokes]


def part_way(starts: Strokes, ends: Strokes, share: float) -> Strokes:
    return [start + share * (end - start) for start, end in zip(starts, ends, strict=True)]


def with_flicks(stroke: Array, rng: Generator, sloppiness: float) -> Array:
    has_flick = rng.random((2, 1)) < HOOK_CHANCE
    landing, leaving = stroke[[0, -1]] + has_flick * rng.normal(0, 0.07 * sloppiness, (2, 2))
    return np.vstack([landing, stroke, leaving])


@cache
def mnist_digits() -> dict[str, Array]:
    data = read_mnist("training")
    return {digit: data.images[data.targets == index] for index, digit in enumerate(data.classes)}


def from_mnist(digit: str, rng: Generator) -> Glyph:
    """Trace the middle line of one of MNIST's digits, and stand it upright."""
    images = mnist_digits()[digit]
    image = scipy.ndimage.zoom(images[rng.integers(len(images))], MNIST_ZOOM, order=1)
    y, x = np.nonzero(skimage.morphology.skeletonize(image > image.max() * 0.45))
    dots = np.column_stack([x, y]).astype(float)
    paths = retrace(Piece(np.stack([dots, dots], axis=1), box_of(dots)))
    strokes = [scipy.ndimage.gaussian_filter1d(path, 1.5, 0, mode="nearest") for path in paths]
    strokes = [stroke for stroke in strokes if len(stroke) > 5] or strokes  # spurs go

    lean = np.cov(x, y)[0, 1] / max(np.var(y), 1)
    upright = np.array([[1, 0], [-lean * rng.uniform(0.6, 1), 1]])
    may_be_several_strokes = rng.random() < (0.6 if digit in "45" else 0.1)
    return Glyph(digit, strokes, is_one_stroke=not may_be_several_strokes).times(upright)


def dot(size: float, rng: Generator) -> Array:
    """Return a tap, a tick or a small scribble, which is about `size` across and around (0, 0)."""
    style = rng.random()
    if style < 0.25:
        return np.zeros((1, 2))
    steps = 2 if style < 0.7 else int(rng.integers(3, 9))
    path = smooth(rng.uniform(-0.6, 0.6, (1, steps, 2)))[0]
    return evenly(size * path, PACE)


def doodle(rng: Generator) -> Strokes:
    """Return a template for a made-up character: stacked bars, a face, or a few random curves."""
    style = rng.random()
    if style < 0.2:
        heights = np.arange(rng.integers(2, 4)) * rng.uniform(0.25, 0.5)
        return [np.array([[0, y], [0.5, y], [1, y]]) for y in heights]
    if style < 0.4:
        ring = "50,0 10,20 4,66 50,100 96,66 90,20 50,0 | " * int(rng.integers(2))
        return parse_curves(
            f"{ring}34,32 34,42 | 66,32 66,42 | 26,62 50,{rng.integers(50, 84)} 74,62"
        )
    stroke_count = rng.integers(1, 4)
    return [rng.random((rng.integers(2, 6), 2)) for _ in range(stroke_count)]
