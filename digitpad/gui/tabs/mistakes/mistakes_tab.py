"""Where the model goes wrong: a confusion matrix, and the images behind each of its cells."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from digitpad.errors import InputError
from digitpad.figures.confusion_chart import confusion_chart
from digitpad.figures.model_note import model_note
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.mistakes.confusion_tables import ClassScores, ConfusionTable
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.parts import in_part, only_in_part, set_visible
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.scenes.mistakes.mistake_words import (
    ABOUT_THE_IMAGES,
    ABOUT_THE_SCORES,
    image_caption,
    images_title,
)
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.mistake_rows import Measured

EVERYONE = MistakesState.settings()["writer"].blank
ABOUT_THE_COLOURS = "Blue cells are right answers, and orange ones mistakes."
ABOUT_THE_CELLS = "Click one to see its images."
ABOUT_THE_MARGINS = (
    "“Right” is the per cent of that row (its recall) or of that column (its precision)."
)
SEE_WHY = "Click one to see why."
TRY_ON_THE_PAD = "Click one to try it on the pad’s model, which may have learnt it."


class MistakesTab(Tab):
    """The chosen model's mistakes on the chosen rows, which are measured in a job."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._scene = work.mistakes
        self._job = Job(work.inbox)
        self._last_request: object = None
        self._measured: Measured | None = None
        self._matrix_card = self._build_matrix_card()
        images_card = self._build_images_card()
        scores_card = self._build_scores_card()
        self._cards = row((self._matrix_card, 6), (scores_card, 4), (images_card, 3), gap=SPACING)
        self.setLayout(self._cards)

        self._matrix.itemSelectionChanged.connect(self._pick_cell)
        self._images.opened.connect(self._explain)
        self._job.failed.connect(self._show_hint)
        self._job.progressed.connect(self._show_progress)
        self._scene.changed.connect(self._follow_state)
        work.models.changed.connect(self.outdate)
        work.trainer.changed.connect(self.outdate)
        work.sources.changed.connect(self.outdate)
        work.sources.changed_on_disk.connect(self._measure_again)

    def _build_matrix_card(self) -> Card:
        self._summary = named(Label(style="title").wrapped(), "summary")
        self._scored_on = named(note(), "scored_on")
        hint = "The images to measure the model on."
        self._rows = Combo("rows", "Rows", hint, self._pick_rows)
        hint = "Only one person’s drawings."
        self._writer = Combo("writer_filter", "Writer", hint, self._pick_writer, [EVERYONE])
        set_visible(self._writer, False)
        self._warning = named(Label(style="medium", tone="warning").wrapped(), "data_remarks")
        self._columns_title = TextLine("", "small", "muted")
        self._columns_title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._matrix = ConfusionTable()
        self._footnote = note()

        headings = (self._summary, self._scored_on, self._warning, self._columns_title)
        for widget in (*headings, self._matrix, self._footnote):
            in_part(widget, "confusion_matrix")

        titles = column(self._summary, self._scored_on, gap=0)
        choices = column(self._rows, self._writer, gap=4)
        top = row((titles, 1), choices)
        return Card(
            top, self._warning, self._columns_title, (self._matrix, 1), self._footnote, gap=4
        )

    def _build_images_card(self) -> Card:
        self._images_title = TextLine(style="heading")
        hint = "Show the mistakes of every cell."
        unpick = self._matrix.clearSelection
        self._show_all = Button("all_mistakes", "Show all", hint, unpick, "link")
        self._images = Thumbnails("mistakes", "Mistakes")
        top = row((self._images_title, 1), self._show_all)
        self._about_images = note()
        return in_part(Card(top, self._about_images, (self._images, 1), gap=4), "mistakes")

    def _build_scores_card(self) -> Card:
        self._scores = ClassScores()
        heading = TextLine("How each class does", "heading")
        card = Card(heading, note(ABOUT_THE_SCORES), (self._scores, 1), gap=4)
        return only_in_part(card, "class_scores")

    def arrange(self) -> None:
        self._cards.stack(self.is_upright or self.is_narrow)
        set_visible(self._footnote, not self.is_narrow)
        self._matrix_card.setMinimumHeight(self.height_of_main_card)
        self._images.setMinimumHeight(self.height_of_main_card // 2)

    def showEvent(self, event: QShowEvent) -> None:
        self.work.sources.check_disk()
        super().showEvent(event)

    def refresh(self) -> None:
        choices = self._scene.choices()
        choice = self._scene.choice
        invitation = TRY_ON_THE_PAD if choice.rows == "folds" else SEE_WHY
        sentences = [ABOUT_THE_IMAGES, invitation] if self.is_whole else [ABOUT_THE_IMAGES]
        self._about_images.setText(" ".join(sentences))
        self._rows.offer([entry.title for entry in choices], choices.index(choice))
        writer = self._scene.in_effect.writer
        model = self.work.models.current
        request = self._request()
        if request == self._last_request:
            self._show_measured()  # only the colours changed
        elif self.work.models.is_live and not self.work.trainer.paused:
            self._job.cancel()
            self._last_request = None
            self._show_hint("A run is in progress. Pause it, or let it end, to see its mistakes.")
        else:
            self._last_request = request
            known_files = self.work.known_files()
            self._show_hint("Measuring…")
            measure = partial(self._scene.measure, model, choice, known_files, writer)
            self._job.start(measure, self._receive)

    def figure(self) -> Plotter:
        if self._measured is None:
            raise InputError("There are no mistakes to draw yet.")
        selection, evaluation, _ = self._measured
        parts = [part for part in ("confusion_matrix", "mistakes") if self.shows(part)]
        if not self.is_whole and self.shows("class_scores"):
            parts.append("class_scores")
        models = self.work.models
        return plotter(
            "scenes.mistakes.mistakes_figure:plot_mistakes",
            self._scene.state,
            selection,
            evaluation,
            parts,
            about_model=model_note(models.current, models.current_name),
            skipped=self._images.first_place_in_view,
        )

    def figure_name(self) -> str:
        state = self._scene.in_effect
        is_picked = self._matrix.picked_cell() is not None
        cell = f"{state.true_class} read as {state.read_as}" if is_picked else ""
        return f"{self.work.models.current_name} {state.rows} {cell}"

    def _request(self) -> object:
        """All that a measurement depends on."""
        work = self.work
        writer = self._scene.in_effect.writer
        return work.models.current, self._scene.choice, work.sources.all(), writer

    def _follow_state(self) -> None:
        if self._request() == self._last_request:
            self._show_images()  # only the picked cell changed, and a large matrix is slow to fill
        else:
            self.refresh_now()

    def _pick_rows(self) -> None:
        self._scene.pick(self._scene.choices()[self._rows.currentIndex()])

    def _pick_writer(self) -> None:
        is_everyone = self._writer.currentIndex() == 0
        self._scene.change(writer="" if is_everyone else self._writer.currentText())

    def _pick_cell(self) -> None:
        cell = self._matrix.picked_cell()
        if cell and self._measured:
            true_class, read_as = (self._measured.evaluation.classes[number] for number in cell)
            self._scene.change(true_class=true_class, read_as=read_as)
        else:
            self._scene.change(true_class="", read_as="")

    def _measure_again(self) -> None:
        self._last_request = None
        self.outdate()

    def _receive(self, measured: Measured) -> None:
        self._measured = measured
        writer = self._scene.in_effect.writer
        index = measured.writers.index(writer) + 1 if writer in measured.writers else 0
        self._writer.offer([EVERYONE, *measured.writers], index)
        set_visible(self._writer, bool(measured.writers))
        self._show_measured()

    def _show_progress(self, stage: str, share_done: float | None) -> None:
        if self._scene.choice.rows == "folds" and share_done is not None:
            self._scored_on.setText(f"{stage}, {share_done:.0%} done. To stop, choose other rows.")

    def _show_hint(self, hint: str) -> None:
        """Empty both cards, and say why there is nothing to show."""
        self._measured = None
        self._summary.setText("Where it goes wrong")
        self._scored_on.setText(hint)
        set_visible(self._warning, False)
        self._columns_title.clear()
        self._matrix.empty()
        self._scores.lay_out([], [])
        self._footnote.clear()
        self._images_title.setText("Its mistakes")
        set_visible(self._show_all, False)
        self._images.show_hint(hint)

    def _show_measured(self) -> None:
        if self._measured is None:
            return
        evaluation = self._measured.evaluation
        remarks = self._measured.selection.remarks
        chart = confusion_chart(evaluation)
        self._summary.setText(chart.headline)
        self._scored_on.setText(chart.scored_on)
        self._warning.setText(" ".join(remarks))
        set_visible(self._warning, bool(remarks))
        self._columns_title.setText("what the model read")
        self._matrix.show_chart(chart, evaluation)
        self._matrix.show_margins(self.is_whole)
        self._scores.show_evaluation(evaluation)
        footnotes = [ABOUT_THE_COLOURS]
        if self.shows("mistakes"):
            footnotes.append(ABOUT_THE_CELLS)
        if self.is_whole:
            footnotes.append(ABOUT_THE_MARGINS)
        if evaluation.skipped:
            footnotes.append(evaluation.describe_skipped())
        self._footnote.setText(" ".join(footnotes))
        self._show_images()

    def _show_images(self) -> None:
        if self._measured is None:
            return
        evaluation = self._measured.evaluation
        cell = self._scene.state.cell_among(evaluation.classes)
        self._matrix.show_pick(cell)
        self._images_title.setText(images_title(evaluation, cell))
        if_empty = "None here. Click another cell." if cell else "No mistakes."
        set_visible(self._show_all, cell is not None)
        images = self._measured.selection.data.images
        data_rows = evaluation.rows[evaluation.most_confident(cell)]
        self._images.show_rows(images, data_rows, partial(image_caption, evaluation), if_empty)

    def _explain(self, data_row: int) -> None:
        if self._measured:
            self.work.place_row(self._measured.selection.data, data_row)
            if self.is_whole:
                self.work.tab_wanted.emit("why")
