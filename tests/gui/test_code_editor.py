"""The editor alone: its keys, its undo, its colours, and how numbers and sentences are written."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.course.homework.checker.marks import Table
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.code_editor import CodeDocument, CodeEditor
from digitpad.gui.tabs.code.number_tables import written, written_side_by_side
from digitpad.gui.tabs.code.sentences import Sentence

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def editor_with(qtbot):
    """Make an editor. In its text, | is the cursor, and two of them enclose a selection."""

    def make(marked_text):
        editor = CodeEditor()
        qtbot.addWidget(editor)
        editor.show_document(CodeDocument(editor, marked_text.replace("|", "")))
        start = max(marked_text.find("|"), 0)
        cursor = editor.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(max(marked_text.rfind("|") - 1, start), QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)
        return editor

    return make


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("    a = 1|", Key.Key_Return, "    a = 1\n    "),
        ("  for x in X:|", Key.Key_Enter, "  for x in X:\n      "),
        ("if a:  # why|", Key.Key_Return, "if a:  # why\n    "),
        ("a = 1  # note:|", Key.Key_Return, "a = 1  # note:\n"),
        ("a = f(|)", Key.Key_Return, "a = f(\n    )"),
        ("|    a", Key.Key_Return, "\n    a"),
        ("if a:\n\tif b:|", Key.Key_Return, "if a:\n\tif b:\n\t\t"),
        ("|a", Key.Key_Tab, "    a"),
        ("  |a", Key.Key_Tab, "    a"),
        ("a|b\n\nc|d", Key.Key_Tab, "    ab\n\n    cd"),
        ("|a\n|b", Key.Key_Tab, "    a\nb"),
        ("     |a\n    b\n  c\nd|", Key.Key_Backtab, "    a\nb\nc\nd"),
        ("if a:\n\t\tb|", Key.Key_Backtab, "if a:\n\tb"),
        ("        |a", Key.Key_Backspace, "    a"),
        ("      |a", Key.Key_Backspace, "    a"),
        ("    a    |", Key.Key_Backspace, "    a   "),
        ("a\n|b", Key.Key_Backspace, "ab"),
    ],
)
def test_a_key_keeps_the_indents_and_is_undone_in_one_step(editor_with, before, key, after):
    editor = editor_with(before)
    QTest.keyClick(editor, key)
    assert editor.toPlainText() == after
    QTest.keyClick(editor, Key.Key_Z, CONTROL)
    assert editor.toPlainText() == before.replace("|", "")
    QTest.keyClick(editor, Key.Key_Y, CONTROL)
    assert editor.toPlainText() == after


def test_a_selection_can_be_moved_in_twice_and_out_again(editor_with):
    editor = editor_with("|a\nb|\nc")
    for key in (Key.Key_Tab, Key.Key_Tab, Key.Key_Backtab):
        QTest.keyClick(editor, key)
    assert editor.toPlainText() == "    a\n    b\nc"


def test_pasted_code_stays_text_and_takes_the_indents_of_the_rest(editor_with):
    editor = editor_with("def f():\n    a = 1\n|")
    QApplication.clipboard().setText("\tb = '<b>\t</b>'\r\n\treturn\N{NO-BREAK SPACE}b")
    QTest.keyClick(editor, Key.Key_V, CONTROL)
    assert editor.toPlainText() == "def f():\n    a = 1\n    b = '<b>\t</b>'\n    return b"


def test_only_what_the_user_does_counts_as_an_edit(editor_with):
    editor = editor_with("a")
    edits = []
    editor.document().edited.connect(edits.append)
    editor.document().show_text("b\N{NO-BREAK SPACE}")
    editor.restyle()
    assert edits == []
    QTest.keyClick(editor, Key.Key_Z, CONTROL)
    assert edits == ["a"]


def colour_at(editor, word):
    found = editor.document().find(word)
    place = found.selectionStart() - found.block().position()
    for span in found.block().layout().formats():
        if span.start <= place < span.start + span.length:
            return span.format.foreground().color()
    return None


def test_colours_follow_a_string_over_its_lines_and_past_an_emoji(editor_with):
    editor = editor_with('def f():\n  """One\n  for \'\'\' two"""\n  x = "🙂🙂🙂" if y else 3\n|')
    editor.show()
    QApplication.processEvents()
    assert colour_at(editor, "def") == colour_at(editor, "if") == theme.colour("accent")
    assert colour_at(editor, "for") == colour_at(editor, "two") == theme.colour("muted")
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    QTest.keyClicks(editor, "#")
    assert colour_at(editor, "def") == theme.colour("muted")


def test_a_line_that_is_not_there_is_not_marked(editor_with):
    editor = editor_with("a\nb")
    editor.mark_line(2)
    assert [band.cursor.block().text() for band in editor.extraSelections()] == ["b"]
    editor.mark_line(3)
    assert not editor.extraSelections()


def test_a_marked_line_is_brought_into_sight(editor_with):
    editor = editor_with("a\n" * 100)
    editor.show()
    editor.mark_line(90)
    place = editor.cursorRect(QTextCursor(editor.document().findBlockByNumber(89)))
    assert editor.viewport().rect().contains(place)
    assert editor.textCursor().position() == 0


def test_only_backticks_are_markup_in_a_sentence(qtbot):
    sentence = Sentence()
    qtbot.addWidget(sentence)
    sentence.say("`a<b` & <img src=x> *c* \\1 `", lead="<i>")
    shown = QTextDocument()
    shown.setHtml(sentence.text())
    assert shown.toPlainText() == sentence.words == "<i> a<b & <img src=x> *c* \\1 `"


def test_numbers_that_differ_are_written_so_that_it_shows():
    theirs, truth = Table("", np.array([0.5, 0.2504])), Table("", np.array([0.5, 0.25]))
    mine, true = written_side_by_side(theirs, truth, is_right=False)
    assert (mine.rows, true.rows) == ([["0.5000", "0.2504"]], [["0.5000", "0.2500"]])
    assert mine.wrong == {(0, 1)}


@pytest.mark.parametrize(
    ("values", "rows"),
    [
        (-2.0, [["−2"]]),
        ([np.nan, -np.inf, 1e300], [["nan", "−inf", "1.0e+300"]]),
        (np.ones((2, 1, 2)), [["1", "1"]] * 2),
        (np.zeros((0, 3)), []),
        (np.zeros((784, 10)), [["0"] * 6 + ["…"]] * 6 + [["…"]]),
    ],
)
def test_an_answer_of_any_shape_can_be_written(values, rows):
    assert written(Table("", np.array(values))).rows == rows
