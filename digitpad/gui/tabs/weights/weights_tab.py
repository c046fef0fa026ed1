"""The Weights tab: the weights as pictures, at any moment of their run, or beside others."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.weights.compare_view import CompareView
from digitpad.gui.tabs.weights.replay_bar import ReplayBar
from digitpad.gui.widgets.colour_scale import ColourScale
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.model.explanation import class_pictures, signed_limit
from digitpad.model.smoothness import looks_noisy
from digitpad.model.trained import Model
from digitpad.scenes.weights.weights_scene import close_up, overview
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.workspace import Workspace

WHY_NOISY = (
    "Why the speckle? Nothing makes neighbouring weights agree, so they also fit accidents of the "
    "training images. A larger weight penalty (L2) smooths them."
)
WHY_NOISY_IN_BRIEF = "Speckled? A larger weight penalty (L2) smooths them."


class WeightsTab(Tab):
    """Draws `work.weights`, for the model that reads the pad, or else Compare."""

    usual_width = 660

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._scene = work.weights
        self._controls = SceneControls(self._scene, work.messages)
        self._overview = self._overview_card()
        self._side = self._close_up_card()
        self._replay = in_part(ReplayBar(work.models, work.replays).snug(), "replay")
        self._pictures = row((self._overview, 2), (self._side, 1), gap=SPACING)
        self._cards = column((self._pictures, 1), self._replay, gap=SPACING)
        self._one_model = panel(self._cards)
        self._views_in_compare = self._controls.segments("view", "compare_view")
        self._compare = CompareView(work, actions, self._views_in_compare)
        self.setLayout(column(self._one_model, self._compare))
        set_visible(self._compare, False)
        work.models.changed.connect(self.outdate)
        self._scene.changed.connect(self._redraw_at_once)
        work.compare.changed.connect(self._redraw_at_once)
        for signal in (work.compare.worked_out, work.trainer.changed, work.plugged_in):
            signal.connect(self._outdate_compare)
        work.sources.changed.connect(self._outdate_compare)

    def _overview_card(self) -> Card:
        self._title = Label(style="title").wrapped()
        self._views = self._controls.segments("view", "weights_view")
        self._note = named(note(), "weights_note")
        self._grid = PictureGrid("weights", "Weights", is_signed=True).pickable()
        self._grid.clicked.connect(self._enlarge)
        self._scale = ColourScale()
        for widget in (self._title, self._note, self._grid, self._scale):
            in_part(widget, "weights")
        return Card(
            row((self._title, 1), self._views),
            self._note,
            (self._grid, 1),
            row(STRETCH, (self._scale, 4), STRETCH),
            self._noise_offer(),
        )

    def _noise_offer(self) -> QWidget:
        hint = "Train this kind of model six times, with growing L2, and compare the weights."
        button = Button("sweep_l2", "Try more L2", hint, self.work.sweep_l2_of_model, "soft")
        self._why_noisy = named(note(WHY_NOISY), "why_noisy")
        self._offer = panel(row((self._why_noisy, 1), button))
        return self._offer

    def _close_up_card(self) -> Card:
        enlarged = self._controls.combo("enlarged", "enlarge", least=50)
        minus = self._controls.combo("minus", "minus")
        self._comparison = panel(row((enlarged, 2), "minus", (minus, 3)))
        self._large_title = TextLine(style="heading")
        self._large = PictureGrid("enlarged", "Enlarged", is_signed=True, least=150)
        self._large_scale = ColourScale()
        self._large_note = Label().wrapped()
        for widget in (self._large_title, self._comparison, self._large, self._large_scale):
            in_part(widget, "enlarged")
        return Card(
            self._large_title,
            self._comparison,
            (self._large, 1),
            self._large_scale,
            self._large_note,
        )

    def arrange(self) -> None:
        self._pictures.stack(self.is_upright)
        self._why_noisy.setText(WHY_NOISY_IN_BRIEF if self.is_narrow else WHY_NOISY)
        choice = self.work.models.choice
        has_replay = not self.is_narrow or choice.run is not None
        set_visible(self._replay, has_replay)

        # In a narrow tab the main picture has the room. That is a difference, if one was asked for.
        is_difference_main = self.is_narrow and bool(self._scene.in_effect.minus)
        is_side_below = self.is_narrow and not is_difference_main
        self._pictures.setStretch(0, 2 if self.is_whole and not is_difference_main else 1)
        holder = self._cards if is_side_below else self._pictures
        if holder.indexOf(self._side) < 0:
            self._cards.removeWidget(self._side)
            self._pictures.removeWidget(self._side)
            holder.addWidget(self._side, 0 if is_side_below else 1)
        for_replay = self._replay.sizeHint().height() + theme.px(SPACING) if has_replay else 0
        height = self.height_of_main_card - for_replay if is_side_below else 0
        self._overview.setMinimumHeight(max(height, 0))

    def show_view(self, key: str) -> None:
        self._scene.change(view=key or WeightsState.view)

    def refresh(self) -> None:
        state = self._scene.in_effect
        model = self.work.models.current
        self._controls.refresh()
        self._show_page(state.view == "compare")
        if state.view == "compare":
            self._compare.refresh()
            return
        set_visible(self._offer, state.view == "classes" and self._is_noisy())
        self._show_overview(state, model)
        self._show_close_up(state, model)
        self._replay.refresh()
        self.arrange()

    def figure(self) -> Plotter:
        if self._scene.in_effect.view == "compare":
            return self._compare.figure()
        plot = "scenes.weights.weights_figure:plot_weights_view"
        models = self.work.models
        is_close_up_alone = self.shows("enlarged") and not self.shows("weights")
        state = self._scene.in_effect
        return plotter(plot, state, models.current, models.current_name, is_close_up_alone)

    def figure_name(self) -> str:
        state = self._scene.in_effect
        if state.view == "compare":
            return "compare"
        shown = f"{state.enlarged} minus {state.minus}" if state.minus else state.view
        return f"{self.work.models.current_name} {shown}"

    def _redraw_at_once(self) -> None:
        """A change of state answers a click, so it does not wait as a change of model does."""
        if self.isVisible():
            with self.work.messages.catching():
                self.refresh()
        else:
            self.outdate()

    def _outdate_compare(self) -> None:
        if self._scene.state.view == "compare":
            self.outdate()

    def _show_page(self, is_compare: bool) -> None:
        """Each page has its own switch of views, so the keys must pass from one to the other."""
        had_focus = self._views.hasFocus() or self._views_in_compare.hasFocus()
        # Hiding comes first, or for a moment the window would need room for both pages.
        if is_compare:
            set_visible(self._one_model, False)
            set_visible(self._compare, True)
        else:
            set_visible(self._compare, False)
            set_visible(self._one_model, True)
        if had_focus:
            switch = self._views_in_compare if is_compare else self._views
            switch.setFocus()

    def _is_noisy(self) -> bool:
        """Only the finished model is judged, so that the offer keeps still through a replay."""
        models = self.work.models
        return not models.is_live and looks_noisy(models.choice.model)

    def _show_overview(self, state: WeightsState, model: Model) -> None:
        exhibit = overview(state, model)
        self._title.setText(exhibit.title)
        can_enlarge = self.shows("enlarged")
        invitation = " Click one to enlarge it." if can_enlarge and state.view == "units" else ""
        self._note.setText(exhibit.note + invitation)
        self._grid.marked = marked_picture(state, model) if can_enlarge else None
        self._grid.show_pictures(exhibit.pictures, exhibit.captions, self._fixed_limit(state))
        limit = float(f"{self._grid.limit:.2g}")
        negative, positive = exhibit.ends
        self._scale.show_ends(f"−{limit:g}  {negative}", f"{positive}  +{limit:g}")

    def _fixed_limit(self, state: WeightsState) -> float:
        """A replay keeps the last epoch's scale, so the weights are seen to grow. 0 is no limit."""
        choice = self.work.models.choice
        if state.view != "classes" or not choice.stand_in:
            return 0
        pictures, _ = class_pictures(choice.model)
        return signed_limit(pictures)

    def _show_close_up(self, state: WeightsState, model: Model) -> None:
        is_overview_enough = self.is_whole and state.view == "classes" and len(model.classes) == 2
        set_visible(self._side, not is_overview_enough)
        set_visible(self._comparison, state.view != "units")
        exhibit = close_up(state, model)
        self._large_title.setText(exhibit.title)
        self._large.show_pictures(exhibit.pictures)
        self._large_scale.show_ends(*exhibit.ends)
        self._large_note.setText(exhibit.note)

    def _enlarge(self, index: int) -> None:
        if self._scene.in_effect.view == "units":
            self._scene.change(unit=index)
        elif self._grid.marked is not None:
            self._scene.change(enlarged=self.work.models.current.classes[index])


def marked_picture(state: WeightsState, model: Model) -> int | None:
    """Which of the overview's pictures is the enlarged one, if any is."""
    if state.view == "units":
        return state.unit
    if state.view == "classes" and len(model.classes) > 2:
        return model.classes.index(state.enlarged)
    return None
