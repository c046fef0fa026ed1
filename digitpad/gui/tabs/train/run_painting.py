"""How the list of runs paints its headings and its lines."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from digitpad.gui.look import theme
from digitpad.gui.tabs.train.run_lines import HEADINGS, RunColumn, RunLine, RunLines
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, in_units, painting
from digitpad.gui.widgets.table_views import Index, State
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs

MARK_WIDTH = 30  # the room before a line's name, for a run's dot or a group's arrow
MEMBER_INDENT = 16
NOT_KEPT = "Not kept"


class RunHeadings(QHeaderView):
    """The columns' headings. The second one says whether the runs are being kept."""

    def __init__(self, runs: Runs) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._runs = runs

    def paintSection(self, painter: QPainter, section: QRect, column: int) -> None:
        box = in_units(section)
        with painting(painter) as brush:
            if column == RunColumn.NAME:
                brush.text(box.adjusted(8, 0, 0, 0), HEADINGS[column], "heading", side=LEFT)
            elif column == RunColumn.ABOUT:
                text, colour = self._note_on_keeping()
                brush.text(box, text, "small", colour, LEFT)
            else:
                brush.text(box, HEADINGS[column], "small", "muted", RIGHT)

    def _note_on_keeping(self) -> tuple[str, theme.Colour]:
        unkept = self._runs.unkept
        if unkept:
            return f"{counted(len(unkept), 'run')} will be lost when you quit", "warning"
        if any(run.is_temporary for run in self._runs.all):
            return "yours are kept; rename one of the lesson’s to keep it", "muted"
        return HEADINGS[RunColumn.ABOUT], "muted"


class RunPainter(QStyledItemDelegate):
    """The painter of the cells in the list of runs."""

    def __init__(self, view: QTableView, lines: RunLines, runs: Runs) -> None:
        super().__init__(view)
        self._runs = runs
        self._view = view
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = in_units(option.rect)
        column = index.column()
        is_picked = bool(option.state & State.State_Selected)
        painter.save()
        painter.setClipRect(option.rect)
        with painting(painter) as brush:
            self._paint_ground(brush, cell, index, is_picked)
            if column == RunColumn.NAME:
                self._paint_name(brush, cell, index, is_picked)
            elif column == RunColumn.ABOUT:
                self._paint_about(brush, cell, index)
            elif column == RunColumn.MENU:
                brush.icon(cell.center() + QPointF(2, 0), "ellipsis")
            else:
                is_rough = self._lines.lines[index.row()].has_rough_score
                stands_out = column == RunColumn.VALIDATION and not is_rough
                style: theme.Type = "strong" if stands_out else "body"
                brush.number(cell, index.data(), style, side=RIGHT)
        painter.restore()

    def _paint_ground(self, brush: Brush, cell: QRectF, index: Index, is_picked: bool) -> None:
        """Paint the box around a whole line, of which only this cell's part shows."""
        has_focus = self._view.hasFocus()
        is_current = has_focus and index.row() == self._view.currentIndex().row()
        if is_picked or is_current:
            width = in_units(self._view.viewport().rect()).width()
            whole_line = QRectF(0, cell.y(), width, cell.height())
            fill: theme.Colour | None = "tint" if is_picked else None
            brush.box(whole_line, fill, "accent" if has_focus else "tint", 6)

    def _paint_name(self, brush: Brush, cell: QRectF, index: Index, is_picked: bool) -> None:
        line = self._lines.lines[index.row()]
        mark = QPointF(indent_of(line) + 16, cell.center().y())
        if line.group:
            is_unfolded = line.group in self._lines.unfolded
            brush.icon(mark, "chevron-down" if is_unfolded else "chevron-right")
        else:
            self._paint_tick(brush, mark, line.runs[0], index)
        style: theme.Type = "strong" if line.group or is_picked else "body"
        after_mark = cell.adjusted(indent_of(line) + MARK_WIDTH, 0, -6, 0)
        brush.text(after_mark, index.data(), style, side=LEFT)

    def _paint_tick(self, brush: Brush, place: QPointF, run: Run, index: Index) -> None:
        """A dot in the colour of the run's line, a tick if it has none for now, or else a ring."""
        number = self._runs.plotted.colours.get(run)
        if number is not None:
            brush.dot(place, 4.5, theme.series(number), theme.series(number))
        elif index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked:
            brush.icon(place, "check", side=12)
        else:
            brush.dot(place, 4.5, None, "muted")

    def _paint_about(self, brush: Brush, cell: QRectF, index: Index) -> None:
        if any(run.is_unkept for run in self._lines.lines[index.row()].runs):
            badge = cell.adjusted(0, 4, 0, -4)
            badge.setWidth(theme.width_of(NOT_KEPT, "small") + 2 * theme.GAP)
            brush.box(badge, "alarm", "warning")
            brush.text(badge, NOT_KEPT, "small", "warning")
            cell.setLeft(badge.right() + theme.GAP)
        brush.text(cell, index.data(), "small", "muted", LEFT)


def indent_of(line: RunLine) -> int:
    """A group's members are set in from its heading."""
    is_member = line.runs[0].record.group and not line.group
    return MEMBER_INDENT if is_member else 0
