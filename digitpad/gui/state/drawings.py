"""The user's stored drawings, as the window last read them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.files.data import read_labelled_drawings
from digitpad.files.formats.drawings import write_drawings
from digitpad.files.labels import label_text
from digitpad.files.store.gallery import Gallery
from digitpad.gui.state.job import Job, Messages
from digitpad.ink.strokes import FINE_PEN, Drawing, Strokes, render, render_drawings

NAME = "My drawings"


class Drawings(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, messages: Messages, files: Job) -> None:
        super().__init__(parent)
        self.gallery = Gallery()
        self.items: dict[int, Drawing] = {}
        self.data = Dataset.of(NAME, np.empty((0, SIDE, SIDE), np.uint8), [])
        self._messages, self._files, self._job = messages, files, Job(self)
        self._job.failed.connect(messages.error)
        self.reload()

    def reload(self) -> None:
        """Read the database again; another window may have changed it too."""
        drawn = dict(zip(self.items, self.data.images, strict=True))

        def read() -> tuple[dict[int, Drawing], Dataset]:
            items, remark = self.gallery.read()
            images: Array = np.empty((len(items), SIDE, SIDE), np.uint8)
            for row, (key, drawing) in enumerate(items.items()):
                progress.report()
                images[row] = drawn[key] if key in drawn else render(drawing.strokes)
            data = Dataset.of(NAME, images, [d.label for d in items.values()])
            strokes = [drawing.strokes for drawing in items.values()]
            redraw = cache(lambda pen: images if pen == FINE_PEN else render_drawings(strokes, pen))
            return items, replace(data, redraw=redraw, changes=(remark,) if remark else ())

        self._job.start(read, self._loaded)

    def add(self, strokes: Strokes, label: str) -> list[int]:
        """The new drawing's id, unless it was there already."""
        ids = self.gallery.add([Drawing(strokes, checked(label))])
        self.reload()
        return ids

    def add_all(self, drawings: Callable[[], list[Drawing]]) -> None:
        self._transfer(
            lambda: len(self.gallery.add(drawings())),
            lambda count: (
                f"Added {count:,} drawings. Select any that were misread, and relabel them."
            ),
        )

    def relabel(self, ids: Sequence[int], label: str) -> None:
        self.gallery.relabel(ids, checked(label))
        self.reload()

    def delete(self, ids: Sequence[int]) -> None:
        self.gallery.delete(ids)
        self.reload()

    def import_file(self, path: Path) -> None:
        def work() -> int:
            return len(self.gallery.add(d for d in read_labelled_drawings(path) if d.strokes))

        self._transfer(work, lambda count: f"Imported {count:,} new drawings from {path.name}.")

    def export_file(self, path: Path) -> None:
        def work() -> int:
            write_drawings((items := self.gallery.drawings()).values(), path)
            return len(items)

        self._transfer(work, lambda count: f"Exported {count:,} drawings to {path}.")

    def _transfer(self, work: Callable[[], int], remark: Callable[[int], str]) -> None:
        def done(count: int) -> None:
            self._messages.remark.emit(remark(count))
            self.reload()

        self._files.start(work, done)

    def _loaded(self, result: tuple[dict[int, Drawing], Dataset]) -> None:
        items, data = result
        if [(k, d.label) for k, d in items.items()] != [
            (k, d.label) for k, d in self.items.items()
        ]:
            self.items, self.data = items, data
            self.changed.emit()
            for remark in data.changes:
                self._messages.remark.emit(f"{NAME}: {remark}.")


def checked(label: str) -> str:
    if (text := label_text(label)) is None:
        raise InputError("Give the class a name, such as + or A.")
    return text
