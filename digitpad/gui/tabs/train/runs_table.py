"""The runs so far. Picking one gives it the pad; its tick puts it on the plots."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from digitpad.gui import theme
from digitpad.gui.state import State
from digitpad.gui.state.run import Run
from digitpad.gui.widgets.basics import Label, cell, column, set_flush_layout, table, tooltip
from digitpad.wording import title

HEADINGS = ("Run", "Recipe", "Training", "Validation", "Epochs", "Seconds")


def describe(run: Run) -> str:
    recipe = run.recipe
    parts = [
        recipe.features,
        recipe.hidden and f"{recipe.hidden} hidden",
        recipe.family != "softmax" and title(recipe.family).lower(),
        title(recipe.optimizer),
        recipe.learning_rate and f"rate {recipe.learning_rate:g}",
        f"L2 {recipe.l2:g}",
        recipe.limit and f"{recipe.limit:,} rows",
        " vs ".join(recipe.classes),
        run.data_name != "MNIST" and run.data_name,
    ]
    return ", ".join(str(part) for part in parts if part)


def swatch(colour: QColor) -> QIcon:
    """With a rim, so that it shows on a selected row too."""
    square = QPixmap(32, 32)
    square.fill(theme.paper())
    with QPainter(square) as painter:
        painter.fillRect(4, 4, 24, 24, colour)
    icon = QIcon(square)
    icon.addPixmap(square, QIcon.Mode.Selected)
    return icon


class RunsTable(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._table = state, table("Runs")
        self._runs: list[Run] = []
        self._table.setColumnCount(len(HEADINGS))
        self._table.setHorizontalHeaderLabels(HEADINGS)
        self._table.setSelectionBehavior(self._table.SelectionBehavior.SelectRows)
        self._table.verticalHeader().hide()
        header = self._table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self._hint = Label("Runs are listed here. Pick one to put it on the pad.", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._table.viewport().setLayout(column(self._hint))
        self._table.itemSelectionChanged.connect(self._pick)
        self._table.itemChanged.connect(self._tick)
        set_flush_layout(self, column(self._table))

    def sizeHint(self) -> QSize:
        return QSize(400, self.fontMetrics().height() * 7)

    @property
    def selected(self) -> Run | None:
        rows = self._table.selectionModel().selectedRows()
        return self._runs[rows[0].row()] if rows else None

    def refresh(self) -> None:
        self._runs = self._state.runs.all[::-1]  # the newest on top
        self._hint.setVisible(not self._runs)
        with QSignalBlocker(self._table):
            self._table.setRowCount(len(self._runs))
            for line, run in enumerate(self._runs):
                self._fill(line, run)
            chosen = self._state.models.choice.run
            if chosen in self._runs and self.selected is not chosen:
                self._table.selectRow(self._runs.index(chosen))
            elif chosen not in self._runs and self.selected and self.selected.model:
                self._table.clearSelection()

    def _fill(self, line: int, run: Run) -> None:
        def last(name: str, form: str) -> str:
            return f"{run.curves[name][-1]:{form}}" if name in run.curves else "–"

        scores = last("accuracy", ".2%"), last("validation_accuracy", ".2%")
        texts = [run.name, describe(run), *(("diverged", "–") if run.diverged else scores)]
        texts += last("epochs", ","), last("seconds", ".1f")
        name, recipe, *_ = [cell(self._table, line, at, text) for at, text in enumerate(texts)]
        name.setCheckState(Qt.CheckState.Checked if run.shown else Qt.CheckState.Unchecked)
        name.setIcon(swatch(theme.series(run.number - 1)))
        recipe.setToolTip(tooltip(f"{' '.join(run.recipe.flags())}. {run.ending}"))
        for item in (name, recipe):
            item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def _pick(self) -> None:
        if run := self.selected:
            self._state.models.pick_run(run)

    def _tick(self, item: QTableWidgetItem) -> None:
        self._state.runs.show([self._runs[item.row()]], item.checkState() == Qt.CheckState.Checked)
