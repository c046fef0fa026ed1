"""Pass generated writing through the real reader, and collect its candidates with their kinds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from digitpad.engine.arrays import Array
from digitpad.engine.features.directions import directions
from digitpad.ink.rendering import FINE_PEN, render_drawings
from digitpad.ink.seeing import ways_of_seeing
from digitpad.ink.strokes import Piece
from digitpad.model.doubt import Doubt
from digitpad.model.packing import handwriting
from digitpad.reader.kinds import CHARACTER, KINDS, SIGNS
from digitpad.reader.layouts import layouts, rows_of_marks
from digitpad.reader.search import Reader
from digitpad.reader.sorter import Sorter, SortingTask
from digitpad.training.sorter.glyphs import Glyph, doodle, forms
from digitpad.training.sorter.labelling import (
    DIGITS,
    UNCLEAR,
    as_strokes,
    kinds_in_picture,
    kinds_of_strokes,
)
from digitpad.training.sorter.photographing import any_photograph
from digitpad.training.sorter.writing import Hand, any_row, with_slips

WAYS_PER_PICTURE = 2
MOST_MARKS = 150  # of one picture, to save time
MOST_PER_PICTURE = 60  # scenery has thousands of candidates, and must not drown out the writing


class Examples(NamedTuple):
    """Examples are candidates × measures, and each candidate's kind."""

    measures: Array
    kinds: Array

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, is_kept: Array) -> "Examples":
        return Examples(self.measures[is_kept], self.kinds[is_kept])


class Seen(NamedTuple):
    """The marks that one way of seeing found in a generated picture."""

    marks: list[Piece]
    glyphs: list[Glyph]
    reach: float


def drawn_examples(sorter: Sorter, rng: Generator, count: int) -> Examples:
    """Write `count` rows as strokes."""
    rows = []
    for _ in range(count):
        hand = Hand.any(rng, crowded_share=0.12)
        rows.append(with_slips(any_row(hand, sum_share=0.35, word_share=0.03), rng))
    return from_strokes(Reader(handwriting(), sorter), rows, DIGITS, SortingTask.STROKES)


def from_strokes(
    reader: Reader, writings: Sequence[list[Glyph]], classes: Sequence[str], task: SortingTask
) -> Examples:
    rows = []
    kinds = []
    for glyphs in writings:
        owners = as_strokes(glyphs)
        for layout in layouts(list(owners), single=False):
            rows += layout
            kinds += [kinds_of_strokes(row, owners, glyphs, classes) for row in layout]
    return Examples(reader.measure(rows, task), np.concatenate(kinds))


def own_examples(sorter: Sorter, rng: Generator, count: int) -> Examples:
    """Make up an alphabet and a doubt of it, and write `count` rows. A whole character gives 1."""
    doodles = {f"doodle {number}": doodle(rng) for number in range(rng.integers(4))}
    capitals = sorted(label for label in forms() if label.isupper())
    classes = [
        *doodles,
        *rng.choice(capitals, rng.integers(2, 9), replace=False),
        *rng.choice(SIGNS, rng.integers(5), replace=False),
    ]

    def any_hand() -> Hand:
        return replace(Hand.any(rng, crowded_share=0.1), own_forms=doodles)

    targets = np.repeat(np.arange(len(classes)), rng.choice([4, 10, 30, 80]))
    drawings = [any_hand().write([classes[target]])[0].strokes for target in targets]
    edges = directions(render_drawings(drawings, FINE_PEN))
    doubt = Doubt.fit(lambda rows: edges[rows], targets, np.arange(len(targets)))

    writings = []
    for _ in range(count):
        text = list(rng.choice(classes, rng.choice([1, 1, 2, 3, 5])))
        if len(text) > 1 and rng.random() < 0.3:
            text.insert(rng.integers(1, len(text)), rng.choice(SIGNS))
        writings.append(with_slips(any_hand().write(text), rng))
    reader = Reader(replace(handwriting(), doubt=doubt), sorter)
    measures, kinds = from_strokes(reader, writings, classes, SortingTask.OWN)
    return Examples(measures, (kinds == KINDS.index(CHARACTER)).astype(int))


def pictures_seen(rng: Generator, count: int) -> Iterator[Seen]:
    """Photograph `count` pages, and see each in a few of the ways that find any ink."""
    for _ in range(count):
        picture, glyphs, reach = any_photograph(rng)
        ways = list(ways_of_seeing(picture))
        with_ink = (
            marks for index in rng.permutation(len(ways)) if (marks := ways[index].pieces())
        )
        for _, marks in zip(range(WAYS_PER_PICTURE), with_ink, strict=False):
            yield Seen(marks, glyphs, reach)


def picture_examples(
    sorter: Sorter, rng: Generator, views: Sequence[Seen], task: SortingTask
) -> Examples:
    """Collect whole marks, or else the candidates among the marks that the sorter keeps."""
    reader = Reader(handwriting(), sorter)
    inks = [view.marks[:MOST_MARKS] for view in views]
    reader.consider((mark,) for marks in inks for mark in marks)
    if task is SortingTask.MARKS:
        rows_by_view = [rows_of_marks(marks) for marks in inks]
    else:
        rows_by_view = []
        for view, writing in zip(views, map(reader.sift, inks), strict=True):
            single = len(view.glyphs) == 1 and rng.random() < 0.1
            rows_by_view.append([row for layout in layouts(writing, single) for row in layout])
    measures = reader.measure([row for rows in rows_by_view for row in rows], task)

    kinds = []
    for (_, glyphs, reach), rows in zip(views, rows_by_view, strict=True):
        for row in rows:
            read_as = np.array([DIGITS[look.best_class] for look in reader.looks([row])])
            kinds.append(kinds_in_picture(row, glyphs, reach, read_as))
    examples = Examples(measures, np.concatenate(kinds))

    counts = [sum(len(row.candidates) for row in rows) for rows in rows_by_view]
    is_kept = rng.random(len(measures)) * np.repeat(counts, counts) < MOST_PER_PICTURE
    return examples.where(is_kept & (examples.kinds != UNCLEAR))
