"""The runs as the rows of a table. Only the rows in view are ever asked for their text."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from digitpad.gui.widgets.table_views import Index
from digitpad.gui.widgets.text import tooltip
from digitpad.score import validation_score
from digitpad.wording import (
    accuracy_in_brief,
    counted,
    outcome_in_brief,
    score_in_words,
    setting_value,
)
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

HEADINGS = "Runs", "kept when you quit", "Training", "Validation", "Epochs", "Seconds", ""
Role = Qt.ItemDataRole


class RunColumn(IntEnum):
    """The list's columns, from the left."""

    NAME = 0
    ABOUT = 1
    TRAINING = 2
    VALIDATION = 3
    EPOCHS = 4
    SECONDS = 5
    MENU = 6


@dataclass(frozen=True)
class RunLine:
    """A run; or the heading of a sweep or a lesson, which stands for all its runs."""

    runs: tuple[Run, ...]
    group: str = ""
    """The id of the group that it heads; empty for a run's own line."""

    @property
    def key(self) -> str:
        return self.group or self.runs[0].id

    @property
    def has_rough_score(self) -> bool:
        score = validation_score(self.runs[0].results)
        return score is not None and score.is_rough

    @property
    def name(self) -> str:
        return self.runs[0].record.group_name if self.group else self.runs[0].name


class RunLines(QAbstractTableModel):
    """A line for each run and each group, with a group's runs under it once it is unfolded."""

    def __init__(self, parent: QObject, work: Workspace) -> None:
        super().__init__(parent)
        self._work = work
        self.lines: list[RunLine] = []
        self.unfolded: set[str] = set()

    def refresh(self) -> bool:
        """Catch up with the runs, and say whether any line has come, gone or moved."""
        lines = self._arranged()
        if [line.key for line in lines] == [line.key for line in self.lines]:
            self.lines = lines
            return False
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()
        return True

    def toggle_fold(self, group: str) -> None:
        if group in self.unfolded:
            self.unfolded.remove(group)
        else:
            self.unfolded.add(group)

    def _arranged(self) -> list[RunLine]:
        """The lines with the newest first. Within a group, runs are in the order of training."""
        groups: dict[str, list[Run]] = {}
        for run in self._work.runs.all:
            groups.setdefault(run.record.group or run.id, []).insert(0, run)
        lines = []
        for key, members in groups.items():
            has_heading = bool(members[0].record.group)
            if has_heading:
                lines.append(RunLine(tuple(members), key))
            if not has_heading or key in self.unfolded:
                lines += [RunLine((run,)) for run in members]
        return lines

    def rowCount(self, parent: Index | None = None) -> int:
        is_within_a_cell = parent is not None and parent.isValid()
        return 0 if is_within_a_cell else len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and way == Qt.Orientation.Horizontal:
            return HEADINGS[section]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        column = index.column()
        if role == Role.DisplayRole:
            return self._text(line, column)
        if role == Role.AccessibleTextRole:
            return self._spoken_text(line, column)
        if line.group:
            return None
        run = line.runs[0]
        if role == Role.ToolTipRole:
            return tooltip(whole_story(run))
        if role == Role.CheckStateRole and column == RunColumn.NAME:
            is_ticked = run in self._work.runs.shown
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return None

    def _text(self, line: RunLine, column: int) -> str:
        texts = [line.name, self._describe_group(line)] if line.group else run_texts(line.runs[0])
        return texts[column] if column < len(texts) else ""

    def _spoken_text(self, line: RunLine, column: int) -> str:
        """A cell's text for a screen reader, which cannot see an unkept run's badge."""
        text = self._text(line, column)
        if column == RunColumn.ABOUT and any(run.is_unkept for run in line.runs):
            return f"Not kept · {text}"
        return text

    def _describe_group(self, line: RunLine) -> str:
        count = counted(len(line.runs), "run")
        swept = line.runs[0].record.swept
        if not swept:
            return f"{count} · from a lesson"
        recipe = line.runs[0].describe(leave_out=swept)
        sweep = self._work.runs.sweep(line.group)
        if sweep and sweep.best:
            return f"{count} · best: {setting_value(swept, sweep.best.value)} · {recipe}"
        return f"{count} · {recipe}"


def run_texts(run: Run) -> list[str]:
    """The cells of a run's line, in the order of the headings."""
    return [
        run.name,
        about(run),
        accuracy_text(run, "accuracy"),
        accuracy_text(run, "validation_accuracy"),
        f"{run.epoch:,}",
        f"{run.results.get('seconds', 0):.1f}",
    ]


def about(run: Run) -> str:
    """Describe a run: its number, unless its name has that already, its state and its recipe."""
    number = [run.given_name] if run.given_name not in run.name else []
    return " · ".join([*number, state_in_brief(run), run.describe()])


def state_in_brief(run: Run) -> str:
    if run.record.diverged:
        return "diverged"
    return outcome_in_brief(run.record.outcome) if run.record.ending else "training"


def accuracy_text(run: Run, key: str) -> str:
    return "–" if run.record.diverged else accuracy_in_brief(run.results, key)


def whole_story(run: Run) -> str:
    """What a run's tooltip says: its recipe, how it ended, and how far its score may be out."""
    story = f"{run.name}: {about(run)}. {run.record.ending}"
    score = validation_score(run.results)
    if score and score.is_rough and not run.record.diverged:
        story += f" It reads {score_in_words(score, 'of the validation rows rightly')}."
    return story
