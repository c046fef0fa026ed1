"""The list of runs. Picking one gives it the pad; its dot puts it on the plots."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from digitpad.files.export.runs import SUFFIX
from digitpad.gui import theme
from digitpad.gui.tabs.train.run_lines import Line, RunLines
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.basics import named
from digitpad.gui.widgets.thumbnails import Index
from digitpad.workspace import Workspace
from digitpad.workspace.run import Run

Align = Qt.AlignmentFlag


class LinePainter(QStyledItemDelegate):
    def __init__(self, lines: RunLines) -> None:
        super().__init__(lines)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box, line = QRectF(option.rect), self._lines.lines[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.mix(theme.paper(), theme.accent(), 0.16))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.column() == 0:
            box.setLeft(box.left() + indent(line, box.height()))
            mark = QRectF(box.topLeft(), QSize(option.rect.height(), option.rect.height()))
            box.setLeft(mark.right())
            if line.group:
                painter.drawText(
                    mark, Align.AlignCenter, "▾" if line.group in self._lines.unfolded else "▸"
                )
            else:
                colour = theme.series(line.runs[0].record.number - 1)
                is_shown = index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked
                painter.setPen(QPen(colour, 1.5))
                painter.setBrush(colour if is_shown else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(mark.center(), 5, 5)
        painter.setPen(theme.muted() if index.column() == 1 else theme.ink())
        text = option.fontMetrics.elidedText(
            index.data(), Qt.TextElideMode.ElideRight, int(box.width()) - 6
        )
        side = Align.AlignRight if index.column() > 1 else Align.AlignLeft
        painter.drawText(box.adjusted(0, 0, -6, 0), side | Align.AlignVCenter, text)


def indent(line: Line, height: float) -> float:
    return height * 0.7 * bool(line.runs[0].record.group and not line.group)


class RunsList(QTableView):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work, self.lines = work, RunLines(self, work)
        self._followed: object = None
        self._is_refreshing = False
        named(self, "Runs")
        self.setModel(self.lines)
        self.setItemDelegate(LinePainter(self.lines))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultSectionSize(76)
        self.setColumnWidth(0, 170)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)

        self.menu = QMenu(self)
        self._for_picked: list[QAction] = []
        for text, do in {
            "Show or hide the curves": self._toggle,
            "Restore settings": self._restore,
            "Rename the run…": self._rename,
            "Export runs…": self._export,
            "Export curves as CSV…": self._export_curves,
            "Delete runs": lambda: work.runs.delete(self.picked),
        }.items():
            self._for_picked.append(self.menu.addAction(text, work.messages.catching()(do)))
        self.menu.addSeparator()
        self.menu.addAction("Hide all curves", lambda: work.runs.show(work.runs.shown, False))
        lessons = self.menu.addAction("List the lessons’ runs")
        lessons.setCheckable(True)
        lessons.toggled.connect(self._list_lessons)
        self.menu.aboutToShow.connect(self._enable)

    def sizeHint(self) -> QSize:
        return QSize(400, self.fontMetrics().height() * 7)

    @property
    def picked_lines(self) -> list[Line]:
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
            line, height = self.lines.lines[index.row()], self.rowHeight(index.row())
            if event.position().x() < indent(line, height) + height:
                self._toggle([line])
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
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.muted())
                hint = "Each run is kept here. Pick one to put it on the pad."
                painter.drawText(self.viewport().rect(), Align.AlignCenter, hint)

    def _show_menu(self, place: QPoint) -> None:
        self.menu.popup(self.viewport().mapToGlobal(place))

    def _enable(self) -> None:
        for action in self._for_picked:
            action.setEnabled(bool(self.picked_lines))

    def _list_lessons(self, on: bool) -> None:
        self.lines.lists_lessons = on
        self.refresh()

    def _toggle(self, lines: list[Line] | None = None) -> None:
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
