"""The Train tab's cards: the controls, the plots, the weights as they form, and the runs."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget

from digitpad.errors import InputError
from digitpad.figures import scales
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.train.recipes import Recipes
from digitpad.gui.tabs.train.runs_list import RunsList
from digitpad.gui.tabs.train.settings_form import RecipeForm
from digitpad.gui.tabs.train.sweep_bar import SweepBar
from digitpad.gui.widgets.controls import Button, Slider
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.parts import (
    Parts,
    in_part,
    only_in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.strip_card import StripCard
from digitpad.gui.widgets.text import TextLine, named
from digitpad.model.explanation import class_pictures
from digitpad.training.sweep import Sweep
from digitpad.wording import OUR_LBFGS, outcome_in_brief, recipe_words
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

if TYPE_CHECKING:
    from digitpad.gui.tabs.train.curves import Curves
    from digitpad.gui.tabs.train.sweep_plots import SweepPlots

PREPARE_AFTER_MS = 250  # the wait lets the tab appear first, and a number be typed to its end
DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed
CURVE_PARTS = "loss", "accuracy"
SWEEP_PARTS = "sweep_loss", "sweep_accuracy"
HEIGHT_BELOW_CONTROLS = 465  # what readable plots, the strip of weights and the runs need


class TrainTab(Tab):
    """Choose a recipe, train it, and watch and compare the runs."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._course = actions.course
        self._pointed_at = ""
        """What the plots say of the point under the mouse. It takes the status line's place."""
        self._shows_settings = False
        self._controls = self._controls_card()
        self._strip = self._weights_card()
        self._list = RunsList(work, actions)
        runs_card = Card(self._list)
        runs_card.box.padded(8, 4, 8, 6)
        cards = (self._controls, (self._plots_card(), 14), (self._strip, 5), (runs_card, 6))
        self.setLayout(column(*cards, gap=SPACING))

        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        work.form.changed.connect(self._show_form)
        work.trainer.changed.connect(self.outdate)
        work.models.changed.connect(self.outdate)
        work.trainer.changed.connect(self._show_status)
        work.runs.changed.connect(self._list.refresh)
        self._list.refresh()
        self._show_form()

    def _controls_card(self) -> Card:
        actions = self._actions
        policies = QSizePolicy.Policy
        self._start = in_part(actions.button("start", "large"), "start")
        self._stop = in_part(actions.button("stop"), "start")
        self._start.setSizePolicy(policies.Preferred, policies.Preferred)
        self._pause = actions.button("pause", text="Pause")
        self._summary = named(TextLine(tone="muted"), "recipe")

        hint = "Show or hide every setting."
        self._settings_button = Button(
            "settings", "Settings", hint, self._toggle_settings, "link", "chevron-right"
        )
        hint = "Try many values of one setting."
        sweep = Button("sweep", "Sweep…", hint, self._toggle_sweep, "link")
        hint = "Slow the run down, to watch it."
        self._pace = Slider("pace", "Pace", hint, DELAYS, 0, self._set_pace)
        self._pace.setSizePolicy(policies.Preferred, policies.Fixed)

        about_recipe = (self._settings_button, (self._summary, 1), sweep)
        run_buttons = (self._pause, actions.button("step"), self._stop)
        heading = only_in_part(TextLine("Train a model", "heading"), "start")
        self._first_row = row((Recipes(self.work.form), 1), (heading, 1), self._start)
        self._second_row = row(*about_recipe, "Pace", self._pace, *run_buttons, gap=6)
        return Card(self._first_row, self._second_row)

    def _plots_card(self) -> Card:
        self._plots = QStackedWidget()
        self._status = named(TextLine("", "small", "muted"), "status")
        self._progress = named(QProgressBar(textVisible=False), "progress", "Progress")
        for widget in (self._status, self._progress):
            in_part(widget, *CURVE_PARTS, *SWEEP_PARTS)
        card = Card((self._plots, 1), row((self._status, 5), (self._progress, 1)), gap=2)
        card.box.padded(theme.PADDING, 8, theme.PADDING, 8)
        return card

    def _weights_card(self) -> StripCard:
        self._weights = PictureGrid(
            "live_weights", "The weights, as they form", is_signed=True, is_strip=True
        )
        card = StripCard("Weights", "orange is for,\nblue is against", self._weights, height=80)
        return in_part(card, "live_weights")

    # These four are built when first needed, which keeps them, and pyqtgraph, out of the launch.

    @cached_property
    def _curves(self) -> Curves:
        from digitpad.gui.tabs.train.curves import Curves

        curves = Curves(self._actions)
        curves.pointed.connect(self._show_pointed)
        self._plots.addWidget(curves)
        return curves

    @cached_property
    def _sweep_plots(self) -> SweepPlots:
        from digitpad.gui.tabs.train.sweep_plots import SweepPlots

        plots = SweepPlots(self.work)
        self._plots.addWidget(plots)
        return plots

    @cached_property
    def _form(self) -> RecipeForm:
        form = RecipeForm(self.work, self._actions)
        self._controls.box.insertWidget(2, form)
        set_visible(form, False)
        return form

    @cached_property
    def _sweep_bar(self) -> SweepBar:
        bar = SweepBar(self.work)
        self._controls.box.addWidget(bar)
        set_visible(bar, False)
        return bar

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._preparing.start()

    def show_only(self, parts: Parts) -> None:
        if parts is None and self.is_whole:
            return  # with nothing built before it is needed
        for view in (self._curves, self._sweep_plots):  # built now, so that they are sifted too
            view.plots.stack(False)
        self._sweep_plots.can_be_left = parts is None
        set_visible(self._form, self._shows_settings or parts is not None)
        row_of_stop = self._second_row if parts is None else self._first_row
        row_of_stop.addWidget(self._stop)
        super().show_only(parts)

    def arrange(self) -> None:
        self._strip.spread_out(not self.shows(*CURVE_PARTS, *SWEEP_PARTS))
        self._make_room()
        if not self.is_whole:
            self._curves.plots.stack(self.is_upright)
            self._sweep_plots.plots.stack(self.is_upright)

    def refresh(self) -> None:
        sweep = self._viewed_sweep()
        if sweep is not None:
            self._sweep_plots.show_sweep(self.work.runs.viewed_sweep, sweep)
            self._plots.setCurrentWidget(self._sweep_plots)
        elif self.shows(*CURVE_PARTS):
            self._curves.show_lines(self._lines())
            self._plots.setCurrentWidget(self._curves)
        else:  # the sweep has yet to begin
            self._plots.setCurrentWidget(self._sweep_plots)
        self._make_room()
        self._list.refresh()
        self._weights.show_pictures(*class_pictures(self.work.models.current))
        self._show_status()

    def show_view(self, key: str) -> None:
        against = "seconds" if key == "seconds" else "epochs"
        self._curves.show_axes(against, is_log=key in ("log", "seconds"))
        wants_settings = key == "settings"
        if wants_settings != self._shows_settings:
            self._toggle_settings()

    def figure(self) -> Plotter:
        sweep = self._viewed_sweep()
        if sweep:
            return plotter("figures.charts:plot_sweep", sweep)
        lines = self._lines()
        if not lines:
            raise InputError("There are no curves to draw yet. Train a model first.")
        curves = self._curves
        return plotter("figures.charts:plot_lines", lines, curves.against, curves.is_log)

    def _viewed_sweep(self) -> Sweep | None:
        if not self.shows(*SWEEP_PARTS):
            return None
        return self.work.runs.sweep(self.work.runs.viewed_sweep)

    def _lines(self) -> list[scales.RunCurves]:
        """List the shown runs' curves or, if there are none, those of the pad's saved model."""
        choice = self.work.models.choice
        lines = [run.line for run in self.work.runs.shown]
        awaits_runs = not self.is_whole and (self.shows("start") or self.work.trainer.active)
        if not (lines or choice.run or awaits_runs or self._course.is_asking):
            lines = [scales.RunCurves(choice.name, 0, choice.model.curves)]
        return [line for line in lines if line.curves]

    def _make_room(self) -> None:
        """Hide the strip of weights if the plots would otherwise be too small to read."""
        holder = self.parentWidget() or self
        needed = self._controls.sizeHint().height() + theme.px(HEIGHT_BELOW_CONTROLS)
        step = self._course.step
        is_pointed_at = step is not None and step.point == self._weights.objectName()
        set_visible(self._strip, holder.height() >= needed or is_pointed_at or not self.is_whole)

    def _toggle_settings(self) -> None:
        self._shows_settings = not self._shows_settings
        set_visible(self._form, self._shows_settings or not self.is_whole)
        icon = "chevron-down" if self._shows_settings else "chevron-right"
        self._settings_button.show_as("Settings", icon)
        self._make_room()

    def _toggle_sweep(self) -> None:
        set_visible(self._sweep_bar, self._sweep_bar.isHidden())
        self._make_room()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):  # pressing Train tells what is wrong with the form
                self.work.trainer.prepare(self.work.form.order())

    def _set_pace(self) -> None:
        self.work.trainer.job.delay = self._pace.picked

    def _show_form(self) -> None:
        form = self.work.form
        data = form.data_name
        if form.with_drawings and form.can_add_drawings:
            data += " and my drawings"
        self._summary.setText(" · ".join([data, *recipe_words(form.values()).values()]))
        self._preparing.start()

    def _show_pointed(self, text: str) -> None:
        self._pointed_at = text
        self._show_status()

    def _show_status(self) -> None:
        trainer = self.work.trainer
        run = trainer.active
        if run:
            self._start.show_as("Training…", "")
            # Until the first epoch the range is empty, which makes the bar move to and fro.
            self._progress.setRange(0, run.record.recipe["epochs"] if run.frames else 0)
            self._progress.setValue(run.epoch)
        else:
            self._start.show_as("Train", "play")
        set_visible(self._progress, run is not None)
        self._pause.show_as("Resume" if trainer.paused else "Pause")
        self._status.setText(self._pointed_at or self._status_text())

    def _status_text(self) -> str:
        trainer = self.work.trainer
        if trainer.active:
            return self._progress_text(trainer.active)
        if not self.is_whole:
            return self._status_among_parts()
        sweep = self._viewed_sweep()
        if sweep:
            return sweep_text(sweep)
        if self._course.is_asking:
            return "Make your guess above, and the training starts."
        if trainer.latest:
            return f"{trainer.latest.name}. {trainer.latest.record.ending}"
        if self.work.runs.shown:
            return "Training rows are learnt from. Validation rows are held out, to compare runs."
        return "This is how the pad’s model learnt. Press Train to make your own."

    def _status_among_parts(self) -> str:
        """Tell only how the reader's own run ended. The rest might answer a lesson's question."""
        latest = self.work.trainer.latest
        if latest and latest in self.work.runs.shown and self.shows("start"):
            return f"{latest.name}: {outcome_in_brief(latest.record.outcome)}."
        return "Point at a line to read its numbers." if self.shows(*CURVE_PARTS) else ""

    def _progress_text(self, run: Run) -> str:
        trainer = self.work.trainer
        if not run.frames:
            return f"{trainer.stage}…"
        text = f"{run.name}. Epoch {run.epoch:,} of at most {run.record.recipe['epochs']:,}"
        return f"{text}, paused." if trainer.paused else f"{text}."


def sweep_text(sweep: Sweep) -> str:
    text = f"{sweep.verdict} Click a point to put it on the pad."
    if any(point.diverged for point in sweep):
        text += " Click a × to see how that run diverged."
    if sweep.setting == "optimizer":
        text += f" {OUR_LBFGS}"
    return text
