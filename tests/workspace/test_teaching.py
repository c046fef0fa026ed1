import sqlite3
from contextlib import closing

import numpy as np
import pytest

from digitpad.store import library
from tests.support.drawings import DIGITS, LETTERS, MINUS, PLUS

HANDWRITING, PIXELS = "model:Handwriting", "model:Plain pixels"


@pytest.mark.parametrize("way", ["save", "export"])
def test_a_model_saved_while_adapting_is_the_adapted_one(work, way, tmp_path):
    work.teach(LETTERS["K"], "3")
    work.models.save_as("Mine") if way == "save" else work.models.export(tmp_path / "Mine.npz")
    work.inbox.wait()
    saved = library.load("Mine" if way == "save" else tmp_path / "Mine.npz")
    assert (saved.trained_on.drawings, saved.read(work.pad.image[None])[0].label) == (1, "3")


def test_undo_unticks_the_model_that_was_taught_and_no_other(work):
    work.models.set_adapting(PIXELS, True)
    work.teach(DIGITS["7"], "1")
    work.models.pick(PIXELS)
    work.history.undo()
    assert [work.models.is_adapting(key) for key in (HANDWRITING, PIXELS)] == [False, True]
    assert work.labels == []
    work.history.redo()
    assert (work.labels, work.models.is_adapting(HANDWRITING)) == (["1"], True)


def test_the_same_ink_is_never_stored_under_two_labels(work, start):
    work.teach(DIGITS["7"], "1")
    seven = work.pad.sheet
    work.teach(DIGITS["0"], "0")
    while work.pad.sheet is not seven:
        work.history.undo()
    work.teaching.teach("7")
    assert work.labels == ["7"]
    work.close()
    again = start()
    again.teaching.teach("2")
    assert again.labels == ["2"]
    again.history.undo()
    assert again.labels == ["7"]


@pytest.mark.parametrize(
    ("way", "classes"), [("Train on my drawings", 2), ("Train with digits too", 12)]
)
def test_drawings_that_a_model_cannot_use_come_with_an_offer(work, way, classes):
    work.teach(PLUS, "+")
    work.teach(MINUS, "−")
    work.inbox.wait()
    work.teaching.use_drawings(True)
    assert not work.models.adapting
    assert "cannot use 2 drawings: it has no class for +, −" in work.said[-1].text
    work.said[-1].ways[way]()
    work.inbox.wait()
    assert (len(work.models.current.classes), work.pad.reading.label) == (classes, "−")


def test_a_locked_gallery_holds_up_nothing_and_loses_nothing(work):
    work.teach(DIGITS["0"], "0")
    work.inbox.wait()
    stages = []
    work.drawings.job.progressed.connect(lambda stage: stages.append(stage))
    with closing(sqlite3.connect(work.drawings.gallery.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        work.teach(DIGITS["1"], "1")
        work.drawings.relabel(list(work.drawings.items), "O")
        work.inbox.wait(lambda: stages)
        work.draw(DIGITS["2"])
        assert (work.pad.reading.label, stages[0][:7]) == ("2", "Waiting")
    assert work.labels == ["O", "1"]


def test_deleting_and_relabelling_drawings_are_undone_in_any_order(work):
    for digit in "012":
        work.teach(DIGITS[digit], digit)
    work.inbox.wait()
    first, second, _ = work.drawings.items
    work.drawings.delete([first])
    assert work.labels == ["1", "2"]
    undo_deleting = work.said[-1].ways["Undo"]
    work.drawings.relabel([second], "7")
    undo_deleting()
    assert work.labels == ["0", "7", "2"]
    work.history.undo()
    assert work.labels == ["0", "1", "2"]


def test_the_drawing_comes_back_as_it_was_grouped(work, start, small):
    work.draw([*(s * 0.4 for s in DIGITS["1"]), *(s * 0.4 + [0.4, 0] for s in DIGITS["0"])])
    work.pad.join()
    work.inbox.wait()  # and no closing, as after a kill
    assert start().pad.reading == work.pad.reading
    work.place_row(small, 3)
    work.inbox.wait()
    np.testing.assert_array_equal((again := start()).pad.image, small.images[3])
    assert again.pad.sheet.truth == "1"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1, [2]]",
        '["run:../x", "model:", 7]',
        '{"strokes": [[[0, 0]]], "groups": [[5], []], "choices": 3}',
        '{"picture": [999], "choices": {"l2": "x"}, "data": {}}',
        '{"choices": {}, "data": {"kind": "file", "path": 1, "told": {"range": [1]}}}',
    ],
)
def test_a_damaged_memory_is_a_fresh_start(start, home, text):
    (home / "workspace").mkdir(parents=True)
    for key in ("pad", "form", "models", "taught", "recent", "shown", "sweep"):
        (home / "workspace" / f"{key}.json").write_text(text)
    work = start()
    assert (work.on_pad, work.pad.sheet.is_blank) == ("Handwriting", True)
    assert work.run().epoch == 3
