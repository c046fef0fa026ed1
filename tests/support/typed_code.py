"""Type the homework's functions into the window's editor."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.lesson_files import SHIPPED_LESSONS

LESSON = SHIPPED_LESSONS / "11-write-it-yourself.toml"
ANSWERS = {
    "scores": "return X @ W + b",
    "softmax": "E = np.exp(Z - Z.max(axis=1, keepdims=True))\n"
    "return E / E.sum(axis=1, keepdims=True)",
    "loss": "return -np.log((P * Y).sum(axis=1)).mean()",
    "gradient": "error = P - Y\ndW = X.T @ error / len(X)\ndb = error.mean(axis=0)\nreturn dW, db",
    "step": "return W - rate * dW, b - rate * db",
}


def whole_function(name, body):
    heading = EXERCISES[name].stub.partition("return")[0]
    return heading + body.replace("\n", "\n    ") + "\n"


def type_answer(app, body):
    """Type over all that follows the docstring. The editor does the indenting."""
    editor = app["code_editor"]
    editor.setFocus()
    cursor = editor.textCursor()
    cursor.setPosition(editor.toPlainText().rfind('"""') + len('"""'))
    cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)
    for line in body.splitlines():
        QTest.keyClick(editor, Qt.Key.Key_Return)
        QTest.keyClicks(editor, line)
