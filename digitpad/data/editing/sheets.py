"""The characters of a photographed sheet, added to a data set as one more writer's rows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from digitpad.data.labels import checked_label, label_text
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Images
from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN, FINE_PEN, nearest_drawn


@dataclass(frozen=True, eq=False)
class AddedSheet:
    """The photograph is not kept, so each character is drawn with both pens."""

    writer: str
    labels: tuple[str, ...]
    fine_images: Images
    broad_images: Images

    @classmethod
    def of(cls, writer: str, labels: Sequence[str], draw: Callable[[float], Images]) -> Self:
        """`draw` gives the characters' images for a pen's width."""
        name = label_text(writer)
        if name is None:
            raise InputError("Give the sheet’s writer a name.")
        images = draw(FINE_PEN)
        if not len(images):
            raise InputError("The sheet has no characters to add.")
        if len(labels) != len(images):
            raise InputError(f"There are {len(images):,} characters but {len(labels):,} labels.")
        return cls(name, tuple(map(checked_label, labels)), images, draw(BROAD_PEN))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AddedSheet) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        return self.writer, self.labels, self.fine_images.tobytes()

    def drawn_with(self, pen: float) -> Images:
        return nearest_drawn(pen, self.fine_images, self.broad_images)


def with_sheets(data: Dataset, sheets: Collection[AddedSheet]) -> Dataset:
    """The data set with the sheets' rows after its own."""
    if not sheets:
        return data
    labels = [data.label(row) for row in range(len(data))]
    writers = data.writer_names()
    for sheet in sheets:
        labels += sheet.labels
        writers += [sheet.writer] * len(sheet.labels)

    @cache
    def redraw(pen: float) -> Images:
        added = [sheet.drawn_with(pen) for sheet in sheets]
        return np.concatenate([data.drawn_with(pen).images, *added])

    added_images = [sheet.fine_images for sheet in sheets]
    joined = Dataset.of(data.name, np.concatenate([data.images, *added_images]), labels)
    added_count = len(joined) - len(data)
    return replace(
        data,
        images=joined.images,
        classes=joined.classes,
        targets=joined.targets,
        sources=data.sources and [*data.sources, *writers[len(data) :]],
        strokes=data.strokes and [*data.strokes, *[None] * added_count],
        was_checked=data.was_checked and [*data.was_checked, *[False] * added_count],
        redraw=redraw,
    ).written_by(writers)
