"""The parts of the state in one place, and the few actions that span them."""

from collections.abc import Callable
from pathlib import Path
from typing import IO

import numpy as np
from PySide6.QtCore import QObject, Signal

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.formats import pictures
from digitpad.files.predicting import Photo, look_at
from digitpad.files.store.models import is_model
from digitpad.gui.state.drawings import Drawings
from digitpad.gui.state.job import FileJob, Job, Messages
from digitpad.gui.state.models import Models
from digitpad.gui.state.pad import Pad
from digitpad.gui.state.runs import Runs
from digitpad.gui.state.settings import Settings
from digitpad.gui.state.sources import MNIST, Sources, origin_of
from digitpad.gui.state.teaching import Teaching
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing
from digitpad.training.holdout import rows_to_score, was_trained_on
from digitpad.training.lessons import Lesson

MAX_RECENT = 8


class State(QObject):
    lesson_changed = Signal()
    tab_wanted = Signal(str)
    gallery_wanted = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = Settings(self)
        self.messages = Messages(self)
        self.files = FileJob(self)
        self.drawings = Drawings(self, self.messages, self.files)
        self.sources = Sources(self, self.messages, self.drawings, self.files)
        self.runs = Runs(self, self.messages)
        self.models = Models(self, self.messages, self.settings, self.runs, self.drawings)
        self.pad = Pad(self, self.models.current)
        self.lesson: Lesson | None = None
        self.teaching = Teaching(self.messages, self.pad, self.drawings, self.models)
        self._lots = Job(self)
        self._lots.failed.connect(self.messages.error)
        self.files.failed.connect(self.messages.error)
        self.models.changed.connect(self._read)
        self.sources.opened_file.connect(self._remember)

    def _read(self) -> None:
        self.pad.read_with(self.models.current)

    def show_gallery(self) -> None:
        self.tab_wanted.emit("Data")
        self.gallery_wanted.emit()

    def undo(self) -> None:
        with self.messages.catching():
            if self.teaching.can_undo:
                self.teaching.undo()
            else:
                self.pad.undo()

    def open(self, path: Path) -> None:
        """A picture goes on the pad, a model into the picker, and data to the Data tab."""
        with self.messages.catching():
            if path.suffix.lower() in pictures.SUFFIXES and not path.is_dir():
                self.open_picture(lambda: path, path.name, path)
            elif path.suffix.lower() == ".npz" and is_model(path):
                self.models.open_file(path)
            else:
                self.sources.open(path.absolute())

    def open_picture(
        self, source: Callable[[], Path | IO[bytes]], name: str, path: Path | None = None
    ) -> None:
        def place(seen: Photo | Array) -> None:
            self.pad.place(seen, name)
            if path:
                self._remember(path)

        model = self.models.current
        self.files.start(lambda: look_at(source(), name, model), place)

    def keep_characters(self) -> None:
        """Every character on the pad goes into My drawings, with its reading as its label."""
        labelled = list(zip(self.pad.found.groups, self.pad.reading.characters, strict=False))
        self.drawings.add_all(lambda: [Drawing(strokes_of(g), c.label) for g, c in labelled])
        self.show_gallery()

    def place_row(self, data: Dataset, row: int) -> None:
        label = data.label(row)
        caption = f"Row {row + 1:,}" + ("" if label is None else f", labelled {label}")
        self.pad.place(data.images[row], caption, label)

    def try_test_digit(self) -> None:
        model, sources, recent = self.models.current, self.sources.all(), self.recent()

        def draw_lot() -> tuple[Dataset, int]:
            data = rows_to_score(model, origin_of(model, sources, recent).parts_for(model))
            is_known = data.targets_among(model.classes) != UNLABELLED
            is_new = ~was_trained_on(model, data)
            if not (rows := np.flatnonzero(is_known & is_new)).size:
                raise InputError(f"This model trained on every row of {model.trained_on.name}.")
            return data, int(np.random.default_rng().choice(rows))

        self._lots.start(draw_lot, lambda found: self.place_row(*found))

    def recent(self) -> list[str]:
        return self.settings.texts("recent")

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([str(path.absolute()), *self.recent()])
        self.settings.setValue("recent", list(paths)[:MAX_RECENT])

    def set_lesson(self, lesson: Lesson | None) -> None:
        if lesson or (self.runs.active and self.runs.active.is_lesson):
            self.runs.stop()
        self.lesson = lesson
        self.pad.set_framing(lesson is None or lesson.framing)
        if lesson:
            self.runs.show(self.runs.all, False)
            for name, recipe in lesson.runs.items():
                self.runs.start(recipe, MNIST, lesson_name=name)
            self.tab_wanted.emit(lesson.tab)
        else:
            self.models.leave_lesson()
        self.lesson_changed.emit()
