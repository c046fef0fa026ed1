import re
import shutil
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from digitpad.course.lesson_files import lesson_paths, read_lesson
from digitpad.course.lesson_targets import ON_THE_PAD, TAB_TARGETS
from digitpad.errors import InputError
from digitpad.figures.formulas import outlines
from digitpad.gui.tabs import TABS
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.walk import walk_through_lesson

FIXTURES = Path(__file__).parent.parent / "fixtures"
HEAD = 'title = "Mine"\n[[steps]]\ntext = "One"\n[[steps]]\ntext = "Two"\n'


def test_a_student_goes_through_a_lesson_and_is_remembered(app):
    app.click("first_lesson")
    app.click("next")
    app.settle()
    assert (app.window.tabs.picked, app["formula"].outline.isEmpty()) == ("data", False)
    app.wait(app["pointer"].isVisible)
    app.restart()
    app.tab("why")
    assert not app["first_lesson"].isVisible()
    app.click("lessons")
    app.settle()
    app.click("continue_course")
    assert app["lesson_title"].text() == "A picture is a list of numbers"
    app.click("next")
    middle = app.work.pad.sheet.strokes[0][0, 0]
    app.click("choice_1")
    assert app["lesson"].text().startswith("The answer is “It stays the same”.")
    assert app.work.pad.sheet.strokes[0][0, 0] == middle + 0.25
    for _ in range(3):
        app.click("next")
    app.settle()
    assert (app["lesson_1"].is_done, app["lesson_2"].is_next) == (True, True)
    assert (app["model"].currentText(), app.work.pad.framing) == ("Handwriting", True)


def test_the_form_follows_the_lesson_and_the_users_own_comes_back(app):
    app.fill("hidden", seed=7)
    app.do("The learning rate")
    app.course.go(2)
    app.finish()
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch)
    run = app.work.trainer.active
    assert (run.record.recipe["optimizer"], run.record.recipe["learning_rate"]) == ("gd", 0.3)
    assert len({each.line.colour for each in app.work.runs.shown}) == 4
    app.click("end_lesson")
    app.finish()
    assert (app["recipe"].text().endswith("Seed 7"), app["runs"].model().rowCount()) == (True, 1)


def test_a_lesson_has_views_of_its_own_and_the_users_come_back(app):
    app.train(limit=200, epochs=2)
    users_range = app.zoom("loss")
    status = app["status"].text()
    canvas = app["canvas"]
    for title in ("Overfitting", "Cross-entropy"):
        app.do(title)
        app.course.go(2)
        app.course.answer(None)
        app.finish()
        assert app["loss"].viewRect().left() <= 0 < app.zoom("loss").left()
        for name in ("canvas", "verdict", "start", "stop", "tabs", "runs"):
            assert len(app.window.findChildren(QWidget, name)) == 1
    lesson_work = weakref.ref(app.work)
    app.click("end_lesson")
    app.settle()
    assert (app["canvas"], app["status"].text()) == (canvas, status)
    assert app["loss"].viewRect() == users_range
    app.wait(lambda: lesson_work() is None, seconds=10)


def test_a_change_of_look_in_a_lesson_reaches_the_users_views(app):
    app.do("From a drawing")
    app.do("larger")
    line_height = app["runs"].verticalHeader().defaultSectionSize()
    app.do("show_pad")
    app.click("end_lesson")
    assert app["runs"].verticalHeader().defaultSectionSize() == line_height
    assert not app["canvas"].isVisible()


def test_a_lessons_notice_goes_with_it(app):
    app.do("From a drawing")
    app.draw(DIGITS["1"])
    QTest.keyClicks(app["canvas"], "1")
    app.settle()
    assert app["remark_way_0"].text() == "Undo"
    app.click("end_lesson")
    assert not app["remark"].isVisible()


def test_quitting_in_a_lesson_keeps_the_run_that_the_user_was_training(app):
    app.do("Overfitting")
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch)
    app.restart()
    assert app.course.lesson is None
    assert [run.epoch for run in app.work.runs.all] == [1]


def test_keys_act_only_on_the_workspace_in_hand(app):
    app.draw(DIGITS["1"])
    app.do("From a drawing")
    app.settle()
    QTest.keyClick(app["canvas"], Qt.Key.Key_Delete)
    assert (app.work.pad.sheet.is_blank, app.course.users_work.pad.sheet.is_blank) == (True, False)
    app.click("end_lesson")
    QTest.keyClick(app["canvas"], Qt.Key.Key_Delete)
    assert app.work.pad.sheet.is_blank


def test_a_rate_can_be_typed_where_a_lesson_only_implies_the_optimizer(app):
    app.do("The learning rate")
    app.course.go(2)
    app.click("stop")
    app.unfold("settings", "l2")
    app["learning_rate"].selectAll()
    QTest.keyClicks(app["learning_rate"], "0.5")
    recipe = app.work.form.order().recipe
    assert (recipe.optimizer.id, recipe.learning_rate, recipe.l2) == ("gd", 0.5, 0.03)


def test_the_form_can_be_used_inside_every_lesson_step(app):
    app.fill("hidden", seed=7)
    own = app.work.form.values()
    for seed, path in enumerate(lesson_paths()):
        walk_through_lesson(app, path, seed)
        assert (app.error, app.work.form.values()) == ("", own)


def test_nothing_runs_until_the_guess_is_made(app):
    app.do("Overfitting")
    assert (app.work.trainer.active, app["next"].text()) == (None, "Show me")
    app.click("choice_1")
    assert (app.work.trainer.active.name, app["lesson"].text()[:6]) == ("No L2", "Right.")


def test_all_that_a_step_can_name_is_there(app):
    assert list(TAB_TARGETS) == list(TABS)
    app.fill(limit=50, epochs=1)
    app.work.sweep("l2", "1")
    app.finish()
    for tab, (views, points) in TAB_TARGETS.items():
        app.tab(tab)
        for view in views:
            app.work.view_wanted.emit(view)
            app.settle()
        for name in (*ON_THE_PAD, *points):
            assert app[name.partition(".")[0]]
    for step in (step for path in lesson_paths() for step in read_lesson(path).steps):
        assert not step.formula or outlines(step.formula)
        assert not step.remarks
    assert len(outlines(r"$\sigma$")) == 2  # one letter, with a hole in it


def test_a_teachers_lesson_trains_on_the_data_beside_it_and_stays_in_the_list(app, tmp_path, small):
    data = FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100])
    (path := tmp_path / "mine.toml").write_text(
        f'title = "<b>Mine"\ndata = "{data.name}"\n[[steps]]\ntext = """One\nline.\n\nTwo."""\n'
        'point = "runs"\nruns.Quick = { epochs = 1 }\n'
        "[[steps]]\ntext = \"x\"\nformula = '$\\nonsense$'\n"
    )
    app.drop(path)
    app.finish()
    assert app["lesson"].text() == "One line.\n\nTwo."
    assert (app.work.models.current.trained_on.name, app.work.models.current.recipe.styles) == (
        data.name,
        0,
    )
    app.wait(
        lambda: app["pointer"].geometry().contains(app["runs"].mapTo(app.window, QPoint(9, 9)))
    )
    app.click("next")
    app.settle()
    assert "step 2, key “formula”: it cannot be typeset" in app.error
    app.restart()
    app.click("lessons")
    app.settle()
    app.click("remove_lesson_14")
    assert (app.course.bookmarks.paths(), path.exists()) == (lesson_paths(), True)


def test_a_lesson_of_one_page_is_one_step(app, home):
    (home / "lessons").mkdir(parents=True)
    path = Path(shutil.copy(FIXTURES / "lesson-v1.toml", home / "lessons"))
    app.do("Why centring matters")
    app.finish()
    assert (app.window.tabs.picked, app.work.pad.framing, app["next"].text()) == (
        "why",
        False,
        "Finish",
    )
    assert (app["model"].currentText(), app["formula"].isVisible()) == ("Pixels", True)
    path.write_text(
        'author = "A"\n' + path.read_text("utf-8").replace('"Why"', '"Nowhere"'), "utf-8-sig"
    )
    (step,) = read_lesson(path).steps
    assert step.tab == "train"
    assert [re.findall("key “(.*?)”", remark) for remark in step.remarks] == [["author"], ["tab"]]


@pytest.mark.parametrize(
    ("line", "key", "cause"),
    [
        ('tab = "Nowhere"', "tab", "is not one of: why, train"),
        ('colour = "red"', "colour", "no such key"),
        ("title = 3", "title", "text between quotes"),
        ('point = "flow.scores"', "point", "is not one of"),
        ('model = "/etc/passwd"', "model", "is not one of: Handwriting"),
        ("runs.A = { rate = 1 }", "runs", "in “A”: There is no setting “rate”"),
        ("runs = 1", "runs", "a table"),
        ("form = { data = 1 }", "form", "no setting “data”"),
        ('sweep = { over = "l2", values = [-1] }', "sweep", "L2 must be"),
        ("descent = { rate = 1e9 }", "descent", "Learning rate must be"),
        ('descent = { digits = "1,1" }', "descent", "two different digits"),
        ("boundary = { colour = 1 }", "boundary", "is not one of: points"),
        ('question = "?"\nchoices = ["a"]\nanswer = "b"', "answer", "is not one of: a"),
        pytest.param(f"choices = {['a'] * 251}", "choices", "more than 250", id="many choices"),
        ("draw = [[1]]", "draw", "list of strokes"),
        ('data = "missing.csv"', "data", "there is no “missing.csv”"),
        ('data = "../outside.csv"', "data", "outside the lesson’s own folder"),
        ('data = "/etc/passwd"', "data", "outside the lesson’s own folder"),
        ('data = "link.csv"', "data", "outside the lesson’s own folder"),
        ('data = "pictures"', "data", "outside the lesson’s own folder"),
        ('data = "images.npy"', "data", "outside the lesson’s own folder"),
    ],
)
def test_a_mistake_is_told_by_step_and_key(tmp_path, line, key, cause):
    if sys.platform == "win32" and re.search("link|pictures|images", line):
        pytest.skip("it needs links")
    (folder := tmp_path / "lesson" / "pictures").mkdir(parents=True)
    (outside := tmp_path / "outside.csv").write_text("1")
    np.save(folder.parent / "images.npy", [])
    if "outside" in cause:
        for link in (folder / "7.png", folder.parent / "link.csv", folder.parent / "labels.csv"):
            link.symlink_to(outside)
    (path := folder.parent / "a.toml").write_text(HEAD + line, "utf-8")
    with pytest.raises(InputError, match=rf"a\.toml: step 2, key “{key}”: .*{cause}"):
        read_lesson(path)
