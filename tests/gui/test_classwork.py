"""A class's drawings: collected, exported under names, opened together and held out by writer."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import digitpad
from digitpad.dataset import Dataset
from digitpad.gui.widgets import dialogs
from digitpad.ink.strokes import Drawing
from digitpad.store.export.drawings_export import write_drawings
from digitpad.store.gallery import Gallery
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.holdout import split
from tests.support.drawings import DIGITS

NAMES = "Ana", "Val", "Dev", "y", "Li data"


def hand_in(folder, place=lambda name: f"{name}.jsonl"):
    rng = np.random.default_rng(0)
    paths = [folder / place(name) for name in NAMES]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        drawings = [
            Drawing([stroke + rng.normal(0, 0.01, stroke.shape) for stroke in strokes], digit)
            for digit, strokes in DIGITS.items()
        ]
        write_drawings(drawings, path)
    return paths


def test_a_set_is_collected_in_turn_and_exported_under_a_name(app, answer, tmp_path):
    app.do("show_drawings")
    app.type("class_name", "4, +, 7")
    app.click("collect_set")
    assert (app["prompt"].text()[-1], app["verdict"].isVisible()) == ("4", False)
    app.draw(DIGITS["4"])
    app.wait(lambda: app["prompt"].text()[-1] == "+")
    app.draw(DIGITS["0"])
    QTest.keyClick(app["canvas"], Qt.Key.Key_Return)
    app.do("undo")
    assert app["prompt"].text()[-1] == "+"
    app.click("skip_class")
    app.draw(DIGITS["7"])
    QTest.keyClick(app["canvas"], Qt.Key.Key_Return)
    assert app["verdict"].isVisible()
    app.type("writer", "Zoe B")
    answer("file_to_save", tmp_path / "a.jsonl")
    app.click("export_drawings")
    app.settle()
    records = map(json.loads, (tmp_path / "a.jsonl").read_text("utf-8").splitlines())
    assert [(r["label"], r["writer"], len(r["strokes"])) for r in records] == [
        (digit, "Zoe B", len(DIGITS[digit])) for digit in "47"
    ]


def test_many_files_are_one_set_whose_mistakes_filter_by_writer(app, tmp_path, cli):
    paths = hand_in(tmp_path)
    app.drop(*paths)
    app["data_page"].pick("images")
    assert app["data_summary"].text() == "50 images in 10 classes, by 5 writers"
    app.train("handwriting")
    assert not Gallery().drawings()
    app.restart()
    app.tab("mistakes")
    assert "by cross-validation: each of 5 writers" in app["scored_on"].text()
    app.choose("rows", "Rows it never saw")
    app.settle()
    assert "by 1 writer that it never saw, leaving out 40 rows" in app["scored_on"].text()
    assert app["summary"].text().endswith(" of 10")
    app.choose("rows", "Every row")
    app.settle()
    app.choose("writer_filter", "Dev")
    app.settle()
    assert "On Dev’s part" in app["scored_on"].text()
    assert app["summary"].text().endswith(" of 10")
    _, (scores,), _ = cli("train", *paths, "--out", tmp_path / "m.npz", "--json")
    assert scores["validation_loss"] == app.work.models.current.results["validation_loss"]


@pytest.mark.parametrize("place", ["{}.jsonl", "{}/drawings.jsonl"])
def test_a_folder_of_them_is_one_set_whatever_the_writers_are_called(tmp_path, place):
    hand_in(tmp_path, place.format)
    data = digitpad.load_data(tmp_path)
    assert (len(data), {writer.split("/")[0] for writer in data.writers}) == (50, set(NAMES))


def test_the_file_with_a_mistake_is_named(tmp_path):
    paths = hand_in(tmp_path)
    for line, named in (('{"strokes": [[[0, 1]]]}', r"no label: .*Dev"), ("{", r"Dev.*cut off")):
        paths[2].write_text(line)
        with pytest.warns(digitpad.DigitpadWarning, match=named):
            digitpad.load_data(paths)


@given(st.integers(0, 99), st.integers(2, 30), st.sampled_from([0.1, 0.3]))
def test_no_writer_and_no_image_is_on_both_sides_and_every_class_is_learnt(
    small, seed, count, share
):
    rng = np.random.default_rng(seed)
    rows = rng.integers(400, size=300)  # with repeats
    data = Dataset.of("d", small.images[rows], small.targets[rows].astype(str).tolist())
    data = data.written_by((np.arange(300) % count).astype(str).tolist())
    training, validation = split(BUILT_IN.recipe(data, seed=seed, validation=share), data)
    assert not set(data.writers[training]) & set(data.writers[validation])
    assert not set(data.keys[training]) & set(data.keys[validation])
    assert len(set(data.targets[training])) == 10
    assert len(validation) > 0
    assert abs(1 - len(training) / 300 - share) <= 1 / count + 0.01


@pytest.mark.parametrize("place", ["{}.jsonl", "{}/drawings.jsonl"])
def test_dropping_all_that_is_in_a_folder_gives_what_the_folder_gives(app, tmp_path, place):
    folder = tmp_path / "class"
    hand_in(folder, place.format)
    for stray in ("A note.txt", "A photo.jpg", "A set.npz", "Thumbs.db"):
        (folder / stray).write_text("x")

    def dropped(*paths):
        app.drop(*paths)
        data = app.work.sources.opened.load(None)
        return len(data), set(data.writers), data.unused_files

    of_files = dropped(*sorted(folder.iterdir()))
    assert of_files == dropped(folder)
    assert (of_files[0], list(of_files[2])) == (50, ["A note.txt", "A photo.jpg", "A set.npz"])


def test_cleaned_data_among_the_files_counts_once_and_can_be_saved_again(app, tmp_path):
    folder = tmp_path / "class"
    app.drop(*hand_in(folder))
    sources = app.work.sources
    for _ in range(2):
        sources.save_cleaned(sources.opened, sources.opened.cleaned_path)
        app.settle()
        assert not app.error
        app.drop(*sorted(folder.iterdir()))
        assert (len(sources.opened.paths), sources.opened.row_count) == (6, 50)


def test_train_says_when_its_data_is_not_mnist(app, tmp_path):
    app.tab("train")
    assert not app["data_in_use"].isVisible()
    app.drop(hand_in(tmp_path)[0])
    app.tab("train")
    assert app["data_in_use"].isVisible()
    assert "“Ana.jsonl”, not MNIST" in app["data_in_use"].shown


def test_an_export_is_offered_under_the_writers_name(app, monkeypatch):
    offered = []
    monkeypatch.setattr(dialogs, "file_to_save", lambda _, __, name: offered.append(name))
    app.do("show_drawings")
    for name in ("", "Zoe B", "../a:b?"):
        app.type("writer", name)
        app.click("export_drawings")
    assert offered == ["drawings.jsonl", "drawings-zoe-b.jsonl", "drawings-..-a-b.jsonl"]
