"""Lays out the Train tab, and passes its buttons on to the runs."""

import shlex
import subprocess
import sys
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QProgressBar, QPushButton

from digitpad.analysis.explanation import class_pictures
from digitpad.errors import InputError
from digitpad.files.export.results import CURVES, write_csv
from digitpad.gui.state import State
from digitpad.gui.state.sources import MNIST, Source
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.tabs.train.curves import Curves
from digitpad.gui.tabs.train.form import RecipeForm
from digitpad.gui.tabs.train.runs_table import RunsTable
from digitpad.gui.widgets import dialogs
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
from digitpad.gui.widgets.source_picker import SourcePicker
from digitpad.ink.strokes import Drawing
from digitpad.training.recipe import PRESETS, Recipe

PREPARE_AFTER_MS = 250
DELAYS = (2, 1, 0.5, 0.25, 0.1, 0)  # seconds after each epoch, from slow to full speed
MEASURES = (
    "epochs",
    "seconds",
    "objective",
    "loss",
    "accuracy",
    "validation_loss",
    "validation_accuracy",
)


class TrainTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        runs = state.runs
        self._curves, self._table = Curves(), RunsTable(state)
        self._preset = combo(
            "Recipe", "A starting point for the settings below.", self._use_preset, PRESETS
        )
        self._data = SourcePicker(
            state.sources, "Training data", "The rows to learn from. Open your own on the Data tab."
        )
        self._form = RecipeForm({"Recipe": self._preset, "Data": self._data})
        self._include = checkbox(
            "Include my drawings",
            "Also train on your stored drawings, and on any classes of your own.",
            self.outdate,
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
        self._restore = button(
            "Restore settings",
            "Fill the form with the picked run’s recipe.",
            self._restore_settings,
        )
        self._forget = button(
            "Clear runs", "Empty the table and the plots. Saved models stay.", runs.clear
        )
        self._export = named(
            QPushButton("Export curves"), "Export curves", "Save the ticked runs’ curves."
        )
        self._export.setMenu(menu := QMenu(self._export))
        menu.addAction("As CSV…", self._export_csv)
        menu.addAction(
            "As PNG…", lambda: dialogs.export_png(self._curves, "curves", state.messages)
        )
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
            (self._curves, 10),
            (self._weights, 2),
            (self._table, 4),
            row(self._restore, self._forget, STRETCH, self._export),
        )
        self.setLayout(layout := row(settings, (results, 1)))
        layout.setSpacing(14)
        results.setSpacing(6)

        self._data.changed.connect(self._use_data)
        self._form.changed.connect(self._name_preset)
        # The wait lets the window appear first, and a number be typed to its end.
        self._preparing = QTimer(self, singleShot=True, interval=PREPARE_AFTER_MS)
        self._preparing.timeout.connect(self._prepare)
        self._form.changed.connect(self._preparing.start)
        self._include.clicked.connect(lambda: self._preparing.start())
        runs.preparing.busy_changed.connect(self._show_controls)
        runs.changed.connect(self._show_controls)
        for signal in (runs.changed, state.models.changed, state.drawings.changed):
            signal.connect(self.outdate)
        self._use_data()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._preparing.start()

    def _prepare(self) -> None:
        if self.isVisible():
            with suppress(InputError):
                self.state.runs.prepare(self._form.recipe(), self._source, self._drawings())

    def _drawings(self) -> list[Drawing]:
        return list(self.state.drawings.items.values()) if self._including() else []

    def refresh(self) -> None:
        self._show_controls()
        self._curves.show_runs(self.state.runs.all)
        self._table.refresh()
        self._weights.show_pictures(*class_pictures(self.state.models.current, at_most=12))
        self._include.setVisible(self._can_include())
        for widget in (self._restore, self._forget, self._export):
            widget.setEnabled(bool(self.state.runs.all))

    def _show_controls(self) -> None:
        runs = self.state.runs
        run = runs.active
        self._start.setEnabled(run is None)
        self._pause.setEnabled(run is not None)
        self._stop.setEnabled(run is not None)
        self._pause.setText("Resume" if runs.paused else "Pause")
        if run is None:
            latest = runs.all[-1] if runs.all else None
            text = (
                f"{latest.name}. {latest.ending}"
                if latest
                else "Ready. You can draw while it trains."
            )
            done, total = int(latest is not None), 1
            if runs.preparing.busy and not latest:
                text, total = "Getting the rows ready. You can press Start at any time.", 0
        elif not run.frames:
            text, done, total = f"{runs.stage}…", 0, 0
        else:
            done, total = run.epoch, run.recipe.epochs
            text = f"{run.name}. Epoch {done:,} of at most {total:,}{', paused' * runs.paused}."
        self._status.setText(text)
        self._progress.setRange(0, total)
        self._progress.setValue(done)

    @property
    def _source(self) -> Source:
        return self._data.source or MNIST

    def _can_include(self) -> bool:
        return bool(self.state.drawings.items) and self._source is not self.state.sources.drawings

    def _including(self) -> bool:
        return self._can_include() and self._include.isChecked()

    def _begin(self, one_step: bool = False) -> None:
        with self.state.messages.catching():
            recipe = self._form.recipe()
            if self._preparing.isActive():  # so what is being prepared is for another recipe
                self.state.runs.preparing.cancel()
            self.state.runs.start(recipe, self._source, self._drawings(), one_step=one_step)

    def _one_step(self) -> None:
        if self.state.runs.active:
            self.state.runs.step()
        else:
            self._begin(one_step=True)

    def _set_pace(self) -> None:
        self.state.runs.set_delay(DELAYS[self._pace.value()])

    def _use_preset(self) -> None:
        if self._preset.currentText() in PRESETS:
            self._form.set_choices(PRESETS[self._preset.currentText()])

    def _name_preset(self) -> None:
        try:
            recipe, data = self._form.recipe(), self._form.data
            index = [Recipe.suited(data, **preset) for preset in PRESETS.values()].index(recipe)
            offer(self._preset, list(PRESETS), index)
        except (InputError, ValueError):
            offer(self._preset, [*PRESETS, "Custom"], len(PRESETS))

    def _use_data(self) -> None:
        if self._source is self.state.sources.drawings:
            self._form.set_data(self.state.drawings.data)
        else:
            with suppress(InputError):  # Start says that it has no training split
                self._form.set_data(
                    None if self._source is MNIST else self._source.load("training")
                )
        self.outdate()

    def _restore_settings(self) -> None:
        run = self._table.selected or self.state.runs.all[-1]
        self._form.set_choices(run.recipe.choices())

    def _copy_command(self) -> None:
        with self.state.messages.catching():
            words = ["digitpad", "train", *([str(self._source.path)] if self._source.path else [])]
            words += ["--out=model.npz", *self._form.recipe().flags()]
            words += self._source.told.flags()
            words += [f"--drawings={self.state.drawings.gallery.path}"] * self._including()
            quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
            QApplication.clipboard().setText(quote(words))
            self.state.messages.remark.emit("The command is on the clipboard.")

    def _export_csv(self) -> None:
        if path := dialogs.file_to_save(self, "Export curves", "curves.csv"):
            rows = [
                [run.name, *(run.curves[m][epoch] if m in run.curves else None for m in MEASURES)]
                for run in self.state.runs.all
                if run.shown and run.frames
                for epoch in range(run.epoch + 1)
            ]
            with self.state.messages.catching():
                write_csv(
                    ["run", *MEASURES],
                    rows,
                    path,
                    CURVES,
                    [run.name for run in self.state.runs.all],
                )
                self.state.messages.remark.emit(f"Saved {path}.")
