"""The question of a sweep: which setting, over which values."""

from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import row
from digitpad.gui.widgets.text import named
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep_plans import USUAL_SETTINGS
from digitpad.workspace import Workspace


class SweepBar(QWidget):
    """A line that reads "Vary … over …", with values suggested until the user types their own."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        titles = [SETTINGS[name].title for name in USUAL_SETTINGS]
        hint = "The one setting that differs between the runs."
        self._setting = Combo("vary", "Vary", hint, self._suggest_values, titles)
        hint = "The values to try, as in 0.01, 0.1, 1 or 0,01; 0,1; 1."
        self._values = named(QLineEdit(), "sweep_values", "Values", hint)
        hint = "Train a model for each value."
        self._run = Button("run_sweep", "Run sweep", hint, self._start, "soft")
        self.setLayout(row("Vary", self._setting, "over", (self._values, 1), self._run))

        self._values.returnPressed.connect(self._start)
        work.form.changed.connect(self._follow_form)
        work.trainer.changed.connect(self._follow_trainer)
        self._suggest_values()
        self._follow_trainer()

    @property
    def _swept_setting(self) -> str:
        return USUAL_SETTINGS[self._setting.currentIndex()]

    def _follow_form(self) -> None:
        if not self._values.isModified():
            self._suggest_values()

    def _follow_trainer(self) -> None:
        self._run.setEnabled(self._work.trainer.active is None)

    def _suggest_values(self) -> None:
        values = self._work.form.sweep_plan(self._swept_setting).suggested()
        self._values.setText(", ".join(str(value) for value in values))

    def _start(self) -> None:
        if self._run.isEnabled():  # Return can be pressed even while it is not
            with self._work.messages.catching():
                self._work.sweep(self._swept_setting, self._values.text())
