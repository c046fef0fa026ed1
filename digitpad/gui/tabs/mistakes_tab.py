"""Where the model goes wrong: a confusion matrix, and the images behind each of its cells."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from digitpad.dataset import Rows
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.table_views import Numbers
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model
from digitpad.training.scoring import Selection
from digitpad.wording import percent
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.origins import KnownFiles, origin_of
from digitpad.workspace.sources import Source, Sources

EVERYONE = "All writers"
EVERY_ROW = "Every row"
OWN_ROWS: dict[str, Rows | None] = {
    "Rows it never saw": None,
    "The test set": "test",
    "The validation rows": "validation",
    "The training rows": "training",
    EVERY_ROW: "all",
}


@dataclass(frozen=True)
class RowsChoice:
    """An entry of the list of rows to measure the model on."""

    title: str
    rows: Rows | None
    source: Source | None = None
    """None stands for the data that the model was trained on."""

    def select(self, model: Model, sources: Sources, known: KnownFiles) -> Selection:
        """It may have to read files, so call it in a job."""
        if self.source:
            source = sources.up_to_date(self.source)
            every_row = every_row_of(source)
        else:
            source = origin_of(model, sources, known)
            every_row = EVERY_ROW
        return source.rows_to_score(model, self.rows, f"choose “{every_row}”")


class Measured(NamedTuple):
    selection: Selection
    scores: Evaluation
    writers: list[str]
    """Everyone who drew any of the chosen rows, whichever of them is picked."""


def every_row_of(source: Source) -> str:
    return f"{EVERY_ROW} of {source.name}"


def choices_among(sources: Sources) -> list[RowsChoice]:
    """Rows of the model's own data, then the user's drawings and the open file."""
    choices = [RowsChoice(title, rows) for title, rows in OWN_ROWS.items()]
    for source in sources.all():
        if source.kind != "mnist":
            choices.append(RowsChoice(source.name, None, source))
            choices.append(RowsChoice(every_row_of(source), "all", source))
    return choices


def measure(model: Model, selection: Selection, writer: str | None) -> Measured:
    """Score the selected rows, or only this writer's if there are any."""
    if selection.data.writers is None:
        return Measured(selection, selection.score(model), [])
    writer_of_each = selection.data.writers[selection.rows]
    writers = sorted(set(writer_of_each.tolist()))
    if writer in writers:
        selection = replace(
            selection,
            rows=selection.rows[writer_of_each == writer],
            name=f"{writer}’s part of {selection.name}",
        )
    return Measured(selection, selection.score(model), writers)


class MistakesTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._job = Job(work.inbox)
        self._asked: object = None
        self._result: Measured | None = None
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
        self._warning = named(Label(style="medium", tone="warning").wrapped(), "data_remarks")
        self._remark, self._heading, self._across = (
            note(),
            TextLine(style="heading"),
            TextLine("", "small", "muted"),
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
            self._warning,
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
        work.sources.changed_on_disk.connect(self._measure_again)

    def showEvent(self, event: QShowEvent) -> None:
        self.work.sources.check_disk()
        super().showEvent(event)

    def refresh(self) -> None:
        models, sources = self.work.models, self.work.sources
        choices = choices_among(sources)
        self._rows.offer([choice.title for choice in choices])
        model = models.current
        choice = choices[self._rows.currentIndex()]
        writer = self._writer.currentText() if self._writer.currentIndex() > 0 else None
        asked = model, choice, sources.all(), writer
        if asked == self._asked:
            self._show_result()  # only the colours changed
        elif models.is_live and not self.work.trainer.paused:
            self._job.cancel()
            self._asked = None
            self._show_hint("A run is in progress. Pause it, or let it end, to see its mistakes.")
        else:
            self._asked = asked
            known = self.work.known_files()
            self._show_hint("Measuring…")
            self._job.start(
                lambda: measure(model, choice.select(model, sources, known), writer), self._take
            )

    def figure(self) -> Plotter:
        if not (result := self._result):
            raise InputError("There are no mistakes to draw yet.")
        return plotter("figures.charts:plot_confusion", result.scores)

    def _measure_again(self) -> None:
        self._asked = None
        self.outdate()

    def _take(self, result: Measured) -> None:
        self._result = result
        self._writer.offer([EVERYONE, *result.writers])
        self._writer.setVisible(bool(result.writers))
        self._show_result()

    def _show_hint(self, hint: str) -> None:
        self._result = None
        self._matrix.lay_out([], [])
        self._all.hide()
        self._warning.hide()
        self._images.show_hint(hint)
        self._summary.setText("Where it goes wrong")
        self._heading.setText("Its mistakes")
        self._which.setText(hint)
        for label in (self._remark, self._across):
            label.clear()

    def _show_result(self) -> None:
        if self._result is None:
            return
        result = self._result.scores
        wrong = int((result.guesses != result.targets).sum())
        self._summary.setText(f"{result.accuracy:.2%} right: {wrong:,} wrong of {result.count:,}")
        self._which.setText(f"On {result.scored_on}.")
        self._warning.setText(" ".join(self._result.selection.remarks))
        self._warning.setVisible(bool(self._result.selection.remarks))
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
        data = self._result.selection.data
        result = self._result.scores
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
            self.work.place_row(self._result.selection.data, row)
            self.work.tab_wanted.emit("why")
