"""Which model reads the pad: a saved one or a run's, as it is or adapted to the user's hand."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from digitpad.errors import DigitpadError
from digitpad.files.store import library
from digitpad.files.store.models import read_model
from digitpad.gui.state.drawings import Drawings
from digitpad.gui.state.job import Job, Messages
from digitpad.gui.state.run import Run
from digitpad.gui.state.runs import Runs
from digitpad.gui.state.settings import Settings
from digitpad.reading.model import Model
from digitpad.reading.teaching import teach


@dataclass(frozen=True)
class Choice:
    name: str
    model: Model
    is_saved: bool
    run: Run | None = None


class Models(QObject):
    changed = Signal()
    delete_wanted = Signal()

    def __init__(
        self,
        parent: QObject,
        messages: Messages,
        settings: Settings,
        runs: Runs,
        drawings: Drawings,
    ) -> None:
        super().__init__(parent)
        self._messages, self._settings = messages, settings
        self._runs, self._drawings, self._job = runs, drawings, Job(self)
        self._adapted: Model | None = None
        self._taught = set(settings.texts("taught"))
        self.replayed: Model | None = None
        """An earlier frame of the chosen run, while the Weights tab is showing it."""
        self.unreadable = ""
        """The saved model that has just failed to open, which Delete then stands for."""
        self.names = list(library.paths())
        name = settings.get("model", library.DEFAULT)
        try:
            self.choice = self._load(name if name in self.names else library.DEFAULT)
        except DigitpadError as error:
            QTimer.singleShot(0, self, partial(self._refuse, name, error))  # once it can show
            self.choice = self._load(library.DEFAULT)
        self._last_saved = self._before_run = self.choice
        self._job.failed.connect(messages.error)
        drawings.changed.connect(self._adapt)
        runs.began.connect(self._run_began)
        runs.changed.connect(self._run_moved)
        runs.ended.connect(self._run_ended)

    @property
    def current(self) -> Model:
        return self.replayed or self._adapted or self.choice.model

    @property
    def is_live(self) -> bool:
        return self.choice.run is not None and self.choice.run is self._runs.active

    @property
    def is_own(self) -> bool:
        return self.choice.is_saved and self.choice.name not in library.SHIPPED

    @property
    def adapting(self) -> bool:
        return self.choice.name in self._taught

    def pick(self, name: str) -> None:
        try:
            self._choose(self._load(name))
        except DigitpadError as error:
            self._choose(self.choice)
            self._refuse(name, error)

    def _refuse(self, name: str, error: DigitpadError) -> None:
        is_own = name in self.names and name not in library.SHIPPED
        self.unreadable = name if is_own else ""
        self.changed.emit()
        self._messages.offer.emit(
            str(error), {"Delete it": self.delete_wanted.emit} if is_own else {}
        )

    def pick_run(self, run: Run) -> None:
        if run.model and run is not self.choice.run:
            self._choose(Choice(run.name, run.model, False, run))

    def leave_lesson(self) -> None:
        if self.choice.run and self.choice.run.is_lesson:
            self._choose(self._last_saved)

    def replay(self, frame: Model | None) -> None:
        if frame is not self.replayed:
            self.replayed = frame
            self.changed.emit()

    def set_adapting(self, on: bool) -> None:
        self._mark_taught(self.choice.name, on)
        self._adapt()

    def save_as(self, name: str) -> None:
        library.save(self.current, name)
        self._mark_taught(name, False)
        self.pick(name)

    def open_file(self, path: Path) -> None:
        model, name = read_model(path), library.free_name(path.stem)
        library.save(model, name)
        self.pick(name)

    def rename(self, old: str, new: str) -> None:
        was_taught = old in self._taught
        library.rename(old, new)
        self._mark_taught(old, False)
        self._mark_taught(new, was_taught)
        self.pick(new)

    def delete(self, name: str) -> None:
        library.delete(name)
        self._mark_taught(name, False)
        self._choose(self.choice)

    def _load(self, name: str) -> Choice:
        model = read_model(library.paths().get(name) or library.path_for(name))
        twins = (
            r for r in self._runs.all if r.model and np.array_equal(r.model.weights, model.weights)
        )
        return Choice(name, model, True, next(twins, None))

    def _choose(self, choice: Choice) -> None:
        self.names = list(library.paths())
        if choice.is_saved and choice.name not in self.names:  # it was deleted meanwhile
            choice = self._load(library.DEFAULT)
        self.choice, self.replayed, self._adapted = choice, None, None
        self.unreadable = ""
        if choice.is_saved:
            self._last_saved = choice
            self._settings.setValue("model", choice.name)
        self._adapt()

    def _mark_taught(self, name: str, on: bool) -> None:
        self._taught = self._taught | {name} if on else self._taught - {name}
        self._settings.setValue("taught", sorted(self._taught & set(library.paths())))

    def _adapt(self) -> None:
        self._job.cancel()
        base, drawings = self.choice.model, list(self._drawings.items.values())
        if self.adapting and drawings and not self.is_live:
            self._job.start(lambda: teach(base, drawings), self._use_adapted)
        else:
            self._adapted = None
        self.changed.emit()

    def _use_adapted(self, model: Model) -> None:
        self._adapted = model
        self.changed.emit()

    def _run_began(self, run: Run) -> None:
        self._before_run = self.choice
        self.pick_run(run)

    def _run_moved(self) -> None:
        run = self.choice.run
        if self.is_live and run and run.model and run.model is not self.choice.model:
            self.choice = Choice(run.name, run.model, False, run)
            self.changed.emit()

    def _run_ended(self, run: Run, saved: bool) -> None:
        following = self.choice.run is run
        if saved:
            self._mark_taught(library.LAST_RUN, run.name in self._taught)
        if saved and (following or self.choice.name == library.LAST_RUN) and run.model:
            self._choose(Choice(library.LAST_RUN, run.model, True, run))
        elif following and run.model and run.epoch:
            self._choose(Choice(run.name, run.model, False, run))
        elif following:
            self._choose(self._before_run)  # the last good model stays
        else:
            self.names = list(library.paths())
            self.changed.emit()
