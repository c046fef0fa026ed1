"""Make a data set of a part, by decisions that are already taken, and say what was changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from digitpad.data.formats.raw import StoredDrawings, StoredPictures
from digitpad.data.intake import levels, sizes, tracing
from digitpad.data.intake.background import Backgrounds, on_black, resized_picture
from digitpad.data.intake.part import Part
from digitpad.data.passing_over import pass_over
from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.fast.blocks import map_rows
from digitpad.errors import InputError
from digitpad.ink.rendering import FINE_PEN, render_drawings
from digitpad.treatments import PictureKind, Renumbering

FINE_ENOUGH_TO_TRACE = 65  # a side, in pixels
RENUMBERING_CHANGES = {
    Renumbering.FROM_ONE: "took 1 off each label, as they are shifted by one from the digits",
    Renumbering.TEN_FOR_ZERO: "read the label 10 as the digit 0",
}


@dataclass(frozen=True)
class Decisions:
    """How to read every split of one source. The defaults leave an image of bytes as stored."""

    scale: levels.Scale | None = None
    """None for pictures and drawings, which have no stored values to scale."""
    mix: levels.Mix = np.mean
    pictures: PictureKind = "ink"
    are_digits: bool = False
    """Whether the labels prove that."""
    invert: bool = False
    follow_paper: bool = False
    """Whether an image whose paper is plainly dark or light goes by that, and not by `invert`."""
    blacken: bool = False
    transpose: bool = False
    renumbering: Renumbering | None = None
    pen: float = FINE_PEN


class Converted(NamedTuple):
    images: Array
    rows: Sequence[int]
    """Which of the part's rows these are."""
    changes: list[str]
    redraw: Callable[[float], Array] | None = None
    failures: Sequence[InputError] = ()
    """Why each picture that is missing from them could not be read."""


def convert(part: Part, decisions: Decisions, rows: Sequence[int]) -> Dataset:
    """Those rows of the part as a data set. A picture that cannot be read is named."""
    found = images_of(part, decisions, rows)
    if found.failures and not part.sources:  # they are rows of one file, which is damaged
        raise InputError(str(found.failures[0]))
    found.changes.extend(pass_over(found.failures, len(rows)))
    return as_dataset(part, decisions, found)


def convert_sample(part: Part, decisions: Decisions, rows: Sequence[int]) -> Dataset:
    """As many of those rows as can be read, to serve as evidence."""
    return as_dataset(part, decisions, images_of(part, decisions, rows))


def as_dataset(part: Part, decisions: Decisions, found: Converted) -> Dataset:
    labels = part.labels and [part.labels[row] for row in found.rows]
    data = replace(
        Dataset.of(part.name, found.images, labels),
        sources=part.sources and [part.sources[row] for row in found.rows],
        label_problem=part.label_problem,
        redraw=found.redraw,
    )
    if isinstance(part.values, StoredDrawings):
        data = data.written_by([part.values.writers[row] for row in found.rows])
        was_checked = part.values.was_checked
        data = replace(
            data,
            strokes=[part.values.strokes[row] for row in found.rows],
            namesakes=part.values.namesakes,
            was_checked=was_checked and [was_checked[row] for row in found.rows],
            mended_count=part.values.mended_count,
        )
    if isinstance(part.values, np.ndarray):
        data = replace(data, side=part.values.shape[1])
    if decisions.transpose:
        data = data.transposed()
        why = ", which makes them the digits that their labels say" if decisions.are_digits else ""
        found.changes.append(f"transposed the images{why}")
    if decisions.renumbering and set(data.classes) & decisions.renumbering.digits.keys():
        data = data.renamed(decisions.renumbering.digits)
        found.changes.append(RENUMBERING_CHANGES[decisions.renumbering])
    return replace(data, changes=tuple(filter(None, [*part.changes, *found.changes])))


def images_of(part: Part, decisions: Decisions, rows: Sequence[int]) -> Converted:
    values = part.values
    if isinstance(values, StoredDrawings):
        redraw = cache(partial(render_drawings, [values.strokes[row] for row in rows]))
        return Converted(redraw(decisions.pen), rows, [], redraw)
    if isinstance(values, StoredPictures):
        return from_pictures(part, values, decisions, rows)
    return from_array(values if len(rows) == len(values) else values[rows], decisions, rows)


def from_pictures(
    part: Part, pictures: StoredPictures, decisions: Decisions, rows: Sequence[int]
) -> Converted:
    other_sizes = set()

    def resize(row: int) -> Array:
        picture = pictures.decode(row)
        if picture.size != (SIDE, SIDE):
            other_sizes.add(picture.size)
        return resized_picture(picture)

    if decisions.pictures == "ink":
        traced, failures = tracing.each_picture(
            lambda row: part.traced(row, decisions.are_digits), rows
        )
        redraw = cache(partial(tracing.draw, list(traced.values())))
        return Converted(redraw(decisions.pen), list(traced), [], redraw, failures)
    results, failures = tracing.each_picture(resize, rows)
    images = np.array(list(results.values()), np.uint8).reshape(-1, SIDE, SIDE)
    images, change = bright_on_dark(images, decisions)
    resizing = "resized the pictures, which are not read as ink on paper" if other_sizes else ""
    return Converted(images, list(results), [resizing, change], failures=failures)


def from_array(values: Array, decisions: Decisions, rows: Sequence[int]) -> Converted:
    assert decisions.scale
    changes = [decisions.scale.change]
    images = decisions.scale.to_bytes(values)
    if images.ndim == 4:
        images = levels.to_grey(images, decisions.mix)
        changes.append("turned colour to grey")
    images, change = bright_on_dark(images, decisions)
    changes.append(change)
    if decisions.blacken:
        images = levels.in_chunks(on_black, images, images.shape[1:])
        changes.append("made the grey paper black")

    side = images.shape[1]
    if side == SIDE:
        return Converted(np.require(images, requirements=["C", "W"]), rows, changes)
    changes.append(f"brought the images from {side}×{side} to {SIDE}×{SIDE}")
    if decisions.pictures == "resized":
        return Converted(sizes.resized(images), rows, changes)
    if side < FINE_ENOUGH_TO_TRACE:
        return Converted(sizes.framed(images), rows, changes)
    traced, failures = tracing.each_picture(
        lambda at: tracing.trace(Image.fromarray(images[at]), decisions.are_digits),
        range(len(images)),
    )
    if failures:
        raise failures[0]
    redraw = cache(partial(tracing.draw, list(traced.values())))
    return Converted(redraw(decisions.pen), rows, changes, redraw)


def bright_on_dark(images: Array, decisions: Decisions) -> tuple[Array, str]:
    """The images with those on light paper inverted, and that change in words."""

    def need_inverting(some: Array) -> Array:
        backgrounds = Backgrounds.of(some)
        return ~backgrounds.is_dark if decisions.invert else backgrounds.is_light

    to_invert = np.full(len(images), decisions.invert)
    if decisions.follow_paper:
        # Only an image with a corner of the other tone can be an exception, and few have one.
        corners = images[:, [0, 0, -1, -1], [0, -1, 0, -1]]
        may_differ = corners.min(axis=1) < 128 if decisions.invert else corners.max(axis=1) > 64
        if may_differ.any():
            to_invert[may_differ] = map_rows(need_inverting, images[may_differ])
    if not to_invert.any():
        return images, ""
    which = "the" if to_invert.all() else f"{to_invert.sum():,} of the"
    masks = np.where(to_invert, 255, 0).astype(np.uint8)
    inverted = images ^ masks[:, None, None]  # for a byte, x ^ 255 is 255 − x, and x ^ 0 is x
    outcome = ", to bright on black" if decisions.follow_paper else ""
    return inverted, f"inverted {which} images{outcome}"
