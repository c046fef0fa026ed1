"""A data set from every side: its images, its classes and its writers."""

from typing import NamedTuple, cast

import numpy as np
from PySide6.QtWidgets import QWidget

from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.data.class_editor import ClassEditor
from digitpad.gui.tabs.data.cleaned_buttons import CleanedButtons
from digitpad.gui.tabs.data.file_buttons import FileButtons
from digitpad.gui.tabs.data.gallery_bar import GalleryBar
from digitpad.gui.tabs.data.labels_card import LabelsCard
from digitpad.gui.tabs.data.look_alike_offer import LookAlikeOffer
from digitpad.gui.tabs.data.row_view import RowView
from digitpad.gui.tabs.data.treatment import TreatmentBar
from digitpad.gui.tabs.data.writers_page import WritersPage
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Combo, Segments
from digitpad.gui.widgets.layout import Card, Scroller, column, panel, row
from digitpad.gui.widgets.parts import (
    Parts,
    in_part,
    is_among,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import Label, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.scenes.data_view.class_survey import ClassSurvey, survey_classes
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.data_view.listing import RowsInView, summary_of
from digitpad.workspace import Workspace
from digitpad.workspace.class_list import about_classes
from digitpad.workspace.data_source import Source
from digitpad.workspace.job import Job

EVERY_CLASS = DataState.settings()["label"].blank  # the filter's first item
ANY_WIDTH = 100_000


class Widths(NamedTuple):
    """How a page suits itself to the tab's width."""

    side_card: int
    roomy: int
    """In less than this, the side card and the buttons' words give way."""
    side_by_side: int
    """In less than this, the side card goes below the main one."""


BESIDE_ROW = Widths(side_card=290, roomy=860, side_by_side=690)
BESIDE_LABELS = Widths(side_card=395, roomy=1120, side_by_side=900)


class DataTab(Tab):
    """A card with one page of a data set, beside the picked image or the labels to check."""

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
        self._file_buttons = FileButtons(work, actions)
        self._treatment_bar = TreatmentBar(work.sources)
        self._summary = named(Label(style="title").wrapped(), "data_summary")
        self._about = named(note(), "data_note")
        self._page_picker = Segments("data_page", "Page", self._scene.pages, self._pick_page)
        self._means = PictureGrid("class_means", "Each class’s average image", is_signed=False)
        self._means.pickable()
        self._images = Thumbnails("images", "Images")
        self._row_view = RowView(work, self._controls)
        self._gallery_bar = GalleryBar(work, self._images)
        self._means_part = panel(column((Scroller(self._means, least=(200, 72)), 1)))
        self._offer = LookAlikeOffer(work)
        self._classes_page = ClassEditor(work)
        self._writers_page = WritersPage(work)
        self._cleaned_buttons = CleanedButtons(work)
        self._labels_card = LabelsCard(work)
        self._main_card = self._make_main_card()
        self._cards = row((self._main_card, 7), (self._row_view, 3), gap=SPACING)
        self._cards.addWidget(self._labels_card, 3)
        self.setLayout(self._cards)
        self._used_pad = self.uses_pad
        self._show_page()  # or the labels' card would show for a moment, and take the pad's keys

        self._scene.changed.connect(self._follow_state)
        work.sources.changed.connect(self.outdate)
        for part in (work.lab, work.writers, work.trainer):
            part.changed.connect(self._outdate_scores)
        self._classes_page.picked.connect(self._offer.prefer)
        self._means.clicked.connect(self._toggle_class)
        self._images.moved_to.connect(lambda row: self._scene.change(row=row + 1))
        self._loading.failed.connect(self._show_no_data)

    def _make_main_card(self) -> Card:
        in_part(self._summary, "images", "class_means")
        in_part(self._images, "images")
        in_part(self._means_part, "class_means")
        heading = column(row((self._summary, 1), self._page_picker), self._about, gap=0)
        footer = row(
            self._source_picker,
            self._split_picker,
            self._class_filter,
            (self._writers_page.buttons, 1),
            (self._classes_page.buttons, 1),
            (self._file_buttons, 1),
            self._cleaned_buttons,
            gap=theme.TIGHT + 2,
        )
        return Card(
            heading,
            self._offer,
            self._gallery_bar,
            (self._means_part, 1),
            (self._classes_page, 1),
            (self._images, 4),
            (self._writers_page, 1),
            self._treatment_bar,
            footer,
        )

    @property
    def _page(self) -> str:
        """The page in view. The parts that a lesson names are on no page."""
        return self._scene.in_effect.page if self.is_whole else "images"

    @property
    def uses_pad(self) -> bool:
        return self._page == "images"

    def show_only(self, parts: Parts) -> None:
        super().show_only(parts)
        self._row_view.insist_on_values(not self.is_whole and self.shows("row_values"))
        self._show_page()

    @property
    def _widths(self) -> Widths:
        return BESIDE_ROW if self._page == "images" else BESIDE_LABELS

    @property
    def is_narrow(self) -> bool:
        return self.is_whole and self.room.width() < theme.px(self._widths.side_by_side)

    @property
    def _is_roomy(self) -> bool:
        return self.is_whole and self.room.width() >= theme.px(self._widths.roomy)

    def arrange(self) -> None:
        is_label_alone = not self.shows("row", "row_values")
        self._cards.stack(self.is_upright or is_label_alone or self.is_narrow)
        self._cards.setStretch(0, 7 if self.is_whole else 2)
        self._cards.setStretch(1, 0 if is_label_alone else 3)
        self._main_card.setMinimumHeight(self.height_of_main_card)
        side_width = theme.px(self._widths.side_card)
        for card in (self._row_view, self._labels_card):
            card.setMinimumWidth(side_width if self._is_roomy else 0)
            card.setMaximumWidth(side_width if self._is_roomy else ANY_WIDTH)
        self._refresh_buttons()
        self._means.set_strip(self.shows("images"))

    def _refresh_buttons(self) -> None:
        is_cramped = not self._is_roomy
        data = self._data
        self._file_buttons.refresh(is_cramped, has_rows=data is not None)
        self._cleaned_buttons.refresh(is_cramped, has_labels=bool(data and data.classes))

    def _show_page(self) -> None:
        page = self._page
        source = self._scene.source
        is_images = page == "images"
        is_shown: dict[QWidget, bool] = {
            self._images: is_images,
            self._row_view: is_images,
            self._class_filter: is_images,
            self._gallery_bar: is_images and source.kind == "drawings",
            self._treatment_bar: is_images and source.kind == "file",
            self._means_part: not self.is_whole,
            self._classes_page: page == "classes",
            self._classes_page.buttons: page == "classes",
            self._writers_page: page == "writers",
            self._writers_page.buttons: page == "writers",
            self._file_buttons: is_images,
            self._split_picker: page != "writers" and bool(self._scene.splits),
            self._cleaned_buttons: not is_images,
            self._labels_card: not is_images,
        }
        # Hiding comes first, or for a moment the window would need room for two pages.
        hidden_first = sorted(is_shown, key=lambda widget: is_shown[widget])
        for widget in hidden_first:
            set_visible(widget, is_shown[widget])
        self._show_offer()
        self._page_picker.offer(self._scene.pages)
        self._page_picker.show_pick(page)
        if self.uses_pad != self._used_pad:
            self._used_pad = self.uses_pad
            self.use_of_pad_changed.emit()
        self.arrange()

    def _show_offer(self) -> None:
        self._offer.ask_about(None if self._page == "images" else self._survey)

    @property
    def _data(self) -> Dataset | None:
        return self._survey.data if self._survey else None

    @property
    def _wanted(self) -> tuple[Source, str]:
        return self._scene.source, self._scene.in_effect.split

    def _show_heading(self) -> None:
        title = summary_of(self._data) if self._data else "Its images"
        about = ""
        if self._page == "writers":
            title = self.work.writers.title
            about = self.work.writers.about_score
        elif self._page == "classes":
            about = about_classes(self.work.lab)
        self._summary.setText(title)
        self._about.setText(about)
        set_visible(self._about, bool(about))

    def refresh(self) -> None:
        self._controls.refresh()
        self._show_page()
        if self._page == "writers":
            self._writers_page.refresh()
        self._show_heading()
        if self._wanted == self._loaded:
            self._show_images()
        else:
            self._load()

    def _outdate_scores(self) -> None:
        if self._page != "images":
            self.outdate()

    def _follow_state(self) -> None:
        if self._wanted == self._loaded:
            self.refresh_now()
        else:
            self.outdate()

    def _load(self) -> None:
        source, split = self._wanted
        is_same_data = self._loaded is not None and self._loaded[0].place == source.place
        is_edited_here = is_same_data and self._page != "images"
        self._loaded = self._wanted
        splits = self._scene.splits
        self._split_picker.offer(splits, splits.index(split) if splits else 0)

        if not is_edited_here:  # the page must not blink at each label that is checked
            self._show_no_data("Loading…")

        def survey() -> ClassSurvey:
            return survey_classes(source.load(cast(Split, split)))

        self._loading.start(survey, self._show_survey)

    def figure(self) -> Plotter:
        if self._page == "writers":
            return self._writers_page.figure()
        if not self._survey:
            raise InputError("There are no images to draw yet.")
        parts = ["class_means"] if self._page == "classes" else self.parts
        if not self._survey.data.classes and not is_among(parts, "images", "row", "row_values"):
            raise InputError("These images have no labels.")
        return plotter(
            "scenes.data_view.data_figure:plot_data",
            self._scene.in_effect,
            self._survey,
            self._scene.source.name,
            parts,
            skipped=self._images.first_place_in_view,
        )

    def figure_name(self) -> str:
        state = self._scene.in_effect
        words = [self._scene.source.name]
        if self._page != "images":
            return " ".join([*words, self._page])
        if self._scene.splits:
            words.append(state.split)
        if state.label:
            words.append(f"class {state.label}")
        if self._data:
            words.append(f"row {RowsInView.of(self._data, state).picked + 1}")
        return " ".join([*words, state.view])

    def show_view(self, key: str) -> None:
        if key:
            self._scene.change(view=key)

    def _show_no_data(self, hint: str) -> None:
        self._survey = None
        self._images.show_hint(hint)
        self._show_heading()
        self._refresh_buttons()
        self._means.show_pictures([])
        self._classes_page.show_survey(None)
        self._show_offer()
        self._enable_controls(False)
        self._row_view.clear()

    def _enable_controls(self, is_on: bool) -> None:
        for widget in (self._class_filter, self._row_view, self._split_picker):
            widget.setEnabled(is_on)

    def _show_survey(self, survey: ClassSurvey) -> None:
        data = survey.data
        self._survey = survey
        self._enable_controls(True)
        self._refresh_buttons()
        self._treatment_bar.show_data(data)
        self._show_heading()
        self._means.show_pictures(survey.means, survey.captions)
        self._classes_page.show_survey(survey)
        self._show_offer()
        self._show_images()

    def _pick_page(self) -> None:
        self._scene.change(page=self._page_picker.picked)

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
        listing = RowsInView.of(data, self._scene.in_effect)
        target = listing.target
        picked_item = 0 if target is None else target + 1  # "All classes" comes first
        self._class_filter.offer([EVERY_CLASS, *data.classes], picked_item)
        self._means.marked = target
        self._means.update()
        cells = self._images.cells
        # Filling the grid again would lose the user's selection.
        if cells.images is not data.images or not np.array_equal(cells.rows, listing.rows):
            self._images.show_rows(data.images, listing.rows, listing.caption, hint="")
        self._images.mark(listing.picked)
        self._row_view.show_row(data, listing.picked)
