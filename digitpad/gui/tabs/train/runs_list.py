"""The list of runs. Picking one gives it the pad; its dot puts it on the plots."""

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from digitpad.gui.actions import Action, Actions, Entry
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.run_lines import HEADINGS, RunLine, RunLines
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, in_units, painting, place_of
from digitpad.gui.widgets.table_views import Index, State
from digitpad.gui.widgets.text import named
from digitpad.store.export.runs_file import SUFFIX
from digitpad.wording import counted
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

WIDTHS = 176, 0, 70, 78, 58, 64, 34  # the second takes what is left
NAME, ABOUT, TRAINING, VALIDATION, *_, MORE = range(len(WIDTHS))
HEIGHT, MARK = 26, 30
NOT_KEPT = "Not kept"


class RunHeadings(QHeaderView):
    def __init__(self, work: Workspace) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._runs = work.runs

    def paintSection(self, painter: QPainter, box: QRect, at: int) -> None:
        with painting(painter) as brush:
            if at == NAME:
                brush.text(in_units(box).adjusted(8, 0, 0, 0), HEADINGS[at], "heading", side=LEFT)
            elif at == ABOUT and self._runs.unkept:
                warning = f"{counted(len(self._runs.unkept), 'run')} will be lost when you quit"
                brush.text(in_units(box), warning, "small", "warning", LEFT)
            else:
                brush.text(
                    in_units(box), HEADINGS[at], "small", "muted", LEFT if at == ABOUT else RIGHT
                )


class LinePainter(QStyledItemDelegate):
    def __init__(self, view: "RunsList") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, box, at = self._view, in_units(option.rect), index.column()
        line = view.lines.lines[index.row()]
        painter.save()
        painter.setClipRect(option.rect)
        with painting(painter) as brush:
            if option.state & State.State_Selected or (
                view.hasFocus() and index.row() == view.currentIndex().row()
            ):
                whole = QRectF(0, box.y(), in_units(view.viewport().rect()).width(), box.height())
                brush.box(
                    whole,
                    "tint" if option.state & State.State_Selected else None,
                    "accent" if view.hasFocus() else "tint",
                    6,
                )
            if at == NAME:
                mark = QPointF(indent(line) + 16, box.center().y())
                if line.group:
                    brush.icon(
                        mark,
                        "chevron-down" if line.group in view.lines.unfolded else "chevron-right",
                    )
                else:
                    colour = theme.series(line.runs[0].record.number - 1)
                    is_shown = index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked
                    brush.dot(mark, 4.5, colour if is_shown else None, colour)
                style: theme.Type = (
                    "strong" if line.group or option.state & State.State_Selected else "body"
                )
                brush.text(
                    box.adjusted(indent(line) + MARK, 0, -6, 0), index.data(), style, side=LEFT
                )
            elif at == ABOUT:
                if any(run.is_unkept for run in line.runs):
                    badge = paint_not_kept(brush, box)
                    box.setLeft(badge.right() + theme.GAP)
                brush.text(box, index.data(), "small", "muted", LEFT)
            elif at == MORE:
                brush.icon(box.center() + QPointF(2, 0), "ellipsis")
            else:
                brush.number(
                    box, index.data(), "strong" if at == VALIDATION else "body", side=RIGHT
                )
        painter.restore()


def paint_not_kept(brush: Brush, cell: QRectF) -> QRectF:
    """Paint a badge at the left of the cell, and return its box."""
    badge = cell.adjusted(0, 4, 0, -4)
    badge.setWidth(theme.width_of(NOT_KEPT, "small") + 2 * theme.GAP)
    brush.box(badge, "alarm", "warning")
    brush.text(badge, NOT_KEPT, "small", "warning")
    return badge


def indent(line: RunLine) -> int:
    return 16 * bool(line.runs[0].record.group and not line.group)


class RunsList(QTableView):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self._work, self.lines = work, RunLines(self, work)
        self._followed: object = None
        self._is_refreshing = False
        named(self, "runs", "Runs")
        self.setHorizontalHeader(RunHeadings(work))
        self.setModel(self.lines)
        self.setItemDelegate(LinePainter(self))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(ABOUT, QHeaderView.ResizeMode.Stretch)
        self.setStyleSheet("selection-background-color: transparent")
        self.menu = actions.fill_on_opening(QMenu(self), self._entries)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.restyle()

    def _entries(self) -> list[Entry]:
        runs, lines = self._work.runs, self.lines
        for_picked = {
            "toggle_curves": ("Show or hide\tSpace", self._toggle),
            "restore_settings": ("Restore settings", self._restore),
            "rename_run": ("Rename the run…\tF2", self._rename),
            "export_runs": ("Export runs…", self._export),
            "export_curves": ("Export curves as CSV…", self._export_curves),
            "delete_runs": ("Delete runs\tDel", lambda: runs.delete(self.picked)),
        }
        keep = [Action("keep_runs", "Try again to keep the runs", runs.keep_or_warn), None]
        return [
            *(keep if runs.unkept else []),
            *(Action(key, *each, enabled=lambda: self.picked) for key, each in for_picked.items()),
            None,
            Action("pick_all", "Select all\tCtrl+A", self.selectAll),
            Action("hide_curves", "Hide all curves", lambda: runs.show(runs.shown, False)),
            Action(
                "list_lessons",
                "List the lessons’ runs",
                self._list_lessons,
                checked=lambda: lines.lists_lessons,
            ),
        ]

    def restyle(self) -> None:
        self.verticalHeader().setMinimumSectionSize(theme.px(HEIGHT))
        self.verticalHeader().setDefaultSectionSize(theme.px(HEIGHT))
        self.horizontalHeader().setFixedHeight(theme.px(HEIGHT + 2))
        for at, width in enumerate(WIDTHS):
            self.setColumnWidth(at, theme.px(width))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(sum(WIDTHS) + 60), theme.px(4 * HEIGHT + 4))

    @property
    def picked_lines(self) -> list[RunLine]:
        ranges = self.selectionModel().selection()
        rows = {
            row
            for at in range(ranges.count())
            for row in range(ranges.at(at).top(), ranges.at(at).bottom() + 1)
        }
        return [self.lines.lines[row] for row in sorted(rows)]

    @property
    def picked(self) -> list[Run]:
        return list(dict.fromkeys(run for line in self.picked_lines for run in line.runs))

    def refresh(self) -> None:
        """The pick stays, unless the pad's run or the sweep in view has changed elsewhere."""
        runs, run = self._work.runs, self._work.models.choice.run
        keys = {line.key for line in self.picked_lines}
        is_moved = (now := (run, runs.viewed_sweep, runs.lesson)) != self._followed
        if is_moved:
            in_sweep = run and run.record.group == runs.viewed_sweep
            wanted = run.id if run and (in_sweep or not runs.viewed_sweep) else runs.viewed_sweep
            is_moved = not keys & {wanted, run and run.id} if self.hasFocus() else keys != {wanted}
            keys, self._followed = {wanted} if is_moved else keys, now
            self.lines.unfolded |= {runs.viewed_sweep, runs.lesson, run.record.group if run else ""}
        self._is_refreshing = True
        if self.lines.refresh() or is_moved:
            self._select(
                [row for row, line in enumerate(self.lines.lines) if line.key in keys], is_moved
            )
        self._is_refreshing = False
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _select(self, rows: list[int], scroll: bool) -> None:
        chosen, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            chosen.select(self.lines.index(row, 0), self.lines.index(row, 0))
        self.selectionModel().select(chosen, flags.ClearAndSelect | flags.Rows)
        if rows:
            self.setAutoScroll(scroll)
            self.selectionModel().setCurrentIndex(self.lines.index(rows[0], 0), flags.NoUpdate)
            self.setAutoScroll(True)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_refreshing and len(lines := self.picked_lines) == 1:
            run = lines[0].runs[0]
            self._work.runs.view_sweep(run.record.group if run.record.swept else "")
            if not lines[0].group:
                self._work.models.pick_run(run)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            line = self.lines.lines[index.row()]
            if place_of(event).x() < indent(line) + MARK:
                self._toggle([line])
                return
            if index.column() == MORE:
                if line not in self.picked_lines:
                    self.selectRow(index.row())
                self._show_menu(event.position().toPoint())
                return
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and is_delete(event):
            event.accept()  # here it deletes runs, and does not clear the pad
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with self._work.messages.catching():
            if not self.picked:
                super().keyPressEvent(event)
            elif is_delete(event):
                self._work.runs.delete(self.picked)
            elif event.key() == Qt.Key.Key_Space:
                self._toggle()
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

    def _show_menu(self, place: QPoint) -> None:
        self.menu.popup(self.viewport().mapToGlobal(place))

    def _list_lessons(self) -> None:
        self.lines.lists_lessons = not self.lines.lists_lessons
        self.refresh()

    def _toggle(self, lines: list[RunLine] | None = None) -> None:
        lines = lines or self.picked_lines
        if len(lines) == 1 and lines[0].group:
            self.lines.unfolded ^= {lines[0].group}
            self.refresh()
        else:
            runs = [run for line in lines for run in line.runs]
            self._work.runs.show(runs, not set(runs) <= set(self._work.runs.shown))

    def _restore(self) -> None:
        self._work.form.restore(self.picked[0].record)

    def _rename(self) -> None:
        line = self.picked_lines[0]
        if (
            name := dialogs.ask_text(self, "Rename", "Its new name:", line.name)
        ) and name != line.name:
            if line.group:
                self._work.runs.rename_group(line.group, name)
            else:
                self._work.runs.rename(line.runs[0], name)

    def _export(self) -> None:
        runs = self.picked
        if path := dialogs.file_to_save(self, "Export runs", f"experiment{SUFFIX}"):
            self._work.runs.export_file(runs, path)

    def _export_curves(self) -> None:
        runs = self.picked[::-1]
        if path := dialogs.file_to_save(self, "Export curves", "curves.csv"):
            self._work.runs.export_curves(runs, path)


def is_delete(event: QKeyEvent) -> bool:
    return event.matches(QKeySequence.StandardKey.Delete) or event.key() == Qt.Key.Key_Backspace
