"""The one character in each picture of a data set, kept so that any pen can draw it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from PIL.Image import Image

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.fast.blocks import in_blocks
from digitpad.errors import InputError
from digitpad.ink.rendering import render_figures
from digitpad.ink.seeing import as_mnist, on_black_already
from digitpad.ink.strokes import Figure
from digitpad.model.packing import handwriting
from digitpad.reader.search import Reader

T = TypeVar("T")
Traced = Figure | Array
"""A picture's ink; or its own pixels, if it is a 28 × 28 image on black already."""

PICTURES_AT_ONCE = 8


def trace(picture: Image, is_digit: bool, stretch: bool = False) -> Traced:
    """A picture's ink. If it is known to be a digit, marks that fit no digit are left out.

    `stretch` is whether a dim 28 × 28 image on black is made bright.
    """
    image = as_mnist(picture) if stretch else on_black_already(picture)
    if image is not None:
        return image
    reader = Reader(handwriting())
    found = reader.find_in_picture(picture, single=True)
    if not is_digit and reader.reading(found).unsure:
        # It may be a letter or a shape, whose ink must not be left out for being no digit.
        reader = Reader(replace(handwriting(), doubt=None), expects_digits=False)
        found = reader.find_in_picture(picture, single=True)
    return [piece for group in found.groups for piece in group]


def draw(traced: Sequence[Traced], pen: float) -> Array:
    images = np.zeros((len(traced), SIDE, SIDE), np.uint8)
    figures = {}
    for row, one in enumerate(traced):
        if isinstance(one, np.ndarray):
            images[row] = one
        else:
            figures[row] = one
    if figures:
        images[list(figures)] = render_figures(list(figures.values()), pen)
    return images


def each_picture(
    work: Callable[[int], T], rows: Sequence[int], at_once: int = PICTURES_AT_ONCE
) -> tuple[dict[int, T], list[InputError]]:
    """`work(row)` by row, over all the cores; and the errors of the rows for which it failed."""

    def attempt(row: int) -> T | InputError:
        try:
            return work(row)
        except InputError as error:
            return error

    def outcomes() -> Iterator[T | InputError]:
        for block in in_blocks(lambda some: [attempt(r) for r in rows[some]], len(rows), at_once):
            yield from block

    results = {}
    failures = []
    for done, (row, outcome) in enumerate(zip(rows, outcomes(), strict=True)):
        progress.report("Reading pictures", done / len(rows))
        if isinstance(outcome, InputError):
            failures.append(outcome)
        else:
            results[row] = outcome
    return results, failures
