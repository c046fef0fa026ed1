"""What Undo and Redo in the Edit menu act on."""

from PySide6.QtWidgets import QTextEdit, QWidget

from digitpad.course.guide import Course


class Undoing:
    """Undo and Redo act on the student's code while its editor shows, or else on the workspace."""

    def __init__(self, tabs: QWidget, course: Course) -> None:
        self._tabs = tabs
        self._course = course
        self._history = course.work.history

    def undo(self) -> None:
        target = self._editor() or self._history
        target.undo()

    def redo(self) -> None:
        target = self._editor() or self._history
        target.redo()

    def can_undo(self) -> bool:
        editor = self._editor()
        return editor.document().isUndoAvailable() if editor else bool(self._history.past)

    def can_redo(self) -> bool:
        editor = self._editor()
        return editor.document().isRedoAvailable() if editor else bool(self._history.future)

    def _editor(self) -> QTextEdit | None:
        editor = self._tabs.findChild(QTextEdit, "code_editor") if self._course.is_at_desk else None
        return editor if editor and editor.isVisibleTo(self._tabs) else None
