"""An unexpected error goes to a log file and a dialog, and the app lives on."""

import traceback
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from digitpad.places import home


class CrashReporter(QObject):
    """The reporter of unexpected errors. Make its `report` method the `sys.excepthook`."""

    _reported = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: QMessageBox | None = None
        # The error may come from another thread, or from the middle of painting, so it is queued.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        where = write_to_log(details)
        self._reported.emit(f"Something went wrong inside digitpad: {error}\n\n{where}", details)

    def _show(self, text: str, details: str) -> None:
        if self._dialog is None:  # there is one dialog, however often an error repeats
            self._dialog = QMessageBox(self._window)
            self._dialog.setIcon(QMessageBox.Icon.Warning)
            self._dialog.setWindowTitle("Unexpected error")
            self._dialog.setTextFormat(Qt.TextFormat.PlainText)
        self._dialog.setText(text)
        self._dialog.setDetailedText(details)
        self._dialog.show()


def write_to_log(details: str) -> str:
    """Add the details to the log, and return a sentence that says where they can be read."""
    log = home() / "errors.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
    except OSError:
        return "The log file could not be written; the details are below."
    return f"The details are in {log}."
