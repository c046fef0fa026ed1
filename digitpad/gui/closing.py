"""Before the window closes, what is being saved is finished, and what failed is shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from digitpad.course.guide import Course
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import Label, named
from digitpad.workspace.job import FileJob
from digitpad.workspace.messages import Message, Trouble


def is_ready_to_close(window: QWidget, course: Course, close_anyway: Callable[[], object]) -> bool:
    """Finish all saving. If some of it fails, the window stays open and says why."""
    work = course.users_work
    errors: list[str] = []

    def note_error(message: Message) -> None:
        if message.is_error:
            errors.append(message.text)

    work.messages.told.connect(note_error)
    try:
        for files in (course.work.files, work.files):  # an open lesson has files of its own
            if files.has_queued_work and not wait_for_files(window, files):
                return False
        window.hide()  # saving drawings may have to wait for another program
        course.close_for_exit()
        work.finish_saving()
    finally:
        work.messages.told.disconnect(note_error)

    if not errors:
        return True
    window.show()
    ways = work.runs.ways_to_keep() if work.runs.unkept else {}
    text = " ".join(dict.fromkeys(errors))
    cause = Trouble.UNKEPT_RUNS if work.runs.unkept else Trouble.REQUEST
    work.messages.error(text, {**ways, "Close anyway": close_anyway}, cause)
    return False


def wait_for_files(window: QWidget, files: FileJob) -> bool:
    """Wait in a dialog until the files are done. Return False if the user chooses to stay."""
    dialog = waiting_dialog(window)

    def accept_when_done() -> None:
        if not files.has_queued_work:
            dialog.accept()

    files.busy_changed.connect(accept_when_done)
    is_done = bool(dialog.exec())
    files.busy_changed.disconnect(accept_when_done)
    dialog.deleteLater()
    return is_done


def waiting_dialog(window: QWidget) -> QDialog:
    dialog = named(QDialog(window), "closing")
    dialog.setWindowTitle("Closing")
    text = Label("A file is still in progress. digitpad will close when it is done.")
    bar = named(QProgressBar(textVisible=False, maximum=0), "closing_progress", "Progress")
    stay = Button("stay_open", "Stay open", "Go on working. The file is still finished.", None)
    stay.clicked.connect(dialog.reject)
    parts = column(text, bar, row(STRETCH, stay), gap=theme.PADDING)
    dialog.setLayout(parts.padded_all_round(theme.PADDING))
    return dialog
