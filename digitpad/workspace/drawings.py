"""The user's stored drawings, as they were last read. The database is only touched in a job."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from psygnal import Signal

from digitpad import progress
from digitpad.data.formats.drawing_files import write_drawings, writers_of
from digitpad.data.labels import label_text
from digitpad.data.opening import read_labelled_drawings
from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.ink.strokes import FINE_PEN, Drawing, Strokes, render, render_drawings
from digitpad.store.gallery import Before, Gallery
from digitpad.wording import counted
from digitpad.workspace.history import Change
from digitpad.workspace.job import nothing
from digitpad.workspace.services import Services

NAME = "My drawings"


class Drawings:
    changed = Signal()

    def __init__(self, services: Services) -> None:
        self.gallery, self.job, self._services = Gallery(), services.job(), services
        self.items: dict[int, Drawing] = {}
        self.data = Dataset.of(NAME, np.empty((0, SIDE, SIDE), np.uint8), [])
        self.reload()

    def start_from(self, other: "Drawings") -> None:
        """Begin with what another workspace has read, so that no drawing is rendered again."""
        self.items = other.items
        self.data = other.data
        self.changed.emit()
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
            data = data.written_by(writers_of(items.values(), self.gallery.path))
            strokes = [drawing.strokes for drawing in items.values()]
            redraw = cache(lambda pen: images if pen == FINE_PEN else render_drawings(strokes, pen))
            return items, replace(data, redraw=redraw, changes=(remark,) if remark else ())

        self.job.start(read, self._loaded)

    def edit(self, work: Callable[[], Before], then: Callable[[int], object] = nothing) -> Change:
        """Make a change in its turn. `then` is told how many drawings it touched."""
        before: Before = {}

        def make() -> int:
            before.update(work())
            return len(before)

        def flip() -> None:
            self.job.queue(lambda: before and before.update(self.gallery.restore(before)))
            self.reload()

        self.job.queue(make, then)
        self.reload()
        return flip

    def add(self, strokes: Strokes, label: str) -> Change:
        drawing = Drawing(strokes, checked(label))
        return self.edit(lambda: self.gallery.teach(drawing))

    def add_all(self, drawings: Callable[[], list[Drawing]]) -> None:
        said = "Added {}. Select any that were misread, and relabel them."
        self._services.files.queue(
            drawings, lambda new: self._do(lambda: self.gallery.add(new), said)
        )

    def import_file(self, path: Path) -> None:
        def add(read: list[Drawing]) -> None:
            self._do(lambda: self.gallery.add(d for d in read if d.strokes), "Imported {}.")

        self._services.files.queue(lambda: read_labelled_drawings(path), add)

    def relabel(self, ids: Sequence[int], label: str) -> None:
        label = checked(label)
        self._do(lambda: self.gallery.relabel(ids, label), "Relabelled {}.")

    def delete(self, ids: Sequence[int]) -> None:
        self._do(lambda: self.gallery.delete(ids), "Deleted {}.")

    @property
    def writer(self) -> str:
        """The user's name, if they have given one."""
        return self._services.lasting_memory.get("writer", "")

    def export_file(self, path: Path, writer: str = "") -> None:
        """The name goes on those that have none: the user's own."""
        self._services.lasting_memory.set("writer", writer)
        name = label_text(writer)

        def work() -> str:
            own = [replace(d, writer=d.writer or name) for d in self.gallery.drawings().values()]
            write_drawings(own, path)
            return f"Exported {counted(len(own), 'drawing')} to {path}."

        self.job.queue(work, self._services.messages.remark)

    def _do(self, work: Callable[[], Before], said: str) -> None:
        def tell(count: int) -> None:
            self._services.messages.remark(said.format(counted(count, "drawing")), undo)

        undo = self._services.history.add(self.edit(work, tell))

    def _loaded(self, result: tuple[dict[int, Drawing], Dataset]) -> None:
        items, data = result
        old, new = ([(k, d.label) for k, d in each.items()] for each in (self.items, items))
        if new != old:
            self.items, self.data = items, data
            self.changed.emit()
            for remark in data.changes:
                self._services.messages.remark(f"{NAME}: {remark}.")


def checked(label: str) -> str:
    if (text := label_text(label)) is None:
        raise InputError("Give the class a name, such as + or A.")
    return text
