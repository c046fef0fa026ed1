"""The Train tab's cards: the controls, the plots, the weights as they form, and the runs."""

from contextlib import suppress
from functools import cached_property

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.train.plots_card import PlotsCard
from digitpad.gui.tabs.train.runs_list import RunsList
from digitpad.gui.tabs.train.settings_form import RecipeForm
from digitpad.gui.tabs.train.sweep_bar import SweepBar
from digitpad.gui.tabs.train.train_controls import TrainControls
from digitpad.gui.tabs.train.train_plots import CURVE_PARTS, SWEEP_PARTS
from digitpad.gui.tabs.train.train_room import LEAST_LIST_HEIGHT, Room
from digitpad.gui.tabs.train.weights_strip import WeightsStrip
from digitpad.gui.widgets.layout import Card, Scroller, column
from digitpad.gui.widgets.parts import Parts, in_part, set_visible
from digitpad.workspace import Workspace

PREPARE_AFTER_MS = 250  # the wait lets the tab appear first, and a number be typed to its end
ANY_HEIGHT = 16_777_215  # Qt's largest size


class TrainTab(Tab):
    """Choose a recipe, train it, and watch and compare the runs."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._course = actions.course
        self._controls = TrainControls(work, actions)
        self._sweep_card = snug_card(SweepBar(work))
        self._form_scroller = Scroller(least=(160, 40))
        self._form_card = snug_card(self._form_scroller)
        self._strip = in_part(WeightsStrip(work), "live_weights")
        self._list = RunsList(work, actions)
        self._runs_card = Card(self._list)
        self._runs_card.box.padded(8, 4, 8, 6)
        self._plots = PlotsCard(work, actions)
        self._pictures = column((self._plots, 3), (self._strip, 1), gap=SPACING)
        self._body = column(self._form_card, (self._pictures, 1), self._runs_card, gap=SPACING)
        self.setLayout(column(self._controls, self._sweep_card, (self._body, 1), gap=SPACING))

        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        self._arranging = QTimer(self, singleShot=True, interval=0)
        self._arranging.timeout.connect(self.arrange)
        work.form.changed.connect(self._prepare_soon)
        work.trainer.changed.connect(self.outdate)
        work.models.changed.connect(self.outdate)
        work.sources.changed.connect(self.outdate)  # the pad's run is scored once its data is open
        work.runs.changed.connect(self._list.refresh)
        work.train_view.changed.connect(self.arrange)
        self._list.refresh()

    @cached_property
    def _form(self) -> RecipeForm:
        """The form is built when it is first needed, which keeps it out of the launch."""
        form = RecipeForm(self.work, self._actions)
        form.reshaped.connect(self._arranging.start)
        self._form_scroller.setWidget(form)
        return form

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._prepare_soon()

    def show_only(self, parts: Parts) -> None:
        if parts is None and self.is_whole:
            return  # nothing changes, so the plots and the form need not be built yet
        self._plots.arrange_for(parts)
        self._form.arrange_for(parts)
        self._controls.arrange(Room())  # which takes Train out from among the cards
        super().show_only(parts)

    # Sharing out the room

    def arrange(self) -> None:
        holder = self.parentWidget() or self
        width = holder.width() / theme.now.scale
        height = holder.height() / theme.now.scale
        room = Room.within(width, height) if self.is_whole else Room()
        self._controls.arrange(room)
        self._strip.spread_out(not self.shows(*CURVE_PARTS, *SWEEP_PARTS))
        self._body.stack(not room.is_tight)
        for card in (self._form_card, self._runs_card):
            self._body.setStretchFactor(card, 1 if room.is_tight else 0)
        unfolded = self._unfolded_panel()
        set_visible(self._sweep_card, unfolded == "sweep")
        set_visible(self._form_card, unfolded == "settings")
        form_height = self._form_height() if unfolded == "settings" else 0
        is_panel_beside_plots = room.is_tight and unfolded in ("settings", "runs")
        self._plots.show_both_plots(not is_panel_beside_plots)

        if not self.is_whole:
            self._arrange_parts(form_height)
        elif room.is_tight:
            self._arrange_tightly(unfolded)
        else:
            self._arrange_under_plots(room, unfolded, form_height)

        # Even where the list has room of its own, a tall panel may have taken it.
        is_list_in_place = room.list_height > 0 and not self._runs_card.isHidden()
        self._controls.show_runs_link(not is_list_in_place)

    def _unfolded_panel(self) -> str:
        if not self.is_whole:
            return "settings"  # of which the step shows only the fields that it names
        return "runs" if self._is_pointed_at(self._list) else self.work.train_view.state.panel

    def _is_pointed_at(self, widget: QWidget) -> bool:
        step = self._course.step
        return step is not None and step.point == widget.objectName()

    def _form_height(self) -> int:
        margins = self._form_card.box.contentsMargins()
        frame = 2 * self._form_card.frameWidth()
        return self._form.sizeHint().height() + margins.top() + margins.bottom() + frame

    def _arrange_parts(self, form_height: int) -> None:
        fix_height(self._form_card, form_height)
        fix_height(self._strip, None)
        set_visible(self._strip, True)
        self._plots.stand_upright(self.is_upright)

    def _arrange_tightly(self, unfolded: str) -> None:
        for card in (self._form_card, self._strip, self._runs_card):
            fix_height(card, None)
        set_visible(self._runs_card, unfolded == "runs")
        set_visible(self._strip, self._is_pointed_at(self._strip.pictures))

    def _arrange_under_plots(self, room: Room, unfolded: str, form_height: int) -> None:
        """A panel takes the strip's room, and then the list's. With more, its own card scrolls."""
        budget = theme.px(room.height_beside_plots)
        gap = theme.px(SPACING)
        list_heights = {
            "none": theme.px(room.list_height),
            "runs": theme.px(room.list_height) or budget,
            "settings": budget - form_height - gap,
            "sweep": budget - self._sweep_card.sizeHint().height() - gap,
        }
        list_height = list_heights[unfolded]
        has_list = list_height >= theme.px(LEAST_LIST_HEIGHT)
        is_strip_free = unfolded == "none" or (unfolded == "runs" and room.list_height > 0)
        has_strip = is_strip_free and room.strip_height > 0
        fix_height(self._form_card, min(form_height, budget))
        fix_height(self._strip, theme.px(room.strip_height))
        fix_height(self._runs_card, list_height if has_list else None)
        set_visible(self._strip, has_strip or self._is_pointed_at(self._strip.pictures))
        set_visible(self._runs_card, has_list)

    # What is shown

    def refresh(self) -> None:
        self._plots.refresh()
        self.arrange()
        self._list.refresh()
        has_sweep = self._plots.content.sweep() is not None
        self._strip.refresh(self.work.runs.viewed_sweep if has_sweep else "")

    def figure(self) -> Plotter:
        return self._plots.content.figure()

    def figure_name(self) -> str:
        return self._plots.content.figure_name()

    # Preparing the rows before Train is pressed

    def _prepare_soon(self) -> None:
        self._preparing.start()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):  # pressing Train tells what is wrong with the form
                self.work.trainer.prepare(self.work.form.order())


def snug_card(content: QWidget) -> Card:
    card = Card(content)
    card.box.padded(theme.PADDING, 6, theme.PADDING, 6)
    return card


def fix_height(widget: QWidget, height: int | None) -> None:
    """Give a widget exactly this height or, with None, leave its height to the layout again."""
    widget.setMinimumHeight(height or 0)
    widget.setMaximumHeight(height or ANY_HEIGHT)
