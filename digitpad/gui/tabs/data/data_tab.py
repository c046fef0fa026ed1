"""A data set from every side: its images, its classes, and one row as the model gets it."""

from dataclasses import dataclass
from typing import cast, get_args

import numpy as np
from PySide6.QtWidgets import QMenu

from digitpad import progress
from digitpad.data.predicting import Predicted
from digitpad.dataset import Dataset, Split
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.gui.actions import Action, Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.data.gallery_bar import GalleryBar
from digitpad.gui.tabs.data.row_view import RowView
from digitpad.gui.tabs.data.treatment import TreatmentBar
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.gui.widgets.text import Label, named
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.store.export.results import predictions, write_kaggle, write_predictions
from digitpad.wording import counted
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import MNIST

EVERY_CLASS, LOADING = "All classes", "Loading…"


@dataclass(frozen=True)
class Survey:
    data: Dataset
    counts: Array
    means: Array


def survey(data: Dataset) -> Survey:
    """Each class's count and mean image."""
    k = len(data.classes)
    sums = np.zeros((k, SIDE, SIDE))
    for start in range(0, len(data) if k else 0, 4096):
        progress.report()
        images, targets = data.images[start : start + 4096], data.targets[start : start + 4096]
        for target in np.unique(targets[targets >= 0]):
            sums[target] += images[targets == target].sum(axis=0, dtype=np.uint32)
    counts = np.bincount(data.targets[data.targets >= 0], minlength=k)
    return Survey(data, counts, sums / counts[:, None, None])


class DataTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._job = Job(work.inbox)
        self._data: Dataset | None = None
        self._source = SourcePicker(
            work.sources, "data_set", "Data set", "The data set to look at."
        )
        self._split = Combo(
            "split", "Split", "The part of this data to look at.", self.refresh, ["validation"]
        )
        self._filter = Combo(
            "class_filter", "Class", "Show only one class.", self._show_images, [EVERY_CLASS]
        )
        self._treatment = TreatmentBar(work.sources)
        self._export = Button(
            "export_predictions", "Export answers", "Save what the pad’s model reads in every row."
        )
        exports = [
            Action(
                "export_probabilities",
                "With probabilities…",
                lambda: self._export_predictions(kaggle=False),
            ),
            Action(
                "export_kaggle",
                "For Kaggle (ImageId,Label)…",
                lambda: self._export_predictions(kaggle=True),
            ),
        ]
        self._export.setMenu(actions.fill(QMenu(self._export), exports))
        self._summary = named(Label(style="title").wrapped(), "data_summary")
        self._means = PictureGrid(
            "class_means", "Each class’s average image", is_signed=False, is_strip=True
        ).pickable()
        legend = column(
            STRETCH,
            Label("Classes", "heading"),
            Label("average image\nand count", "small", "muted"),
            STRETCH,
            gap=2,
        )
        self._strip = Card(row(legend, (Scroller(self._means, least=(200, 72)), 1), gap=16))
        self._strip.box.padded(16, 8, 16, 4)
        self._images, self._row = Thumbnails("images", "Images"), RowView(work)
        self._gallery = GalleryBar(work, self._images)
        top = Card(
            row(
                self._source,
                self._split,
                STRETCH,
                actions.button("open", "primary"),
                actions.button("open_folder"),
                self._export,
            ),
            self._gallery,
            self._treatment,
        )
        images = Card(row((self._summary, 1), self._filter), (self._images, 1))
        self.setLayout(
            column(
                top,
                (self._strip, 1),
                (row((images, 5), (self._row, 3), gap=SPACING), 5),
                gap=SPACING,
            )
        )
        self._source.changed.connect(self.outdate)
        self._means.clicked.connect(self._toggle_class)
        self._images.moved_to.connect(self._show_row)
        self._job.failed.connect(self._show_hint)
        work.data_wanted.connect(self._source.pick)

    def refresh(self) -> None:
        source = self._source.source or MNIST
        splits = [split for split in get_args(Split) if split in source.parts]
        self._split.offer(splits)
        split = cast(Split, self._split.currentText() or "training")
        self._split.setVisible(bool(splits))
        self._gallery.setVisible(source is self.work.sources.drawings)
        self._treatment.setVisible(source is self.work.sources.opened)
        self._show_hint(LOADING)
        self._job.start(lambda: survey(source.load(split)), self._take)

    def figure(self) -> Plotter:
        if not (self._data and self._data.classes):
            raise InputError("Only labelled data has a mean image for each class.")
        title = f"The mean image of each class of {self._data.short_name}"
        shown = self._means.pictures, self._means.captions, title, "Each class, and its count."
        return plotter("figures.weight_pictures:plot_pictures", *shown, "Ink", signed=False)

    def show_view(self, key: str) -> None:
        self._row.page.pick(key or "picture")

    def _show_hint(self, hint: str) -> None:
        self._data = None
        self._images.show_hint(hint)
        self._summary.setText("Its images")
        self._means.show_pictures([])
        self._strip.setVisible(hint == LOADING)
        for widget in (self._export, self._filter, self._row, self._split):
            widget.setEnabled(False)
        self._row.clear()

    def _take(self, found: Survey) -> None:
        data = self._data = found.data
        for widget in (self._export, self._filter, self._row, self._split):
            widget.setEnabled(True)
        self._treatment.show_data(data)
        about = (
            f"in {counted(len(data.classes), 'class', 'classes')}"
            if data.classes
            else "without labels"
        )
        if data.writers is not None:
            about += f", by {len(set(data.writers)):,} writers"
        self._summary.setText(f"{counted(len(data), 'image')} {about}")
        captions = [f"{c}: {n:,}" for c, n in zip(data.classes, found.counts, strict=True)]
        self._strip.setVisible(bool(captions))
        self._means.show_pictures(found.means, captions)
        self._filter.offer([EVERY_CLASS, *data.classes])
        self._show_images()

    def _toggle_class(self, target: int) -> None:
        self._filter.setCurrentIndex(0 if self._means.marked == target else target + 1)
        self._show_images()

    def _show_images(self) -> None:
        if data := self._data:
            target = self._filter.currentIndex() - 1
            self._means.marked = None if target < 0 else target
            self._means.update()
            rows = np.arange(len(data)) if target < 0 else np.flatnonzero(data.targets == target)
            self._images.show_rows(data.images, rows, lambda row: data.label(row) or "", "")
            self._show_row(int(rows[0]))

    def _show_row(self, row: int) -> None:
        if self._data:
            self._row.show_row(self._data, row)

    def _export_predictions(self, kaggle: bool) -> None:
        data, model, messages = self._data, self.work.models.current, self.work.messages
        source = self._source.source or MNIST
        name = "submission.csv" if kaggle else "predictions.csv"
        if data and (path := dialogs.file_to_save(self, "Export predictions", name)):
            write = write_kaggle if kaggle else write_predictions
            self.work.files.queue(
                lambda: write(
                    predictions(Predicted.of(source.parts_for(model)[data.split](), model)),
                    model.classes,
                    path,
                ),
                lambda _: messages.remark(f"Wrote {len(data):,} predictions to {path}."),
            )
