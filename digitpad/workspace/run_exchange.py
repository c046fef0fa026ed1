"""Export runs to a file that anyone can open, import such a file, and export curves as a table."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from digitpad.errors import InputError
from digitpad.figures.scales import RunCurves
from digitpad.model.trained import RESULTS
from digitpad.store.export.results import CURVES, write_csv
from digitpad.store.export.runs_file import read_runs, write_runs
from digitpad.store.run_store import Record
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run, subject_for
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services


class RunExchange:
    """The exports and imports of a list of runs. A job reads and writes the files."""

    def __init__(self, services: Services, runs: Runs) -> None:
        self._files = services.files
        self._messages = services.messages
        self._runs = runs

    def export_file(self, runs: Sequence[Run], path: Path) -> None:
        """Write a file of runs. It is made from the store, so temporary runs are kept first."""
        self._runs.keep(runs)
        unkept = [run for run in runs if run.is_unkept]
        if unkept:
            raise InputError(
                f"{subject_for(unkept)} not kept, and only kept runs can be exported. "
                "Model ▸ Export can still save the pad’s model to another disk."
            )
        records = [run.record for run in sorted(runs, key=lambda run: run.id) if run.path]
        if not records:
            raise InputError("Only a run that has ended can be exported.")
        remark = f"Exported {counted(len(records), 'run')} to {path}."
        self._files.queue(
            lambda: write_runs(records, self._runs.store, path),
            lambda _: self._messages.remark(remark),
        )

    def import_file(self, path: Path, then: Callable[[list[Run]], object]) -> None:
        """Store a file's runs, put them on the plots, and call `then` with them."""

        def take(records: list[Record]) -> None:
            runs = self._runs.list_stored(records)
            self._show_only(runs)
            self._messages.remark(f"Opened {counted(len(runs), 'run')} from {path.name}.")
            then(runs)

        self._files.queue(lambda: read_runs(path, self._runs.store), take)

    def _show_only(self, runs: Sequence[Run]) -> None:
        """Plot the curves of these runs or, if all of them are in sweeps, the last sweep."""
        groups = {run.record.group for run in runs}
        sweeps = {group for group in groups if self._runs.sweep(group)}
        outside_sweeps = [run for run in runs if run.record.group not in sweeps]
        self._runs.hide_all()
        self._runs.show(outside_sweeps)
        if runs and not outside_sweeps:
            self._runs.view_sweep(runs[-1].record.group)

    def export_curves(self, runs: Sequence[Run], path: Path) -> None:
        """Write a CSV table with a row for each epoch of each run."""
        lines = [RunCurves(run.name, 0, run.curves) for run in runs if run.curves]
        names = [line.name for line in lines]
        self._files.queue(
            lambda: write_csv(["run", *RESULTS], rows_of_epochs(lines), path, CURVES, names),
            lambda _: self._messages.remark(f"Saved {path}."),
        )


def rows_of_epochs(lines: Sequence[RunCurves]) -> Iterator[list[object]]:
    """Yield a run's name, an epoch, and the other results. A result that it lacks is None."""
    for line in lines:
        columns = [line.curves.get(result) for result in RESULTS if result != "epochs"]
        for row, epoch in enumerate(line.curves["epochs"]):
            values = [None if column is None else column[row] for column in columns]
            yield [line.name, int(epoch), *values]
