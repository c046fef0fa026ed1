"""Getting back the earlier epochs of a run that is no longer fresh, so that it can be replayed."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

import numpy as np
from psygnal import Signal

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import DigitpadError, InputError
from digitpad.model.trained import Model
from digitpad.store.run_frames import read_frames
from digitpad.training.catalogue import Catalogue
from digitpad.training.learnt import is_own
from digitpad.training.running import train
from digitpad.workspace.data_source import MNIST, files_at
from digitpad.workspace.job import Job, nothing
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

NO_RECIPE = {
    "by_hand": "its steps were taken by hand",
    "own_code": "its steps were taken by a student’s own code",
}
TOLERANCE = 0.1  # of the weights' size. An older version's L-BFGS ends a few per cent away.


class Replays:
    """Gives a run its frames again: those that were stored, or else by training it again."""

    changed = Signal()

    def __init__(self, services: Services, runs: Runs, sources: Sources) -> None:
        self._services = services
        self._runs = runs
        self._sources = sources
        self._job = Job(services.inbox)
        self._run: Run | None = None
        """The run that was asked for last. No other holds on to frames that came from here."""
        self._status = ""
        self._job.progressed.connect(self._set_status)

    def is_fetching(self, run: Run) -> bool:
        return run is self._run and self._job.busy

    def status_of(self, run: Run) -> str:
        """A sentence on how the fetching of a run's frames is going, or why it failed."""
        return self._status if run is self._run else ""

    def read_stored(self, run: Run, last: Model) -> None:
        """Fetch the frames of a run that has none, if it has a file of them. That is quick."""
        is_wanted = not run.frames and run is not self._run
        if is_wanted and self._runs.store.frames_path(run.id).exists():
            self._start(run, partial(self._stored, run, last), nothing)

    def fetch(self, run: Run, last: Model, then: Callable[[], object] = nothing) -> None:
        """Fetch the frames of the run that ended with this model, and call `then` if they come."""
        catalogue = self._services.catalogue

        def frames() -> list[Model]:
            return self._stored(run, last) or self._trained_again(run, last, catalogue)

        self._start(run, frames, then)

    def cancel(self) -> None:
        if self._job.busy:
            self._job.cancel()
            self._set_status("")

    def _start(
        self, run: Run, frames: Callable[[], list[Model]], then: Callable[[], object]
    ) -> None:
        def frames_or_cause() -> list[Model] | str:
            try:
                return frames()
            except DigitpadError as error:
                return str(error)

        def take(result: list[Model] | str) -> None:
            if isinstance(result, str):
                self._set_status(f"No earlier epochs were kept, and it cannot run again: {result}")
                return
            run.frames = result
            self._set_status("")
            then()

        if self._run:
            self._run.forget_earlier_epochs()
        self._run = run
        self._job.start(frames_or_cause, take)
        self._set_status("")

    def _set_status(self, status: str) -> None:
        self._status = status
        self.changed.emit()

    # In the job's thread

    def _stored(self, run: Run, last: Model) -> list[Model]:
        try:
            return read_frames(self._runs.store.frames_path(run.id), last)
        except InputError:  # missing or damaged, and the recipe may make up for either
            return []

    def _trained_again(self, run: Run, last: Model, catalogue: Catalogue) -> list[Model]:
        record = run.record
        if record.outcome in NO_RECIPE:
            raise InputError(f"{NO_RECIPE[record.outcome]}.")
        if last.trained_on.drawings:
            raise InputError("it also learnt from the drawings of that day.")
        progress.report(f"Loading {record.data}…")
        data = self._data_of(run, last)
        again = Run(record)
        with closing(train(catalogue.recipe(data, **record.recipe), data)) as snapshots:
            for snapshot in snapshots:
                again.take(snapshot)
                stage = f"Running it again: epoch {snapshot.epoch:,} of {run.epoch:,}…"
                progress.report(stage, snapshot.epoch / max(run.epoch, 1))
                if snapshot.epoch >= run.epoch:  # the run may have been stopped there
                    break
        if not have_same_weights(again.frames[-1], last):
            raise InputError("its recipe now leads to other weights.")
        return [*again.frames[:-1], last]

    def _data_of(self, run: Run, last: Model) -> Dataset:
        """The very rows that the run was trained on. An imported run's must have been opened."""
        place = run.record.source
        if last.trained_on.is_mnist:
            source = self._sources.up_to_date(MNIST)
        elif place.get("kind") == "file":
            source = self._sources.read(*files_at(place))
        else:
            source = self._sources.at(place) or self._sources.opened or MNIST
        for version in (source.original, source):
            if is_own(last, version.load("training")):
                return version.load("training")
        cause = "has changed since" if place else "is not open"
        raise InputError(f"{run.record.data} {cause}.")


def have_same_weights(first: Model, second: Model) -> bool:
    def flattened(arrays: Sequence[Array]) -> Array:
        return np.concatenate([array.ravel() for array in arrays])

    ours = flattened([layer.weights for layer in first.layers])
    theirs = flattened([layer.weights for layer in second.layers])
    if ours.shape != theirs.shape:
        return False
    return bool(np.linalg.norm(ours - theirs) <= TOLERANCE * np.linalg.norm(theirs))
