"""The Train tab."""

from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QPushButton, QStackedWidget

from digitpad.analysis.explanation import class_pictures
from digitpad.errors import InputError
from digitpad.gui.figures import Plotter
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.tabs.train.curves import Curves
from digitpad.gui.tabs.train.form import RecipeForm
from digitpad.gui.tabs.train.runs_list import RunsList
from digitpad.gui.tabs.train.sweep_bar import SweepBar
from digitpad.gui.tabs.train.sweep_plots import SweepPlots
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    checkbox,
    column,
    combo,
    named,
    offer,
    panel,
    row,
    slider,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.training.recipe import PRESETS
from digitpad.workspace import Workspace

PREPARE_AFTER_MS = 250
DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed


class TrainTab(Tab):
    def __init__(self, work: Workspace) -> None:
        super().__init__(work)
        runs = work.trainer
        self._curves, self._table = Curves(), RunsList(work)
        self._sweep, self._plots = SweepPlots(work), QStackedWidget()
        self._plots.addWidget(self._curves)
        self._plots.addWidget(self._sweep)
        self._preset = combo(
            "Recipe", "A starting point for the settings below.", self._use_preset, PRESETS
        )
        self._data = combo(
            "Training data",
            "The rows to learn from. Open your own on the Data tab.",
            self._use_data,
        )
        self._form = RecipeForm(work.form, {"Recipe": self._preset, "Data": self._data})
        self._include = checkbox(
            "Include my drawings",
            "Also train on your stored drawings, and on any classes of your own.",
            lambda: work.form.set_with_drawings(self._include.isChecked()),
        )
        self._start = button("Start", "Train a model with this recipe.", self._begin)
        self._pause = button(
            "Pause", "Hold the run after this epoch, or let it go on.", runs.toggle_pause
        )
        self._step = button("Step", "Train for one epoch, then pause.", self._one_step)
        self._stop = button("Stop", "End the run, and keep the model so far.", runs.stop)
        self._pace = slider(
            "Pace",
            "Slow the run down, to watch it.",
            0,
            len(DELAYS) - 1,
            len(DELAYS) - 1,
            self._set_pace,
        )
        self._pace.setPageStep(1)
        self._pace.setMaximumWidth(160)
        self._progress = named(QProgressBar(textVisible=False), "Progress")
        self._progress.setFixedHeight(6)
        self._status = named(Label().wrapped(), "Status")
        self._weights = Pictures("Live weights", signed=True, smallest=64)
        manage = named(
            QPushButton("Runs"), "Runs menu", "Rename, export or delete the picked runs."
        )
        manage.setMenu(self._table.menu)
        copy = button(
            "Copy command",
            "Copy the digitpad train command that gives the same model.",
            self._copy_command,
        )

        settings = panel(column(self._form, self._include, STRETCH, copy))
        settings.setFixedWidth(
            self.fontMetrics().horizontalAdvance("Generated rows  Stroke directions") + 60
        )
        results = column(
            row(self._start, self._pause, self._step, self._stop, STRETCH, "Pace", (self._pace, 2)),
            self._progress,
            self._status,
            SweepBar(work),
            (self._plots, 10),
            (self._weights, 2),
            (self._table, 4),
            row(STRETCH, manage),
        )
        self.setLayout(layout := row(settings, (results, 1)))
        layout.setSpacing(14)
        results.setSpacing(6)

        # The wait lets the window appear first, and a number be typed to its end.
        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        work.form.changed.connect(self._show_form)
        runs.preparing.busy_changed.connect(self._show_controls)
        runs.changed.connect(self._show_controls)
        for signal in (runs.changed, work.models.changed, work.drawings.changed):
            signal.connect(self.outdate)
        self._show_form()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._preparing.start()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):
                self.work.trainer.prepare(self.work.form.order())

    def refresh(self) -> None:
        runs = self.work.runs
        self._show_controls()
        if runs.sweep(runs.viewed_sweep) is None:
            self._curves.show_runs(runs.shown)
            self._plots.setCurrentWidget(self._curves)
        else:
            self._sweep.refresh()
            self._plots.setCurrentWidget(self._sweep)
        self._table.refresh()
        self._weights.show_pictures(*class_pictures(self.work.models.current, at_most=12))

    def figure(self) -> Plotter:
        runs = self.work.runs
        if sweep := runs.sweep(runs.viewed_sweep):
            return lambda figures: figures.plot_sweep(sweep)
        if not (lines := [run.line for run in runs.shown if run.curves]):
            raise InputError("There are no curves to draw yet. Train a model first.")
        against, log = self._curves.against, self._curves.is_log
        return lambda figures: figures.plot_lines(lines, against, log)

    def _show_form(self) -> None:
        form, sources = self.work.form, self.work.sources.all()
        names, presets = (
            [source.name for source in sources],
            [*PRESETS, *["Custom"] * (not form.preset)],
        )
        at = sources.index(form.source) if form.source else len(names)
        offer(self._data, names + [form.data_name] * (not form.source), at)
        offer(self._preset, presets, presets.index(form.preset or "Custom"))
        self._include.setVisible(form.can_add_drawings)
        self._include.setChecked(form.with_drawings)
        self._preparing.start()

    def _show_controls(self) -> None:
        runs = self.work.trainer
        run = runs.active
        self._start.setEnabled(run is None)
        self._pause.setEnabled(run is not None)
        self._stop.setEnabled(run is not None)
        self._pause.setText("Resume" if runs.paused else "Pause")
        if run is None:
            latest = runs.latest
            text = (
                f"{latest.name}. {latest.record.ending}"
                if latest
                else "Ready. You can draw while it trains."
            )
            done, total = int(latest is not None), 1
            if runs.preparing.busy and not latest:
                text, total = "Getting the rows ready. You can press Start at any time.", 0
        elif not run.frames:
            text, done, total = f"{runs.stage}…", 0, 0
        else:
            done, total = run.epoch, run.record.recipe["epochs"]
            text = f"{run.name}. Epoch {done:,} of at most {total:,}{', paused' * runs.paused}."
        self._status.setText(text)
        self._progress.setRange(0, total)
        self._progress.setValue(done)

    def _begin(self, one_step: bool = False) -> None:
        with self.work.messages.catching():
            if self._preparing.isActive():  # so what is being prepared is for another recipe
                self.work.trainer.preparing.cancel()
            self.work.train(one_step)

    def _one_step(self) -> None:
        if self.work.trainer.active:
            self.work.trainer.step()
        else:
            self._begin(one_step=True)

    def _set_pace(self) -> None:
        self.work.trainer.job.delay = DELAYS[self._pace.value()]

    def _use_preset(self) -> None:
        if self._preset.currentText() in PRESETS:
            self.work.form.use(PRESETS[self._preset.currentText()])

    def _use_data(self) -> None:
        if (at := self._data.currentIndex()) < len(sources := self.work.sources.all()):
            self.work.form.pick(sources[at])

    def _copy_command(self) -> None:
        with self.work.messages.catching():
            QApplication.clipboard().setText(self.work.form.command())
            self.work.messages.remark("The command is on the clipboard.")
