"""The run in progress, and those in line. Each is stored in its thread, as soon as it ends."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from time import monotonic

from psygnal import Signal

from digitpad import progress
from digitpad.data.safety import FileError
from digitpad.engine.fitting import fit
from digitpad.errors import DivergedError
from digitpad.ink.strokes import Drawing
from digitpad.store.run_store import Record, new_id
from digitpad.training.prepare import prepared
from digitpad.training.recipe import SETTINGS, Recipe
from digitpad.training.running import Loop, Snapshot, train
from digitpad.wording import ENDINGS, outcome_of, setting_value
from digitpad.workspace.data_source import MNIST, Source
from digitpad.workspace.job import Job
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

SECONDS_BETWEEN_REDRAWS = 0.15
BY_OWN_CODE = "Own code: five functions that were written in a lesson took every step."


@dataclass(frozen=True)
class Order:
    """All that it takes to train a model, and to list its run."""

    recipe: Recipe
    source: Source = MNIST
    drawings: Sequence[Drawing] = ()
    name: str = ""
    """Without a name, the run is called by its number."""
    group: str = ""
    group_name: str = ""
    swept: str = ""
    """The setting that varies in the run's sweep."""
    is_temporary: bool = False
    """The run is not to be stored."""
    up_to_date: Callable[[Source], Source] = lambda source: source
    """The function that gives the source as it is on disk when the run's turn comes."""
    own_loop: Loop | None = None
    """A student's code, which trains in the engine's place. It is no part of the run's record."""
    trained: Run | None = None
    """An ended run of the same recipe and data. The order's run is then a copy, made at once."""

    def record(self, run_id: str, number: int) -> Record:
        """Make the record that the run starts with."""
        choices = {
            name: list(value) if isinstance(value, tuple) else value  # JSON has no tuples
            for name, value in self.recipe.choices().items()
        }
        return Record(
            run_id,
            number,
            name=self.name or f"Run {number}",
            recipe=choices,
            data=self.source.name,
            source=self.source.place | {"with_drawings": bool(self.drawings)},
            group=self.group,
            group_name=self.group_name,
            swept=self.swept,
        )


class Trainer:
    """Trains one run at a time, in a job, and adds each to the list of runs."""

    changed = Signal()
    """Something about the run in progress has changed. It comes a few times a second at most."""
    began = Signal(Run)
    ended = Signal(Run)

    def __init__(self, services: Services, runs: Runs, sources: Sources) -> None:
        self.active: Run | None = None
        self.order: Order | None = None
        """The order that the active run fulfils."""
        self.latest: Run | None = None
        """The run that ended last."""
        self.waiting: deque[Order] = deque()
        self.stage = ""
        """What the active run is doing before its first epoch."""
        self.job = services.job()
        self.preparing = Job(services.inbox)
        self._messages = services.messages
        self._runs = runs
        self._sources = sources
        self._prepared_recipe: Recipe | None = None
        self._last_redraw = 0.0
        self.job.progressed.connect(self._set_stage)

    @property
    def paused(self) -> bool:
        return self.active is not None and self.job.paused

    def prepare(self, order: Order) -> None:
        """Get ready for a run that may be started. What goes wrong is told only if it is."""

        def prepare_rows() -> None:
            prepared(order.recipe, order.source.load("training"), order.drawings)

        if not self.active:
            self._prepared_recipe = order.recipe
            self.preparing.start(prepare_rows)

    def start(self, order: Order, one_step: bool = False) -> None:
        if order.recipe != self._prepared_recipe:
            self.preparing.cancel()
        if one_step and not self.active:
            self.job.step()
        self._line_up([order])

    def start_sweep(self, setting: str, orders: Sequence[Order]) -> str:
        """Train orders that differ in one setting, as a group. Return the group's id."""
        group = new_id()
        group_name = f"{SETTINGS[setting].title} sweep"

        def as_point(order: Order) -> Order:
            name = setting_value(setting, order.recipe.record()[setting])
            return replace(order, name=name, group=group, group_name=group_name, swept=setting)

        self._line_up([as_point(order) for order in orders])
        self._runs.view_sweep(group)
        return group

    def toggle_pause(self) -> None:
        if self.active:
            self.job.pause(not self.job.paused)
            self.changed.emit()

    def step(self) -> None:
        if self.active:
            self.job.step()
            self.changed.emit()

    def stop(self) -> None:
        self.waiting.clear()
        self.preparing.cancel()
        self.job.stop()

    def _line_up(self, orders: Sequence[Order]) -> None:
        # The disk is checked once for them all, so that a sweep's points share their rows.
        up_to_date = cache(self._sources.up_to_date)
        self.waiting.extend(replace(order, up_to_date=up_to_date) for order in orders)
        self._start_next()

    def _start_next(self) -> None:
        if self.waiting and not self.active:
            self._start_run(self.waiting.popleft())
        self.changed.emit()

    def _start_run(self, order: Order) -> None:
        run_id, number = self._runs.next_place(order.is_temporary, bool(order.swept))
        run = Run(order.record(run_id, number), is_temporary=order.is_temporary)
        self.active = run
        self.order = order
        self.stage = "Starting"
        self._runs.add(run)
        if not order.swept:
            self._runs.show([run])
        finish = partial(self._finish, run, order)
        if order.trained:
            run.end_as(order.trained)
            finish()
        else:
            self.job.queue(partial(self._train, run, order), after=finish)

    def _train(self, run: Run, order: Order) -> None:
        """Train and store a run. This is in the job's thread, so only `tell` changes the run."""
        last: Snapshot | None = None
        record = run.record
        # `run` belongs to the workspace's thread, so a copy gathers the frames to store.
        own_copy = Run(record)
        try:
            progress.report(f"Loading {order.source.name}")
            data = order.up_to_date(order.source).load("training")
            loop = order.own_loop or fit
            with closing(train(order.recipe, data, order.drawings, loop)) as snapshots:
                for last in snapshots:
                    self.job.tell(partial(self._take, run, last))
                    own_copy.take(last)
                    if last.ending and order.own_loop:
                        record = replace(record, ending=BY_OWN_CODE, outcome="own_code")
                    elif last.ending:
                        ending = ENDINGS[last.ending]
                        record = replace(record, ending=ending, outcome=outcome_of(last.ending))
                    else:
                        self.job.wait_for_turn()
        except DivergedError as error:
            record = replace(record, ending=str(error), diverged=True)
        except progress.Cancelled:
            self._tell_run(run, "was_stopped", True)
            # Half a run would be a false point on its sweep's plot.
            if last and last.epoch and not order.swept:
                ending = f"Stopped at epoch {last.epoch:,}."
                record = replace(record, ending=ending, outcome="stopped")
        if not (last and record.ending):
            return
        record = replace(record, results=dict(last.model.results))
        self._tell_run(run, "record", record)
        if not order.is_temporary:
            with suppress(FileError):  # `_finish` tries again, and tells the user if that fails
                frames = [] if record.diverged else own_copy.frames
                self._runs.store.add(record, last.model, frames)
                self._tell_run(run, "path", self._runs.store.model_path(run.id))

    def _tell_run(self, run: Run, field: str, value: object) -> None:
        """Have the workspace's thread set one of a run's fields."""
        self.job.tell(partial(setattr, run, field, value))

    def _set_stage(self, stage: str) -> None:
        self.stage = stage
        self.changed.emit()

    def _take(self, run: Run, snapshot: Snapshot) -> None:
        run.take(snapshot)
        if snapshot.epoch == 0 and not snapshot.ending:
            self.began.emit(run)
        is_being_watched = self.job.paused or self.job.delay > 0
        if is_being_watched or monotonic() - self._last_redraw > SECONDS_BETWEEN_REDRAWS:
            self._last_redraw = monotonic()
            self.changed.emit()

    def _finish(self, run: Run, order: Order) -> None:
        self.active = None
        self.order = None
        self.job.pause(False)
        if run.has_ended:
            self.latest = run
            run.is_unkept = run.path is None and not run.is_temporary
            self._runs.add(run)
        else:
            self._runs.discard([run])
        # In a group, diverging is part of the point. A student's code has a report of its own.
        if run.record.diverged and not (run.record.group or order.own_loop):
            self._messages.error(run.record.ending, cause=self.job)
        self._runs.keep_or_warn()
        self.ended.emit(run)
        self._start_next()
