"""Where the model goes wrong: a confusion matrix, and the images behind each of its cells."""

from contextlib import suppress

import numpy as np
from PySide6.QtWidgets import QHeaderView

from digitpad.analysis.evaluation import Evaluation, evaluate
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.basics import (
    Label,
    button,
    cell,
    column,
    combo,
    named,
    offer,
    row,
    table,
)
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.reading.model import Model
from digitpad.training.holdout import Rows, rows_to_score
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import Source, origin_of

OWN_ROWS: dict[str, Rows | None] = {
    "Held-out rows": None,
    "The test set": "test",
    "The validation rows": "validation",
    "The training rows": "training",
}


def rows_to_judge(choice: int, model: Model, sources: list[Source], recent: list[str]) -> Dataset:
    """Some rows of the model's own data, or else one of the sources after MNIST."""
    if choice >= len(OWN_ROWS):
        return rows_to_score(model, sources[choice - len(OWN_ROWS) + 1].parts_for(model))
    rows = list(OWN_ROWS.values())[choice]
    return rows_to_score(model, origin_of(model, sources, recent).parts_for(model), rows)


class MistakesTab(Tab):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._job = Job(work.inbox)
        self._asked: object = None
        self._result: tuple[Dataset, Evaluation] | None = None
        self._rows = combo("Rows", "The images to measure the model on.", self.refresh, OWN_ROWS)
        self._summary = named(Label(tone="heading").yielding(), "Summary")
        self._which = named(Label().wrapped(), "Scored on")
        self._remark, self._heading = Label(tone="muted").wrapped(), Label().yielding()
        self._matrix, self._images = table("Confusion matrix"), Thumbnails("Mistakes")
        for header in (self._matrix.horizontalHeader(), self._matrix.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._matrix.horizontalHeader().setMinimumSectionSize(
            self.fontMetrics().horizontalAdvance("100.0") + 6
        )
        self._matrix.itemSelectionChanged.connect(self._show_images)
        self._all = button(
            "All mistakes", "Show the mistakes of every cell.", self._matrix.clearSelection
        )
        self._images.opened.connect(self._explain)
        self.setLayout(
            column(
                row("Measure on", self._rows, (self._summary, 1)),
                self._which,
                (
                    row(
                        (self._matrix, 3),
                        (column(row((self._heading, 1), self._all), self._images), 2),
                    ),
                    1,
                ),
                self._remark,
            )
        )
        self._job.failed.connect(self._show_hint)
        work.models.changed.connect(self.outdate)
        work.trainer.changed.connect(self.outdate)
        work.sources.changed.connect(self.outdate)

    def refresh(self) -> None:
        models, sources = self.work.models, self.work.sources.all()
        offer(self._rows, [*OWN_ROWS, *(source.name for source in sources[1:])])
        model, choice = models.current, self._rows.currentIndex()
        if self._asked == (model, choice, sources):
            self._show_result()  # only the colours changed
        elif models.is_live and not self.work.trainer.paused:
            self._job.cancel()
            self._asked = None
            self._show_hint("A run is in progress. Pause it, or let it end, to see its mistakes.")
        else:
            self._asked, recent = (model, choice, sources), self.work.known_files()
            self._show_hint("Measuring…")

            def measure() -> tuple[Dataset, Evaluation]:
                data = rows_to_judge(choice, model, sources, recent)
                return data, evaluate(model, data)

            self._job.start(measure, self._take)

    def figure(self) -> Plotter:
        if not (result := self._result):
            raise InputError("There are no mistakes to draw yet.")
        return lambda figures: figures.plot_confusion(result[1])

    def _take(self, result: tuple[Dataset, Evaluation]) -> None:
        self._result = result
        self._show_result()

    def _show_hint(self, hint: str) -> None:
        self._result = None
        self._matrix.setRowCount(0)
        self._matrix.hide()
        self._all.hide()
        self._images.show_hint(hint)
        for label in (self._summary, self._which, self._remark, self._heading):
            label.clear()

    def _show_result(self) -> None:
        if self._result is None:
            return
        result = self._result[1]
        wrong = int((result.guesses != result.targets).sum())
        self._summary.setText(f"{result.accuracy:.2%} right: {wrong:,} wrong of {result.count:,}")
        self._which.setText(f"On {result.scored_on}.")
        remarks = [
            "Each row is a true class, and each column what the model read. Recall is the share of "
            "a row that is right, and precision the share of a column. Click a cell to see its "
            "images, and an image to have it explained."
        ]
        if result.skipped:
            remarks.append(result.describe_skipped())
        self._remark.setText(" ".join(remarks))
        self._show_matrix(result)
        self._show_images()

    def _show_matrix(self, result: Evaluation) -> None:
        counts, k = result.confusion, len(result.classes)
        self._matrix.setRowCount(k + 1)
        self._matrix.setColumnCount(k + 1)
        self._matrix.setHorizontalHeaderLabels([*result.classes, "recall"])
        self._matrix.setVerticalHeaderLabels(
            [*(f"true {c[:12]}" for c in result.classes), "precision"]
        )
        # Shades are scaled to the worst mistake, or the diagonal would wash them all out.
        worst = max((counts - np.diag(counts.diagonal())).max(), 1)
        for true, read in np.argwhere(counts).tolist():
            count = int(counts[true, read])
            tint, share = theme.series(1), 0.15 + 0.55 * count / worst
            if true == read:
                tint, share = theme.accent(), 0.18
            cell(self._matrix, true, read, str(count)).setBackground(
                theme.mix(theme.paper(), tint, share)
            )
        for at, shares in enumerate(zip(result.recall, result.precision, strict=True)):
            for place, share in zip(((at, k), (k, at)), shares, strict=True):
                text = "–" if np.isnan(share) else f"{100 * share:.1f}"
                cell(self._matrix, *place, text).setForeground(theme.muted())
        self._matrix.show()
        self._all.show()

    def _show_images(self) -> None:
        if self._result is None:
            return
        data, result = self._result
        names, picked = result.classes, None
        self._heading.setText("Surest mistakes first")
        with suppress(IndexError):  # no cell is picked, or one of precision or recall
            index = self._matrix.selectedIndexes()[0]
            self._heading.setText(f"True {names[index.row()]}, read as {names[index.column()]}")
            picked = index.row(), index.column()
        self._all.setEnabled(picked is not None)

        def caption(row: int) -> str:
            entry = np.searchsorted(result.rows, row)
            true, read = names[result.targets[entry]], names[result.guesses[entry]]
            return f"{true}→{read} {result.confidence[entry]:.0%}"

        rows = result.rows[result.most_confident(picked)]
        self._images.show_rows(
            data.images,
            rows,
            caption,
            "None here. Click another cell." if picked else "No mistakes.",
        )

    def _explain(self, row: int) -> None:
        if self._result:
            self.work.place_row(self._result[0], row)
            self.work.tab_wanted.emit("Why")
