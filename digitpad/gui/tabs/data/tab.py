"""A data set from every side: its images, its classes, and one row as the model gets it."""

from dataclasses import dataclass
from typing import cast, get_args

import numpy as np
from PySide6.QtWidgets import QMenu, QPushButton

from digitpad import progress
from digitpad.dataset import Dataset, Split
from digitpad.engine.arrays import SIDE, Array
from digitpad.errors import InputError
from digitpad.files.export.results import predictions, write_kaggle, write_predictions
from digitpad.files.predicting import Predicted
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.data.gallery import GalleryBar
from digitpad.gui.tabs.data.row_view import RowView
from digitpad.gui.tabs.data.treatment import TreatmentBar
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    column,
    combo,
    named,
    offer,
    row,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.wording import counted
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import MNIST

EVERY_CLASS = "All classes"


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
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        self._job = Job(work.inbox)
        self._data: Dataset | None = None
        self._source = SourcePicker(work.sources, "Data set", "The data set to look at.")
        self._split = combo(
            "Split", "The part of this source to look at.", self.refresh, ["validation"]
        )
        self._filter = combo(
            "Class filter", "Show only one class.", self._show_images, [EVERY_CLASS]
        )
        self._treatment = TreatmentBar(work.sources)
        self._export = named(
            QPushButton("Export predictions"),
            "Export predictions",
            "Save what the pad’s model reads in every row.",
        )
        self._export.setMenu(menu := QMenu(self._export))
        menu.addAction("With probabilities…", lambda: self._export_predictions(kaggle=False))
        menu.addAction("For Kaggle (ImageId,Label)…", lambda: self._export_predictions(kaggle=True))
        self._summary = named(Label(tone="muted").yielding(), "Data summary")
        self._means = Pictures("Class means", signed=False, smallest=76)
        self._images, self._row = Thumbnails("Images"), RowView(work)
        self._gallery = GalleryBar(work, self._images)
        opener = button(
            "Open…",
            "A table, arrays, an archive or drawings. You can also drop a file or a folder here.",
            lambda: dialogs.open_file(self, work),
        )
        folder = button(
            "Folder…",
            "A folder of pictures, with a subfolder per class, or of data files.",
            lambda: dialogs.open_folder(self, work),
        )
        self.setLayout(
            column(
                row(
                    self._source,
                    self._split,
                    opener,
                    folder,
                    STRETCH,
                    self._export,
                ),
                self._gallery,
                self._treatment,
                row((self._summary, 1), self._filter),
                (self._means, 1),
                (row((self._images, 5), (self._row, 3)), 6),
            )
        )
        self._source.changed.connect(self.outdate)
        self._means.clicked.connect(self._toggle_class)
        self._images.moved_to.connect(self._show_row)
        self._job.failed.connect(self._show_hint)
        work.gallery_wanted.connect(self._show_gallery)

    def refresh(self) -> None:
        source = self._source.source or MNIST
        splits = [split for split in get_args(Split) if split in source.parts]
        offer(self._split, splits)
        split = cast(Split, self._split.currentText() or "training")
        self._split.setVisible(bool(splits))
        self._gallery.setVisible(source is self.work.sources.drawings)
        self._treatment.setVisible(source is self.work.sources.opened)
        self._show_hint("Loading…")
        self._job.start(lambda: survey(source.load(split)), self._take)

    def figure(self) -> Plotter:
        if not (self._data and self._data.classes):
            raise InputError("Only labelled data has a mean image for each class.")
        title = f"The mean image of each class of {self._data.short_name}"
        shown = self._means.pictures, self._means.captions, title, "Each class, and its count."
        return lambda figures: figures.plot_pictures(*shown, "Ink", signed=False)

    def _show_gallery(self) -> None:
        self._source.pick(self.work.sources.drawings)

    def _show_hint(self, hint: str) -> None:
        self._data = None
        self._images.show_hint(hint)
        self._summary.clear()
        self._means.show_pictures([])
        for widget in (self._export, self._filter, self._row, self._split):
            widget.setEnabled(False)
        self._row.clear()

    def _take(self, found: Survey) -> None:
        data = self._data = found.data
        for widget in (self._export, self._filter, self._row, self._split):
            widget.setEnabled(True)
        self._treatment.show_data(data)
        about = (
            f"in {counted(len(data.classes), 'class', 'classes')}. Their mean images and counts:"
        )
        if not data.classes:
            about = "without labels. You can export predictions for them."
        self._summary.setText(f"{counted(len(data), 'image')} {about}")
        captions = [f"{c}: {n:,}" for c, n in zip(data.classes, found.counts, strict=True)]
        self._means.setVisible(bool(captions))
        self._means.show_pictures(found.means, captions)
        offer(self._filter, [EVERY_CLASS, *data.classes])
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
            self.work.files.start(
                lambda: write(
                    predictions(Predicted.of(source.parts_for(model)[data.split](), model)),
                    model.classes,
                    path,
                ),
                lambda _: messages.remark(f"Wrote {len(data):,} predictions to {path}."),
            )
