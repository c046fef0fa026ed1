"""The Train tab's cards."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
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
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.model.explanation import class_pictures
from digitpad.wording import recipe_words
from digitpad.workspace import Workspace

if TYPE_CHECKING:
    from digitpad.gui.tabs.train.curves import Curves
    from digitpad.gui.tabs.train.sweep_plots import SweepPlots

PREPARE_AFTER_MS = 250
DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed
PLOTS_HEIGHT = 245


class TrainTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions, self._pointed, self._is_unfolded = actions, "", False
        self._start, self._pause = (
            actions.button("start", "large"),
            actions.button("pause", text="Pause"),
        )
        self._start.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._fold = Button(
            "settings",
            "Settings",
            "Show or hide every setting.",
            self._toggle_settings,
            "link",
            "chevron-right",
        )
        self._summary = named(TextLine(tone="muted"), "recipe")
        self._pace = Slider(
            "pace", "Pace", "Slow the run down, to watch it.", DELAYS, 0, self._set_pace
        )
        self._pace.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        sweep = Button(
            "sweep", "Sweep…", "Try many values of one setting.", self._toggle_sweep, "link"
        )
        self._controls = Card(
            row((Recipes(work.form), 1), self._start),
            row(
                self._fold,
                (self._summary, 1),
                sweep,
                "Pace",
                self._pace,
                self._pause,
                actions.button("step"),
                actions.button("stop"),
                gap=6,
            ),
        )

        self._plots, self._status = (
            QStackedWidget(),
            named(TextLine("", "small", "muted"), "status"),
        )
        self._progress = named(QProgressBar(textVisible=False), "progress", "Progress")
        plots = Card((self._plots, 1), row((self._status, 5), (self._progress, 1)), gap=2)
        plots.box.padded(theme.PADDING, 8, theme.PADDING, 8)
        self._weights = PictureGrid(
            "live_weights", "The weights, as they form", is_signed=True, is_strip=True
        )
        legend = column(
            STRETCH,
            Label("Weights", "heading"),
            Label("orange: for\nblue: against", "small", "muted"),
            STRETCH,
            gap=2,
        )
        self._strip = Card(
            row(legend, (Scroller(self._weights, least=(200, 80)), 1), gap=theme.PADDING)
        )
        self._strip.box.padded(theme.PADDING, 8, theme.PADDING, 4)
        self._list = RunsList(work, actions)
        runs = Card(self._list)
        runs.box.padded(8, 4, 8, 6)
        self.setLayout(
            column(self._controls, (plots, 14), (self._strip, 5), (runs, 6), gap=SPACING)
        )

        # The wait lets the tab appear first, and a number be typed to its end.
        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        work.form.changed.connect(self._show_form)
        for signal in (work.trainer.changed, work.models.changed, work.course.changed):
            signal.connect(self.outdate)
        work.trainer.changed.connect(self._show_status)
        work.runs.changed.connect(self._list.refresh)
        self._list.refresh()
        self._show_form()

    # These are built when first needed, which keeps them, and pyqtgraph, out of the launch.

    @cached_property
    def _curves(self) -> Curves:
        from digitpad.gui.tabs.train.curves import Curves

        self._plots.addWidget(curves := Curves(self._actions))
        curves.pointed.connect(self._point)
        return curves

    @cached_property
    def _sweep_plots(self) -> SweepPlots:
        from digitpad.gui.tabs.train.sweep_plots import SweepPlots

        self._plots.addWidget(plots := SweepPlots(self.work))
        return plots

    @cached_property
    def _form(self) -> RecipeForm:
        self._controls.box.insertWidget(2, form := RecipeForm(self.work, self._actions))
        form.hide()
        return form

    @cached_property
    def _sweep_bar(self) -> SweepBar:
        self._controls.box.addWidget(bar := SweepBar(self.work))
        bar.hide()
        return bar

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._preparing.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def refresh(self) -> None:
        runs = self.work.runs
        if (sweep := runs.sweep(runs.viewed_sweep)) is None:
            self._curves.show_lines(self._lines())
            self._plots.setCurrentWidget(self._curves)
        else:
            self._sweep_plots.show_sweep(runs.viewed_sweep, sweep)
            self._plots.setCurrentWidget(self._sweep_plots)
        self._make_room()
        self._list.refresh()
        self._weights.show_pictures(*class_pictures(self.work.models.current))
        self._show_status()

    def show_view(self, key: str) -> None:
        self._curves.show_axes(
            "seconds" if key == "seconds" else "epochs", is_log=key in ("log", "seconds")
        )
        if (key == "settings") != self._is_unfolded:
            self._toggle_settings()

    def figure(self) -> Plotter:
        runs = self.work.runs
        if sweep := runs.sweep(runs.viewed_sweep):
            return plotter("figures.charts:plot_sweep", sweep)
        if not (lines := self._lines()):
            raise InputError("There are no curves to draw yet. Train a model first.")
        against, log = self._curves.against, self._curves.is_log
        return plotter("figures.charts:plot_lines", lines, against, log)

    def _lines(self) -> list[scales.RunCurves]:
        """With no run to show, how the pad's own model was trained."""
        choice, lines = self.work.models.choice, [run.line for run in self.work.runs.shown]
        if not (lines or choice.run or self.work.course.is_asking):
            lines = [scales.RunCurves(choice.name, 0, choice.model.curves)]
        return [line for line in lines if line.curves]

    def _make_room(self) -> None:
        """The strip of weights gives way first, so that the plots stay large enough to read."""
        room = ((parent := self.parentWidget()) and parent.height()) or self.height()
        needed = self._controls.sizeHint().height() + theme.px(PLOTS_HEIGHT + 220)
        step = self.work.course.step
        self._strip.setVisible(room >= needed or bool(step and step.point == "live_weights"))

    def _toggle_settings(self) -> None:
        is_open = self._is_unfolded = not self._is_unfolded
        self._form.setVisible(is_open)
        self._fold.show_as("Settings", "chevron-down" if is_open else "chevron-right")
        self._make_room()

    def _toggle_sweep(self) -> None:
        self._sweep_bar.setVisible(self._sweep_bar.isHidden())
        self._make_room()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):
                self.work.trainer.prepare(self.work.form.order())

    def _set_pace(self) -> None:
        self.work.trainer.job.delay = self._pace.picked

    def _show_form(self) -> None:
        form = self.work.form
        data = form.data_name + " and my drawings" * (form.with_drawings and form.can_add_drawings)
        self._summary.setText(" · ".join([data, *recipe_words(form.values()).values()]))
        self._preparing.start()

    def _point(self, text: str) -> None:
        self._pointed = text
        self._show_status()

    def _show_status(self) -> None:
        trainer, runs = self.work.trainer, self.work.runs
        run, sweep = trainer.active, runs.sweep(runs.viewed_sweep)
        self._start.show_as(*("Training…", "") if run else ("Train", "play"))
        self._pause.show_as("Resume" if trainer.paused else "Pause")
        self._progress.setVisible(run is not None)
        if run:
            total = run.record.recipe["epochs"]
            self._progress.setRange(0, total * bool(run.frames))
            self._progress.setValue(run.epoch)
            text = (
                f"{run.name}. Epoch {run.epoch:,} of at most "
                f"{total:,}{', paused' * trainer.paused}."
            )
            text = text if run.frames else f"{trainer.stage}…"
        elif sweep:
            text = f"{sweep.verdict} Click a point to put it on the pad."
            if any(point.diverged for point in sweep):
                text += " Click a × to see how that run diverged."
        elif self.work.course.is_asking:
            text = "Make your guess above, and the training starts."
        elif trainer.latest:
            text = f"{trainer.latest.name}. {trainer.latest.record.ending}"
        elif runs.shown:
            text = "Training rows are learnt from. Validation rows are held out, to compare runs."
        else:
            text = "This is how the pad’s model learnt. Press Train to make your own."
        self._status.setText(self._pointed or text)
