"""The run in progress, and those in line. Each is stored in its thread, as soon as it ends."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from time import monotonic
from typing import Any

from psygnal import Signal

from digitpad import progress
from digitpad.colours import SERIES
from digitpad.data.safety import FileError
from digitpad.errors import DivergedError
from digitpad.ink.strokes import Drawing
from digitpad.store.run_store import Record, new_id
from digitpad.training.prepare import prepared
from digitpad.training.recipe import SETTINGS, Recipe
from digitpad.training.running import Snapshot, train
from digitpad.wording import ENDINGS, setting_value
from digitpad.workspace.job import Job
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import MNIST, Source, Sources

BETWEEN_REDRAWS = 0.15  # seconds


@dataclass(frozen=True)
class Order:
    """All that it takes to train a model."""

    recipe: Recipe
    source: Source = MNIST
    drawings: Sequence[Drawing] = ()
    up_to_date: Callable[[Source], Source] = lambda source: source
    """Gives the source as it is on disk when the run's turn comes."""


def sweep_name(setting: str) -> str:
    return f"{SETTINGS[setting].title} sweep"


class Trainer:
    changed = Signal()
    """Anything about the run in progress, at most a few times a second."""
    began = Signal(Run)
    ended = Signal(Run)

    def __init__(self, services: Services, runs: Runs, sources: Sources) -> None:
        self.active: Run | None = None
        self.latest: Run | None = None
        """The last to end."""
        self.stage = ""
        self._prepared: Recipe | None = None
        self.job, self.preparing = services.job(), Job(services.inbox)
        self.waiting: deque[tuple[Order, dict[str, Any]]] = deque()
        self._messages, self._runs, self._last_told = services.messages, runs, 0.0
        self._sources = sources
        self.job.progressed.connect(self._set_stage)

    @property
    def paused(self) -> bool:
        return bool(self.active and self.job.paused)

    def prepare(self, order: Order) -> None:
        """Get ready for a run that may be started. What goes wrong is told only if it is."""
        if not self.active:
            load = partial(order.source.load, "training")
            self._prepared = order.recipe
            self.preparing.start(lambda: prepared(order.recipe, load(), order.drawings))

    def start(self, order: Order, one_step: bool = False, **about: Any) -> None:
        if order.recipe != self._prepared:
            self.preparing.cancel()
        if one_step and not self.active:
            self.job.step()
        self._line_up([(order, about)])

    def start_sweep(self, setting: str, orders: Sequence[Order], **about: Any) -> None:
        about = {"group": new_id(), "group_name": sweep_name(setting), "swept": setting} | about
        names = [setting_value(setting, order.recipe.record()[setting]) for order in orders]
        self._line_up([(o, about | {"name": name}) for o, name in zip(orders, names, strict=True)])
        self._runs.view_sweep(about["group"])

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

    def _line_up(self, orders: Sequence[tuple[Order, dict[str, Any]]]) -> None:
        # The disk is checked once for them all, so that a sweep's points share their rows.
        up_to_date = cache(self._sources.up_to_date)
        for order, about in orders:
            self.waiting.append((replace(order, up_to_date=up_to_date), about))
        self._next()

    def _next(self) -> None:
        if self.waiting and not self.active:
            (order, about), (key, number) = self.waiting.popleft(), self._runs.next_place()
            choices = {
                n: list(v) if isinstance(v, tuple) else v for n, v in order.recipe.choices().items()
            }
            if about.get("is_lesson"):  # numbered apart, so that their colours differ
                taken = {run.record.number % len(SERIES) for run in self._runs.shown}
                number = min({*range(1, len(SERIES))} - taken, default=len(SERIES))
            place = order.source.place | {"with_drawings": bool(order.drawings)}
            record = Record(key, number, f"Run {number}", choices, order.source.name, place)
            run = self.active = Run(replace(record, **about))
            self.stage = "Starting"
            self._runs.add(run)
            if not run.record.swept:
                self._runs.show_new([run])
            self.job.queue(partial(self._train, run, order), after=self._finish)
        self.changed.emit()

    def _train(self, run: Run, order: Order) -> None:
        """In the job's thread, so it leaves the run itself to `tell`."""
        last, record = None, run.record
        try:
            progress.report(f"Loading {order.source.name}")
            data = order.up_to_date(order.source).load("training")
            with closing(train(order.recipe, data, order.drawings)) as snapshots:
                for last in snapshots:
                    self.job.tell(partial(self._take, run, last))
                    if last.ending:
                        record = replace(record, ending=ENDINGS[last.ending])
                    else:
                        self.job.wait_for_turn()
        except DivergedError as error:
            record = replace(record, ending=str(error), diverged=True)
        except progress.Cancelled:
            # Half a run would be a false point on its sweep's plot.
            if last and last.epoch and not record.swept:
                record = replace(record, ending=f"Stopped at epoch {last.epoch:,}.")
        if last and record.ending:
            record = replace(record, results=dict(last.model.results))
            self.job.tell(partial(setattr, run, "record", record))
            with suppress(FileError):  # `_finish` tries again, and tells the user if that fails
                self._runs.store.add(record, last.model)
                self.job.tell(partial(setattr, run, "path", self._runs.store.model_path(run.id)))

    def _set_stage(self, stage: str) -> None:
        self.stage = stage
        self.changed.emit()

    def _take(self, run: Run, snapshot: Snapshot) -> None:
        run.take(snapshot)
        if not (snapshot.epoch or snapshot.ending):
            self.began.emit(run)
        if self.job.paused or self.job.delay or monotonic() - self._last_told > BETWEEN_REDRAWS:
            self._last_told = monotonic()
            self.changed.emit()

    def _finish(self) -> None:
        run, self.active = self.active, None
        assert run
        self.job.pause(False)
        if run.record.ending:
            self.latest = run
            run.is_unkept = run.path is None
            self._runs.add(run)
        else:
            self._runs.discard([run])
        if run.record.diverged and not run.record.group:  # in a group, that is part of the point
            self._messages.error(run.record.ending)
        self._runs.keep_or_warn()
        self.ended.emit(run)
        self._next()
