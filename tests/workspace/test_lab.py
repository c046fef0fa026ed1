"""The lab scores the data in view, and keeps a list of labels that can be worked through."""

import random
from contextlib import suppress

import pytest

from digitpad.errors import InputError
from digitpad.training.cross_validation import cross_validate
from digitpad.workspace.class_list import rename_classes
from digitpad.workspace.edit_list import list_edits
from tests.support.drawings import write_jsonl
from tests.support.mislabelled import SHAPES, SLIPS, WRITERS, drawings_by, write_folder


def follow(work):
    work.inbox.wait()
    work.lab.follow()
    work.inbox.wait()
    return work.lab


def opened(work, path):
    work.open(path)
    return follow(work)


def waiting(lab):
    checks = [lab.checks.current, *lab.checks.coming] if lab.checks.current else []
    return [(check.writer, check.read_as) for check in checks]


def rows_in_view(work):
    return work.lab.source.load("training")


def leave_out(work, writer):
    work.sources.edit(work.lab.source, lambda edits: edits.leave_out(rows_in_view(work), writer))


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "class")


def test_the_wrong_labels_are_listed_and_mending_them_is_owned_up_to(work, folder):
    lab = opened(work, folder)
    assert set(waiting(lab)) == SLIPS
    assert lab.result.accuracy == 57 / 60
    assert not lab.caveat

    lab.checks.accept()
    lab.checks.drop()
    lab.checks.keep()
    assert lab.checks.current is None
    assert lab.checks.settled_count == 3
    follow(work)
    assert lab.result.accuracy == 58 / 59
    assert "2 rows" in lab.caveat
    assert lab.checks.current is None  # the kept label still disagrees, and is not asked again
    listed = list_edits(lab.source.edits, rows_in_view(work))
    assert listed.sentences == ["Relabelled 1 row.", "Dropped 1 row.", "Kept 1 row."]


def test_the_list_keeps_its_order_through_new_scores_and_undo(work, folder):
    lab = opened(work, folder)
    before = waiting(lab)
    lab.checks.drop()
    follow(work)
    assert waiting(lab) == before[1:]
    assert lab.checks.count == 3
    work.history.undo()
    follow(work)
    assert waiting(lab) == before
    assert len(rows_in_view(work)) == 60
    work.history.redo()
    assert waiting(lab) == before[1:]


def test_keeping_a_label_needs_no_new_score_and_nor_does_a_quick_undo(work, folder):
    lab = opened(work, folder)
    lab.checks.keep()
    assert not lab.is_outdated
    lab.checks.drop()
    lab.follow()
    assert lab.is_running
    lab.checks.undo()
    assert not lab.is_running
    assert not lab.is_outdated


def test_a_picked_writer_narrows_the_list_and_undo_shows_their_label(work, folder):
    lab = opened(work, folder)
    last = waiting(lab)[-1]
    lab.checks.narrow_to(last[0])
    assert waiting(lab) == [last]
    assert lab.checks.count == 1
    lab.checks.accept()
    lab.checks.narrow_to("")
    lab.checks.undo()
    assert waiting(lab)[0] == last


def test_a_writer_who_is_left_out_keeps_a_score_and_has_no_checks(work, start, folder):
    write_jsonl(folder / "ed.jsonl", drawings_by("ed", SHAPES[1:] + SHAPES[:1]))
    lab = opened(work, folder)
    assert next(iter(lab.writer_scores.items())) == ("ed", 0)
    leave_out(work, "ed")
    assert "ed" not in dict(waiting(lab))  # at once, before any new score
    assert set(waiting(follow(work))) == SLIPS
    assert "ed" not in lab.result.writers
    assert lab.writer_scores["ed"] == 0
    lab.checks.keep()
    work.close()

    lab = opened(start(), folder)
    assert set(lab.writer_scores) == set(WRITERS)
    assert lab.writer_scores["ed"] == 0
    assert len(waiting(lab)) == 2


def test_checks_follow_a_renaming_and_a_merge_before_any_new_score(work, folder):
    lab = opened(work, folder)
    rename_classes(work, rows_in_view(work), ["0"], "ring")
    assert ("ann", "ring") in waiting(lab)
    rename_classes(work, rows_in_view(work), ["7"], "1")
    assert set(waiting(lab)) == {("ann", "ring"), ("cy", "1")}
    assert lab.checks.classes == ("1", "ring")
    lab.checks.accept()
    lab.checks.accept()
    assert follow(work).result.accuracy == 1


def test_the_forms_recipe_is_used_only_on_the_forms_data(work, folder):
    lab = opened(work, folder)
    usual = lab.result.evaluation.loss
    work.form.set("l2", 5.0)
    follow(work)
    expected = cross_validate(work.form.order().recipe, rows_in_view(work))
    assert lab.result.evaluation.loss == pytest.approx(expected.evaluation.loss)
    assert lab.result.evaluation.loss > usual
    work.form.pick(work.sources.mnist)
    work.form.set("l2", 5.0)
    assert follow(work).result.evaluation.loss == pytest.approx(usual)


def test_what_was_stopped_or_is_large_waits_to_be_asked(work, folder):
    lab = follow(work)
    assert lab.source.kind == "mnist"
    assert not lab.result
    work.open(folder)
    work.inbox.wait()
    lab.follow()
    lab.stop()
    assert not follow(work).result
    lab.start()
    work.inbox.wait()
    result = lab.result
    assert result

    work.data_view.change(data="mnist")
    assert not lab.result
    assert not waiting(lab)
    work.data_view.change(data="file")
    assert lab.result is result
    assert len(waiting(lab)) == 3


def test_a_changed_file_is_scored_again_and_its_answers_hold(work, folder):
    lab = opened(work, folder)
    lab.checks.narrow_to("ann")
    lab.checks.keep()
    lab.checks.narrow_to("")
    (folder / "bo.jsonl").unlink()
    work.refresh()
    work.inbox.wait()
    assert not lab.result
    assert not waiting(lab)
    assert waiting(follow(work)) == [("cy", "7")]


def test_data_that_cannot_be_scored_says_why_until_that_is_undone(work, folder):
    lab = opened(work, folder)
    rename_classes(work, rows_in_view(work), SHAPES, "all")
    assert "two classes" in follow(work).problem
    assert not lab.result
    work.history.undo()
    assert not follow(work).problem
    assert set(waiting(lab)) == SLIPS
    with pytest.raises(InputError, match="name"):
        rename_classes(work, rows_in_view(work), ["0"], " ")


def test_my_drawings_are_mended_in_their_own_store_however_fast_the_keys_come(work, folder):
    for path in sorted(folder.iterdir()):
        work.drawings.import_file(path)
    work.data_view.change(data="drawings")
    lab = follow(work)
    first, second, third = lab.checks.current, *lab.checks.coming
    lab.checks.accept()
    lab.checks.drop()
    assert lab.checks.current.row_id == third.row_id
    lab.checks.keep()
    follow(work)
    stored = [drawing.label for drawing in work.drawings.gallery.drawings().values()]
    assert len(stored) == 59
    assert lab.result.accuracy == 58 / 59
    assert not waiting(lab)
    assert "2 rows" in lab.caveat

    for _ in range(3):
        work.history.undo()
    follow(work)
    assert lab.result.accuracy == 57 / 60
    assert not lab.caveat
    assert [lab.checks.current.row_id, lab.checks.coming[0].row_id] == [first.row_id, second.row_id]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_moves_the_label_in_view_is_one_that_the_data_has(work, folder, seed):
    write_jsonl(folder / "ed.jsonl", drawings_by("ed", SHAPES[1:] + SHAPES[:1]))
    lab = opened(work, folder)
    original = rows_in_view(work).fingerprint
    rng = random.Random(seed)

    def rename():
        data = rows_in_view(work)
        rename_classes(work, data, [rng.choice(data.classes)], rng.choice("017abc"))

    moves = [
        lambda: lab.checks.accept(),
        lambda: lab.checks.keep(),
        lambda: lab.checks.drop(),
        lambda: lab.checks.undo(),
        lambda: lab.checks.narrow_to(rng.choice(["", "", "ann", "ed"])),
        lambda: leave_out(work, rng.choice(["ann", "bo"])),
        lambda: follow(work),
        rename,
        work.history.undo,
        work.history.redo,
    ]
    for _ in range(80):
        with suppress(InputError):
            rng.choice(moves)()
        check = lab.checks.current
        if check:
            data = rows_in_view(work)
            row = data.keys.tolist().index(check.data.keys[check.row])
            assert check.read_as != check.label == data.label(row)

    while work.history.past:
        work.history.undo()
    assert rows_in_view(work).fingerprint == original


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("boot", "boot"), ("BOOTS", "boots"), ("bo", None), ("x", "×"), ("hat", None), ("", None)],
)
def test_a_typed_class_must_mean_just_one(work, tmp_path, typed, meant):
    lab = opened(work, write_folder(tmp_path / "class", names=("boot", "boots", "×")))
    assert lab.checks.class_meant_by(typed) == meant
