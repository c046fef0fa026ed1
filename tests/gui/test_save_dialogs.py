"""The names that are typed into the real Save dialogs."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QMessageBox

import digitpad
from digitpad.course.lesson_files import read_lesson
from digitpad.gui.look import theme
from digitpad.gui.widgets import dialogs

YES = QMessageBox.StandardButton.Yes
NO = QMessageBox.StandardButton.No


@contextmanager
def answering(*moves):
    """Make each move in the next dialog that asks. Any dialog after the last one is cancelled."""
    moves_left = list(moves)
    unexpected = []

    def look():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QFileDialog | QMessageBox):
            return
        if moves_left:
            moves_left.pop(0)(dialog)
        else:
            unexpected.append(dialog.windowTitle())
            dialog.reject()

    timer = QTimer(interval=10)
    timer.timeout.connect(look)
    timer.start()
    yield
    timer.stop()
    assert not moves_left
    assert not unexpected


def typing(path, formats_down=0):
    def move(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setCompleter(None)  # offscreen, its list cannot pop up
        field.selectAll()
        field.insert(str(path))
        for _ in range(formats_down):
            QTest.keyClick(dialog.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
        QTest.keyClick(field, Qt.Key.Key_Return)

    return move


def pressing(button):
    return lambda box: QTest.mouseClick(box.button(button), Qt.MouseButton.LeftButton)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "saved").mkdir()
    return tmp_path / "saved"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("action", "typed", "formats_down", "saved"),
    [
        ("save_figure", "rate 0.1", 0, "rate 0.1.png"),
        ("export_model", "v1", 0, "v1.npz"),
        ("export_model", "v1.2", 2, "v1.2.csv"),
        ("export_model", "v1.2.csv", 0, "v1.2.csv"),
        ("export_model", "v1.2.npz", 2, "v1.2.csv"),
        ("export_model", "v1.", 0, "v1.npz"),
        ("export_model", "v1.csv ", 0, "v1.csv"),
    ],
)
def test_a_name_gains_the_chosen_formats_ending(app, folder, action, typed, formats_down, saved):
    app.tab("weights")
    with answering(typing(folder / typed, formats_down)):
        app.do(action)
    app.settle()
    assert (names_in(folder), app.error) == ([saved], "")


def test_another_formats_ending_is_refused_and_not_hidden(app, folder):
    with answering(typing(folder / "model.pt")):
        app.do("export_model")
    app.settle()
    assert names_in(folder) == []
    assert ".npz" in app.error


@pytest.mark.parametrize("name", ["v1", "v1.2"])
def test_an_added_ending_replaces_a_file_only_if_the_user_agrees(app, folder, plain_pixels, name):
    path = folder / f"{name}.npz"
    digitpad.save_model(plain_pixels, path)
    before = path.read_bytes()
    with answering(typing(folder / name), pressing(NO), typing(folder / "v2")):
        app.do("export_model")
    app.settle()
    assert (names_in(folder), path.read_bytes()) == ([path.name, "v2.npz"], before)

    with answering(typing(folder / name), pressing(YES)):
        app.do("export_model")
    app.settle()
    assert path.read_bytes() != before


def test_a_lesson_with_a_dot_in_its_name_is_made_and_then_added_to(app, folder):
    app.tab("weights")
    for step_count in (1, 2):
        app.do("add_to_lesson")
        with answering(typing(folder / "Week 1.2")):
            app.click("choose_lesson")
        app.click("add_step")
        app.settle()
        lesson = read_lesson(folder / "Week 1.2.toml")
        assert (lesson.title, len(lesson.steps)) == ("Week 1.2", step_count)


def test_the_name_that_the_list_of_runs_suggests_can_be_read(app):
    backgrounds = []

    def look_at_the_name(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        backgrounds.append(field.palette().highlight().color())
        dialog.reject()

    app.train(epochs=1)
    app.tab("train")
    app.click_cell("runs", 0, 1)
    with answering(look_at_the_name):
        dialogs.file_to_save(app["runs"], "Export runs", "experiment.runs")
    assert backgrounds == [theme.colour("fill")]
