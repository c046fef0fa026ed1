"""Every run, from this start and earlier ones, and which of them are on the plots."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from psygnal import Signal

from digitpad.colours import SERIES
from digitpad.data.safety import FileError
from digitpad.errors import InputError
from digitpad.model.trained import RESULTS
from digitpad.store import library
from digitpad.store.export.results import CURVES, write_csv
from digitpad.store.export.runs_file import read_runs, write_runs
from digitpad.store.run_names import shown_names
from digitpad.store.run_store import Record, RunStore, new_id
from digitpad.training.sweep import Sweep
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run
from digitpad.workspace.messages import Ways
from digitpad.workspace.services import Services

AT_ONCE = 20  # the newest are read before the window opens, and the rest behind it
MAX_REPLAYS = 16


class Runs:
    changed = Signal()
    removed = Signal(object)
    kept_after_all = Signal()
    """The runs that could not be stored have now been."""

    def __init__(self, services: Services) -> None:
        self.store, self._services, self._job = RunStore(), services, services.job()
        self._runs: dict[str, Run] = {}
        self.lesson = ""
        """The open lesson's group. It has plots of its own, so the user's stay as they are."""
        self._shown_in_lesson: list[str] = []
        self.viewed_sweep = services.memory.get("sweep", "")
        """The group whose scores are plotted in place of the curves."""
        self._merge(list(islice(self.store.newest_first(), AT_ONCE)))
        self.reload()

    @property
    def all(self) -> list[Run]:
        """The newest first."""
        return [self._runs[key] for key in sorted(self._runs, reverse=True)]

    @property
    def last(self) -> Run | None:
        return next((run for run in self.all if run.path and run.record.can_be_last), None)

    @property
    def unkept(self) -> list[Run]:
        return [run for run in self.all if run.is_unkept]

    def get(self, run: str) -> Run | None:
        if run not in self._runs and (record := self.store.record(run)):
            self._runs[run] = Run(record, self.store.model_path(run))
        return self._runs.get(run)

    def of_group(self, group: str) -> list[Run]:
        """In the order that they were trained."""
        return [run for run in self.all[::-1] if group and run.record.group == group]

    def sweep(self, group: str) -> Sweep | None:
        """None for a group that is no sweep, or whose values this digitpad cannot plot."""
        members = self.of_group(group)
        settings = {run.record.swept for run in members}
        if len(settings) != 1 or not all(run.is_sweep_point for run in members):
            return None
        return Sweep(settings.pop(), [run.point for run in members if run.record.ending])

    def reload(self) -> None:
        """Another window may have changed them."""

        def read() -> list[Record]:
            self.store.tidy()
            return list(self.store.newest_first())

        self._job.start(read, self._merge)

    def settle_names(self) -> None:
        """Call it when the saved models change, since imported names give way to theirs."""
        names = shown_names([run.record for run in self._runs.values()], library.model_names())
        for run in self._runs.values():
            run.shown_name = names[run.id]

    def next_place(self) -> tuple[str, int]:
        """A new run's id and number, after those of every stored run."""
        newest = [*islice(self.store.newest_first(), AT_ONCE), *(r.record for r in self.all)]
        number = max((record.number for record in newest if not record.is_lesson), default=0)
        return new_id(max((record.id for record in newest), default="")), number + 1

    def add(self, run: Run) -> None:
        self._runs[run.id] = run
        for old in [old for old in self.all if old.frames and old.path][MAX_REPLAYS:]:
            old.frames = []
        self._announce()

    def keep_again(self) -> str:
        """Try to store the runs that are not kept. Return what went wrong, or else nothing."""
        waiting = self.unkept
        if not waiting:
            return ""
        problem = ""
        for run in waiting:
            try:
                self.store.add(run.record, run.model())
            except FileError as error:
                problem = str(error)
            else:
                run.path = self.store.model_path(run.id)
                run.is_unkept = False
        self._announce()
        if not problem:
            self.kept_after_all.emit()
            self._services.messages.remark(f"{subject_for(waiting)} kept now.")
        return problem

    def keep_or_warn(self) -> None:
        problem = self.keep_again()
        if problem:
            warning = f"{subject_for(self.unkept)} not kept, and will be lost when you quit."
            self._services.messages.error(f"{warning} {problem}", self.ways_to_keep())

    def ways_to_keep(self) -> Ways:
        def erase_and_try_again() -> None:
            self.erase_deleted()
            self.keep_or_warn()

        ways = {"Try again": self.keep_or_warn}
        if not self._services.trash.is_empty:
            ways["Erase what I deleted"] = erase_and_try_again
        return ways

    def erase_deleted(self) -> None:
        """Until now, deleted runs and models have taken up room, so that Undo could work."""
        self._services.trash.empty([library.folder(), self.store.folder])

    def discard(self, runs: Iterable[Run]) -> None:
        """For those that have nothing to keep, or are about to be trained again."""
        self._hide(runs := list(runs))
        self.removed.emit(runs)

    def delete(self, runs: Sequence[Run]) -> None:
        if not (runs := [run for run in runs if run.record.ending]):
            raise InputError("Stop the run first.")
        hidden = self._hide(runs)
        self.removed.emit(runs)

        def flip() -> None:
            nonlocal hidden
            if runs[0].id in self._runs:
                hidden = self._hide(runs)
                self.removed.emit(runs)
                return
            for path, place in reversed(hidden.items()):
                self._services.trash.take_back(place, path)
            self._runs |= {run.id: run for run in runs}
            self._announce()

        what = f"“{runs[0].name}”" if len(runs) == 1 else counted(len(runs), "run")
        self._services.messages.remark(f"Deleted {what}.", self._services.history.add(flip))

    def rename(self, run: Run, name: str) -> None:
        library.check_name(name)
        others = [other.record for other in self.all if other is not run]
        run_names = [record.name for record in others if not record.has_imported_name]
        if library.is_among(name, library.model_names() + run_names):
            raise InputError(f"The name “{name}” is taken; choose another.")
        self._update([run], lambda record: replace(record, name=name, is_named=True))

    def rename_group(self, group: str, name: str) -> None:
        library.check_name(name)
        self._update(self.of_group(group), lambda record: replace(record, group_name=name))

    def set_apart(self, runs: Sequence[Run]) -> None:
        """Move runs out of a lesson, into a group of their own that is always listed."""
        group = new_id()
        self._update(runs, lambda record: replace(record, group=group, is_lesson=False))

    @property
    def shown(self) -> list[Run]:
        ids = self._shown_in_lesson if self.lesson else self._services.memory.texts("shown")
        return [self._runs[key] for key in sorted(ids) if key in self._runs]

    def show(self, runs: Sequence[Run], shown: bool = True) -> None:
        ids = [run.id for run in runs]
        self._change_shown(lambda old: [key for key in old if key not in ids] + ids * shown)

    def show_new(self, runs: Sequence[Run]) -> None:
        """Older curves give way, so that no two share a colour."""
        runs = runs[-len(SERIES) :]
        colours = {run.record.number % len(SERIES) for run in runs}
        self.show([old for old in self.shown if old.record.number % len(SERIES) in colours], False)
        self.show(runs)

    def view_sweep(self, group: str) -> None:
        self.viewed_sweep = group
        if not self.lesson:
            self._services.memory.set("sweep", group)
        self.changed.emit()

    def set_lesson(self, group: str) -> None:
        self.lesson, self._shown_in_lesson = group, []
        self.view_sweep("" if group else self._services.memory.get("sweep", ""))

    def export_file(self, runs: Sequence[Run], path: Path) -> None:
        unkept = [run for run in runs if run.is_unkept]
        if unkept:
            raise InputError(
                f"{subject_for(unkept)} not kept, and only kept runs can be exported. "
                "Model ▸ Export can still save the pad’s model to another disk."
            )
        if not (records := [run.record for run in sorted(runs, key=lambda r: r.id) if run.path]):
            raise InputError("Only a run that has ended can be exported.")
        said = f"Exported {counted(len(records), 'run')} to {path}."
        self._services.files.queue(
            lambda: write_runs(records, self.store, path),
            lambda _: self._services.messages.remark(said),
        )

    def import_file(self, path: Path, then: Callable[[list[Run]], object]) -> None:
        def take(records: list[Record]) -> None:
            runs = [run for record in records if (run := self.get(record.id))]
            self.settle_names()
            sweeps = {group for group in {run.record.group for run in runs} if self.sweep(group)}
            curves = [run for run in runs if run.record.group not in sweeps]
            self.show(self.shown, False)
            self.show_new(curves)
            if runs and not curves:
                self.view_sweep(runs[-1].record.group)
            self._announce()
            self._services.messages.remark(f"Opened {counted(len(runs), 'run')} from {path.name}.")
            then(runs)

        self._services.files.queue(lambda: read_runs(path, self.store), take)

    def export_curves(self, runs: Sequence[Run], path: Path) -> None:
        named = [(run.name, run.curves) for run in runs if run.curves]
        rows = (
            [name, int(epoch), *(curves[m][at] if m in curves else None for m in RESULTS[1:])]
            for name, curves in named
            for at, epoch in enumerate(curves["epochs"])
        )
        self._services.files.queue(
            lambda: write_csv(["run", *RESULTS], rows, path, CURVES, [name for name, _ in named]),
            lambda _: self._services.messages.remark(f"Saved {path}."),
        )

    def _change_shown(self, edit: Callable[[list[str]], list[str]]) -> None:
        if self.lesson:
            self._shown_in_lesson = edit(self._shown_in_lesson)
        else:
            self._services.memory.change_texts("shown", edit)
        self.view_sweep("")

    def _update(self, runs: Sequence[Run], edit: Callable[[Record], Record]) -> None:
        if not all(run.record.ending for run in runs):
            raise InputError("Let the run end first.")
        for run in runs:
            if stored := self.store.record(run.id):
                self.store.update(edit(stored))
            run.record = edit(run.record)
        self._announce()

    def _hide(self, runs: Sequence[Run]) -> dict[Path, Path]:
        """Each record goes before its model, so that no run is listed without one."""
        paths = [p for r in runs if r.path for p in (self.store.record_path(r.id), r.path)]
        hidden = {path: self._services.trash.put(path) for path in paths if path.exists()}
        for run in runs:
            self._runs.pop(run.id, None)
        self._announce()
        return hidden

    def _announce(self) -> None:
        if self._job.busy:  # what it is reading is out of date
            self.reload()
        self.settle_names()
        self.changed.emit()

    def _merge(self, records: Sequence[Record]) -> None:
        runs = {key: run for key, run in self._runs.items() if not run.path}
        for record in records:
            if record.id not in runs:
                runs[record.id] = self._runs.get(record.id) or Run(
                    record, self.store.model_path(record.id)
                )
                runs[record.id].record = record
        self._runs = runs
        self.settle_names()
        self.changed.emit()


def subject_for(runs: Sequence[Run]) -> str:
    """The start of a sentence about them: "“Run 3” is", or "4 runs are"."""
    return f"“{runs[0].name}” is" if len(runs) == 1 else f"{counted(len(runs), 'run')} are"
