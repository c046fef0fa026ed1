"""Every run, from this start and earlier ones, and which of them are on the plots."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from psygnal import Signal

from digitpad.data.safety import FileError
from digitpad.errors import InputError
from digitpad.store import library
from digitpad.store.run_store import Record, RunStore, new_id
from digitpad.training.run_labels import RunName, run_names
from digitpad.training.sweep import Sweep
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run, subject_for
from digitpad.workspace.messages import Trouble, Ways
from digitpad.workspace.plotted import Plotted
from digitpad.workspace.services import Services

READ_AT_ONCE = 20  # the newest runs are read before the window opens, and the rest behind it
MAX_REPLAYS = 16  # only this many of the newest runs hold on to their earlier epochs


class Runs:
    """The list of runs, which is kept in step with the store.

    A scratch workspace's list is given the `main` one. It then starts empty, and only looks at the
    main list to give its own runs numbers and names that are free.
    """

    changed = Signal()
    removed = Signal(object)
    kept_after_all = Signal()
    """Some runs could not be stored at first, and now all of them are stored."""

    def __init__(self, services: Services, main: Runs | None = None) -> None:
        self.store = RunStore()
        self.viewed_sweep = services.memory.get("sweep", "")
        """The group whose scores are plotted in place of the curves."""
        self.plotted = Plotted()
        self._services = services
        self._main = main
        self._reading = services.job()
        self._runs: dict[str, Run] = {}
        self._names: dict[str, RunName] = {}
        self._named_among: tuple[list[Record], list[str]] = ([], [])
        """The records and the saved models that `_names` was worked out for."""
        if not main:
            self._merge(self._newest_stored())
        self.reload()

    # Looking runs up

    @property
    def all(self) -> list[Run]:
        """All the runs, the newest first."""
        return [self._runs[run_id] for run_id in sorted(self._runs, reverse=True)]

    @property
    def last(self) -> Run | None:
        """The run that the name "Last run" stands for."""
        return next((run for run in self.all if run.path and run.record.can_be_last), None)

    @property
    def unkept(self) -> list[Run]:
        return [run for run in self.all if run.is_unkept]

    def get(self, run_id: str) -> Run | None:
        """Find a run, even if it is in the store and has not been listed yet."""
        if run_id not in self._runs:
            record = self.store.record(run_id)
            if record:
                self._runs[run_id] = self._stored_run(record)
        return self._runs.get(run_id)

    def of_group(self, group: str) -> list[Run]:
        """List a group's runs, in the order in which they were trained."""
        if not group:
            return []
        return [run for run in reversed(self.all) if run.record.group == group]

    def sweep(self, group: str) -> Sweep | None:
        """Return None for a group that is no sweep, or whose values this digitpad cannot plot."""
        members = self.of_group(group)
        settings = {run.record.swept for run in members}
        if len(settings) != 1 or not all(run.is_sweep_point for run in members):
            return None
        return Sweep(settings.pop(), [run.point for run in members if run.has_ended])

    def _lasting_records(self) -> list[Record]:
        """List the records whose names and numbers are in use, in this list or the main one."""
        runs = self._main._runs | self._runs if self._main else self._runs
        return [run.record for run in runs.values() if not run.is_temporary]

    # Following the store

    def reload(self) -> None:
        """Read the store again, since another window may have changed it."""

        def read() -> list[Record]:
            self.store.tidy()
            return list(self.store.newest_first())

        if not self._main:
            self._reading.start(read, self._merge)

    def _newest_stored(self) -> list[Record]:
        return list(islice(self.store.newest_first(), READ_AT_ONCE))

    def _stored_run(self, record: Record) -> Run:
        return Run(record, self.store.model_path(record.id))

    def _merge(self, records: Sequence[Record]) -> None:
        """List the runs of these records, beside those that exist only in memory."""
        runs = {run.id: run for run in self._runs.values() if not run.path}
        for record in records:
            if record.id not in runs:
                run = self._runs.get(record.id) or self._stored_run(record)
                run.record = record
                runs[run.id] = run
        self._runs = runs
        self._tell_of_change()

    def _announce(self) -> None:
        """Tell of a change that this window has made to the list."""
        if self._reading.busy:  # the records that are being read lack this change
            self.reload()
        self._tell_of_change()

    def _tell_of_change(self) -> None:
        self.settle_names()
        self.plotted = self.plotted.after_ticking(self._in_order_of_ticking())
        self.changed.emit()

    # Adding and keeping

    def next_place(self, is_temporary: bool = False, is_swept: bool = False) -> tuple[str, int]:
        """Choose a new run's id and number, which come after those of every lasting run."""
        records = [*self._newest_stored(), *self._lasting_records()]
        # The newest records may all be a sweep's, which have no numbers.
        numbered = (record for record in self.store.newest_first() if record.number)
        records += islice(numbered, 1)
        newest_id = max([*self._runs, *(record.id for record in records)], default="")
        highest = max((record.number for record in records), default=0)
        number = 0 if is_temporary or is_swept else highest + 1  # such runs go by their names
        return new_id(newest_id), number

    def add(self, run: Run) -> None:
        self._runs[run.id] = run
        replayable = [other for other in self.all if other.frames and other.has_ended]
        for old in replayable[MAX_REPLAYS:]:
            old.forget_earlier_epochs()
        self._announce()

    def list_stored(self, records: Sequence[Record]) -> list[Run]:
        """List the runs of records that have just been put into the store, and return them."""
        runs = [run for record in records if (run := self.get(record.id))]
        self._announce()
        return runs

    def adopt(self, runs: Iterable[Run]) -> None:
        """Take over the runs of a scratch workspace, with any that it could not store."""
        for run in runs:
            if run.id not in self._runs:
                self.add(run)
        self.keep_or_warn()

    def keep(self, runs: Iterable[Run]) -> None:
        """Store those of the runs that are temporary and have ended, so that they last."""
        temporary = [run for run in runs if run.is_temporary and run.has_ended]
        for run in temporary:
            run.is_temporary = False
            run.is_unkept = True
        if temporary:
            self.keep_or_warn()

    def keep_again(self) -> str:
        """Try to store the runs that are not kept. Return what went wrong, or "" if nothing did."""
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
            ways = self.ways_to_keep()
            self._services.messages.error(f"{warning} {problem}", ways, Trouble.UNKEPT_RUNS)

    def ways_to_keep(self) -> Ways:
        def erase_and_try_again() -> None:
            self.erase_deleted()
            self.keep_or_warn()

        ways = {"Try again": self.keep_or_warn}
        if not self._services.trash.is_empty:
            ways["Erase what I deleted"] = erase_and_try_again
        return ways

    # Deleting

    def discard(self, runs: Sequence[Run]) -> None:
        """Take runs that were never stored off the list. This cannot be undone."""
        self._remove(runs)

    def delete(self, runs: Sequence[Run]) -> None:
        ended = [run for run in runs if run.has_ended]
        if not ended:
            raise InputError("Stop the run first.")
        in_trash = self._remove(ended)

        def flip() -> None:
            nonlocal in_trash
            if ended[0].id in self._runs:
                in_trash = self._remove(ended)
            else:
                self._bring_back(ended, in_trash)

        what = f"“{ended[0].name}”" if len(ended) == 1 else counted(len(ended), "run")
        self._services.messages.remark(f"Deleted {what}.", self._services.history.add(flip))

    def erase_deleted(self) -> None:
        """Free the room that deleted runs and models have taken up so that Undo could work."""
        self._services.trash.empty([library.folder(), self.store.folder])

    def _remove(self, runs: Sequence[Run]) -> dict[Path, Path]:
        """Take runs off the list, and return where in the trash each of their files now lies."""
        paths: list[Path] = []
        for run in runs:
            if run.path:  # the record goes first, so that no run is ever listed without a model
                paths += [self.store.record_path(run.id), run.path, self.store.frames_path(run.id)]
        in_trash = {path: self._services.trash.put(path) for path in paths if path.exists()}
        for run in runs:
            self._runs.pop(run.id, None)
        self._announce()
        self.removed.emit(runs)
        return in_trash

    def _bring_back(self, runs: Sequence[Run], in_trash: dict[Path, Path]) -> None:
        for path, hidden in reversed(in_trash.items()):
            self._services.trash.take_back(hidden, path)
        self._runs |= {run.id: run for run in runs}
        self._announce()

    # Naming

    def settle_names(self) -> None:
        """Work out what to call each run. Imported names give way to runs' and saved models'."""
        among = (self._lasting_records(), library.model_names())
        if among != self._named_among:  # with a thousand runs, naming takes a while
            self._named_among = among
            self._names = run_names(*among)
        for run in self._runs.values():
            run.names = self._names.get(run.id)

    def rename(self, run: Run, name: str) -> None:
        library.check_name(name)
        others = [record for record in self._lasting_records() if record.id != run.id]
        taken = [record.name for record in others if not record.has_imported_name]
        if library.is_among(name, library.model_names() + taken):
            raise InputError(f"The name “{name}” is taken; choose another.")
        self._update([run], lambda record: replace(record, name=name, is_named=True))

    def rename_group(self, group: str, name: str) -> None:
        library.check_name(name)
        self._update(self.of_group(group), lambda record: replace(record, group_name=name))

    def _update(self, runs: Sequence[Run], edit: Callable[[Record], Record]) -> None:
        """Change the runs' records. A temporary run that the user has named is kept."""
        if not all(run.has_ended for run in runs):
            raise InputError("Let the run end first.")
        for run in runs:
            stored = self.store.record(run.id)
            if stored:
                self.store.update(edit(stored))
            run.record = edit(run.record)
        self.keep(runs)
        self._announce()

    # The plots

    @property
    def shown(self) -> list[Run]:
        """The ticked runs, the oldest first. Those that the plots show now are in `plotted`."""
        return sorted(self._in_order_of_ticking(), key=lambda run: run.id)

    def _in_order_of_ticking(self) -> list[Run]:
        ids = self._services.memory.texts("shown")
        return [self._runs[run_id] for run_id in ids if run_id in self._runs]

    @property
    def picked(self) -> list[Run]:
        """The runs of the sweep in view, or else the ticked runs. The oldest comes first."""
        return self.of_group(self.viewed_sweep) or self.shown

    def show(self, runs: Sequence[Run], shown: bool = True) -> None:
        """Tick runs, which brings them into view, or untick them."""
        ids = [run.id for run in runs]

        def edit(old: list[str]) -> list[str]:
            others = [run_id for run_id in old if run_id not in ids]
            return others + ids if shown else others

        self._services.memory.change_texts("shown", edit)
        self.view_sweep("")

    def hide_all(self) -> None:
        self.show(self.shown, False)

    def view_sweep(self, group: str) -> None:
        self.viewed_sweep = group
        self._services.memory.set("sweep", group)
        self._tell_of_change()
