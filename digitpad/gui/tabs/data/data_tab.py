"""A data set from every side: its images, its classes, and one row as the model gets it."""

from functools import partial
from typing import cast

import numpy as np
from PySide6.QtWidgets import QMenu

from digitpad.data.predicting import Predicted
from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.gui.actions import Action, Actions
from digitpad.gui.figure_saving import Plotter, plotter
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
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.strip_card import StripCard
from digitpad.gui.widgets.text import Label, named
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.scenes.data_view.class_survey import ClassSurvey, survey_classes
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.data_view.listing import Listing, summary_of
from digitpad.store.export.results import predictions, write_kaggle, write_predictions
from digitpad.workspace import Workspace
from digitpad.workspace.job import Job
from digitpad.workspace.sources import Source

EVERY_CLASS = DataState.settings()[
    "label"
].blank  # the filter's first item, before the classes themselves


class DataTab(Tab):
    """A choice of data set, above its classes, its images and the picked row."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._loading = Job(work.inbox)
        self._scene = work.data_view
        self._controls = SceneControls(self._scene, work.messages)
        self._loaded: tuple[Source, str] | None = None
        """The data set and the split that were last asked for."""
        self._survey: ClassSurvey | None = None

        self._source_picker = self._controls.combo("data", "data_set", least=110)
        hint = "The part of this data to look at."
        self._split_picker = Combo("split", "Split", hint, self._pick_split, ["validation"])
        hint = "Show only one class."
        self._class_filter = Combo("class_filter", "Class", hint, self._pick_class, [EVERY_CLASS])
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
        self._row_view = RowView(work, self._controls)
        self._gallery_bar = GalleryBar(work, self._images)
        self.setLayout(self._cards(actions))

        self._scene.changed.connect(self._follow_state)
        work.sources.changed.connect(self.outdate)
        self._means.clicked.connect(self._toggle_class)
        self._images.moved_to.connect(lambda row: self._scene.change(row=row + 1))
        self._loading.failed.connect(self._show_failure)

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
        self._folder_button = actions.button("open_folder")
        choices = row(
            self._source_picker,
            self._split_picker,
            STRETCH,
            actions.button("open", "primary"),
            self._folder_button,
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
        set_visible(self._folder_button, not self.is_narrow)  # the File menu has it too
        self._classes_card.show_about(not self.is_narrow)
        self._classes_card.spread_out(not self.shows("images", "row", "row_values"))
        is_label_alone = not self.shows("row", "row_values")
        self._bottom.stack(self.is_upright or is_label_alone)
        self._bottom.keep_last_small(is_label_alone)
        self._bottom.setStretch(0, 5 if self.is_whole else 2)

    @property
    def _data(self) -> Dataset | None:
        return self._survey.data if self._survey else None

    @property
    def _wanted(self) -> tuple[Source, str]:
        return self._scene.source, self._scene.in_effect.split

    def refresh(self) -> None:
        self._controls.refresh()
        if self._wanted == self._loaded:
            self._show_images()
        else:
            self._load()

    def _follow_state(self) -> None:
        if self._wanted == self._loaded:
            self.refresh_now()
        else:
            self.outdate()

    def _load(self) -> None:
        self._loaded = self._wanted
        source, split = self._loaded
        splits = self._scene.splits
        self._split_picker.offer(splits, splits.index(split) if splits else 0)
        set_visible(self._split_picker, bool(splits))
        set_visible(self._gallery_bar, source is self.work.sources.drawings)
        set_visible(self._treatment_bar, source is self.work.sources.opened)

        self._show_no_data("Loading…")
        set_visible(self._classes_card, True)  # it keeps its room, so that the tab does not jump
        self._loading.start(
            lambda: survey_classes(source.load(cast(Split, split))), self._show_survey
        )

    def figure(self) -> Plotter:
        if not self._survey:
            raise InputError("There are no images to draw yet.")
        if not self._survey.data.classes and not self.shows("images", "row", "row_values"):
            raise InputError("These images have no labels.")
        return plotter(
            "scenes.data_view.data_figure:plot_data",
            self._scene.in_effect,
            self._survey,
            self._scene.source.name,
            self.parts,
            skipped=self._images.first_place_in_view,
        )

    def figure_name(self) -> str:
        state = self._scene.in_effect
        words = [self._scene.source.name]
        if self._scene.splits:
            words.append(state.split)
        if state.label:
            words.append(f"class {state.label}")
        if self._data:
            words.append(f"row {Listing.of(self._data, state).picked + 1}")
        return " ".join([*words, state.view])

    def show_view(self, key: str) -> None:
        if key:
            self._scene.change(view=key)

    def _show_failure(self, reason: str) -> None:
        self._show_no_data(reason)
        set_visible(self._classes_card, False)

    def _show_no_data(self, hint: str) -> None:
        self._survey = None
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
        self._survey = survey
        self._enable_controls(True)
        self._treatment_bar.show_data(data)
        self._summary.setText(summary_of(data))
        set_visible(self._classes_card, bool(data.classes))
        self._means.show_pictures(survey.means, survey.captions)
        self._show_images()

    def _pick_split(self) -> None:
        self._scene.change(split=self._split_picker.currentText())

    def _pick_class(self) -> None:
        is_every_class = self._class_filter.currentIndex() == 0
        self._scene.change(label="" if is_every_class else self._class_filter.currentText())

    def _toggle_class(self, target: int) -> None:
        """Show only this class, or every class again if only this one was shown."""
        if self._data:
            label = "" if target == self._means.marked else self._data.classes[target]
            self._scene.change(label=label)

    def _show_images(self) -> None:
        data = self._data
        if not data:
            return
        listing = Listing.of(data, self._scene.in_effect)
        target = listing.target
        self._class_filter.offer([EVERY_CLASS, *data.classes], 0 if target is None else target + 1)
        self._means.marked = target
        self._means.update()
        cells = self._images.cells
        # Filling the grid again would lose the user's selection.
        if cells.images is not data.images or not np.array_equal(cells.rows, listing.rows):
            self._images.show_rows(data.images, listing.rows, listing.caption, hint="")
        self._images.mark(listing.picked)
        self._row_view.show_row(data, listing.picked)

    def _export_predictions(self, for_kaggle: bool) -> None:
        # These are taken now, since the tab may show something else by the time the job runs.
        data = self._data
        source = self._scene.source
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
