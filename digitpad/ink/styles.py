"""Digits generated from the stroke templates in styles.toml, each with a hand of its own."""

import tomllib
from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.random import Generator

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.fast.blocks import in_blocks
from digitpad.ink.strokes import Drawing, Strokes, render_copies, render_drawings

# How far a hand strays. Lengths are shares of the digit's size; each is a standard deviation.
JITTER = 0.035
BEND = 0.07
WOBBLE = 0.006
HOOK = 0.07
SLANT = 0.22
TURN = 0.1
STRETCH = 0.22

BATCH = 300
DRAWN_ROWS = 5000


@cache
def templates() -> list[tuple[str, Strokes]]:
    """Each template's label, and its curves' points in a unit box."""
    table = tomllib.loads(files("digitpad.ink").joinpath("styles.toml").read_text("utf-8"))
    return [
        (label, [np.loadtxt(curve.split(), delimiter=",") / 100 for curve in text.split("|")])
        for label, forms in table.items()
        for text in forms.values()
    ]


def generate(count: int, labels: Collection[str], seed: int, pen: float) -> tuple[Array, list[str]]:
    """`count` images and their labels, spread evenly over the templates of those labels."""
    chosen = [(label, curves) for label, curves in templates() if label in labels]
    if not chosen or count == 0:
        return np.empty((0, SIDE, SIDE), np.uint8), []
    which = np.arange(count) * len(chosen) // count
    jobs = [
        (number, min(BATCH, total - done))
        for number, total in enumerate(np.bincount(which))
        for done in range(0, total, BATCH)
    ]

    def draw(job: slice) -> Array:
        number, copies = jobs[job.start]
        rng = np.random.default_rng([seed, job.start])
        curves = [smooth(curve) for curve in jitter(chosen[number][1], copies, rng)]
        return render_copies(warp(hook(curves, rng), rng), pen)

    return np.concatenate(list(in_blocks(draw, len(jobs), 1))), [chosen[i][0] for i in which]


def drawn_rows(
    drawings: Sequence[Drawing],
    classes: Sequence[str],
    pen: float,
    each: int,
    budget: int = DRAWN_ROWS,
) -> tuple[Array, Array]:
    """The drawings' images, then variations of them: a few drawings alone would be outvoted."""
    usable = [
        (d.strokes, classes.index(d.label)) for d in drawings if d.strokes and d.label in classes
    ]
    extra = min(each, budget // max(len(usable), 1)) - 1
    rng = np.random.default_rng(0)
    images = [render_drawings([strokes for strokes, _ in usable], pen)]
    targets = [target for _, target in usable]
    for strokes, target in usable if extra > 0 else ():
        progress.report()
        images.append(variations(strokes, extra, rng, pen))
        targets += [target] * extra
    return np.concatenate(images), np.array(targets, int)


def variations(strokes: Strokes, count: int, rng: Generator, pen: float) -> Array:
    """Images of a person's drawing as they might have drawn it on other days."""
    points = np.concatenate(strokes)
    low, size = points.min(axis=0), np.ptp(points, axis=0).max() or 1
    thinned = [np.vstack([s[:: len(s) // 40 + 1], s[-1:]]) for s in strokes]
    return render_copies(
        warp([np.tile((s - low) / size, (count, 1, 1)) for s in thinned], rng), pen
    )


def jitter(curves: Strokes, copies: int, rng: Generator) -> Strokes:
    """Copies of a template with each point nudged. Curves that share a point stay joined."""
    points, place = np.unique(np.concatenate(curves), axis=0, return_inverse=True)
    moved = points + rng.normal(0, JITTER, (copies, *points.shape))
    return np.split(moved[:, place], np.cumsum([len(curve) for curve in curves])[:-1], axis=1)


def smooth(points: Array, pieces: int = 4) -> Array:
    """The Catmull-Rom spline through each copy's points."""
    padded = np.concatenate([points[:, :1], points, points[:, -1:]], axis=1)
    a, b, c, d = (padded[:, i : i + points.shape[1] - 1, None] for i in range(4))
    t = np.arange(pieces)[:, None] / pieces
    curve = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.concatenate([curve.reshape(len(points), -1, 2), points[:, -1:]], axis=1)


def hook(curves: Strokes, rng: Generator) -> Strokes:
    """Now and then, the small flick of a pen that lands or leaves while it is moving."""

    def flick(ends: Array) -> Array:
        return np.asarray(
            ends + rng.normal(0, HOOK, ends.shape) * (rng.random((len(ends), 1, 1)) < 0.3)
        )

    first, last = curves[0][:, :1], curves[-1][:, -1:]
    return [*curves, np.hstack([flick(first), first]), np.hstack([last, flick(last)])]


def warp(curves: Strokes, rng: Generator) -> Strokes:
    """Bend the page with slow waves, shake the mouse, then slant, turn and stretch."""
    copies = len(curves[0])
    waves, phases = rng.normal(0, 2.5, (copies, 2, 2)), rng.uniform(0, 2 * np.pi, (copies, 1, 2))
    bend = rng.normal(0, BEND, (copies, 1, 2))
    shakiness = rng.exponential(WOBBLE, (copies, 1, 1))
    slant, turn, stretch = rng.normal(0, [[SLANT], [TURN], [STRETCH]], (3, copies))
    matrix = np.array([[np.exp(stretch), turn], [-slant - turn - 0.08, np.ones(copies)]])
    return [
        (
            c
            + bend * np.sin(c @ waves + phases, dtype=np.float32)
            + shakiness * rng.standard_normal(c.shape, np.float32)
        )
        @ matrix.transpose(2, 0, 1)
        for c in curves
    ]
