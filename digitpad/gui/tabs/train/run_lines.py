"""The runs as the rows of a table. Only the rows in view are ever asked for their text."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from digitpad.gui.widgets.table_views import Index
from digitpad.gui.widgets.text import tooltip
from digitpad.wording import counted, ending_in_brief, setting_value
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

HEADINGS = "Runs", "kept when you quit", "Training", "Validation", "Epochs", "Seconds", ""
Role = Qt.ItemDataRole


@dataclass(frozen=True)
class RunLine:
    """A run; or the heading of a sweep or a lesson, which stands for all its runs."""

    runs: tuple[Run, ...]
    group: str = ""

    @property
    def key(self) -> str:
        return self.group or self.runs[0].id

    @property
    def name(self) -> str:
        return self.runs[0].record.group_name if self.group else self.runs[0].name


class RunLines(QAbstractTableModel):
    def __init__(self, parent: QObject, work: Workspace) -> None:
        super().__init__(parent)
        self._work = work
        self.lines: list[RunLine] = []
        self.unfolded: set[str] = set()
        self.lists_lessons = False

    def arranged(self) -> list[RunLine]:
        """The newest first, except within a group. Lessons keep out, unless they are asked for."""
        runs, groups = self._work.runs, dict[str, list[Run]]()
        for run in runs.all:
            is_open = runs.lesson and run.record.group.startswith(runs.lesson)
            if not run.record.is_lesson or is_open or self.lists_lessons:
                groups.setdefault(run.record.group or run.id, []).insert(0, run)
        lines = []
        for key, members in groups.items():
            is_group = bool(members[0].record.group)
            lines += [RunLine(tuple(members), key)] * is_group
            if not is_group or key in self.unfolded:
                lines += [RunLine((run,)) for run in members]
        return lines

    def refresh(self) -> bool:
        """Whether its rows are other rows now."""
        lines = self.arranged()
        if is_new := [line.key for line in lines] != [line.key for line in self.lines]:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()
        self.lines = lines
        return is_new

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return HEADINGS[section] if role == Role.DisplayRole and way == way.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        is_unkept = any(run.is_unkept for run in line.runs)
        if role == Role.AccessibleTextRole and is_unkept and index.column() == 1:
            return f"Not kept · {self._texts(line)[1]}"  # a screen reader cannot see the badge
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self._texts(line)[index.column()]
        if role == Role.ToolTipRole and not line.group:
            return tooltip(f"{line.runs[0].describe()}. {line.runs[0].record.ending}")
        if role == Role.CheckStateRole and not (index.column() or line.group):
            is_shown = line.runs[0] in self._work.runs.shown
            return Qt.CheckState.Checked if is_shown else Qt.CheckState.Unchecked
        return None

    def _texts(self, line: RunLine) -> list[str]:
        run, record = line.runs[0], line.runs[0].record
        if line.group:
            about = run.describe(record.swept) if record.swept else "from a lesson"
            if (sweep := record.swept and self._work.runs.sweep(line.group)) and sweep.best:
                about = f"best: {setting_value(record.swept, sweep.best.value)} · {about}"
            return [line.name, f"{counted(len(line.runs), 'run')} · {about}", "", "", "", "", ""]
        results = run.results
        scores = [
            f"{results[name]:.2%}" if name in results and not record.diverged else "–"
            for name in ("accuracy", "validation_accuracy")
        ]
        state = "diverged" if record.diverged else ending_in_brief(record.ending) or "training"
        return [
            run.name,
            f"{state} · {run.describe()}",
            *scores,
            f"{run.epoch:,}",
            f"{results.get('seconds', 0):.1f}",
            "",
        ]
