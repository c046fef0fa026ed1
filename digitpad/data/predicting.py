"""Read everything in a source. Drawings and pictures may hold many characters; rows hold one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from PIL.Image import Image, fromarray

from digitpad import progress, remarks
from digitpad.data.formats.picture_files import count_pages, decode, workable
from digitpad.data.formats.raw import Raw, StoredDrawings, StoredPictures
from digitpad.data.opening import HOW_TO_TRANSPOSE, SEEMS_TRANSPOSED, pick
from digitpad.data.passing_over import pass_over
from digitpad.data.safety import UndecidedFileError, reading
from digitpad.dataset import Dataset, Split
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.paper import opaque
from digitpad.ink.seeing import SHRUNK_BY, as_mnist
from digitpad.ink.strokes import Figure, figure_of
from digitpad.model.trained import Model, Reading
from digitpad.reader.findings import Found
from digitpad.reader.search import Reader
from digitpad.treatments import Treatment

CHUNK_ROWS = 4096
CHUNK_DRAWINGS = 500
SHOWN_SIDE = 1600

Read = tuple[Reading, Sequence[Figure]]
"""A reading, and the ink of each of its characters where that was asked for."""


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: Array
    """Height × width × RGB, small enough to show."""
    side: float
    """The photo's longer side, in the pixels that the characters' places are given in."""
    found: Found
    classes: tuple[str, ...]
    """The classes of the model that found the characters."""

    @property
    def scale(self) -> float:
        """Multiplying a character's place by this gives its place in `pixels`."""
        height, width, _ = self.pixels.shape
        return float(max(height, width) / self.side)

    def seen_by(self, model: Model) -> "Photo":
        """The same photo, with the characters that another model finds in it."""
        picture = fromarray(self.pixels)
        picture.info[SHRUNK_BY] = 1 / self.scale
        return replace(self, found=Reader(model).find_in_picture(picture), classes=model.classes)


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
        """A reading of each row, made as it is asked for."""
        if data.seems_transposed:  # the answers would be wrong, with nothing to show it
            cause = f"{SEEMS_TRANSPOSED} {HOW_TO_TRANSPOSE}"
            raise UndecidedFileError(data.name, cause, "transpose")
        data = data.drawn_with(model.pen)

        def readings() -> Iterator[Reading]:
            for start in range(0, len(data), CHUNK_ROWS):
                progress.report("Predicting", start / len(data))
                yield from model.read(data.images[start : start + CHUNK_ROWS], data.side)

        return cls(data.name, len(data), readings, data.sources, data.split, data.changes)


@dataclass(frozen=True)
class Predictor:
    """A model, and how the user wants sources to be read for it."""

    model: Model
    told: Treatment
    single: bool = False
    """Whether each drawing or picture is one character."""
    keep_ink: bool = False

    def files(self, *paths: Path) -> Predicted:
        """The answers for one source: its test split, or the nearest thing to one."""
        from digitpad.data.finding import Finder

        with Finder(paths, keeps_copies=True) as finder:  # every drawing gets its answer
            parts = finder.find()

            def read(split: Split | None) -> Predicted:
                with finder.reading(paths[0]):
                    return self._part(finder.name, parts, split)

            found = pick({split: partial(read, split) for split in parts}, "test")
            return replace(
                found,
                sources=[finder.shown(source) for source in found.sources],
                changes=tuple(finder.shown(change) for change in found.changes),
            )

    def picture(self, picture: Image) -> Predicted:
        """The answer for a picture that is in memory."""
        name = "the picture"
        with reading(name):
            pictures = StoredPictures(1, lambda _: workable(picture, max(picture.size)))
            return self._part(name, {None: lambda: Raw(pictures, sources=[name])}, None)

    def _part(
        self, name: str, parts: Mapping[Split | None, Callable[[], Raw]], split: Split | None
    ) -> Predicted:
        from digitpad.data.intake import Intake

        raw = parts[split]()
        changes = tuple(filter(None, raw.changes))
        sources = raw.sources
        values = raw.values
        if isinstance(values, StoredDrawings) and values.strokes and not self.told.transpose:
            found = list(self._drawings(values))
        elif isinstance(values, StoredPictures) and self._are_pages(values, sources):
            by_row, failures = self._pictures(values, sources)
            changes += pass_over(failures, len(sources))
            sources = [sources[row] for row in by_row]
            found = list(by_row.values())
        else:
            data = Intake(name, parts, self.told, self.model).read(split, to_predict=True)
            return Predicted.of(data, self.model)
        readings = [one for one, _ in found]
        ink = [figures for _, figures in found]
        return Predicted(name, len(found), lambda: readings, sources, split, changes, ink)

    def _are_pages(self, pictures: StoredPictures, sources: Sequence[str]) -> bool:
        """Whether to look for characters in these pictures, rather than read each as one image."""
        kind = self.told.pictures or self.model.pictures
        if kind != "ink" or self.told.transpose or not sources:
            return False
        # A folder of 28 × 28 pictures is a data set, whose rows may even need transposing.
        sizes = set()
        for row in range(0, pictures.count, pictures.count // 8 + 1):
            with suppress(InputError):  # it is named when all are read
                sizes.add(pictures.decode(row).size)
        return pictures.count == 1 or sizes != {(SIDE, SIDE)}

    def _drawings(self, drawings: StoredDrawings) -> Iterator[Read]:
        count = len(drawings.strokes)
        for start in range(0, count, CHUNK_DRAWINGS):
            progress.report("Predicting", start / count)
            figures = [figure_of(one) for one in drawings.strokes[start : start + CHUNK_DRAWINGS]]
            reader = Reader(self.model)
            for found in reader.find(figures, self.single):
                yield reader.reading(found), found.groups if self.keep_ink else ()

    def _pictures(
        self, pictures: StoredPictures, sources: Sequence[str]
    ) -> tuple[dict[int, Read], list[InputError]]:
        from digitpad.data.intake.tracing import each_picture

        def read(row: int) -> Read:
            picture = pictures.decode(row)
            image = as_mnist(picture)
            if image is not None:
                return self.model.read(image[None])[0], ()
            reader = Reader(self.model)
            with reading(sources[row]):
                found = reader.find_in_picture(picture, self.single)
            return reader.reading(found), found.groups if self.keep_ink else ()

        return each_picture(read, range(pictures.count), at_once=1)


def look_at(source: Path | IO[bytes], name: str, model: Model) -> Photo | Array:
    """A picture with its characters; or its 28 × 28 image, where that is all there is to it."""
    from digitpad.data.intake import Intake

    picture = decode(source, name)
    pages = count_pages(source)
    if pages > 1:
        remarks.say(f"{name} has {pages:,} pages, and the pad shows only the first.")
    with reading(name):
        if model.pictures == "resized":
            raw = Raw(StoredPictures(1, lambda _: picture))
            image = Intake(name, {None: lambda: raw}, Treatment(), model).read(None).images[0]
        else:
            image = as_mnist(picture)
        if image is not None and image.any():
            return np.asarray(image)
        found = Reader(model).find_in_picture(picture) if image is None else Found()
        if not found.rows:
            raise InputError("there is no digit in it.")
    side = max(picture.size) * picture.info[SHRUNK_BY]
    picture.thumbnail((SHOWN_SIDE, SHOWN_SIDE))
    return Photo(np.asarray(opaque(picture).convert("RGB")), side, found, model.classes)
