"""Settle layout, range, polarity, size, labels and orientation, and say what was changed."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

import numpy as np
from PIL import Image

from digitpad import progress
from digitpad.dataset import Dataset, PictureKind, Treatment
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.files.formats.raw import Drawings, Labels, Pictures, Raw, Sheet
from digitpad.files.intake import judging, levels, sizes
from digitpad.files.intake.columns import Rows, rows_of
from digitpad.files.intake.labels import count_of, labels_for
from digitpad.files.intake.layout import stack_of
from digitpad.files.intake.points import cloud_in
from digitpad.files.intake.tracing import Traced
from digitpad.files.labels import label_text
from digitpad.files.safety import check_rows, reading
from digitpad.files.store import library
from digitpad.ink.strokes import FINE_PEN, render_drawings
from digitpad.reading.model import Model

SAMPLE = 100  # images that the evidence is taken from
PICTURE_SAMPLE = 32
TOO_SMALL_TO_TELL = 12  # below this side, a stroke is as broad as a thing
FINE_ENOUGH_TO_TRACE = 65
GREY_PAPER = 12


def settle(name: str, raw: Raw, wanted: Treatment, model: Model | None = None) -> Dataset:
    """What `wanted` leaves open is decided by the evidence, and to suit the model, if any."""
    if wanted.pictures is None and model:
        wanted = replace(wanted, pictures=model.pictures)
    intake = Intake(raw, wanted, model)
    images = intake.images()
    data = replace(
        intake.labelled(name, images), sources=raw.sources, redraw=intake.redraw, side=intake.side
    )
    if isinstance(raw.values, Drawings):
        data = data.written_by(raw.values.writers)
    data = intake.with_true_digits(intake.right_way_round(data))
    return replace(data, treatment=intake.done, changes=tuple(filter(None, intake.changes)))


@cache
def digit_reader() -> Model:
    return library.load(library.SHIPPED[library.DEFAULT])


def sample_of(count: int, size: int = SAMPLE) -> Array:
    """Random rows, because evenly spaced ones can fall in step with the labels."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, size), replace=False))


class Intake:
    def __init__(self, raw: Raw, wanted: Treatment, model: Model | None) -> None:
        self.raw, self.model, self.changes = raw, model, list(raw.remarks)
        self.done = wanted
        self.rows: Rows | None = None
        self.redraw: Callable[[float], Array] | None = None
        self.side = SIDE
        self.given_labels = cache(raw.labels)

    def judges(self) -> Iterator[Model]:
        """A model may have been trained on data as odd as this, so it has the first word."""
        if self.model and not self.model.suits_mnist:
            yield self.model
        yield digit_reader()

    def images(self) -> Array:
        values = self.raw.values
        if isinstance(values, Drawings):
            if not values.strokes:
                raise InputError("it holds no images.")
            self.done = replace(self.done, pictures="ink")
            return self.drawn(partial(render_drawings, values.strokes))
        if isinstance(values, Pictures):
            if (
                self.kind_of(
                    values,
                    lambda one: Traced.of(Pictures(1, lambda _: one), digit_reader())(FINE_PEN)[0],
                )
                == "ink"
            ):
                return self.traced(values)
            self.changes.append("resized the pictures, which are not read as ink on paper")
            return self.bright_on_dark(each_picture(values, sizes.resized_picture))
        self.rows = rows = self.laid_out(values)
        images, change = levels.to_bytes(rows.images, rows.numbers, self.done.range)
        self.changes += [rows.change, change]
        if images.ndim == 4:
            images = levels.to_grey(images, sample_of(len(images)))
            self.changes.append("turned colour to grey")
        return np.require(self.sized(self.bright_on_dark(images)), requirements=["C", "W"])

    def drawn(self, draw: Callable[[float], Array]) -> Array:
        self.redraw = cache(draw)
        return self.redraw(self.model.pen if self.model else FINE_PEN)

    def traced(self, pictures: Pictures) -> Array:
        check_rows(pictures.count)
        return self.drawn(
            Traced.of(pictures, self.model or digit_reader(), is_guess=not self.model)
        )

    def laid_out(self, values: Array | Sheet) -> Rows:
        count = None
        with suppress(InputError), reading(""):  # that is reported with the labels
            count = count_of(self.given_labels())
        cloud = None
        with suppress(InputError):  # then it is no points either
            cloud = cloud_in(values)
        if cloud:
            raise InputError(
                "it holds two features and a class, not images. Open it in the window, which "
                "shows it on the Boundary tab."
            )
        if isinstance(values, Sheet):
            return rows_of(values, count)
        if values.dtype.kind not in "buif":
            raise InputError("the pixels are not numbers.")
        if not values.size:
            raise InputError("it holds no images.")
        check_rows(max(values.shape, default=1))
        if (values := values.squeeze()).ndim < 3:
            return rows_of(Sheet.of(np.atleast_2d(values)), count)
        images, change = stack_of(values, count)
        return Rows(images, range(1, len(images) + 1), change=change)

    def kind_of(self, pictures: Pictures, as_ink: Callable[[Image.Image], Array]) -> PictureKind:
        if self.done.pictures:
            return self.done.pictures
        some = [pictures.decode(row) for row in sample_of(pictures.count, PICTURE_SAMPLE)]
        is_ink = max(some[0].size) < TOO_SMALL_TO_TELL or sizes.looks_like_ink(some)
        if not is_ink:  # digits from a bold marker, or on a cluttered page, can still be read
            is_ink = judging.are_digits(digit_reader(), np.array([*map(as_ink, some[:20])]))
        self.done = replace(self.done, pictures="ink" if is_ink else "resized")
        return "ink" if is_ink else "resized"

    def bright_on_dark(self, images: Array) -> Array:
        sample, which = sample_of(len(images)), None
        if self.done.invert:
            which = np.ones(len(images), bool)
        elif self.done.invert is None:
            which = levels.on_light_paper(images, sample)
            if which is not None and self.model and not self.model.suits_mnist:
                pair = levels.inverted(images[sample], which[sample]), images[sample]
                if not judging.is_nearer(self.model, *map(sizes.resized, pair)):
                    which = None  # it was trained on light paper
        self.done = replace(self.done, invert=which is not None)
        if which is None:
            return images
        some = "the" if which.all() else f"{which.sum():,} of the"
        self.changes.append(f"inverted {some} images, to bright on black")
        return levels.inverted(images, which)

    def sized(self, images: Array) -> Array:
        side, sample = images.shape[1], sample_of(len(images))
        pictures = Pictures(len(images), lambda row: Image.fromarray(images[row]))
        is_ink = self.kind_of(pictures, lambda one: sizes.framed(np.array([one]))[0]) == "ink"
        is_grey = np.median(levels.ground(images[sample])) > GREY_PAPER
        if is_ink and is_grey and np.median(levels.paper_shade(images[sample])) < 0.5:
            self.changes.append("made the grey paper black")
            images = levels.on_black(images)
        self.side = side
        if side == SIDE:
            return images
        self.changes.append(f"brought the images from {side}×{side} to {SIDE}×{SIDE}")
        if is_ink and side >= FINE_ENOUGH_TO_TRACE:
            return self.traced(pictures)
        return sizes.framed(images) if is_ink else sizes.resized(images)

    def labelled(self, name: str, images: Array) -> Dataset:
        """Bad labels leave it unlabelled, with the reason, so that it can still be predicted."""
        try:
            with reading(name):
                return Dataset.of(name, images, self.labels(len(images)))
        except InputError as error:
            return replace(Dataset.of(name, images), label_problem=str(error))

    def labels(self, count: int) -> Sequence[str | None] | None:
        own: Labels | None = self.rows.labels() if self.rows else None
        if (found := own or self.given_labels()) is None:
            return None
        labels = labels_for(found, count, self.rows.keys if self.rows else self.raw.sources)
        names = {} if self.done.keep_labels else self.raw.class_names()
        names = {old: new for old, new in names.items() if old != new}
        if renamed := sorted(set(labels) & set(names), key=str):
            first = str(renamed[0])
            self.changes.append(f"named the labels, as in {first} = {names[first] or 'none'}")
        texts: dict[str | None, str | None] = {k: label_text(v) for k, v in names.items()}
        return [texts.get(label, label) for label in labels] if renamed else labels

    def right_way_round(self, data: Dataset) -> Dataset:
        transpose, why = self.done.transpose, ""
        if transpose is None and not isinstance(self.raw.values, Drawings):
            # No digit reader can tell for EMNIST's letters, so its name sets the expectation.
            transpose = bool(re.match(r"emnist[-_]", self.raw.origin, re.IGNORECASE))
            why = ", as EMNIST stores them on their side"
            images, labels = evidence(data)
            ways = [images, images.swapaxes(1, 2)]
            if judging.reads_better(self.judges(), ways[not transpose], ways[transpose], labels):
                transpose, why = not transpose, ", which read far better that way"
        self.done = replace(self.done, transpose=bool(transpose))
        self.changes.append(f"transposed the images{why}" * bool(transpose))
        return data.transposed() if transpose else data

    def with_true_digits(self, data: Dataset) -> Dataset:
        if self.done.keep_labels or isinstance(self.raw.values, Drawings) or not data.classes:
            return data
        names, change = judging.true_digits(self.judges(), *evidence(data), data.classes)
        self.changes.append(change)
        return data.renamed(names) if names else data


def evidence(data: Dataset) -> tuple[Array, list[str | None]]:
    rows = sample_of(len(data))
    return data.images[rows], [data.label(row) for row in rows]


def each_picture(pictures: Pictures, convert: Callable[[Image.Image], Array]) -> Array:
    check_rows(pictures.count)
    images = np.empty((pictures.count, SIDE, SIDE), np.uint8)
    for row in range(pictures.count):
        progress.report("Reading pictures", row / pictures.count)
        images[row] = convert(pictures.decode(row))
    return images
