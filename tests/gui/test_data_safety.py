"""The window says what it did to the data, scores on held-out rows, and survives damage."""

import shlex
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

import digitpad
from digitpad.ink.strokes import Drawing
from digitpad.store import library
from digitpad.store.gallery import Gallery
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS, png


def test_a_change_is_shown_and_can_be_overridden(app, tmp_path, small):
    app.drop(FORMS["dark on white"](tmp_path, small.images[:50], small.targets[:50]))
    assert "inverted the images" in app["changes"].text()
    assert app["invert"].isChecked()
    np.testing.assert_array_equal(app["row"].pictures[0], small.images[0])
    app.click("invert")
    app.settle()
    assert app["changes"].text() == "Read as stored."
    np.testing.assert_array_equal(app["row"].pictures[0], 255 - small.images[0])
    app.do("copy_command")
    assert "--no-invert" in shlex.split(QApplication.clipboard().text())


def test_where_the_evidence_stops_a_button_goes_on(app, tmp_path, small):
    np.save(tmp_path / "signed.npy", small.images[:50].view(np.int8))
    app.drop(tmp_path / "signed.npy")
    assert "lighter and darker" in app.error
    app.click("error_way_1")
    app.settle()
    assert (app.error, app["data_summary"].text()[:9]) == ("", "50 images")


def test_mistakes_and_test_digit_keep_to_held_out_rows_even_after_a_restart(app, tmp_path, small):
    app.drop(FORMS["Kaggle"](tmp_path, small.images[:200], small.targets[:200]))
    app.train(epochs=3)
    app.tab("mistakes")
    app.choose("rows", "data.csv")
    app.settle()
    assert "On the validation rows of data.csv, leaving out 180" in app["scored_on"].text()
    app.restart()
    app.tab("mistakes")
    assert app["summary"].text().endswith(" of 20")
    own = small.take(slice(200))
    held_out = own.images[~np.isin(own.keys, app.work.models.current.seen)]
    for _ in range(8):
        app.click("test_digit")
        app.settle()
        assert (held_out == app.work.pad.image).all(axis=(1, 2)).any()
    (tmp_path / "data.csv").unlink()
    app.drop(FORMS["Keras"](tmp_path, small.images[:9], small.targets[:9]))
    app.click("test_digit")
    app.settle()
    assert "trained on data.csv" in app.error


@pytest.mark.parametrize("value", ["abc", "1, 2", "@Rect(1 2 3 4)", "@ByteArray(x)", "@Invalid()"])
def test_damaged_settings_do_not_stop_the_window(app, home, value):
    app.close()
    keys = ("window", "model", "taught", "recent", "scheme", "zoom", "tab", "divider")
    (home / "settings.ini").write_text("".join(f"{key}={value}\n" for key in keys))
    app.open()
    app.do("undo")  # which fills every menu on its way
    app.draw(DIGITS["0"])
    assert app["verdict"].text().startswith("0")


@pytest.mark.parametrize(
    "damage",
    ["strokes = '[[[1'", "strokes = '7'", "strokes = CAST(x'ff' AS TEXT)", "label = x'00'"],
)
def test_one_bad_drawing_hides_no_other(app, damage):
    gallery = Gallery()
    gallery.add([Drawing(DIGITS[digit], digit) for digit in "012"])
    with closing(sqlite3.connect(gallery.path)) as db, db:
        db.execute(f"UPDATE drawings SET {damage} WHERE label = '1'")
    gallery.add([Drawing(DIGITS["3"], "3")])
    app.restart()
    assert app.work.drawings.data.classes == ("0", "2", "3")
    assert "left out 1 of its 4" in app["remark"].text()


@pytest.mark.parametrize("way", ["button", "menu"])
def test_a_damaged_model_can_be_deleted(app, plain_pixels, way):
    for name in ("Sound", "Broken"):
        library.save(plain_pixels, name)
    library.paths()["Broken"].write_bytes(b"junk")
    app.restart()
    app.choose("model", "Sound")
    app.choose("model", "Broken")
    app.click("error_way_0") if way == "button" else app.do("delete_model")
    assert list(library.paths())[2:] == [app["model"].currentText()] == ["Sound"]


def test_a_saved_figure_never_replaces_a_photo(app, answer, tmp_path, small):
    (photo := tmp_path / "photo.png").write_bytes(before := png(small.images[0]))
    answer("file_to_save", photo)
    app.tab("weights")
    app.do("save_figure")
    assert "would overwrite" in app.error
    assert photo.read_bytes() == before


def test_the_settings_of_version_0_1_carry_over(app, home):
    app.close()
    (home / "settings.ini").write_text(
        "[General]\nmodel=Plain pixels\ntaught=Plain pixels\nrecent=a.csv, b.csv\n"
    )
    for _ in range(2):
        app.open()
        assert (app["model"].currentText(), app.work.models.adapting) == ("Plain pixels", True)
        assert app.work.sources.recent() == ["a.csv", "b.csv"]
        app.close()
    app.open()


def test_the_pad_says_that_it_shows_one_page_of_several(app, small, tmp_path):
    first, second = map(Image.fromarray, small.images[:2])
    first.save(tmp_path / "scan.tiff", save_all=True, append_images=[second])
    said = []
    app.work.messages.told.connect(lambda message: said.append(message.text))
    app.work.open(tmp_path / "scan.tiff")
    app.wait(lambda: app["verdict"].text().startswith("5"))
    assert said == ["scan.tiff has 2 pages, and the pad shows only the first."]


def test_an_open_file_is_read_for_a_model_as_its_own_data_was(app, small, tmp_path):
    few = small.take(np.flatnonzero(np.isin(small.targets, [2, 7]))[:200])
    np.savez(tmp_path / "a.npz", X=few.images.swapaxes(1, 2), y=few.targets)
    model = digitpad.train(digitpad.load_data(tmp_path / "a.npz", transpose=True), epochs=3)
    app.work.open(tmp_path / "a.npz")
    app.wait(lambda: app.work.sources.opened)
    source = app.work.sources.opened
    np.testing.assert_array_equal(source.load("training").images, few.images.swapaxes(1, 2))
    np.testing.assert_array_equal(source.parts_for(model)[None]().images, few.images)
