"""Add views to a lesson in the window, and present it from another data folder."""

import shutil

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from digitpad.course.adding.seen_view import look_at_view
from digitpad.course.lesson_files import read_lesson
from digitpad.course.lesson_keys import STATE_KEYS
from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.gui.tabs import TABS
from tests.support.drawings import DIGITS
from tests.support.lectures import assert_shows, quick_run

Key = Qt.Key
SEVEN = DIGITS["7"]
VIEWS = [(tab, view) for tab in TABS for view in TAB_TARGETS[tab].views or [""]]
CHANGES = {
    "why": {"this": "7", "that": "2", "shift": 1.5},
    "train": {"scale": "log"},
    "mistakes": {"rows": "validation", "true_class": "4", "read_as": "9"},
    "data_view": {"split": "test", "label": "3", "row": 19},
    "descent": {"optimizer": "all", "rate": 0.5, "walked": {"gd": 3}},
    "practice": {"rate": 0.05},
    "plane": {"points": "xor", "degree": 2},
    "weights": {"enlarged": "3", "minus": "8"},
    "compare": {"pair": (1, 0), "models": ("Plain pixels",)},
    "by_hand": {"stage": "loss", "truth": "1"},
}


@pytest.fixture
def path(tmp_path, answer):
    lecture = tmp_path / "office" / "Week 3.toml"
    lecture.parent.mkdir()
    answer("lesson_to_add_to", lecture)
    return lecture


def add(app, title="A view", words=""):
    app.do("add_to_lesson")
    app["step_title"].setText(title)
    app["step_words"].setPlainText(words)
    app.click("add_step")
    app.settle()


def in_view(app):
    tabs = app.window.tabs
    return look_at_view(app.work, tabs.picked, tabs.tab.view)


def press(app, key):
    QTest.keyClick(QApplication.focusWidget() or app.window, key)
    app.settle()


def compared(app):
    """Compare's rows, by their labels, if it is in view."""
    is_in_view = "compare" in in_view(app).states
    return [row.label for row in app.work.compare.table.rows] if is_in_view else []


def present(app, path):
    app.course.open(path)
    app.window.activateWindow()
    app.finish()


def test_every_view_comes_back_as_it_was_added(app, path, tmp_path, monkeypatch):
    work = app.work
    work.runs.show([quick_run(work, limit=100)], False)
    quick_run(work, l2=0.01)
    quick_run(work, hidden=4)
    app.draw(SEVEN)
    for key, values in CHANGES.items():
        scene = work.train_view if key == "train" else getattr(work, key)
        scene.change(**values)
    added = []
    for tab, view in VIEWS:
        app.tab(tab)
        if tab == "descent":
            app.window.tabs.tab.show_view(view)
        elif tab in ("why", "weights", "data"):
            getattr(work, "data_view" if tab == "data" else tab).change(view=view)
        elif view in ("seconds", "settings"):
            work.train_view.change(against="seconds", panel="settings")
        app.settle()
        added.append((in_view(app), work.pad.reading, compared(app)))
        add(app, f"{tab} {view}")
    assert {key for seen, *_ in added for key in seen.states} == set(STATE_KEYS)
    assert list(path.parent.iterdir()) == [path]

    app.close()
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "lecture hall"))
    app.open()
    present(app, shutil.move(path, tmp_path / "stick.toml"))
    for (tab, view), (seen, reading, rows) in zip(VIEWS, added, strict=True):
        assert app["lesson_title"].text() == f"{tab} {view}".strip()
        assert_shows(in_view(app), seen)
        assert app.work.pad.reading.probabilities == pytest.approx(reading.probabilities, abs=0.01)
        assert compared(app) == rows
        assert not app.error
        assert not app.course.step.remarks
        press(app, Key.Key_PageDown)
        app.finish()


def test_typed_words_are_shown_as_typed(app, path):
    lines = [
        "Il dit «oui» », \"so\" and '''so'''",
        r"C:\new\text \frac and a last \ ",
        "It costs $5, or $6 for 2*3*4 of a_b_c &amp; <b>x</b> [a](b) `c` ~~d~~ | e",
        "# 1",
        "2. two",
        "> 3 ![x](y) 数字 😀",
        "---",
    ]
    add(app, "<i>“A” & \\ «b»", "\n".join([*lines, r"So $e^{z} \geq 0$."]))
    present(app, path)
    assert app["lesson_title"].text() == "<i>“A” & \\ «b»"
    shown = app["lesson"].text().splitlines()
    assert shown[:-1] == [line.strip() for line in lines]
    assert [formula.tex for formula in app["lesson"].passage.formulas] == [r"$e^{z} \geq 0$"]


def test_a_refusal_keeps_the_dialog_and_its_words(app, path, answer):
    path.write_text('title = "Old"\ntext = "Of format 1."\n')
    add(app, words="Hard-won words")
    assert "format 1" in app["adding_status"].text()
    assert path.read_text() == 'title = "Old"\ntext = "Of format 1."\n'

    answer("lesson_to_add_to", path.with_name("New.toml"))
    app.click("choose_lesson")
    app.click("with_pad")
    app.click("add_step")
    app.settle()
    (step,) = read_lesson(path.with_name("New.toml")).steps
    assert (step.text, step.show) == ("Hard-won words", ("tab",))


@pytest.mark.usual_pace
def test_a_clicker_turns_the_page_and_never_ends_the_lecture(app, path):
    app.draw(SEVEN)
    add(app, "One", "A few words.")
    add(app, "Two")
    add(app, "Three", "Many words. " * 30)
    present(app, path)
    app.wait(lambda: app["divider"].width() > 0.95 * app.window.width())
    app.wait(lambda: app["divider"].height() > 0.8 * app.window.height())
    assert np.allclose(app.work.pad.sheet.strokes[0], SEVEN[0], atol=0.01)

    forwards = Key.Key_PageDown, Key.Key_Right, Key.Key_Down, Key.Key_Space
    backwards = Key.Key_PageUp, Key.Key_Left, Key.Key_Up, Key.Key_Home
    for forward, backward in zip(forwards, backwards, strict=True):
        app["canvas"].setFocus()
        press(app, forward)
        assert app.course.step_index == 1
        press(app, backward)
        assert app.course.step_index == 0

    for _ in range(4):
        press(app, Key.Key_PageDown)
    assert app["lesson_title"].text() == "Three"
    # Its words need a whole page.
    app.wait(lambda: app["lesson_page"].height() == app["divider"].height())
    app.click("next")
    assert app.course.lesson is None


def test_enlarged_the_weights_get_the_room_and_nothing_scrolls_sideways(app, path):
    app.choose("model", "Plain pixels")
    app.tab("weights")
    add(app, "Why $e^z$?", "A few words.")
    present(app, path)
    for _ in range(3):
        app.do("larger")
    app.window.resize(1366, 768)
    app.wait(lambda: app["weights"].height() > 220 and app["weights"].width() > 700)
    assert [formula.tex for formula in app["lesson_title"].passage.formulas] == ["$e^z$"]
    assert not scrolls_sideways(app)

    app.course.close()
    app.window.resize(1280, 720)
    app.tab("descent")
    app["descent_mode"].pick("hand")
    app.settle()
    app.wait(lambda: app["hand_stage_list"].isVisible() and not scrolls_sideways(app))


def scrolls_sideways(app):
    areas = app.window.findChildren(QScrollArea)
    return any(area.horizontalScrollBar().isVisible() for area in areas)
