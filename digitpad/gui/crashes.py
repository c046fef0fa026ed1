"""An unexpected error goes to a log file and a dialog, and the app lives on."""

import traceback
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from digitpad.places import home


class CrashReporter(QObject):
    # Queued, since the error may come from another thread, or from the middle of painting.
    _reported = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: QMessageBox | None = None
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details, log = (
            "".join(traceback.format_exception(kind, error, trace)),
            home() / "errors.log",
        )
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
            where = f"The details are in {log}."
        except OSError:
            where = "The log file could not be written; the details are below."
        self._reported.emit(f"Something went wrong inside digitpad: {error}\n\n{where}", details)

    def _show(self, text: str, details: str) -> None:
        if self._dialog is None:  # one dialog, however often an error repeats
            self._dialog = QMessageBox(self._window)
            self._dialog.setIcon(QMessageBox.Icon.Warning)
            self._dialog.setWindowTitle("Unexpected error")
            self._dialog.setTextFormat(Qt.TextFormat.PlainText)
        self._dialog.setText(text)
        self._dialog.setDetailedText(details)
        self._dialog.show()
