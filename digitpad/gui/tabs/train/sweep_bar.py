"""The question of a sweep: which setting, over which values."""

from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import row
from digitpad.gui.widgets.text import named
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep_plans import USUAL_SETTINGS
from digitpad.workspace import Workspace


class SweepBar(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        titles = [SETTINGS[name].title for name in USUAL_SETTINGS]
        self._setting = Combo(
            "vary", "Vary", "The one setting that differs between the runs.", self._suggest, titles
        )
        hint = "The values to try, as in 0.01, 0.1, 1 or 0,01; 0,1; 1."
        self._values = named(QLineEdit(), "sweep_values", "Values", hint)
        self._values.returnPressed.connect(self._start)
        self._run = Button(
            "run_sweep", "Run sweep", "Train a model for each value.", self._start, "soft"
        )
        self.setLayout(row("Vary", self._setting, "over", (self._values, 1), self._run))
        work.form.changed.connect(self._follow_form)
        work.trainer.changed.connect(self._enable)
        self._suggest()
        self._enable()

    @property
    def _name(self) -> str:
        return list(USUAL_SETTINGS)[self._setting.currentIndex()]

    def _follow_form(self) -> None:
        if not self._values.isModified():
            self._suggest()

    def _suggest(self) -> None:
        form = self._work.form
        values = form.sweep_plan(self._name).suggested()
        self._values.setText(", ".join(map(str, values)))

    def _enable(self) -> None:
        self._run.setEnabled(self._work.trainer.active is None)

    def _start(self) -> None:
        if self._run.isEnabled():
            with self._work.messages.catching():
                self._work.sweep(self._name, self._values.text())
