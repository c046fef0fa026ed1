"""The Writers page: a class's folder, from its worst writer to a trained model."""

import numpy as np
import pytest
from matplotlib.text import Text
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import digitpad
from digitpad.dataset import Dataset
from digitpad.scenes.data_view.roster import lines_of, with_scores
from tests.support.classes import hand_in
from tests.support.driver import LEFT
from tests.support.handing_in import records_of, write_records
from tests.support.photos import page_of


@pytest.fixture
def folder(app, tmp_path):
    folder = hand_in(tmp_path / "lab", seats=6, labels="0147", copies=2)
    app.drop(folder)
    return folder


def lines(app):
    return {line.name: line for line in app["writers"].lines}


def click_line(app, name, across):
    table = app["writers"]
    box = table.visualRect(table.model().index(list(lines(app)).index(name)))
    QTest.mouseClick(table.viewport(), LEFT, pos=QPoint(across, box.center().y()))
    app.settle()


def test_a_folder_goes_from_its_worst_writer_to_a_model_without_them(app, folder, answer):
    assert not app["canvas"].isVisible()
    assert app["data_summary"].text().endswith("right on writers that it has never seen")
    worst = app["writers"].lines[0]
    assert (worst.name, worst.remark) == ("seat-02", "nearly every label disagrees")
    assert lines(app)["seat-03"].remark == "has no 7"
    assert "seat-07.jsonl" in app["passed_over"].text()
    assert str(folder) not in app["passed_over"].text()

    before = app.work.lab.result.accuracy
    click_line(app, "seat-02", across=14)
    assert lines(app)["seat-02"].is_left_out
    assert app.work.lab.result.accuracy > before
    texts = [text.get_text() for text in app.window.tabs.tab.figure()().findobj(Text)]
    assert {"seat-02", "has no 7", app["data_summary"].text()} <= set(texts)

    click_line(app, "seat-04", across=60)
    assert app.work.data_view.state.writer == "seat-04"
    click_line(app, "seat-04", across=60)
    assert app.work.data_view.state.writer == ""

    app["data_page"].pick("images")
    assert app["canvas"].isVisible()
    assert not any(app[tick].isVisible() for tick in ("transpose", "invert", "pictures"))
    app["data_page"].pick("writers")
    answer("file_to_save", folder.parent / "cleaned.jsonl")
    app.click("save_cleaned")
    app.settle()
    saved = digitpad.load_data(folder.parent / "cleaned.jsonl")
    assert set(saved.writers) == {name for name in lines(app) if "." not in name} - {"seat-02"}
    app.click("train_on_data")
    app.finish()
    data = app.work.sources.opened.unedited("training")
    model = app.work.models.current
    is_learnt = np.isin(data.drawn_with(model.pen).keys, model.seen)
    assert is_learnt.any()
    assert "seat-02" not in data.writers[is_learnt]
    assert app["canvas"].isVisible()


def test_a_dropped_sheet_is_labelled_corrected_added_and_undone(app, folder, tmp_path):
    page_of("0147\n0147", np.random.default_rng(0), size=(600, 400)).save(tmp_path / "Ana.png")
    app.drop(tmp_path / "Ana.png", onto=app["writers"].parentWidget())
    app.choose("sheet_order", "Each row is")
    app.type("sheet_classes", "0 1 4 9")
    assert app["sheet_status"].text().endswith("2 labels, in orange. This adds the new class “9”.")
    app.click_cell("sheet_characters", 0, 3)
    QTest.keyClick(app["sheet_characters"], "7")
    QTest.keyClick(app["sheet_characters"].focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()
    app.click_cell("sheet_characters", 1, 3)
    QTest.keyClick(app["sheet_characters"], Qt.Key.Key_Delete)

    app.type("sheet_writer", "seat-03")
    app.click("add_sheet_writer")
    assert "already" in app["sheet_status"].text()
    app.type("sheet_writer", "Ana")
    app.click("add_sheet_writer")
    app.settle()
    data = app.work.sources.opened.load("training")
    assert "".join(map(data.label, np.flatnonzero(data.writers == "Ana"))) == "0147014"
    assert lines(app)["Ana"].accuracy > 0.5
    app.do("undo")
    app.settle()
    assert "Ana" not in lines(app)


def test_every_hand_shows_the_same_classes_and_a_model_that_reads_nobody_blames_nobody(small):
    data = Dataset.of("d", small.images[:23], [*"0123456789", *"9876543210", "2", "2", None])
    data = data.written_by([*"a" * 10, *"b" * 10, *"ccc"])
    a, b, c = lines_of(data, {}, left_out={"c"})
    np.testing.assert_array_equal(a.hand, data.images[[2, 4, 6, 8]])
    np.testing.assert_array_equal(b.hand, data.images[[17, 15, 13, 11]])
    assert (len(c.hand), c.is_left_out) == (3, True)
    scored = with_scores([a, b, c], {"b": 0.0, "c": 0.3})
    assert [(line.name, line.remark) for line in scored] == [("b", ""), ("c", ""), ("a", "")]


def test_look_alikes_can_be_merged_beside_the_writers(app, tmp_path):
    for hand, cross in (("ann", "x"), ("bob", "x"), ("cy", "×")):
        crosses = [{**record, "label": cross} for record in records_of(hand, "4")]
        write_records(tmp_path / "lab" / f"{hand}.jsonl", records_of(hand, "01") + crosses)
    app.drop(tmp_path / "lab")
    assert "has no" not in lines(app)["cy"].remark
    assert app["look_alikes"].isVisible()
    app.click("merge_look_alikes")
    app.settle()
    assert app.work.sources.opened.load("training").classes == ("0", "1", "x")
    assert not app["look_alikes"].isVisible()


def test_each_file_that_is_passed_over_has_a_line_with_its_reason(app, tmp_path):
    folder = tmp_path / "lab"
    for hand in ("ann", "bob", "cy"):
        write_records(folder / f"{hand}.jsonl", records_of(hand))
    write_records(folder / "ann (1).jsonl", records_of("ann"))
    write_records(folder / "di.jsonl", [{**row, "label": None} for row in records_of("di")])
    cut = write_records(folder / "hal.jsonl", records_of("hal"))
    cut.write_text(cut.read_text()[:-30])
    (folder / "gus.jsonl").touch()
    (folder / "eve.docx").write_text("my drawings")
    app.drop(folder)
    reasons = {
        "ann (1).jsonl": "it is a copy of ann.jsonl",
        "di.jsonl": "it has no labels",
        "hal.jsonl": "row 8: it is cut off",
        "gus.jsonl": "it is empty",
        "eve.docx": "it is not part of the data",
    }
    assert set(lines(app)) == {"ann", "bob", "cy", *reasons}
    for name, reason in reasons.items():
        assert lines(app)[name].remark.startswith(f"skipped: {reason}")
        assert name in app["passed_over"].text()

    for across in (14, 60):
        click_line(app, "gus.jsonl", across)
    assert not app.work.sources.opened.edits
    assert app.work.data_view.state.writer == ""
