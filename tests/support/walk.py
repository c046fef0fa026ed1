"""A seeded random walk over the real window."""

import gc
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from digitpad.gui.tabs import TABS
from digitpad.gui.widgets import dialogs
from digitpad.model.model_words import tied_classes
from digitpad.training.recipe import SETTINGS
from tests.support.driver import can_be_picked, pause
from tests.support.lab_moves import LabMoves
from tests.support.lecture_moves import LectureMoves
from tests.support.typed_code import ANSWERS, LESSON, type_answer

# What is typed into each field of the form: values that it takes, and some that it refuses.
TYPED = {
    "hidden": ["0", "5", "", "0.5"],
    "l2": ["0", "0,01", "1e-3", "", "lots"],
    "learning_rate": ["0.5", "0,03", "1e6", "", "0", "1,500"],
    "batch_size": ["1", "32", "", "0"],
    "epochs": ["1", "5", "", "-1"],
    "validation": ["0", "0,2", "", "1"],
    "limit": ["20", "1,000", "", "2.5"],
    "classes": ["", "3,8", "3", "x"],
    "styles": ["0", "50", "", "many"],
    "seed": ["0", "7", "", "-"],
}


def pick_any(app, rng, name):
    """Choose one of a box's entries at random, unless a person could not."""
    box = app.window.findChild(QComboBox, name)
    if box and box.count() and box.isVisible() and box.isEnabled():
        index = int(rng.integers(box.count()))
        if can_be_picked(box, index):
            app.choose(name, box.itemText(index))


def type_over(app, name, text):
    """Replace a field's text, so that it is never empty in between."""
    if text:
        app[name].selectAll()
        QTest.keyClicks(app[name], text)
    else:
        app.type(name, "")


def use_form(app, rng, names):
    """Type in, slide or choose each of these settings, starting from what the form holds."""
    app.window.tabs.pick("train")
    app.unfold("settings", "l2")
    app.unfold("sweep", "vary")
    for name in names:
        slider = app.window.findChild(QSlider, f"{name}_slider")
        optimizer = app["optimizer"].currentText()
        if SETTINGS[name].options:
            pick_any(app, rng, name)
        elif not app[name].isEnabled():
            continue
        elif slider and rng.random() < 0.3:
            slider.setValue(rng.integers(slider.maximum() + 1))
        else:
            type_over(app, name, rng.choice(TYPED[name]))
        if name not in ("optimizer", "hidden"):
            assert app["optimizer"].currentText() == optimizer, f"{name} changed the optimizer"
        pick_any(app, rng, "vary")


def walk_through_lesson(app, path, seed):
    """Use the whole form, in a random order, inside each step of a lesson."""
    rng = np.random.default_rng(seed)
    course = app.course
    course.open(path)
    for number in range(len(course.lesson.steps)):
        course.go(number)
        if course.is_asking and rng.random() < 0.5:
            app.click("show_me")
        use_form(app, rng, rng.permutation(list(SETTINGS)).tolist())
        app.click("stop")
    app.click("end_lesson")


def walk(app, steps, seed, data_file, patch):
    """`patch` is monkeypatch's `setattr`: the walk answers the dialogs that would block it."""
    rng = np.random.default_rng(seed)
    patch(dialogs, "file_to_save", lambda _, __, name, *___: data_file.with_name(Path(name).name))
    patch(dialogs, "ask_text", lambda *_: any_of(["A", "<b>x</b>", "../x", "Last run", "7"]))
    lecture = LectureMoves(app, rng, data_file.with_name("lecture.toml"))
    patch(dialogs, "lesson_to_add_to", lambda *_: lecture.path)

    def any_of(options):
        return options[rng.integers(len(options))]

    def on_tab(key):
        app.window.tabs.pick(key.lower())
        if not app.window.tabs.isVisible():  # it is the tab of a step that shows none of it
            app.course.close()
            app.window.tabs.pick(key.lower())

    def pick(name):
        pick_any(app, rng, name)

    def change_settings():
        use_form(app, rng, rng.permutation(list(SETTINGS))[:3].tolist())

    def visit_a_lesson_step():
        course = app.course
        course.open(any_of([path for path in course.bookmarks.paths() if path.exists()]))
        course.go(int(rng.integers(len(course.lesson.steps))))
        change_settings()
        app.click(any_of(["step", "copy_command", "stop"]))

    def write_code():
        course = app.course
        course.open(LESSON)
        app.click(f"function_{any_of(list(ANSWERS))}")
        right = ANSWERS[course.desk.current]
        type_answer(app, any_of([right, right, "return (", "print('<b>')", "while True: pass"]))
        app.click(any_of(["check_code", "check_code", "hint", "reset_code"]))
        if rng.random() < 0.3:
            course.go(course.lesson.index_of("train"))
            app.click("train_code")

    def start():
        on_tab("Train")
        app.click(f"recipe_{any_of(['pixels', 'handwriting', 'descent', 'hidden'])}")
        app.unfold("settings", "l2")
        app.type("limit", any_of([20, 200, 600]))
        app.type("epochs", any_of([1, 5, 30]))
        app.type("classes", any_of(["", "", "3,8"]))
        if app["learning_rate"].isEnabled() and rng.random() < 0.3:
            app.type("learning_rate", "1e6")
        app.click("start")

    def sweep():
        app.fill(limit=100, epochs=3)
        app.unfold("sweep", "vary")
        pick("vary")
        app.type("sweep_values", any_of(["10, 20", "1e-3 1e6", "adam,gd", "", "0,1", "0,1; 0,5"]))
        app.click("run_sweep")

    def manage_runs():
        click_somewhere("Train", "runs")
        if app["runs"].picked:
            entries = ["Restore", "Rename the run", "Export runs", "Delete runs", "Show or hide"]
            app.do(any_of([*entries, "as CSV"]))

    def press(tab, *names):
        on_tab(tab)
        app.click(any_of(names))

    def change(tab, *names):
        on_tab(tab)
        pick(any_of(names))

    def turn(tab, name):
        on_tab(tab)
        app[name].setCurrentIndex(rng.integers(app[name].count()))

    def point_at_the_flow():
        on_tab("why")
        place = QPoint(*(rng.random(2) * app["flow"].size().toTuple()).astype(int).tolist())
        QTest.mouseClick(app["flow"], Qt.MouseButton.LeftButton, pos=place)
        QTest.keyClick(app["flow"], any_of([Qt.Key.Key_Right, Qt.Key.Key_Down]))

    def descend():
        turn("descent", "descent_mode")
        app.settle()
        if app["descent_mode"].picked == "hand":
            turn("descent", "hand_stage")
            app.click(any_of(["hand_take_step", "hand_exp", "hand_large", "hand_start_again"]))
            QTest.keyClick(app["hand_weights"], any_of([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif app["descent_mode"].picked == "drawing":
            app.click(
                any_of(["practice_step", "practice_reset", "feed_1", "feed_10", "keep_practice"])
            )
            if rng.random() < 0.2:
                turn("descent", "practice_start")
            else:
                pick("true_class")
        else:
            app.click(any_of(["descent_step", "descent_play", "descent_reset", "throw_point"]))
            pick(any_of(["descent_optimizer", "descent_optimizer", "digit_0", "measure"]))
            slide("descent", any_of(["descent_rate", "descent_l2"]))
            if rng.random() < 0.3:
                turn("descent", "descent_family")
            else:
                drag_on("descent", any_of(["landscape", "fitted_curve"]))

    def drag_on(tab, name):
        on_tab(tab)
        app.settle()
        box = app[name].viewRect()
        app.drag(
            name,
            *(box.topLeft().toTuple() + rng.random((rng.integers(1, 3), 2)) * box.size().toTuple()),
        )

    def slide(tab, name):
        on_tab(tab)
        app[name].setValue(rng.integers(app[name].minimum(), app[name].maximum() + 1))

    def click_somewhere(tab, name):
        on_tab(tab)
        if app[name].isVisible():
            app.click_cell(name, rng.integers(3), rng.integers(3))

    def delete_drawings():
        app.work.show_gallery()
        click_somewhere("Data", "images")
        app.click("delete_drawings")

    def change_axes():
        on_tab("train")
        app.settle()
        if app.window.findChild(QWidget, "axes"):  # a lesson's step may have no curves
            app.do(any_of(["log_scale", "against_seconds"]))

    def restart():
        app.restart()
        gc.collect()  # a real restart frees all that the old window held

    def hide_and_show_a_side():
        key = any_of(["show_pad", "show_tabs"])
        app.do(key)
        app.do(key)

    # Each action comes with a weight, which says how often it is chosen.
    actions = [
        (12, lambda: app.draw([rng.uniform(-0.1, 1.1, (rng.integers(1, 8), 2)).clip([0, 0.01])])),
        (6, lambda: app.click(any_of(["undo", "redo", "clear", "test_digit", "example"]))),
        (3, lambda: app.click(any_of(["join_characters", "split_character"]))),
        (0.5, lambda: app.click("keep_all")),
        (1, lambda: QTest.keyClick(app["canvas"], any_of([Qt.Key.Key_Left, Qt.Key.Key_Right]))),
        (2, lambda: QTest.keyClicks(app["canvas"], any_of("0137"))),
        (1, lambda: app.do("A class of my own")),
        (2, delete_drawings),
        (5, start),
        (
            6,
            lambda: press("Train", "pause", "step", "stop", "stop", "settings", "sweep"),
        ),
        (1.5, sweep),
        (5, manage_runs),
        (0.5, lambda: app.work.open(data_file.with_name("experiment.runs"))),
        (0.3, lambda: app.do(any_of(["save_figure", "copy_figure"]))),
        (0.4, lambda: app.do(any_of(["Overfitting", "From a drawing", "Slopes", "XOR"]))),
        (1, visit_a_lesson_step),
        (1, write_code),
        (2, change_settings),
        (1.5, lambda: app.do("end_lesson")),
        (3, lambda: app.do(any_of(["next", "next", "back"]))),
        (0.3, lambda: app.do(any_of(["collect", "lessons"]))),
        (4, descend),
        (2, lambda: press("boundary", "boundary_play", "boundary_step", "boundary_reset")),
        (2, lambda: drag_on("boundary", "decision_regions")),
        (3, lambda: pick("model")),
        (2, lambda: app.do(any_of(["save_model", "rename_model", "delete_model", "delete_model"]))),
        (0.5, lambda: app.work.open(data_file)),
        (2, lambda: change("Train", "training_data", "optimizer", "family")),
        (1, change_axes),
        (1, lambda: app.do(any_of(["dark", "light", "larger", "smaller", "usual_size"]))),
        (0.5, hide_and_show_a_side),
        (
            2,
            lambda: turn(
                *any_of([("why", "why_view"), ("weights", "weights_view"), ("data", "row_view")])
            ),
        ),
        (2, point_at_the_flow),
        *LabMoves(app, rng, data_file.with_name("class")).weighted,
        *lecture.weighted,
        (2, lambda: change("Data", "data_set", "split", "class_filter")),
        (2, lambda: change("Weights", "enlarge", "minus")),
        (2, lambda: change("Why", "this_class", "that_class")),
        (2, lambda: change("Mistakes", "rows")),
        (2, lambda: change("Boundary", "points", "first_class", "third_class")),
        (
            2,
            lambda: slide(
                *any_of(
                    [
                        ("Weights", "epoch"),
                        ("Boundary", "degree"),
                        ("boundary", "boundary_hidden"),
                        ("why", "shift"),
                    ]
                )
            ),
        ),
        (1, lambda: press("Weights", "replay")),
        (
            3,
            lambda: click_somewhere(
                *any_of(
                    [("Train", "runs"), ("Mistakes", "confusion_matrix"), ("Mistakes", "mistakes")]
                )
            ),
        ),
        (6, lambda: on_tab(any_of(list(TABS)))),
        (2, lambda: app.window.resize(rng.integers(700, 1700), rng.integers(500, 1000))),
        (6, lambda: pause(120)),
        (1, restart),
    ]
    weights = np.array([weight for weight, _ in actions])
    for choice in rng.choice(len(actions), steps, p=weights / weights.sum()):
        actions[choice][1]()
        pause(int(rng.integers(8)))
        reading = app.work.pad.reading
        assert np.isfinite(list(reading.probabilities.values())).all()
        answer = "" if tied_classes(reading) else reading.label or ""
        assert app["verdict"].text().startswith(answer.split("\n")[0][:20])
