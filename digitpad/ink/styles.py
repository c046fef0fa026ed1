"""Generate digits from the templates in styles.toml, and variations of a person's drawings.

Many copies are made at once, so a curve here is an array of copies × points × (x, y).
"""

import tomllib
from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.fast.blocks import in_blocks
from digitpad.ink.rendering import render_copies, render_drawings
from digitpad.ink.strokes import Drawing, Strokes

# These say how far a hand strays. Lengths are shares of the digit's size.
JITTER = 0.035  # the standard deviation of a template's point
HOOK = 0.07  # the standard deviation of the flick at a stroke's end
HOOK_CHANCE = 0.3  # how often an end has a flick
BEND = 0.07  # the standard deviation of the height of the waves that bend the page
BEND_FREQUENCY = 2.5  # the standard deviation of those waves' radians per digit
WOBBLE = 0.006  # the mean size of the mouse's shaking
SLANT = 0.22  # the standard deviation of the lean
USUAL_SLANT = 0.08  # most people lean a little to the right
TURN = 0.1  # the standard deviation of the rotation, in radians
STRETCH = 0.22  # the standard deviation of the logarithm of the width

COPIES_AT_ONCE = 300  # one thread draws this many copies of a template at a time
DRAWN_ROWS = 5000  # variations stop being added when all the drawings have this many rows
POINTS_PER_STROKE = 40  # a stroke is thinned to about this many points before it is varied


class Template(NamedTuple):
    """A template is one way of writing a character, as curves through points in a unit box."""

    label: str
    curves: Strokes


@cache
def templates() -> list[Template]:
    table = tomllib.loads(files("digitpad.ink").joinpath("styles.toml").read_text("utf-8"))
    return [
        Template(label, parse_curves(text))
        for label, forms in table.items()
        for text in forms.values()
    ]


def parse_curves(text: str) -> list[Array]:
    """Read curves such as "0,20 20,0 | 20,0 20,100", and shrink their box from 100 high to 1."""
    return [np.loadtxt(curve.split(), delimiter=",") / 100 for curve in text.split("|")]


def generate(count: int, labels: Collection[str], seed: int, pen: float) -> tuple[Array, list[str]]:
    """Return `count` images and their labels, spread evenly over the templates of `labels`."""
    chosen = [template for template in templates() if template.label in labels]
    if not chosen or count == 0:
        return np.empty((0, SIDE, SIDE), np.uint8), []

    template_of_row = np.arange(count) * len(chosen) // count
    batches = []
    for index, total in enumerate(np.bincount(template_of_row)):
        for done in range(0, total, COPIES_AT_ONCE):
            batches.append((chosen[index], min(COPIES_AT_ONCE, total - done)))

    def draw_batch(block: slice) -> Array:
        template, copies = batches[block.start]
        # Each batch has its own seed, so the order in which threads run changes nothing.
        rng = np.random.default_rng([seed, block.start])
        curves = [smooth(curve) for curve in jitter(template.curves, copies, rng)]
        return render_copies(warp(with_hooks(curves, rng), rng), pen)

    images = np.concatenate(list(in_blocks(draw_batch, len(batches), 1)))
    return images, [chosen[index].label for index in template_of_row]


def learnable(drawings: Sequence[Drawing], classes: Sequence[str]) -> list[Drawing]:
    """Return the drawings that have ink, and whose label is one of the classes."""
    return [drawing for drawing in drawings if drawing.strokes and drawing.label in classes]


def drawn_rows(
    drawings: Sequence[Drawing],
    classes: Sequence[str],
    pen: float,
    each: int,
    budget: int = DRAWN_ROWS,
) -> tuple[Array, Array]:
    """Return images and targets: first the drawings themselves, and then variations of them.

    A few drawings alone would be outvoted in training. So a drawing gives `each` rows, or fewer
    if all the rows together would exceed `budget`.
    """
    usable = learnable(drawings, classes)
    images = [render_drawings([drawing.strokes for drawing in usable], pen)]
    targets = np.array([classes.index(drawing.label) for drawing in usable], int)

    rows_per_drawing = min(each, budget // max(len(usable), 1))
    variation_count = max(rows_per_drawing - 1, 0)
    if variation_count > 0:
        rng = np.random.default_rng(0)
        for drawing in usable:
            progress.report()
            images.append(variations(drawing.strokes, variation_count, rng, pen))
    return np.concatenate(images), np.concatenate([targets, targets.repeat(variation_count)])


def variations(strokes: Strokes, count: int, rng: Generator, pen: float) -> Array:
    """Return images of a person's drawing as they might have drawn it on other days."""
    points = np.concatenate(strokes)
    corner = points.min(axis=0)
    size = np.ptp(points, axis=0).max() or 1  # a dot has no size
    in_unit_box = [(thinned(stroke) - corner) / size for stroke in strokes]
    copies = [np.tile(stroke, (count, 1, 1)) for stroke in in_unit_box]
    return render_copies(warp(copies, rng), pen)


def thinned(stroke: Array) -> Array:
    """Drop points from a long stroke, but keep both of its ends."""
    step = len(stroke) // POINTS_PER_STROKE + 1
    return np.vstack([stroke[::step], stroke[-1:]])


def jitter(curves: Strokes, copies: int, rng: Generator) -> Strokes:
    """Copy a template's curves, and nudge each point. Curves that share a point stay joined."""
    distinct, index_of_point = np.unique(np.concatenate(curves), axis=0, return_inverse=True)
    nudged = distinct + rng.normal(0, JITTER, (copies, *distinct.shape))
    curve_ends = np.cumsum([len(curve) for curve in curves])
    return np.split(nudged[:, index_of_point], curve_ends[:-1], axis=1)


def smooth(points: Array, steps: int = 4) -> Array:
    """Return the Catmull-Rom spline through each copy's points, in `steps` steps between two.

    Of four points a, b, c and d in a row, it runs from b at t = 0 to c at t = 1, along
    b + t/2 · ((c − a) + t · (2a − 5b + 4c − d) + t² · (3(b − c) + d − a)).
    """
    first = points[:, :1]
    last = points[:, -1:]
    padded = np.concatenate([first, points, last], axis=1)
    a = padded[:, :-3, None]
    b = padded[:, 1:-2, None]
    c = padded[:, 2:-1, None]
    d = padded[:, 3:, None]
    t = np.arange(steps)[:, None] / steps

    linear = c - a
    quadratic = 2 * a - 5 * b + 4 * c - d
    cubic = 3 * (b - c) + d - a
    spline = b + t / 2 * (linear + t * (quadratic + t * cubic))
    return np.concatenate([spline.reshape(len(points), -1, 2), last], axis=1)


def with_hooks(curves: Strokes, rng: Generator) -> Strokes:
    """Add, now and then, the small flick of a pen that lands or leaves while it is moving."""

    def flicked(ends: Array) -> Array:
        flicks = rng.normal(0, HOOK, ends.shape)
        has_flick = rng.random((len(ends), 1, 1)) < HOOK_CHANCE
        return np.where(has_flick, ends + flicks, ends)

    first = curves[0][:, :1]
    last = curves[-1][:, -1:]
    landing = np.hstack([flicked(first), first])
    leaving = np.hstack([last, flicked(last)])
    return [*curves, landing, leaving]


def warp(curves: Strokes, rng: Generator) -> Strokes:
    """Bend the page with slow waves, shake the mouse, and then slant, turn and stretch."""
    copies = len(curves[0])
    frequencies = rng.normal(0, BEND_FREQUENCY, (copies, 2, 2))
    phases = rng.uniform(0, 2 * np.pi, (copies, 1, 2))
    wave_heights = rng.normal(0, BEND, (copies, 1, 2))
    shakiness = rng.exponential(WOBBLE, (copies, 1, 1))
    matrices = slanting_matrices(copies, rng)

    warped = []
    for curve in curves:
        bending = wave_heights * np.sin(curve @ frequencies + phases, dtype=np.float32)
        shaking = shakiness * rng.standard_normal(curve.shape, np.float32)
        warped.append((curve + bending + shaking) @ matrices)
    return warped


def slanting_matrices(copies: int, rng: Generator) -> Array:
    """Return copies × 2 × 2 matrices M, such that (x, y) M is slanted, turned and stretched."""
    slant = rng.normal(0, SLANT, copies)
    turn = rng.normal(0, TURN, copies)
    stretch = rng.normal(0, STRETCH, copies)
    new_x_axis = [np.exp(stretch), turn]
    new_y_axis = [-slant - turn - USUAL_SLANT, np.ones(copies)]
    return np.array([new_x_axis, new_y_axis]).transpose(2, 0, 1)
