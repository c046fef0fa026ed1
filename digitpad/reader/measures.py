"""Measure what framing throws away: each candidate's size, its place, and its neighbours.

Every measure has an entry for each candidate. Lengths are in heights of the row, and y points down.
A measure's unit and scale do not matter, since the sorter goes by its rank among all candidates.
"""

from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.ink.strokes import PictureTraits
from digitpad.reader import looks
from digitpad.reader.line_up import FAR, LineUp, over_runs

Measures = list[Array]

NEARBY = 6  # the digits among this many pieces on each side show where the row runs
SMALL = 0.02  # a length that keeps a ratio finite
SHARP = 36  # a character that is more pixels high is no clearer
VERY_STRANGE = 20  # the strangeness of a candidate that does not exist
# A candidate's rivals have so many pieces more at its start, and so many more at its end.
SMALLER_RIVALS = [(-1, 0), (0, -1)]
LARGER_RIVALS = [(1, 0), (0, 1), (2, 0), (0, 2), (1, 1)]


class Boxes(NamedTuple):
    """The boxes around the candidates."""

    top: Array
    bottom: Array
    width: Array

    @classmethod
    def of(cls, line_up: LineUp) -> "Boxes":
        width = line_up.most(line_up.right) - line_up.least(line_up.left)
        return cls(line_up.least(line_up.top), line_up.most(line_up.bottom), width)

    @property
    def height(self) -> Array:
        return np.asarray(self.bottom - self.top)


def layout_measures(line_up: LineUp, strangeness: Array) -> Measures:
    """Return the measures that say nothing of a character's shape, and so suit any class."""
    boxes = Boxes.of(line_up)
    return [*doubts(line_up, strangeness), *spacing(line_up, boxes), *neighbours(line_up, boxes)]


def digit_measures(line_up: LineUp, shapes: Array) -> Measures:
    """Return all the measures, given each candidate's shape as `looks` describes it."""
    boxes = Boxes.of(line_up)
    measures = layout_measures(line_up, shapes[:, looks.DIGIT_STRANGENESS])
    measures += among_digits(line_up, boxes, shapes)
    measures += proportions(line_up, boxes)
    if not line_up.pieces[0].is_drawn:
        measures += in_the_picture(line_up)
    return measures + list(shapes[:, looks.DIGIT_MARGIN :].T)


def doubts(line_up: LineUp, strangeness: Array) -> Measures:
    """Is the candidate more familiar than it would be with a piece more, or a piece fewer?"""
    changes = np.array(SMALLER_RIVALS + LARGER_RIVALS)
    starts = (
        line_up.starts - changes[:, :1]
    )  # a row for each rival, and a column for each candidate
    ends = line_up.ends + changes[:, 1:]
    rivals = line_up.of_other_runs(strangeness, starts, ends, VERY_STRANGE)
    smaller = rivals[: len(SMALLER_RIVALS)].min(axis=0)
    larger = rivals[len(SMALLER_RIVALS) :].min(axis=0)
    best_from_piece = np.full(len(line_up.pieces), float(VERY_STRANGE))
    np.minimum.at(best_from_piece, line_up.starts, strangeness)
    np.minimum.at(best_from_piece, line_up.ends - 1, strangeness)
    usual = line_up.row_mean(best_from_piece.clip(0, 3))
    own = strangeness + SMALL
    return [strangeness, larger / own, smaller / own, usual, usual / own]


def spacing(line_up: LineUp, boxes: Boxes) -> Measures:
    """How much room is there inside the candidate, and how much around it?"""
    gap_before, gap_after = line_up.at_both_ends(line_up.gaps, FAR)
    distance_before, distance_after = line_up.at_both_ends(line_up.distances, FAR)
    least_gap = np.minimum(gap_before, gap_after)
    usual_gap = line_up.row_mean(np.where(line_up.gaps < FAR, line_up.gaps.clip(0), 0))
    piece_sizes = np.maximum(line_up.right - line_up.left, line_up.bottom - line_up.top)
    others_in_row = line_up.end_of_row - line_up.first_in_row - (line_up.ends - line_up.starts)
    return [
        boxes.height,
        boxes.width,
        line_up.ends - line_up.starts,
        np.minimum(others_in_row, 12),
        line_up.least(piece_sizes),
        line_up.most_inside(line_up.gaps, empty=-FAR),
        line_up.most_inside(line_up.distances, empty=0),
        gap_before,
        gap_after,
        least_gap / (boxes.width + 5 * SMALL),
        distance_before,
        distance_after,
        np.minimum(distance_before, distance_after),
        usual_gap,
    ]


def neighbours(line_up: LineUp, boxes: Boxes) -> Measures:
    """Do the pieces on either side start higher than the candidate, and end lower?"""
    tops = [top - boxes.top for top in line_up.of_neighbours(line_up.top)]
    bottoms = [bottom - boxes.bottom for bottom in line_up.of_neighbours(line_up.bottom)]
    return [np.where(np.isnan(offset), 0, offset) for offset in (*tops, *bottoms)]


def among_digits(line_up: LineUp, boxes: Boxes, shapes: Array) -> Measures:
    """How do the candidate's height, level and slant compare with those of the digits near it?

    A tall bracket would upset the row's own height. So each nearby candidate counts by how surely
    it is a digit, and a 1 for little, since a bracket or a slash looks much like one.
    """
    is_familiar = 1 / (1 + shapes[:, looks.DIGIT_STRANGENESS] ** 6)
    is_no_line = 1.1 - shapes[:, looks.FIRST_DIGIT + 1]
    weights = is_familiar * is_no_line * boxes.height.clip(0, 0.7) ** 4
    earliest = np.maximum(line_up.starts - NEARBY, line_up.first_in_row)
    latest = np.minimum(line_up.ends + NEARBY, line_up.end_of_row)

    def nearby_total(values: Array) -> Array:
        """Add up the weighted values of the candidates that lie wholly before or after each."""
        by_last_piece = np.bincount(line_up.ends - 1, weights * values, len(line_up.pieces))
        by_first_piece = np.bincount(line_up.starts, weights * values, len(line_up.pieces))
        before = over_runs(np.add, by_last_piece, earliest, line_up.starts, 0)
        return np.asarray(before + over_runs(np.add, by_first_piece, line_up.ends, latest, 0))

    evidence = nearby_total(np.ones(len(weights)))

    def excess(values: Array) -> Array:
        """Return how far each value exceeds that of the nearby digits, or 0 if there are none."""
        return np.asarray((evidence * values - nearby_total(values)) / (evidence + 1e-5))

    digit_height = (boxes.height - excess(boxes.height)).clip(SMALL)
    middle = (boxes.top + boxes.bottom) / 2
    return [
        evidence,
        excess(boxes.height) / digit_height,
        boxes.width / digit_height,
        excess(boxes.top) / digit_height,
        excess(middle) / digit_height,
        excess(boxes.bottom) / digit_height,
        excess(shapes[:, looks.SLANT]),
    ]


def proportions(line_up: LineUp, boxes: Boxes) -> Measures:
    """Is the candidate flat or tall, and is its ink a straight line or a tangle?"""
    leaning_width = line_up.most(line_up.box_right) - line_up.least(line_up.box_left)
    diagonal = np.hypot(leaning_width, boxes.height)
    return [
        (leaning_width + SMALL) / (boxes.height + SMALL),
        diagonal,
        line_up.total(line_up.lengths) / (diagonal + SMALL),
    ]


def in_the_picture(line_up: LineUp) -> Measures:
    """How dark and broad is the ink, where was it cut, and what is the picture like?"""
    pieces = line_up.pieces
    unit = line_up.unit
    # Each field of this holds an array, with a number for each piece.
    traits = PictureTraits(*np.array([piece.picture for piece in pieces]).T)
    darkness = np.array([piece.darkness for piece in pieces])
    areas = np.array([piece.body[:, 2].sum() for piece in pieces if piece.body is not None])
    areas = areas / unit**2
    pen = line_up.total(areas) / line_up.total(line_up.lengths)
    cut_ink = np.array([piece.cut_ink for piece in pieces]) / unit
    cut_before, cut_after = line_up.at_both_ends(cut_ink, 0)
    mark_widths = np.array([(piece.cut_from or piece).width for piece in pieces]) / unit
    room_beside = np.minimum(line_up.box_left, traits.width / unit - line_up.box_right)
    room_above_or_below = np.minimum(line_up.top, traits.height / unit - line_up.bottom)
    of_the_picture = [
        np.minimum(unit / traits.pixel, SHARP),
        traits.strength,
        traits.over_grain,
        traits.over_pattern,
        traits.over_rules,
    ]
    return [
        line_up.most(darkness),
        line_up.least(darkness),
        pen,
        pen * line_up.row_mean(line_up.lengths) / line_up.row_mean(areas).clip(1e-6),
        cut_before,
        cut_after,
        line_up.most_inside(cut_ink, empty=0),
        line_up.most(mark_widths),
        line_up.least(room_beside).clip(max=1.5),
        line_up.least(room_above_or_below).clip(max=1),
        *(np.take(values, line_up.starts) for values in of_the_picture),
    ]
