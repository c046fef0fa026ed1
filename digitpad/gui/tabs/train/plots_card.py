"""Train's main card: the curves or a sweep, over a line that says how training is going."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStackedWidget, QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.leading_score import LeadingScore
from digitpad.gui.tabs.train.train_plots import CURVE_PARTS, SWEEP_PARTS, TrainPlots
from digitpad.gui.tabs.train.train_status import status_text
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import Card, LayoutBox, panel, row
from digitpad.gui.widgets.parts import Parts, in_part, set_visible
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.workspace import Workspace

if TYPE_CHECKING:
    from digitpad.gui.tabs.train.curves import Curves
    from digitpad.gui.tabs.train.sweep_plots import SweepPlots

DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed


class PlotsCard(Card):
    """The card that draws a `TrainPlots`."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._work = work
        self._actions = actions
        self.content = TrainPlots(work, actions.course)
        self._has_both_plots = True
        self._pointed_at = ""
        """What the plots say of the point under the mouse. It takes the status line's place."""
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._leading_score = LeadingScore()
        super().__init__(
            self._leading_score, (self._stack, 1), self._left_out_line(), self._status_line(), gap=2
        )
        self.box.padded(theme.PADDING, 8, theme.PADDING, 6)
        work.trainer.changed.connect(self._show_status)
        work.recipe_scores.changed.connect(self._show_status)

    def _left_out_line(self) -> QWidget:
        """The line that tells of ticked runs that cannot share the plots with the others."""
        self._left_out = named(TextLine("", "small"), "left_out")
        hint = "Plot the runs that are left out."
        switch = slim_link("switch_runs", "Switch", hint, self._plot_left_out)
        hint = "Untick the runs that are left out."
        untick = slim_link("untick_runs", "Untick", hint, self._untick_left_out)
        self._left_out_panel = panel(row((self._left_out, 1), switch, untick, gap=0))
        return in_part(self._left_out_panel, *CURVE_PARTS)

    def _status_line(self) -> LayoutBox:
        self._status = named(TextLine("", "small", "muted"), "status")
        self._progress = named(QProgressBar(textVisible=False), "progress", "Progress")
        for widget in (self._status, self._progress):
            in_part(widget, *CURVE_PARTS, *SWEEP_PARTS)
        hint = "Slow the run down, to watch it. It waits up to 2 seconds after each epoch."
        self._pace = Slider("pace", "Pace", hint, DELAYS, 0, self._set_pace)
        self._pace.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        hint = "See the weights of these runs side by side."
        compare = slim_link("compare_runs", "Compare", hint, self._work.show_compare)
        self._extras = panel(row(compare, Label("Pace", "small", "muted"), self._pace, gap=2))
        return row((self._status, 5), (self._progress, 1), self._extras)

    # The plots are built when first needed, which keeps pyqtgraph out of the launch.

    @cached_property
    def _curves(self) -> Curves:
        from digitpad.gui.tabs.train.curves import Curves

        curves = Curves(self._actions, self._work.train_view)
        curves.pointed.connect(self._show_pointed)
        self._stack.addWidget(curves)
        return curves

    @cached_property
    def _sweep_plots(self) -> SweepPlots:
        from digitpad.gui.tabs.train.sweep_plots import SweepPlots

        plots = SweepPlots(self._work)
        self._stack.addWidget(plots)
        return plots

    def arrange_for(self, parts: Parts) -> None:
        """Get ready to show only these parts. This builds the plots, so that they can be hidden."""
        self.content = replace(self.content, parts=parts)
        self.stand_upright(False)
        self._sweep_plots.can_be_left = parts is None

    def stand_upright(self, is_upright: bool) -> None:
        """Put the loss over the accuracy, or beside it."""
        self._curves.plots.stack(is_upright)
        self._sweep_plots.plots.stack(is_upright)

    def show_both_plots(self, has_room: bool) -> None:
        if has_room != self._has_both_plots:
            self._has_both_plots = has_room
            self._curves.show_both(has_room)
            self._sweep_plots.show_both(has_room)
        set_visible(self._extras, has_room)

    def refresh(self) -> None:
        self._work.recipe_scores.follow_pad()
        runs = self._work.runs
        sweep = self.content.sweep()
        if sweep is not None:
            self._sweep_plots.show_sweep(runs.viewed_sweep, sweep)
            self._stack.setCurrentWidget(self._sweep_plots)
        elif self.content.shows(*CURVE_PARTS):
            self._curves.show_lines(self.content.lines())
            self._stack.setCurrentWidget(self._curves)
        else:  # the sweep has yet to begin
            self._stack.setCurrentWidget(self._sweep_plots)
        remark = runs.plotted.remark if sweep is None else ""
        self._left_out.setText(remark)
        set_visible(self._left_out_panel, bool(remark))
        self._show_status()

    def _show_pointed(self, text: str) -> None:
        self._pointed_at = text
        self._show_status()

    def _show_status(self) -> None:
        run = self._work.trainer.active
        if run:
            # Until the first epoch the range is empty, which makes the bar move to and fro.
            self._progress.setRange(0, run.record.recipe["epochs"] if run.frames else 0)
            self._progress.setValue(run.epoch)
        set_visible(self._progress, run is not None)
        self._status.setText(self._pointed_at or status_text(self.content))
        self._show_leading_score()

    def _show_leading_score(self) -> None:
        content = self.content
        scores = self._work.recipe_scores
        is_scored = scores.run in self._work.runs.plotted.runs
        self._leading_score.show_score(scores.of_run)
        set_visible(self._leading_score, is_scored and content.is_whole and not content.sweep())

    def _plot_left_out(self) -> None:
        runs = self._work.runs
        runs.show(runs.plotted.next_in_line)

    def _untick_left_out(self) -> None:
        runs = self._work.runs
        runs.show(runs.plotted.left_out, False)

    def _set_pace(self) -> None:
        self._work.trainer.job.delay = self._pace.picked


def slim_link(key: str, text: str, hint: str, pressed: Do) -> Button:
    """A link that is no taller than the line of small text that it stands in."""
    link = Button(key, text, hint, pressed, "link")
    link.setStyleSheet("min-height: 0; padding-top: 0; padding-bottom: 0")
    return link
