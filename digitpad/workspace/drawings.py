"""The user's stored drawings, as they were last read. The database is only touched in a job."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from psygnal import Signal

from digitpad import progress
from digitpad.data.formats.drawing_files import writers_of
from digitpad.data.formats.drawings_database import read_database
from digitpad.data.labels import checked_label, label_text
from digitpad.data.opening import read_labelled_drawings
from digitpad.dataset import Dataset
from digitpad.engine.arrays import SIDE, Array
from digitpad.ink.rendering import FINE_PEN, render, render_drawings
from digitpad.ink.strokes import Drawing, Strokes
from digitpad.store.export.drawings_export import write_drawings
from digitpad.store.gallery import Before, Gallery
from digitpad.wording import counted
from digitpad.workspace.history import Change
from digitpad.workspace.job import nothing
from digitpad.workspace.services import Services

MY_DRAWINGS = "My drawings"


class Drawings:
    """My drawings, both as strokes and as a data set. Every change to them can be undone."""

    changed = Signal()

    def __init__(self, services: Services) -> None:
        self.gallery = Gallery()
        self.job = services.job()
        self.items: dict[int, Drawing] = {}
        """The drawings by their ids, in the order of the data set's rows."""
        self.data = Dataset.of(MY_DRAWINGS, np.empty((0, SIDE, SIDE), np.uint8), [])
        self._services = services
        self.reload()

    @property
    def writer(self) -> str:
        """The user's name, if they have given one."""
        return self._services.lasting_memory.get("writer", "")

    # Reading

    def start_from(self, other: "Drawings") -> None:
        """Begin with what another workspace has read, so that no drawing is rendered again."""
        self.items = other.items
        self.data = other.data
        self.changed.emit()
        self.reload()

    def reload(self) -> None:
        """Read the database again, since another window may have changed it too."""
        images_by_id = dict(zip(self.items, self.data.images, strict=True))
        self.job.start(partial(read_gallery, self.gallery, images_by_id), self._take)

    def _take(self, result: tuple[dict[int, Drawing], Dataset]) -> None:
        items, data = result
        if ids_and_labels(items) == ids_and_labels(self.items):
            return
        self.items = items
        self.data = data
        self.changed.emit()
        for remark in data.changes:
            self._services.messages.remark(f"{MY_DRAWINGS}: {remark}.")

    # Changing

    def edit(self, work: Callable[[], Before], then: Callable[[int], object] = nothing) -> Change:
        """Queue a change, and return what undoes it. `then` gets the count of drawings changed."""
        before: Before = {}

        def make_change() -> int:
            before.update(work())
            return len(before)

        def swap_with_before() -> None:
            if before:  # it stays empty if the change failed
                before.update(self.gallery.restore(before))

        def flip() -> None:
            self.job.queue(swap_with_before)
            self.reload()

        self.job.queue(make_change, then)
        self.reload()
        return flip

    def add(self, strokes: Strokes, label: str) -> Change:
        drawing = Drawing(strokes, checked_label(label))
        return self.edit(partial(self.gallery.teach, drawing))

    def add_all(self, make_drawings: Callable[[], list[Drawing]]) -> None:
        """Add drawings that take time to make, and whose labels are only a model's readings."""

        def add(drawings: list[Drawing]) -> None:
            remark = "Added {}. Select any that were misread, and relabel them."
            self._edit_and_tell(partial(self.gallery.add, drawings), remark)

        self._services.files.queue(make_drawings, add)

    def relabel(self, ids: Sequence[int], label: str) -> None:
        relabel = partial(self.gallery.relabel, ids, checked_label(label))
        self._edit_and_tell(relabel, "Relabelled {}.")

    def delete(self, ids: Sequence[int]) -> None:
        self._edit_and_tell(partial(self.gallery.delete, ids), "Deleted {}.")

    def _edit_and_tell(self, work: Callable[[], Before], remark: str) -> None:
        """Make a change, and offer to undo it. The remark's {} becomes a count of drawings."""

        def tell(count: int) -> None:
            self._services.messages.remark(remark.format(counted(count, "drawing")), undo)

        undo = self._services.history.add(self.edit(work, tell))

    # Files

    def import_file(self, path: Path) -> None:
        def add(drawings: list[Drawing]) -> None:
            inked = [drawing for drawing in drawings if drawing.strokes]
            self._edit_and_tell(partial(self.gallery.add, inked), "Imported {}.")

        self._services.files.queue(partial(read_labelled_drawings, path), add)

    def export_file(self, path: Path, writer: str = "") -> None:
        """Write the drawings to a file. Those with no writer are the user's, and get this name."""
        self._services.lasting_memory.set("writer", writer)
        name = label_text(writer)

        def export() -> str:
            drawings = self.gallery.drawings().values()
            signed = [replace(drawing, writer=drawing.writer or name) for drawing in drawings]
            write_drawings(signed, path)
            return f"Exported {counted(len(signed), 'drawing')} to {path}."

        self.job.queue(export, self._services.messages.remark)


def read_gallery(
    gallery: Gallery, known_images: Mapping[int, Array]
) -> tuple[dict[int, Drawing], Dataset]:
    """Read the drawings, and make a data set of them. Only those not yet known are rendered."""
    items, remark = read_database(gallery.path)
    images: Array = np.empty((len(items), SIDE, SIDE), np.uint8)
    for row, (key, drawing) in enumerate(items.items()):
        progress.report()
        images[row] = known_images[key] if key in known_images else render(drawing.strokes)

    strokes = [drawing.strokes for drawing in items.values()]
    redraw = cache(lambda pen: images if pen == FINE_PEN else render_drawings(strokes, pen))
    data = Dataset.of(MY_DRAWINGS, images, [drawing.label for drawing in items.values()])
    data = data.written_by(writers_of(items.values(), gallery.path))
    return items, replace(data, redraw=redraw, strokes=strokes, changes=(remark,) if remark else ())


def ids_and_labels(items: Mapping[int, Drawing]) -> list[tuple[int, str | None]]:
    """List all that can differ between two readings of the store, since strokes never change."""
    return [(key, drawing.label) for key, drawing in items.items()]
