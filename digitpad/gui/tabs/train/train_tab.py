"""The Train tab's cards: the controls, the plots, the weights as they form, and the runs."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget, QWidget

from digitpad.errors import InputError
from digitpad.figures.scales import RunCurves, ScoreKind
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.tabs.train.leading_score import LeadingScore
from digitpad.gui.tabs.train.runs_list import RunsList
from digitpad.gui.tabs.train.settings_form import RecipeForm
from digitpad.gui.tabs.train.sweep_bar import SweepBar
from digitpad.gui.tabs.train.train_controls import TrainControls
from digitpad.gui.tabs.train.train_room import LEAST_LIST_HEIGHT, Room
from digitpad.gui.tabs.train.weights_strip import WeightsStrip
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import Card, Scroller, column, panel, row
from digitpad.gui.widgets.parts import Parts, in_part, set_visible
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.model.earlier_scores import name_for_curves
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.training.differences import RecipeOnData
from digitpad.training.sweep import Sweep
from digitpad.wording import OUR_LBFGS, outcome_in_brief
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.plotted import names_side_by_side

if TYPE_CHECKING:
    from digitpad.gui.tabs.train.curves import Curves
    from digitpad.gui.tabs.train.sweep_plots import SweepPlots

PREPARE_AFTER_MS = 250  # the wait lets the tab appear first, and a number be typed to its end
DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed
CURVE_PARTS = "loss", "accuracy"
SWEEP_PARTS = "sweep_loss", "sweep_accuracy"
ANY_HEIGHT = 16_777_215  # Qt's largest size


class TrainTab(Tab):
    """Choose a recipe, train it, and watch and compare the runs."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._course = actions.course
        self._pointed_at = ""
        """What the plots say of the point under the mouse. It takes the status line's place."""
        self._controls = TrainControls(work, actions)
        self._sweep_card = snug_card(SweepBar(work))
        self._form_scroller = Scroller(least=(160, 40))
        self._form_card = snug_card(self._form_scroller)
        self._strip = in_part(WeightsStrip(work), "live_weights")
        self._list = RunsList(work, actions)
        self._runs_card = Card(self._list)
        self._runs_card.box.padded(8, 4, 8, 6)
        self._pictures = column((self._plots_card(), 3), (self._strip, 1), gap=SPACING)
        self._body = column(self._form_card, (self._pictures, 1), self._runs_card, gap=SPACING)
        self.setLayout(column(self._controls, self._sweep_card, (self._body, 1), gap=SPACING))
        self._has_both_plots = True

        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        self._arranging = QTimer(self, singleShot=True, interval=0)
        self._arranging.timeout.connect(self.arrange)
        work.form.changed.connect(self._prepare_soon)
        work.trainer.changed.connect(self.outdate)
        work.models.changed.connect(self.outdate)
        work.trainer.changed.connect(self._show_status)
        work.recipe_scores.changed.connect(self._show_status)
        work.runs.changed.connect(self._list.refresh)
        work.train_view.changed.connect(self.arrange)
        self._list.refresh()

    def _plots_card(self) -> Card:
        self._plots = QStackedWidget()
        self._plots.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._status = named(TextLine("", "small", "muted"), "status")
        self._progress = named(QProgressBar(textVisible=False), "progress", "Progress")
        for widget in (self._status, self._progress):
            in_part(widget, *CURVE_PARTS, *SWEEP_PARTS)
        hint = "Slow the run down, to watch it. It waits up to 2 seconds after each epoch."
        self._pace = Slider("pace", "Pace", hint, DELAYS, 0, self._set_pace)
        self._pace.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        hint = "See the weights of these runs side by side."
        compare = slim_link("compare_runs", "Compare", hint, self.work.show_compare)
        self._extras = panel(row(compare, Label("Pace", "small", "muted"), self._pace, gap=2))
        last_line = row((self._status, 5), (self._progress, 1), self._extras)
        self._leading_score = LeadingScore()
        card = Card(self._leading_score, (self._plots, 1), self._left_out_line(), last_line, gap=2)
        card.box.padded(theme.PADDING, 8, theme.PADDING, 6)
        return card

    def _left_out_line(self) -> QWidget:
        runs = self.work.runs
        self._left_out = named(TextLine("", "small"), "left_out")
        hint = "Plot the runs that are left out."
        switch = slim_link(
            "switch_runs", "Switch", hint, lambda: runs.show(runs.plotted.next_in_line)
        )
        hint = "Untick the runs that are left out."
        untick = slim_link(
            "untick_runs", "Untick", hint, lambda: runs.show(runs.plotted.left_out, False)
        )
        self._left_out_panel = panel(row((self._left_out, 1), switch, untick, gap=0))
        return in_part(self._left_out_panel, *CURVE_PARTS)

    # These three are built when first needed, which keeps them, and pyqtgraph, out of the launch.

    @cached_property
    def _curves(self) -> Curves:
        from digitpad.gui.tabs.train.curves import Curves

        curves = Curves(self._actions, self.work.train_view)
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
        form.reshaped.connect(self._arranging.start)
        self._form_scroller.setWidget(form)
        return form

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._prepare_soon()

    def show_only(self, parts: Parts) -> None:
        if parts is None and self.is_whole:
            return  # with nothing built before it is needed
        for view in (self._curves, self._sweep_plots):  # built now, so that they are sifted too
            view.plots.stack(False)
        self._sweep_plots.can_be_left = parts is None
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
        has_both_plots = not (room.is_tight and unfolded in ("settings", "runs"))
        if has_both_plots != self._has_both_plots:
            self._has_both_plots = has_both_plots
            self._curves.show_both(has_both_plots)
            self._sweep_plots.show_both(has_both_plots)
        set_visible(self._extras, has_both_plots)

        if not self.is_whole:
            self._arrange_parts(form_height)
        elif room.is_tight:
            self._arrange_tightly(unfolded)
        else:
            self._arrange_under_plots(room, unfolded, form_height)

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
        self._curves.plots.stack(self.is_upright)
        self._sweep_plots.plots.stack(self.is_upright)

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
        sweep = self._viewed_sweep()
        if sweep is not None:
            self._sweep_plots.show_sweep(self.work.runs.viewed_sweep, sweep)
            self._plots.setCurrentWidget(self._sweep_plots)
        elif self.shows(*CURVE_PARTS):
            self._curves.show_lines(self._lines())
            self._plots.setCurrentWidget(self._curves)
        else:  # the sweep has yet to begin
            self._plots.setCurrentWidget(self._sweep_plots)
        remark = self.work.runs.plotted.remark if sweep is None else ""
        self._left_out.setText(remark)
        set_visible(self._left_out_panel, bool(remark))
        self.arrange()
        self._list.refresh()
        self._strip.refresh("" if sweep is None else self.work.runs.viewed_sweep)
        self._show_status()

    def figure(self) -> Plotter:
        sweep = self._viewed_sweep()
        if sweep:
            runs = self.work.runs.picked
            recipes = [run.recipe_on_data for run in runs]
            scores = [kind for kind in ScoreKind if self.shows(f"sweep_{kind}")]
            return plotter("figures.charts:plot_sweep_of", sweep, recipes, scores)
        scores = [kind for kind in ScoreKind if self.shows(kind)]
        if not scores and self.shows("live_weights"):
            models = self.work.models
            plot = "scenes.weights.weights_figure:plot_weights_view"
            return plotter(plot, WeightsState(), models.current, models.current_name)
        lines = self._lines()
        if not (lines and scores):
            raise InputError("There are no curves to draw yet. Train a model first.")
        runs = [run for run in self.work.runs.plotted.runs if run.curves]
        if runs:
            names = names_side_by_side(runs)
            lines = [line._replace(name=name) for line, name in zip(lines, names, strict=True)]
            recipes = [run.recipe_on_data for run in runs]
        else:
            recipes = [RecipeOnData.of_model(self.work.models.choice.model)]
        state = self.work.train_view.state
        plot = "figures.charts:plot_lines"
        return plotter(plot, lines, state.against, state.is_log, recipes, scores)

    def figure_name(self) -> str:
        sweep = self._viewed_sweep()
        if sweep:
            return f"sweep of {sweep.setting}"
        state = self.work.train_view.state
        return f"curves by {state.against} {state.scale}"

    def _viewed_sweep(self) -> Sweep | None:
        if not self.shows(*SWEEP_PARTS):
            return None
        return self.work.runs.sweep(self.work.runs.viewed_sweep)

    def _lines(self) -> list[RunCurves]:
        """List the plotted runs' curves or, if there are none, those of the pad's saved model."""
        choice = self.work.models.choice
        lines = self.work.runs.plotted.lines
        awaits_runs = not self.is_whole and (self.shows("start") or self.work.trainer.active)
        if not (lines or choice.run or awaits_runs or self._course.is_asking):
            lines = [RunCurves(name_for_curves(choice.model, choice.name), 0, choice.model.curves)]
        return [line for line in lines if line.curves]

    def _prepare_soon(self) -> None:
        self._preparing.start()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):  # pressing Train tells what is wrong with the form
                self.work.trainer.prepare(self.work.form.order())

    def _set_pace(self) -> None:
        self.work.trainer.job.delay = self._pace.picked

    # The status line

    def _show_pointed(self, text: str) -> None:
        self._pointed_at = text
        self._show_status()

    def _show_status(self) -> None:
        trainer = self.work.trainer
        run = trainer.active
        if run:
            # Until the first epoch the range is empty, which makes the bar move to and fro.
            self._progress.setRange(0, run.record.recipe["epochs"] if run.frames else 0)
            self._progress.setValue(run.epoch)
        set_visible(self._progress, run is not None)
        self._status.setText(self._pointed_at or self._status_text())
        self._show_leading_score()

    def _show_leading_score(self) -> None:
        scores = self.work.recipe_scores
        is_scored = scores.run is not None and scores.run is self._latest_in_view()
        self._leading_score.show_score(scores.of_run)
        set_visible(self._leading_score, is_scored and self.is_whole and not self._viewed_sweep())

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
        latest = self._latest_in_view()
        if latest and latest.record.diverged:  # a notice has said why
            return f"{latest.name} diverged. Point at it in the list to see why."
        if latest:
            return f"{latest.name}. {latest.record.ending}"
        if self.work.runs.shown:
            return "Training rows are learnt from. Validation rows are held out, to compare runs."
        return "This is how the pad’s model learnt. Press Train to make your own."

    def _latest_in_view(self) -> Run | None:
        """The run that ended last, if it is on the plots."""
        latest = self.work.trainer.latest
        return latest if latest in self.work.runs.plotted.runs else None

    def _status_among_parts(self) -> str:
        """Tell only how the reader's own run ended. The rest might answer a lesson's question."""
        latest = self._latest_in_view()
        if latest and self.shows("start"):
            return f"{latest.name}: {outcome_in_brief(latest.record.outcome)}."
        return "Point at a line to read its numbers." if self.shows(*CURVE_PARTS) else ""

    def _progress_text(self, run: Run) -> str:
        trainer = self.work.trainer
        if not run.frames:
            return f"{trainer.stage}…"
        text = f"Epoch {run.epoch:,} of at most {run.record.recipe['epochs']:,}"
        return f"{text}, paused: {run.name}." if trainer.paused else f"{text}: {run.name}."


def slim_link(key: str, text: str, hint: str, pressed: Do) -> Button:
    """A link that is no taller than the line of small text that it stands in."""
    link = Button(key, text, hint, pressed, "link")
    link.setStyleSheet("min-height: 0; padding-top: 0; padding-bottom: 0")
    return link


def snug_card(content: QWidget) -> Card:
    card = Card(content)
    card.box.padded(theme.PADDING, 6, theme.PADDING, 6)
    return card


def fix_height(widget: QWidget, height: int | None) -> None:
    """Give a widget exactly this height or, with None, leave its height to the layout again."""
    widget.setMinimumHeight(height or 0)
    widget.setMaximumHeight(height or ANY_HEIGHT)


def sweep_text(sweep: Sweep) -> str:
    text = f"{sweep.verdict} Click a point to put it on the pad."
    if any(point.diverged for point in sweep):
        text += " Click a × to see how that run diverged."
    if sweep.setting == "optimizer":
        text += f" {OUR_LBFGS}"
    return text
