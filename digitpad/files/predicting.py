"""Read everything in a source. Drawings and pictures may hold many characters; rows hold one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset, Split, Treatment
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.fast.blocks import in_blocks
from digitpad.errors import InputError
from digitpad.files.data import pick
from digitpad.files.formats.pictures import decode
from digitpad.files.formats.raw import Drawings, Pictures, Raw
from digitpad.files.safety import reading
from digitpad.ink.paper import opaque
from digitpad.ink.pictures import SHRUNK_BY, as_mnist
from digitpad.ink.strokes import Figure, figure_of
from digitpad.reading.model import Model, Reading
from digitpad.reading.reader import Found, Reader

CHUNK_ROWS = 4096
CHUNK_DRAWINGS = 500
SHOWN_SIDE = 1200

Read = tuple[Reading, Sequence[Figure]]


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: Array
    """Height × width × RGB, small enough to show."""
    side: float
    """The longer one, in the pixels that the characters' places are given in."""
    found: Found


@dataclass(frozen=True)
class Predicted:
    name: str
    count: int
    readings: Callable[[], Iterable[Reading]]
    sources: Sequence[str] = ()
    split: Split | None = None
    changes: tuple[str, ...] = ()
    ink: Sequence[Sequence[Figure]] = ()
    """Each reading's characters, where they were found in ink and were asked for."""

    @classmethod
    def of(cls, data: Dataset, model: Model) -> "Predicted":
        data = data.drawn_with(model.pen)

        def readings() -> Iterator[Reading]:
            for start in range(0, len(data), CHUNK_ROWS):
                progress.report("Predicting", start / len(data))
                yield from model.read(data.images[start : start + CHUNK_ROWS], data.side)

        return cls(data.name, len(data), readings, data.sources, data.split, data.changes)


def predict_path(
    path: Path, model: Model, treatment: Treatment, single: bool, keep_ink: bool = False
) -> Predicted:
    from digitpad.files.finding import Finder
    from digitpad.files.intake import settle

    def read(split: Split | None) -> Predicted:
        with finder.reading(path):
            raw = parts[split]()
            if (inks := read_ink(raw, model, treatment, single)) is None:
                found = Predicted.of(settle(str(path), raw, treatment, model), model)
            else:
                readings, groups = zip(*((r, g if keep_ink else ()) for r, g in inks), strict=True)
                remarks = tuple(filter(None, raw.remarks))
                found = Predicted(
                    str(path), len(readings), lambda: readings, changes=remarks, ink=groups
                )
        return replace(found, split=split, sources=[*map(finder.shown, raw.sources)])

    with Finder() as finder:
        parts = finder.parts(path)
        return pick({split: partial(read, split) for split in parts}, "test")


def read_ink(raw: Raw, model: Model, told: Treatment, single: bool) -> Iterator[Read] | None:
    """None for what is to be read as rows, one character each."""
    ink = raw.values
    if told.transpose:
        return None
    if isinstance(ink, Drawings) and ink.strokes:
        return read_drawings(ink, model, single)
    if (
        not (isinstance(ink, Pictures) and raw.sources)
        or (told.pictures or model.pictures) != "ink"
    ):
        return None
    # A folder of 28 × 28 pictures is a data set, whose rows may even need transposing.
    some = range(0, ink.count, ink.count // 8 + 1)
    if ink.count > 1 and all(ink.decode(row).size == (SIDE, SIDE) for row in some):
        return None
    return read_pictures(ink, raw.sources, model, single)


def read_drawings(ink: Drawings, model: Model, single: bool) -> Iterator[Read]:
    for start in range(0, len(ink.strokes), CHUNK_DRAWINGS):
        progress.report("Predicting", start / len(ink.strokes))
        figures = [figure_of(each) for each in ink.strokes[start : start + CHUNK_DRAWINGS]]
        reader = Reader(model)
        yield from ((reader.reading(found), found.groups) for found in reader.find(figures, single))


def read_pictures(
    ink: Pictures, names: Sequence[str], model: Model, single: bool
) -> Iterator[Read]:
    def read_one(one: slice) -> Read:
        if (image := as_mnist(picture := ink.decode(one.start))) is not None:
            return model.read(image[None])[0], []
        with reading(names[one.start]):
            found = (reader := Reader(model)).find_in_picture(picture, single)
        return reader.reading(found), found.groups

    for done, each in enumerate(in_blocks(read_one, ink.count, 1)):
        progress.report("Reading pictures", done / ink.count)
        yield each


def look_at(source: Path | IO[bytes], name: str, model: Model) -> Photo | Array:
    """A picture with its characters; or its 28 × 28 image, where that is all there is to it."""
    from digitpad.files.intake import settle

    picture = decode(source, name)
    with reading(name):
        if model.pictures == "ink" and as_mnist(picture) is None:
            found = Reader(model).find_in_picture(picture)
            if not found.rows:
                raise InputError("there is no digit in it.")
            side = max(picture.size) * picture.info[SHRUNK_BY]
            picture.thumbnail((SHOWN_SIDE, SHOWN_SIDE))
            return Photo(np.asarray(opaque(picture).convert("RGB")), side, found)
        image = settle(name, Raw(Pictures(1, lambda _: picture)), Treatment(), model).images[0]
        if not image.any():
            raise InputError("there is no digit in it.")
        return np.asarray(image)
