"""Remarks, and the progress of a file that is being read or written."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from digitpad.gui.widgets.basics import Label, button, named, panel, row
from digitpad.workspace import Workspace
from digitpad.workspace.messages import Message


class StatusBar(QStatusBar):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._stage, self._bar = Label(), named(QProgressBar(textVisible=False), "File progress")
        self._bar.setFixedSize(160, 8)
        cancel = button("Cancel", "Stop this, and leave everything as it was.", work.files.cancel)
        self._working = panel(row(self._stage, self._bar, cancel))
        self.addPermanentWidget(self._working)
        self.setFixedHeight(cancel.sizeHint().height() + 4)  # so that the window does not jump
        self._working.hide()
        work.messages.told.connect(self._show_remark)
        work.files.busy_changed.connect(self._show_busy)
        work.files.progressed.connect(self._show_progress)

    def _show_remark(self, message: Message) -> None:
        if not message.is_error:
            self.showMessage(message.text, 8000)

    def _show_busy(self, busy: bool) -> None:
        self._show_progress("Working", None)
        self._working.setVisible(busy)

    def _show_progress(self, stage: str, fraction: float | None) -> None:
        self._stage.setText(f"{stage[:60]}…")
        self._bar.setRange(0, 0 if fraction is None else 1000)
        self._bar.setValue(round(1000 * (fraction or 0)))
