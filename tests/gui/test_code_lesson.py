"""Write it yourself, in the real window: typing, checking, training and reading a drawing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.desk import own_training
from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.gui.look import theme
from digitpad.gui.tabs.train.curves import Curves
from digitpad.gui.widgets.parts import widgets_in_part
from digitpad.wording import percent
from tests.support.drawings import DIGITS
from tests.support.typed_code import ANSWERS, LESSON, type_answer, whole_function

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier


def press(app, key, modifier=Qt.KeyboardModifier.NoModifier):
    """Send a key through the window, so that its shortcuts have their chance to take it."""
    QTest.keyClick(app.window.windowHandle(), key, modifier)


def check(app):
    press(app, Key.Key_Return, CONTROL)
    app.settle()
    return app["code_verdict"].words


def code(app):
    return app["code_editor"].toPlainText()


def test_the_whole_lesson_with_mistakes(app, monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "limit", 1000)
    monkeypatch.setitem(own_training.CHOICES, "epochs", 3)
    app.course.open(LESSON)
    type_answer(app, "print('<b>', X.shape)\nreturn X @ w")
    assert check(app).endswith("See line 5.")
    assert app["code_editor"].faulty_line == 5
    assert app["printed"].toPlainText().startswith("<b> (")

    type_answer(app, "return X @ W")
    assert app["code_editor"].faulty_line is None
    app.settle()
    assert app["code_verdict"].words.startswith("Before your last change")
    assert check(app).startswith("Nearly.")
    theirs, truth = app["answers"].tables
    assert theirs.wrong
    assert theirs.rows != truth.rows
    assert not app["printed"].isVisible()
    assert not app["function_scores"].has_passed

    for name, answer in ANSWERS.items():
        app.click(f"function_{name}")
        assert app.course.step.function == name
        type_answer(app, answer)
    assert check(app).startswith("Right.")
    assert not app.course.is_asking
    assert all(app[f"function_{name}"].has_passed for name in EXERCISES)

    app.click("next")
    app.settle()
    assert not app["code_weights"].pictures.any()
    app.click("train_code")
    app.wait(lambda: not app.course.desk.is_training)
    app.settle()
    assert app["code_weights"].pictures.any()
    accuracy = percent(app.course.desk.run.results["validation_accuracy"])
    assert accuracy in app["training_report"].words
    assert app["code_status"].text().startswith(f"Epoch 3 of 3 · {accuracy}")

    app.course.go(app.course.lesson.index_of("read"))
    app.settle()
    assert not app["check_drawing"].isEnabled()
    app.draw(DIGITS["3"])
    app.settle()
    press(app, Key.Key_Return, CONTROL)
    app.settle()
    pad_reading = app.work.pad.reading
    assert app["own_verdict"].words.startswith(f"It reads {pad_reading.label}.")
    assert app["own_probabilities"].values == pytest.approx(pad_reading.probabilities, abs=1e-4)

    app.click("back")
    app.click("next")
    assert app.work.pad.has_own_strokes
    assert app["verdict"].isVisible()

    app.course.go(app.course.lesson.index_of("break"))  # it has the editor without the findings
    assert app["editor_note"].words.startswith("Right.")
    app.click("function_loss")
    assert app.course.step.id == "break"
    assert ANSWERS["loss"] in code(app)

    app.course.go(app.course.lesson.index_of("train"))
    app.restart()
    app.settle()
    assert app["code_weights"].pictures.any()


def test_no_shortcut_of_the_window_takes_the_editors_keys(app, lesson):
    step = 'tab = "code"\nfunction = "loss"\ndraw = "3"'
    app.drop(lesson(step, step, step, shared="format = 2"))
    app.course.go(1)
    strokes = app.work.pad.image.copy()
    editor = app["code_editor"]
    editor.setFocus()
    press(app, Key.Key_A, CONTROL)
    for key in (Key.Key_Delete, Key.Key_1, Key.Key_Space, Key.Key_2, Key.Key_3, Key.Key_Backspace):
        press(app, key)
    for key in (Key.Key_Left, Key.Key_Right, Key.Key_A, Key.Key_C, Key.Key_End, Key.Key_V):
        press(app, key, CONTROL)
    assert code(app) == "1 21 2"
    press(app, Key.Key_Z, CONTROL)
    assert code(app) == "1 2"
    press(app, Key.Key_Y, CONTROL)
    for key in (Key.Key_PageUp, Key.Key_PageDown, Key.Key_PageDown, Key.Key_Escape):
        press(app, key)
    assert app.course.desk.text("loss") == "1 21 2"
    assert app.course.step_index == 1
    assert (app.work.pad.image == strokes).all()
    assert QApplication.focusWidget() is app["check_code"]
    press(app, Key.Key_PageDown)
    assert app.course.step_index == 2


def test_each_function_has_its_own_undo_and_hints_and_is_kept(app):
    app.course.open(LESSON)
    type_answer(app, "return 1")
    written = code(app)
    app.click("reset_code")
    assert code(app) == EXERCISES["scores"].stub
    while app["hint"].isEnabled():
        app.click("hint")
    app.click("earlier_hint")
    assert app["hint_text"].words.startswith("Hint 2 of 3.")

    app.click("next")
    assert not app["hint_text"].isVisible()
    type_answer(app, "return 2")
    app.click("back")
    app["code_editor"].setFocus()
    press(app, Key.Key_Z, CONTROL)
    assert code(app) == written

    app.do("larger")
    assert app["code_editor"].document().defaultFont().pixelSize() == theme.px(15) > 15
    app.do("usual_size")
    app.restart()
    assert code(app) == written
    assert "return 2" in app.course.desk.text("softmax")


def test_a_file_is_saved_dropped_and_undone_without_being_run(app, answer, tmp_path):
    app.course.open(LESSON)
    type_answer(app, "return 1")
    written = code(app)
    saved = tmp_path / "saved.py"
    answer("file_to_save", saved)
    press(app, Key.Key_S, CONTROL)
    app.settle()
    assert written.strip() in saved.read_text("utf-8")

    sign_of_running = tmp_path / "ran"
    other = tmp_path / "other.py"
    function = whole_function("scores", ANSWERS["scores"])
    other.write_text(f"open({str(sign_of_running)!r}, 'w')\n{function}", "utf-8")
    app.drop(other, onto=app["code_editor"].viewport())
    assert ANSWERS["scores"] in code(app)
    assert not sign_of_running.exists()
    press(app, Key.Key_Z, CONTROL)
    assert app.course.desk.text("scores") == written

    answer("file_to_open", tmp_path / "missing.py")
    press(app, Key.Key_O, CONTROL)
    app.settle()
    assert "missing.py" in app.error
    assert code(app) == written


def test_only_a_lesson_has_the_tab_and_each_part_can_stand_alone(app, lesson):
    app.tab("code")
    assert app.window.findChild(QWidget, "code_editor") is None
    targets = TAB_TARGETS["code"]
    steps = [f'show = ["{part}"]' for part in targets.parts]
    app.drop(lesson(*steps, "", shared='format = 2\ntab = "code"'))
    tab = app.window.tabs.tab
    for expected in [*([part] for part in targets.parts), ["code.editor", "code.findings"]]:
        app.settle()
        assert [part for part in targets.parts if widgets_in_part(tab, part)] == expected
        if not app.course.is_at_last_step:
            app.click("next")
    assert all(app[name] for name in targets.points)
    app.click("function_step")  # this lesson has no step for it
    assert code(app) == EXERCISES["step"].stub


def test_a_diverged_run_looks_bad_and_gives_no_answer(app, monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "limit", 1000)
    monkeypatch.setitem(own_training.CHOICES, "epochs", 3)
    app.course.open(LESSON, "watch")
    desk = app.course.desk
    for name, body in ANSWERS.items():
        desk.write(name, whole_function(name, body))
    desk.write("step", desk.text("step").replace("- rate", "+ rate"))
    app.settle()
    app.click("train_code")
    app.wait(lambda: not desk.is_training)
    app.settle()
    assert app["training_report"].words.endswith("a slip in step.")
    assert not app.course.attempt.is_open
    bottom, top = app.window.findChild(Curves)._accuracy.plot.box.viewRange()[1]
    assert bottom <= 0 < 100 <= top

    desk.write("step", whole_function("step", ANSWERS["step"]))
    press(app, Key.Key_Return, CONTROL)
    app.settle()
    assert "changed since this run. All five" in app["training_report"].words

    app.course.go(app.course.lesson.index_of("read"))
    app.draw(DIGITS["7"])
    app.settle()
    assert not app["verdict"].isVisible()
    assert "diverged" in app["own_verdict"].words


@pytest.mark.parametrize("step", ["train", "read"])
def test_the_keys_for_files_are_about_code_on_steps_without_the_editor(app, answer, tmp_path, step):
    app.course.open(LESSON, step)
    app.course.desk.write("scores", whole_function("scores", "return 1"))
    saved = tmp_path / "saved.py"
    answer("file_to_save", saved)
    press(app, Key.Key_S, CONTROL)
    app.settle()
    saved.write_text(saved.read_text("utf-8").replace("return 1", "return 2"), "utf-8")
    answer("file_to_open", saved)
    press(app, Key.Key_O, CONTROL)
    app.settle()
    assert "return 2" in app.course.desk.text("scores")


def test_home_the_edit_menu_and_the_remark_on_reset(app):
    app.course.open(LESSON)
    type_answer(app, "return 1")
    written = code(app)
    for column in (4, 0, 4):
        press(app, Key.Key_Home)
        assert app["code_editor"].textCursor().positionInBlock() == column

    app.click("reset_code")
    assert app["remark"].isVisible()
    app.do("undo")
    assert code(app) == written
    assert not app["remark"].isVisible()
    app.do("redo")
    assert code(app) == EXERCISES["scores"].stub

    app.do("undo")
    app.click("reset_code")
    app.click("next")
    assert not app["remark"].isVisible()
