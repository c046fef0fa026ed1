"""Where the model goes wrong: a confusion matrix, and the images behind each of its cells."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt

from digitpad.analysis.evaluation import Evaluation, evaluate
from digitpad.dataset import Dataset, Rows
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figures import Plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.tables import Numbers
from digitpad.gui.widgets.text import Label, Line, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.reading.model import Model
from digitpad.training.holdout import rows_to_score
from digitpad.wording import percent
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import Source, origin_of

EVERYONE = "All writers"
OWN_ROWS: dict[str, Rows | None] = {
    "Rows it never saw": None,
    "The test set": "test",
    "The validation rows": "validation",
    "The training rows": "training",
    "Every row": "all",
}


def rows_to_judge(
    choice: int, model: Model, sources: list[Source], known: list[tuple[Path, ...]]
) -> Dataset:
    """Some rows of the model's own data, or else one of the sources after MNIST."""
    if choice >= len(OWN_ROWS):
        return rows_to_score(model, sources[choice - len(OWN_ROWS) + 1].parts_for(model))
    rows = list(OWN_ROWS.values())[choice]
    return rows_to_score(model, origin_of(model, sources, known).parts_for(model), rows)


class View(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._job = Job(work.inbox)
        self._asked: object = None
        self._result: tuple[Dataset, Evaluation] | None = None
        self._rows = Combo(
            "rows", "Rows", "The images to measure the model on.", self.refresh, OWN_ROWS
        )
        self._writer = Combo(
            "writer_filter", "Writer", "Only one person’s drawings.", self.refresh, [EVERYONE]
        )
        self._writer.hide()
        self._summary, self._which = (
            named(Label(style="title").wrapped(), "summary"),
            named(note(), "scored_on"),
        )
        self._remark, self._heading, self._across = (
            note(),
            Line(style="heading"),
            Line("", "small", "muted"),
        )
        self._across.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._matrix = Numbers("confusion_matrix", "Confusion matrix", least=(24, 22))
        self._matrix.itemSelectionChanged.connect(self._show_images)
        self._images = Thumbnails("mistakes", "Mistakes")
        self._images.opened.connect(self._explain)
        self._all = Button(
            "all_mistakes",
            "Show all",
            "Show the mistakes of every cell.",
            self._matrix.clearSelection,
            "link",
        )
        main = Card(
            row(
                (column(self._summary, self._which, gap=0), 1),
                column(self._rows, self._writer, gap=4),
            ),
            self._across,
            (self._matrix, 1),
            self._remark,
            gap=4,
        )
        side = Card(
            row((self._heading, 1), self._all),
            note("Under each: what it is → what was read, and how surely. Click one to see why."),
            (self._images, 1),
            gap=4,
        )
        self.setLayout(row((main, 2), (side, 1), gap=SPACING))
        self._job.failed.connect(self._show_hint)
        work.models.changed.connect(self.outdate)
        work.trainer.changed.connect(self.outdate)
        work.sources.changed.connect(self.outdate)

    def refresh(self) -> None:
        models, sources = self.work.models, self.work.sources.all()
        self._rows.offer([*OWN_ROWS, *(source.name for source in sources[1:])])
        model, choice = models.current, self._rows.currentIndex()
        writer = self._writer.currentText() if self._writer.currentIndex() > 0 else None
        if self._asked == (model, choice, sources, writer):
            self._show_result()  # only the colours changed
        elif models.is_live and not self.work.trainer.paused:
            self._job.cancel()
            self._asked = None
            self._show_hint("A run is in progress. Pause it, or let it end, to see its mistakes.")
        else:
            self._asked, known = (model, choice, sources, writer), self.work.known_files()
            self._show_hint("Measuring…")

            def measure() -> tuple[list[str], Dataset, Evaluation]:
                data = rows_to_judge(choice, model, sources, known)
                writers = [] if data.writers is None else sorted(set(data.writers.tolist()))
                if writer in writers:
                    data = replace(
                        data.take(np.asarray(data.writers == writer)),
                        name=f"{writer}’s part of {data.name}",
                    )
                return writers, data, evaluate(model, data)

            self._job.start(measure, self._take)

    def figure(self) -> Plotter:
        if not (result := self._result):
            raise InputError("There are no mistakes to draw yet.")
        return lambda figures: figures.plot_confusion(result[1])

    def _take(self, result: tuple[list[str], Dataset, Evaluation]) -> None:
        writers, self._result = result[0], result[1:]
        self._writer.offer([EVERYONE, *writers])
        self._writer.setVisible(bool(writers))
        self._show_result()

    def _show_hint(self, hint: str) -> None:
        self._result = None
        self._matrix.lay_out([], [])
        self._all.hide()
        self._images.show_hint(hint)
        self._summary.setText("Where it goes wrong")
        self._heading.setText("Its mistakes")
        self._which.setText(hint)
        for label in (self._remark, self._across):
            label.clear()

    def _show_result(self) -> None:
        if self._result is None:
            return
        result = self._result[1]
        wrong = int((result.guesses != result.targets).sum())
        self._summary.setText(f"{result.accuracy:.2%} right: {wrong:,} wrong of {result.count:,}")
        self._which.setText(f"On {result.scored_on}.")
        remarks = [
            "Blue cells are right answers, and orange ones mistakes: click one to see its images. "
            "“Right” is the per cent of that row (its recall) or of that column (its precision)."
        ]
        if result.skipped:
            remarks.append(result.describe_skipped())
        self._remark.setText(" ".join(remarks))
        self._show_matrix(result)
        self._show_images()

    def _show_matrix(self, result: Evaluation) -> None:
        counts, k = result.confusion, len(result.classes)
        names = [name[:12] for name in result.classes]
        self._matrix.lay_out([*(f"true {name}" for name in names), "right"], [*names, "right"])
        self._matrix.narrow_the_last()
        self._across.setText("what the model read")
        # Shades are scaled to the worst mistake, or the diagonal would wash them all out.
        worst = max((counts - np.diag(counts.diagonal())).max(), 1)
        for true, read in np.argwhere(counts).tolist():
            count = int(counts[true, read])
            shade = theme.mix(
                theme.colour("card"), theme.colour("for"), 0.1 + 0.45 * min(count / worst, 1)
            )
            self._matrix.put(true, read, f"{count:,}").setBackground(
                theme.colour("tint") if true == read else shade
            )
        for at, shares in enumerate(zip(result.recall, result.precision, strict=True)):
            for place, share in zip(((at, k), (k, at)), shares, strict=True):
                text = "–" if np.isnan(share) else f"{100 * share:.1f}"
                self._matrix.put(*place, text).setForeground(theme.colour("muted"))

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
        self._all.setVisible(picked is not None)

        def caption(row: int) -> str:
            entry = np.searchsorted(result.rows, row)
            true, read = names[result.targets[entry]], names[result.guesses[entry]]
            return f"{true}→{read} {percent(result.confidence[entry], 0)}"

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
            self.work.tab_wanted.emit("why")
