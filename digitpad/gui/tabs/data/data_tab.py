"""A data set from every side: its images, its classes, and one row as the model gets it."""

from functools import partial
from typing import cast, get_args

import numpy as np
from PySide6.QtWidgets import QMenu

from digitpad.data.predicting import Predicted
from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.gui.actions import Action, Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.data.class_survey import ClassSurvey, survey_classes
from digitpad.gui.tabs.data.gallery_bar import GalleryBar
from digitpad.gui.tabs.data.row_view import RowView
from digitpad.gui.tabs.data.treatment import TreatmentBar
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import STRETCH, Card, LayoutBox, column, row
from digitpad.gui.widgets.parts import (
    Parts,
    in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.gui.widgets.strip_card import StripCard
from digitpad.gui.widgets.text import Label, named
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.store.export.results import predictions, write_kaggle, write_predictions
from digitpad.wording import counted
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import MNIST, Source

EVERY_CLASS = "All classes"  # the filter's first item, before the classes themselves


class DataTab(Tab):
    """A choice of data set, above its classes, its images and the picked row."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._loading = Job(work.inbox)
        self._data: Dataset | None = None

        hint = "The data set to look at."
        self._source_picker = SourcePicker(work.sources, "data_set", "Data set", hint)
        hint = "The part of this data to look at."
        self._split_picker = Combo("split", "Split", hint, self.refresh, ["validation"])
        hint = "Show only one class."
        self._class_filter = Combo("class_filter", "Class", hint, self._show_images, [EVERY_CLASS])
        self._export_button = self._make_export_button(actions)
        self._treatment_bar = TreatmentBar(work.sources)
        self._summary = named(Label(style="title").wrapped(), "data_summary")
        self._means = PictureGrid(
            "class_means", "Each class’s average image", is_signed=False, is_strip=True
        ).pickable()
        self._classes_card = StripCard(
            "Classes", "average image\nand count", self._means, height=72
        )
        in_part(self._classes_card, "class_means")
        self._images = Thumbnails("images", "Images")
        self._row_view = RowView(work)
        self._gallery_bar = GalleryBar(work, self._images)
        self.setLayout(self._cards(actions))

        self._source_picker.changed.connect(self.outdate)
        self._means.clicked.connect(self._toggle_class)
        self._images.moved_to.connect(self._show_row)
        self._loading.failed.connect(self._show_failure)
        work.data_wanted.connect(self._source_picker.pick)

    def _make_export_button(self, actions: Actions) -> Button:
        hint = "Save what the pad’s model reads in every row."
        button = Button("export_predictions", "Export answers", hint)
        export_in_full = partial(self._export_predictions, for_kaggle=False)
        export_for_kaggle = partial(self._export_predictions, for_kaggle=True)
        entries = [
            Action("export_probabilities", "With probabilities…", export_in_full),
            Action("export_kaggle", "For Kaggle (ImageId,Label)…", export_for_kaggle),
        ]
        # The window's actions outlive this tab, so they must not keep its entries.
        button.setMenu(actions.fill(QMenu(button), entries, is_lasting=False))
        return button

    def _cards(self, actions: Actions) -> LayoutBox:
        choices = row(
            self._source_picker,
            self._split_picker,
            STRETCH,
            actions.button("open", "primary"),
            actions.button("open_folder"),
            self._export_button,
        )
        top_card = Card(choices, self._gallery_bar, self._treatment_bar)
        in_part(self._summary, "images")
        in_part(self._images, "images")
        images_card = Card(row((self._summary, 1), self._class_filter), (self._images, 1))
        self._bottom = row((images_card, 5), (self._row_view, 3), gap=SPACING)
        return column(top_card, (self._classes_card, 1), (self._bottom, 5), gap=SPACING)

    def show_only(self, parts: Parts) -> None:
        super().show_only(parts)
        self._row_view.insist_on_values(not self.is_whole and self.shows("row_values"))

    def arrange(self) -> None:
        self._classes_card.spread_out(not self.shows("images", "row", "row_values"))
        is_label_alone = not self.shows("row", "row_values")
        self._bottom.stack(self.is_upright or is_label_alone)
        self._bottom.keep_last_small(is_label_alone)
        self._bottom.setStretch(0, 5 if self.is_whole else 2)

    @property
    def _source(self) -> Source:
        return self._source_picker.source or MNIST

    def refresh(self) -> None:
        source = self._source
        splits = [split for split in get_args(Split) if split in source.parts]
        self._split_picker.offer(splits)
        set_visible(self._split_picker, bool(splits))
        set_visible(self._gallery_bar, source is self.work.sources.drawings)
        set_visible(self._treatment_bar, source is self.work.sources.opened)

        self._show_no_data("Loading…")
        set_visible(self._classes_card, True)  # it keeps its room, so that the tab does not jump
        split = cast(Split, self._split_picker.currentText() or "training")
        self._loading.start(lambda: survey_classes(source.load(split)), self._show_survey)

    def figure(self) -> Plotter:
        if not self._data or not self._data.classes:
            raise InputError("Only labelled data has a mean image for each class.")
        return plotter(
            "figures.weight_pictures:plot_pictures",
            self._means.pictures,
            self._means.captions,
            f"The mean image of each class of {self._data.short_name}",
            "Each class, and its count.",
            "Ink",
            signed=False,
        )

    def show_view(self, key: str) -> None:
        self._row_view.page.pick(key or "picture")

    def _show_failure(self, reason: str) -> None:
        self._show_no_data(reason)
        set_visible(self._classes_card, False)

    def _show_no_data(self, hint: str) -> None:
        self._data = None
        self._images.show_hint(hint)
        self._summary.setText("Its images")
        self._means.show_pictures([])
        self._enable_controls(False)
        self._row_view.clear()

    def _enable_controls(self, is_on: bool) -> None:
        for widget in (self._export_button, self._class_filter, self._row_view, self._split_picker):
            widget.setEnabled(is_on)

    def _show_survey(self, survey: ClassSurvey) -> None:
        data = survey.data
        self._data = data
        self._enable_controls(True)
        self._treatment_bar.show_data(data)
        self._summary.setText(summary_of(data))
        set_visible(self._classes_card, bool(data.classes))
        self._means.show_pictures(survey.means, survey.captions)
        self._class_filter.offer([EVERY_CLASS, *data.classes])
        self._show_images()

    @property
    def _filtered_class(self) -> int | None:
        """The number of the only class whose images are shown, or None for every class."""
        index = self._class_filter.currentIndex()
        return index - 1 if index > 0 else None

    def _toggle_class(self, target: int) -> None:
        """Show only this class, or every class again if only this one was shown."""
        index = 0 if target == self._means.marked else target + 1
        self._class_filter.setCurrentIndex(index)
        self._show_images()

    def _show_images(self) -> None:
        data = self._data
        if not data:
            return
        target = self._filtered_class
        self._means.marked = target
        self._means.update()
        rows = np.arange(len(data)) if target is None else np.flatnonzero(data.targets == target)
        self._images.show_rows(data.images, rows, lambda row: data.label(row) or "", hint="")
        self._show_row(int(rows[0]))

    def _show_row(self, row: int) -> None:
        if self._data:
            self._row_view.show_row(self._data, row)

    def _export_predictions(self, for_kaggle: bool) -> None:
        # These are taken now, since the tab may show something else by the time the job runs.
        data = self._data
        source = self._source
        model = self.work.models.current
        if not data:
            return
        suggestion = "submission.csv" if for_kaggle else "predictions.csv"
        path = dialogs.file_to_save(self, "Export predictions", suggestion)
        if not path:
            return

        def export() -> str:
            load = source.parts_for(model)[data.split]
            answers = predictions(Predicted.of(load(), model))
            write = write_kaggle if for_kaggle else write_predictions
            write(answers, model.classes, path)
            return f"Wrote {len(data):,} predictions to {path}."

        self.work.files.queue(export, self.work.messages.remark)


def summary_of(data: Dataset) -> str:
    """Describe a data set, as in "50 images in 10 classes, by 5 writers"."""
    summary = counted(len(data), "image")
    if data.classes:
        summary += f" in {counted(len(data.classes), 'class', 'classes')}"
    else:
        summary += " without labels"
    if data.writers is not None:
        summary += f", by {len(set(data.writers)):,} writers"
    return summary
