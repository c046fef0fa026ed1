"""Lessons in the window: their own workspace, the list of them, and files of format 1."""

import re
import shutil
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.course.lesson_files import lesson_paths, read_lesson
from digitpad.course.lesson_targets import ON_THE_PAD, TAB_TARGETS
from digitpad.errors import InputError
from digitpad.figures.formulas import outlines
from digitpad.gui.course.recap_view import recap_passage
from digitpad.gui.course.step_view import formulas_of
from digitpad.gui.tabs import TABS
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.walk import walk_through_lesson

FIXTURES = Path(__file__).parent.parent / "fixtures"
HEAD = 'title = "Mine"\n[[steps]]\ntext = "One"\n[[steps]]\ntext = "Two"\n'
DRAWN = 'tab = "why"\ndraw = "3"'
RUNS = "runs.A = { limit = 200, epochs = 2 }\nruns.B = { limit = 300, epochs = 2 }"
GUESS = 'question = "Which?"\nchoices = ["a", "b"]\nanswer = "b"\nbecause = "So."'


def test_a_newcomer_begins_the_course_and_is_remembered(app):
    app.click("first_lesson")
    app.click("next")
    title = app["lesson_title"].text()
    app.do("lessons")
    app.restart()
    assert app.course.lesson is None
    assert app["lesson_1"].is_next
    app.click("continue_course")
    assert (app["lesson_title"].text(), app.course.step_index) == (title, 1)
    while app.course.lesson:
        app.click("next")
    app.settle()
    assert (app["lesson_1"].bookmark.is_done, app["lesson_2"].is_next) == (True, True)
    assert (app["model"].currentText(), app.work.pad.framing) == ("Handwriting", True)


def test_a_step_of_format_1_has_the_pad_beside_its_whole_tab(app, lesson):
    app.window.resize(1366, 768)
    app.drop(lesson(*(f'tab = "{tab}"\ndraw = "3"' for tab in TABS)))
    for _ in TABS:
        app.settle()
        assert app["canvas"].isVisible()
        assert app["tabs"].tabBar().isVisible()
        assert app["tabs"].currentWidget().horizontalScrollBar().maximum() == 0
        app.click("next")


def test_the_form_follows_the_lesson_and_the_users_own_comes_back(app, lesson):
    app.fill("hidden", seed=7)
    app.drop(lesson(f'{RUNS}\nform = {{ optimizer = "gd", learning_rate = 0.3, limit = 200 }}'))
    app.finish()
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch)
    run = app.work.trainer.active
    assert (run.record.recipe["optimizer"], run.record.recipe["learning_rate"]) == ("gd", 0.3)
    assert len(set(app.work.runs.plotted.colours.values())) == 3
    app.click("end_lesson")
    app.finish()
    assert (app["recipe"].text().endswith("Seed 7"), app["runs"].model().rowCount()) == (True, 1)


def test_a_lesson_has_views_of_its_own_and_the_users_come_back(app, lesson):
    app.train(limit=200, epochs=2)
    users_range = app.zoom("loss")
    status = app["status"].text()
    canvas = app["canvas"]
    for _ in range(2):
        app.drop(lesson(RUNS))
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


def test_a_lesson_is_freed_even_if_it_is_left_before_its_tabs_are_shown(app, lesson):
    app.drop(lesson('show = ["pad"]', shared="format = 2"))
    for key in TABS:
        app.window.tabs.built(key)
    lesson_work = weakref.ref(app.work)
    app.do("larger")
    app.click("end_lesson")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # before any timer's turn
    app.wait(lambda: lesson_work() is None, seconds=10)


def test_a_change_of_look_in_a_lesson_reaches_the_users_views(app, lesson):
    app.drop(lesson(DRAWN))
    app.do("larger")
    line_height = app["runs"].verticalHeader().defaultSectionSize()
    app.click("end_lesson")
    assert app["runs"].verticalHeader().defaultSectionSize() == line_height


def test_a_lessons_notice_goes_with_it(app, lesson):
    app.drop(lesson(""))
    app.draw(DIGITS["1"])
    QTest.keyClicks(app["canvas"], "1")
    app.settle()
    assert app["remark_way_0"].text() == "Undo"
    app.do("lessons")
    assert not app["remark"].isVisible()


def test_quitting_in_a_lesson_keeps_the_run_that_the_user_was_training(app, lesson):
    app.drop(lesson("form = { limit = 200 }"))
    app.click("step")
    app.wait(lambda: app.work.trainer.active.epoch)
    app.restart()
    assert [run.epoch for run in app.course.users_work.runs.all] == [1]


def test_keys_act_only_on_the_workspace_in_hand(app, lesson):
    app.draw(DIGITS["1"])
    app.drop(lesson(DRAWN))
    QTest.keyClick(app["canvas"], Qt.Key.Key_Delete)
    assert (app.work.pad.sheet.is_blank, app.course.users_work.pad.sheet.is_blank) == (True, False)
    app.click("end_lesson")
    QTest.keyClick(app["canvas"], Qt.Key.Key_Delete)
    assert app.work.pad.sheet.is_blank


def test_a_rate_can_be_typed_where_a_lesson_only_implies_the_optimizer(app, lesson):
    app.drop(lesson("form = { learning_rate = 0.3, l2 = 0.03 }"))
    implied = app.work.form.order().recipe.optimizer.id
    app.unfold("settings", "l2")
    app["learning_rate"].selectAll()
    QTest.keyClicks(app["learning_rate"], "0.5")
    recipe = app.work.form.order().recipe
    assert (recipe.optimizer.id, recipe.learning_rate, recipe.l2) == (implied, 0.5, 0.03)


def test_the_form_can_be_used_inside_every_lesson_step(app):
    app.fill("hidden", seed=7)
    own = app.work.form.values()
    for seed, path in enumerate(lesson_paths()):
        walk_through_lesson(app, path, seed)
        assert (app.error, app.work.form.values()) == ("", own)


def test_in_format_1_nothing_runs_until_the_guess_is_made(app, lesson):
    app.drop(lesson(f"{RUNS}\n{GUESS}"))
    assert app.work.trainer.active is None
    app.click("choice_0")
    assert (app.work.trainer.active.name, app["reply"].text()) == ("A", "The answer is “b”. So.")


def test_all_that_a_step_can_name_is_there(app):
    assert list(TAB_TARGETS) == [*TABS, "code"]
    app.fill(limit=50, epochs=1)
    app.work.sweep("l2", "1")
    app.finish()
    for tab in TABS:
        targets = TAB_TARGETS[tab]
        app.tab(tab)
        for view in targets.views:
            app.work.view_wanted.emit(view)
            app.settle()
        for name in (*ON_THE_PAD, *targets.points):
            assert app[name.partition(".")[0]]


def test_every_formula_of_the_course_can_be_typeset():
    for lesson in map(read_lesson, lesson_paths()):
        formulas = [formula.tex for formula in recap_passage(lesson).formulas]
        for step in lesson.steps:
            formulas += formulas_of(step)
            assert not step.remarks
        assert all(map(outlines, set(formulas)))
    assert len(outlines(r"$\sigma$")) == 2  # one letter, with a hole in it


def test_a_teachers_lesson_trains_on_the_data_beside_it_and_stays_in_the_list(app, tmp_path, small):
    data = FORMS["Kaggle"](tmp_path, small.images[:100], small.targets[:100])
    (path := tmp_path / "mine.toml").write_text(
        f'title = "<b>Mine"\ndata = "{data.name}"\n[[steps]]\n'
        'text = """*One*\nline, $1 or $2.\n\n1. Two."""\n'
        'point = "runs"\nruns.Quick = { epochs = 1 }\n'
    )
    app.drop(path)
    app.finish()
    assert app["lesson"].text() == "*One* line, $1 or $2.\n1. Two."
    model = app.work.models.current
    assert (model.trained_on.name, model.recipe.styles) == (data.name, 0)
    app.wait(
        lambda: app["pointer"].geometry().contains(app["runs"].mapTo(app.window, QPoint(9, 9)))
    )
    app.restart()
    app.do("lessons")
    app.settle()
    headings = app.window.findChildren(QWidget, "lesson_section")
    assert [heading.text() for heading in headings] == ["Going further", "More lessons"]
    app.click(f"remove_lesson_{len(lesson_paths()) + 1}")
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


def test_a_teachers_own_lesson_is_not_counted_in_the_course(app, lesson):
    app.do("lessons")
    summary = app["course_summary"].text()
    assert summary.startswith(f"{len(lesson_paths())} short lessons")
    app.drop(lesson('tab = "why"'))
    app.click("next")
    app.do("lessons")
    app.settle()
    assert app[f"lesson_{len(lesson_paths()) + 1}"].bookmark.is_done
    assert app["course_summary"].text() == summary
