"""Labels are checked with keys, and classes are renamed and merged, in the real window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.workspace import lab
from tests.support.driver import NO_KEYS
from tests.support.mislabelled import write_folder

Key = Qt.Key


def open_on(app, page, folder):
    app.drop(folder)
    app["data_page"].pick(page)
    app.settle()


def press(app, *keys):
    """Send each key to whatever has the focus."""
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)
    app.settle()


def rows(app):
    return app.work.sources.opened.load("training")


def label_now(app, check):
    return rows(app).label(rows(app).keys.tolist().index(check.data.keys[check.row]))


def test_each_key_answers_once_and_all_can_be_taken_back(app, tmp_path):
    folder = write_folder(tmp_path / "class")
    files = {path: path.read_bytes() for path in folder.iterdir()}
    open_on(app, "writers", folder)
    original = rows(app).fingerprint
    first = app.work.lab.checks.current
    claim = f"Labelled {first.label} by {first.writer}, but read as {first.read_as}"
    assert app["label_claim"].accessibleName() == claim
    assert app["label_place"].text() == "1 of 3"

    press(app, Key.Key_Return)
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, NO_KEYS, "\r", True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert label_now(app, first) == first.read_as
    assert app["label_place"].text() == "2 of 3"
    press(app, Key.Key_Delete, Key.Key_Space)
    assert len(rows(app)) == 59
    assert app["labels_status"].text() == "Nothing is left to check"

    app.click("undo_label")
    third = app.work.lab.checks.current
    (other,) = set("017") - {third.label, third.read_as}
    press(app, other)
    assert label_now(app, third) == other

    app.click("show_edits")
    app.settle()
    assert app["edits_summary"].text() == "Relabelled 2 rows. Dropped 1 row."
    app.click("take_back_all")
    app.settle()
    assert rows(app).fingerprint == original
    assert app["label_place"].text() == "1 of 3"
    app.do("undo")
    assert len(rows(app)) == 59
    assert files == {path: path.read_bytes() for path in folder.iterdir()}


def test_a_large_set_is_checked_on_request_and_not_again_at_each_answer(app, tmp_path, monkeypatch):
    monkeypatch.setattr(lab, "MOST_ROWS_UNASKED", 10)
    open_on(app, "classes", write_folder(tmp_path / "class"))
    assert not app.work.lab.result
    app.click("check_labels")
    app.settle()
    assert app["data_note"].text().startswith("95% right")
    press(app, Key.Key_Return)
    assert "before the last change" in app["data_note"].text()

    app.click("check_again")
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Delete)  # no image is in view
    app.settle()
    assert len(rows(app)) == 60
    assert app["data_note"].text().startswith("97% right")
    assert "may be too high" in app["data_note"].text()


def test_a_key_does_not_answer_for_an_image_that_is_out_of_sight(app, tmp_path):
    app.window.resize(900, 600)
    open_on(app, "classes", write_folder(tmp_path / "class"))
    assert app["labels_to_check"].hasFocus()
    press(app, Key.Key_Return)
    assert not app.work.sources.opened.edits


def test_a_class_of_several_letters_is_typed_and_entered(app, tmp_path):
    open_on(app, "writers", write_folder(tmp_path / "class", names=("ring", "bar", "<b>&hook")))
    app.work.lab.checks.narrow_to("cy")  # whose hook is labelled "ring"
    check = app.work.lab.checks.current

    press(app, "z", Key.Key_Backspace, Key.Key_Backspace, "z", Key.Key_Return)
    assert "“z”" in app["label_keys"].text()
    press(app, "b", Key.Key_Escape)
    assert not app.work.sources.opened.edits
    press(app, "b", "a", Key.Key_Return)
    assert label_now(app, check) == "bar"
    assert len(app.work.sources.opened.edits.rows) == 1


def test_look_alikes_are_offered_and_a_class_is_renamed_where_it_stands(app, tmp_path):
    folder = write_folder(tmp_path / "class", names=("o", "l", "x"), names_by_ed=("o", "l", "×"))
    open_on(app, "classes", folder)
    assert app["look_alikes"].text().startswith("“x” and “×” look alike")
    app.click("merge_look_alikes")
    app.settle()
    assert rows(app).classes == ("l", "o", "x")
    assert not app["look_alikes"].isVisible()

    app.click_cell("class_table", 1, 0)
    app.click("rename_class")
    press(app, *"ring", Key.Key_Return)
    assert rows(app).classes == ("l", "ring", "x")
    assert app["class_table"].picked.in_words.endswith("was “o”")

    menu = app["merge_class"].menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert rows(app).classes == ("l", "x")
    app.do("undo")
    assert rows(app).classes == ("l", "ring", "x")


def test_one_merge_renaming_or_left_out_writer_is_taken_back_alone(app, tmp_path):
    open_on(app, "writers", write_folder(tmp_path / "class"))
    data = rows(app)
    writer = str(data.writers[0])
    app.work.sources.edit(
        app.work.sources.opened,
        lambda edits: edits.leave_out(data, writer).rename("7", "1").rename("0", "ring"),
    )
    for place, sentence, classes in [
        (1, "Merged “7” into “1”.", ("1", "7", "ring")),
        (1, "Renamed “0” to “ring”.", ("0", "1", "7")),
        (0, f"Left out “{writer}”.", ("0", "1", "7")),
    ]:
        app.settle()
        assert writer not in rows(app).writers
        app.click("show_edits")
        app.settle()
        assert app[f"wide_edit_{place}"].text() == sentence
        app.click(f"take_back_{place}")
        assert rows(app).classes == classes
    assert not app.work.sources.opened.edits
