"""The list of runs. Picking one gives it the pad; its dot puts it on the plots."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QTableView

from digitpad.gui.actions import SEPARATOR, Action, Actions, Entry
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.run_lines import RunColumn, RunLine, RunLines
from digitpad.gui.tabs.train.run_painting import (
    MARK_WIDTH,
    MEMBER_INDENT,
    RunHeadings,
    RunPainter,
    indent_of,
)
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.keyboard import is_delete, keep_from_shortcuts
from digitpad.gui.widgets.painting import in_units, painting, place_of
from digitpad.gui.widgets.text import named
from digitpad.store.export.runs_file import SUFFIX
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

LEAST_WIDTHS = {
    RunColumn.NAME: 130,
    RunColumn.ABOUT: 150,  # this column also takes what is left
    RunColumn.TRAINING: 70,
    RunColumn.VALIDATION: 90,
    RunColumn.EPOCHS: 58,
    RunColumn.SECONDS: 64,
    RunColumn.MENU: 34,
}
LINE_HEIGHT = 26
LEAST_LINES = 3  # with the headings
# In a list that is too narrow for every column, these give way, from the first.
DISPENSABLE = RunColumn.SECONDS, RunColumn.EPOCHS, RunColumn.ABOUT, RunColumn.TRAINING
NAME_SHARE = 0.45  # the most that names take of the room, while there is a column about the runs
MEASURED_NAMES = 50  # from the top


class RunsList(QTableView):
    """A line for each run, under a heading if it is in a group, with a menu of what to do."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        named(self, "runs", "Runs")
        self.lines = RunLines(self, work)
        self._work = work
        self._followed: tuple[Run | None, str] | None = None
        """The pad's run and the sweep in view, as they were when the pick last followed them."""
        self._is_refreshing = False
        self.setHorizontalHeader(RunHeadings(work.runs))
        self.setModel(self.lines)
        self.setItemDelegate(RunPainter(self, self.lines, work.runs))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.menu = actions.fill_on_opening(QMenu(self), self._menu_entries)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.restyle()

    def restyle(self) -> None:
        self.verticalHeader().setMinimumSectionSize(theme.px(LINE_HEIGHT))
        self.verticalHeader().setDefaultSectionSize(theme.px(LINE_HEIGHT))
        self.horizontalHeader().setFixedHeight(theme.px(LINE_HEIGHT + 2))
        self._fit_columns()

    def _fit_columns(self) -> None:
        room = in_units(self.viewport().rect()).width()
        widths: dict[RunColumn, float] = dict(LEAST_WIDTHS)
        names = [line.name for line in self.lines.lines[:MEASURED_NAMES]]
        longest = max((theme.width_of(name, "strong") for name in names), default=0)
        wanted = min(longest + MEMBER_INDENT + MARK_WIDTH + theme.GAP, NAME_SHARE * room)
        widths[RunColumn.NAME] = max(widths[RunColumn.NAME], wanted)
        for column in DISPENSABLE:
            if sum(widths.values()) > room:
                del widths[column]
        widest = RunColumn.ABOUT if RunColumn.ABOUT in widths else RunColumn.NAME
        widths[widest] += room - sum(widths.values())
        for column in RunColumn:
            self.setColumnHidden(column, column not in widths)
            if column in widths:
                self.setColumnWidth(column, theme.px(widths[column]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        width = sum(width for column, width in LEAST_WIDTHS.items() if column not in DISPENSABLE)
        return QSize(theme.px(width), theme.px(LEAST_LINES * (LINE_HEIGHT + 1)))

    # The pick

    @property
    def picked_lines(self) -> list[RunLine]:
        selection = self.selectionModel().selection()
        rows: set[int] = set()
        for number in range(selection.count()):
            block = selection.at(number)
            rows.update(range(block.top(), block.bottom() + 1))
        return [self.lines.lines[row] for row in sorted(rows)]

    @property
    def picked(self) -> list[Run]:
        return list(dict.fromkeys(run for line in self.picked_lines for run in line.runs))

    def refresh(self) -> None:
        """The pick stays, unless the pad's run or the sweep in view has changed elsewhere."""
        picked_keys = {line.key for line in self.picked_lines}
        new_key = self._follow_work(picked_keys)
        has_moved = new_key is not None
        if new_key is not None:
            picked_keys = {new_key}
        self._is_refreshing = True
        has_other_rows = self.lines.refresh()
        if has_other_rows or has_moved:
            self._select(picked_keys, scroll=has_moved)
        self._is_refreshing = False
        self._fit_columns()
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _follow_work(self, picked_keys: set[str]) -> str | None:
        """Unfold the groups that are in use. Return the key of a new pick, if one is due."""
        run = self._work.models.choice.run
        sweep = self._work.runs.viewed_sweep
        if self._followed == (run, sweep):
            return None
        self._followed = (run, sweep)
        self.lines.unfolded.add(sweep)
        wanted = sweep
        if run:
            self.lines.unfolded.add(run.record.group)
            if not sweep or run.record.group == sweep:
                wanted = run.id

        if self.hasFocus():  # the user may be picking several lines, so any that fits is enough
            fits = wanted in picked_keys or (run is not None and run.id in picked_keys)
        else:
            fits = picked_keys == {wanted}
        return None if fits else wanted

    def _select(self, keys: set[str], scroll: bool) -> None:
        flags = QItemSelectionModel.SelectionFlag
        rows = [row for row, line in enumerate(self.lines.lines) if line.key in keys]
        selection = QItemSelection()
        for row in rows:
            selection.select(self.lines.index(row, 0), self.lines.index(row, 0))
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        if rows:
            self.setAutoScroll(scroll)
            self.selectionModel().setCurrentIndex(self.lines.index(rows[0], 0), flags.NoUpdate)
            self.setAutoScroll(True)

    # Events

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._is_refreshing or len(self.picked_lines) != 1:
            return
        (line,) = self.picked_lines
        run = line.runs[0]
        self._work.runs.view_sweep(run.record.group if run.record.swept else "")
        if not line.group:
            self._work.models.pick_run(run)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        index = self.indexAt(place)
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        line = self.lines.lines[index.row()]
        if place_of(event).x() < indent_of(line) + MARK_WIDTH:
            self._toggle([line])
        elif index.column() == RunColumn.MENU:
            if line not in self.picked_lines:
                self.selectRow(index.row())
            self._show_menu(place)
        else:
            super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Here Delete deletes runs, and does not clear the pad."""
        return keep_from_shortcuts(event, is_delete) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with self._work.messages.catching():
            if not self.picked:
                super().keyPressEvent(event)
            elif is_delete(event):
                self._delete()
            elif event.key() == Qt.Key.Key_Space:
                self._toggle_picked()
            elif event.key() == Qt.Key.Key_F2:
                self._rename()
            else:
                super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.lines:
            with painting(self.viewport()) as brush:
                hint = "Each model that you train is kept here. Pick one to put it on the pad."
                brush.paragraph(in_units(self.viewport().rect()), hint)

    # The menu

    def _show_menu(self, place: QPoint) -> None:
        self.menu.popup(self.viewport().mapToGlobal(place))

    def _menu_entries(self) -> list[Entry]:
        def on_picked(key: str, text: str, run: Callable[[], object]) -> Action:
            return Action(key, text, run, enabled=lambda: self.picked)

        runs = self._work.runs
        entries: list[Entry] = []
        if runs.unkept:
            entries += [
                Action("keep_runs", "Try again to keep the runs", runs.keep_or_warn),
                SEPARATOR,
            ]
        return [
            *entries,
            on_picked("toggle_curves", "Show or hide\tSpace", self._toggle_picked),
            on_picked("restore_settings", "Restore settings", self._restore),
            on_picked("rename_run", "Rename the run…\tF2", self._rename),
            on_picked("export_runs", "Export runs…", self._export),
            on_picked("export_curves", "Export curves as CSV…", self._export_curves),
            on_picked("delete_runs", "Delete runs\tDel", self._delete),
            SEPARATOR,
            Action("pick_all", "Select all\tCtrl+A", self.selectAll),
            Action("hide_curves", "Hide all curves", runs.hide_all),
        ]

    def _toggle_picked(self) -> None:
        self._toggle(self.picked_lines)

    def _toggle(self, lines: list[RunLine]) -> None:
        """Fold or unfold a single group. Otherwise, show or hide the lines' curves."""
        if len(lines) == 1 and lines[0].group:
            self.lines.toggle_fold(lines[0].group)
            self.refresh()
            return
        runs = [run for line in lines for run in line.runs]
        are_all_shown = set(runs) <= set(self._work.runs.shown)
        self._work.runs.show(runs, not are_all_shown)

    def _restore(self) -> None:
        self._work.form.restore(self.picked[0].record)

    def _rename(self) -> None:
        line = self.picked_lines[0]
        name = dialogs.ask_text(self, "Rename", "Its new name:", line.name)
        if not name:
            return
        old_name = line.name if line.group else line.runs[0].given_name
        if name == old_name:
            self._work.runs.keep(line.runs)  # accepting the name as it is keeps a temporary run too
        elif line.group:
            self._work.runs.rename_group(line.group, name)
        else:
            self._work.runs.rename(line.runs[0], name)

    def _export(self) -> None:
        runs = self.picked
        path = dialogs.file_to_save(self, "Export runs", f"experiment{SUFFIX}")
        if path:
            self._work.run_exchange.export_file(runs, path)

    def _export_curves(self) -> None:
        runs = self.picked[::-1]
        path = dialogs.file_to_save(self, "Export curves", "curves.csv")
        if path:
            self._work.run_exchange.export_curves(runs, path)

    def _delete(self) -> None:
        self._work.runs.delete(self.picked)
