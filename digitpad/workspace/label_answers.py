"""Where an answer about a label is kept: among a data set's edits, or in My drawings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from psygnal import Signal

from digitpad.data.editing import Edits, RowId
from digitpad.dataset import Dataset
from digitpad.store.gallery import Before
from digitpad.workspace.data_viewer import DataViewer
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.job import nothing
from digitpad.workspace.lab_scores import LabelCheck
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

CheckTest = Callable[[LabelCheck], bool]


class Answers(Protocol):
    """Each of the three answers adds one change to the undo history."""

    @property
    def names(self) -> Mapping[str, str]:
        """The present name of each class that was renamed."""

    def test_of_answer(self) -> CheckTest:
        """Give a test of whether a row has been relabelled, kept or dropped."""

    def test_of_presence(self, scored: Dataset) -> CheckTest:
        """Give a test of whether a row that is not yet answered is still among the data."""

    def relabel(self, check: LabelCheck, label: str) -> None: ...

    def keep(self, check: LabelCheck) -> None: ...

    def drop(self, check: LabelCheck) -> None: ...


class EditAnswers:
    """The answers about the file in view, or about MNIST."""

    def __init__(self, sources: Sources, data_view: DataViewer) -> None:
        self._sources = sources
        self._data_view = data_view

    @property
    def _edits(self) -> Edits:
        return self._data_view.source.edits

    @property
    def names(self) -> Mapping[str, str]:
        return self._edits.names

    def test_of_answer(self) -> CheckTest:
        answered = self._edits.rows
        return lambda check: check.row_id in answered

    def test_of_presence(self, scored: Dataset) -> CheckTest:
        left_out = self._edits.left_out_writers(scored)
        return lambda check: check.writer not in left_out

    def relabel(self, check: LabelCheck, label: str) -> None:
        self._edit(lambda edits: edits.relabel(check.data, check.row, label))

    def keep(self, check: LabelCheck) -> None:
        self._edit(lambda edits: edits.keep(check.data, check.row))

    def drop(self, check: LabelCheck) -> None:
        self._edit(lambda edits: edits.drop(check.data, check.row))

    def _edit(self, change: Callable[[Edits], Edits]) -> None:
        self._sources.edit(self._data_view.source, change)


class DrawingAnswers:
    """My drawings is changed in its own store. The memory notes which drawings were answered."""

    KEPT = "kept_drawings"
    MENDED = "mended_drawings"

    changed = Signal()

    def __init__(self, services: Services, drawings: Drawings) -> None:
        self._history = services.history
        self._memory = services.lasting_memory
        self._drawings = drawings

    @property
    def names(self) -> Mapping[str, str]:
        return {}

    @property
    def mended_count(self) -> int:
        return len(self._memory.texts(self.MENDED))

    def test_of_answer(self) -> CheckTest:
        notes = {*self._memory.texts(self.KEPT), *self._memory.texts(self.MENDED)}
        return lambda check: note_on(check) in notes

    def test_of_presence(self, scored: Dataset) -> CheckTest:
        present = set(self._row_ids().values())
        return lambda check: check.row_id in present

    def relabel(self, check: LabelCheck, label: str) -> None:
        self._mend(check, partial(self._drawings.gallery.relabel, self._ids_of(check), label))

    def keep(self, check: LabelCheck) -> None:
        self._note(self.KEPT, check, nothing)

    def drop(self, check: LabelCheck) -> None:
        self._mend(check, partial(self._drawings.gallery.delete, self._ids_of(check)))

    def _row_ids(self) -> dict[int, RowId]:
        data = self._drawings.data
        return {key: RowId.of(data, row) for row, key in enumerate(self._drawings.items)}

    def _ids_of(self, check: LabelCheck) -> list[int]:
        return [key for key, row_id in self._row_ids().items() if row_id == check.row_id]

    def _mend(self, check: LabelCheck, work: Callable[[], Before]) -> None:
        self._note(self.MENDED, check, self._drawings.edit(work))

    def _note(self, key: str, check: LabelCheck, flip_drawing: Callable[[], object]) -> None:
        """Note an answer at once, since the store takes a moment and the next key may not."""
        note = note_on(check)

        def toggle_note() -> None:
            if note in self._memory.texts(key):
                self._memory.change_texts(key, lambda notes: [one for one in notes if one != note])
            else:
                self._memory.change_texts(key, lambda notes: [*notes, note])
            self.changed.emit()

        def flip() -> None:
            flip_drawing()
            toggle_note()

        toggle_note()
        self._history.add(flip)


def note_on(check: LabelCheck) -> str:
    return f"{check.row_id.image_key:x}"
