"""What Labels to check shows while it has no label to ask about."""

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.painting import CENTRE
from digitpad.gui.widgets.text import Label, named, note
from digitpad.wording import counted
from digitpad.workspace import Workspace


class CheckingStatus(QWidget):
    """How the check of the labels stands, with buttons to `begin` it and to stop it."""

    def __init__(self, work: Workspace, begin: Do) -> None:
        super().__init__()
        self._lab = work.lab
        self._status = named(Label(style="prose").wrapped(), "labels_status")
        self._detail = named(note(), "labels_detail")
        for label in (self._status, self._detail):
            label.setAlignment(CENTRE)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        hint = "Read each row with a model that was trained on the other rows."
        self._start = Button("check_labels", "Check the labels", hint, begin, "primary")
        self._stop = Button("stop_checking", "Stop", "Stop cross-validating.", self._lab.stop)
        self._progress = named(QProgressBar(textVisible=False), "checking_progress", "Checking")
        layout = column(
            (STRETCH, 2),
            self._status,
            self._detail,
            row(STRETCH, (self._progress, 3), STRETCH),
            row(STRETCH, self._start, self._stop, STRETCH).padded(0, theme.GAP, 0, 0),
            (STRETCH, 3),
        )
        self.setLayout(layout)
        self._lab.progressed.connect(self._show_progress)

    def refresh(self) -> None:
        lab = self._lab
        self._progress.setVisible(lab.is_running)
        self._stop.setVisible(lab.is_running)
        self._start.setVisible(lab.is_outdated and not lab.is_running and not lab.problem)
        self._start.show_as("Check again" if lab.result else "Check the labels")
        if lab.is_running:
            self._show_progress()
        elif lab.problem:
            self._say("The labels cannot be checked", lab.problem)
        elif not lab.result:
            self._say(
                "Some labels may be wrong",
                "Each row is read by a model that never saw it, and you judge where they disagree.",
            )
        elif lab.checks.writer in lab.source.edits.left_out:
            self._say("This writer is left out", "Tick their name to check their labels.")
        elif lab.checks.count:
            settled = counted(lab.checks.count, "label")
            self._say("Nothing is left to check", f"You settled {settled}.")
        else:
            self._say("Nothing to check", "The model disagrees with no unchecked label.")

    def _show_progress(self) -> None:
        lab = self._lab
        if lab.is_running:
            self._say("Checking the labels…", lab.stage)
            self._progress.setValue(round(self._progress.maximum() * (lab.fraction or 0)))

    def _say(self, status: str, detail: str) -> None:
        self._status.setText(status)
        self._detail.setText(detail)
