"""Frame groups of ink as 28 × 28 images, and see what the models make of each, out of context."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array, Images, Scores
from digitpad.engine.families import per_class
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.features.directions import Directions, directions
from digitpad.engine.features.upright import GRID, frames_of, ink_of
from digitpad.engine.softmax import softmax
from digitpad.ink.examples import EXAMPLES, example
from digitpad.ink.rendering import FIGURES_AT_ONCE, FINE_PEN, render_drawings, render_figures
from digitpad.model.packing import handwriting
from digitpad.model.trained import Model
from digitpad.reader.grouping import Group

# The places of some numbers in a look's `shape`, which `shapes_of` lays out.
DIGIT_STRANGENESS = 0
DIGIT_MARGIN = 1
SLANT = 3
FIRST_DIGIT = 6


class Look(NamedTuple):
    """All that is known of one group, from its image alone."""

    image: Array
    outputs: Array
    best_class: int
    strangeness: float
    shape: Array
    """These numbers describe the image to the sorter, in the same way whatever the model is."""


def looks_at(groups: Sequence[Group], model: Model, shape_axes: Array) -> list[Look]:
    """Look at each group. `shape_axes` reduce its stroke directions to a few components."""
    is_shipped = np.array_equal(model.weights, handwriting().weights) and model.doubt is not None

    def look_at_block(block: slice) -> list[Look]:
        fine_images = render_figures(groups[block], FINE_PEN)
        edges = directions(fine_images)
        images = fine_images if model.pen == FINE_PEN else render_figures(groups[block], model.pen)
        if images is fine_images and isinstance(model.feature_map, Directions):
            scores, strangeness = model.assess_edges(edges)
        else:
            scores, strangeness = model.assess(images)

        # The sorter was trained on what Handwriting makes of an image, whatever model is reading.
        if is_shipped:
            digit_scores = scores
            digit_strangeness = strangeness
        else:
            digit_scores, digit_strangeness = handwriting().assess_edges(edges)
        shapes = shapes_of(fine_images, digit_scores, digit_strangeness, edges @ shape_axes)
        outputs = model.family.outputs(scores)
        best_classes = per_class(scores).argmax(axis=1).tolist()
        return list(map(Look, images, outputs, best_classes, strangeness.tolist(), shapes))

    blocks = in_blocks(look_at_block, len(groups), FIGURES_AT_ONCE)
    return [look for block in blocks for look in block]


def shapes_of(images: Images, scores: Scores, strangeness: Array, components: Array) -> Array:
    """Describe each image by how like a digit it is, by its moments, and by its components."""
    *_, second_score, best_score = np.sort(scores, axis=1).T
    ink = ink_of(images)
    slant, bow = slant_and_bow(ink)
    columns = [
        strangeness,  # at DIGIT_STRANGENESS
        best_score - second_score,  # at DIGIT_MARGIN
        best_score,
        slant,  # at SLANT
        bow,
        ink.sum(axis=(1, 2)),
        softmax(scores),  # ten columns, from FIRST_DIGIT on
        components,
    ]
    return np.column_stack(columns).astype(np.float32)


def slant_and_bow(ink: Array) -> tuple[Array, Array]:
    """Return how far each image's ink leans, as / does, and how far it curves, as ( does.

    The stroke directions are those of the image stood upright, so they do not show its slant.
    """
    frames = frames_of(ink)
    ink_by_row = ink.sum(axis=2)
    mass = ink_by_row.sum(axis=1, keepdims=True).clip(1e-6)
    dy = GRID - frames.centre_y[:, None]
    variance = (ink_by_row * dy**2).sum(axis=1, keepdims=True) / mass + 1

    # The bow is the covariance of y² with how far each row lies off the slanting middle line.
    middle_line = frames.centre_x[:, None] + frames.slant[:, None] * dy
    off_the_line = (ink @ GRID - ink_by_row * middle_line) / mass
    return frames.slant, (off_the_line * dy**2 / variance).sum(axis=1)


def latin_digits_of(model: Model) -> Array:
    """Tell which of a model's classes are the digits that the sorter knows.

    A label is no proof: a class called 0 may be the Persian zero, which is a dot.
    """
    if model.trained_on.is_mnist:
        return np.array([label in EXAMPLES for label in model.classes])
    if not EXAMPLES.keys() & set(model.classes):
        return np.zeros(len(model.classes), bool)
    readings = model.read(example_images(model.pen))
    known = [digit for digit, read in zip(EXAMPLES, readings, strict=True) if read.label == digit]
    labelled = [label for label in model.classes if label in EXAMPLES]
    are_latin = len(known) > len(labelled) / 2  # a weak model may misread a few
    return np.isin(model.classes, labelled if are_latin else [])


@cache
def example_images(pen: float) -> Images:
    return render_drawings([example(digit) for digit in EXAMPLES], pen)
