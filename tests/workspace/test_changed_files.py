"""The workspace notices that its open file has changed on disk, and reads it again."""

import os
import shutil

import numpy as np
import pytest

import digitpad
from digitpad.data.stamps import stamp_of
from tests.support.forms import FORMS, png


@pytest.fixture
def write(tmp_path, small):
    """Write these rows of MNIST in a form, always to the same place."""
    (tmp_path / "data").mkdir()
    return lambda form, rows: FORMS[form](
        tmp_path / "data", small.images[rows], small.targets[rows]
    )


def opened(work, path):
    work.sources.open((path,))
    work.inbox.wait()
    return path


def said_on_focus(work):
    work.said.clear()
    work.refresh()
    work.inbox.wait()
    return [message.text for message in work.said]


def is_of_the_disks_rows(run, path):
    return run.model().trained_on.fingerprint == digitpad.load_data(path).fingerprint


def test_train_reads_an_edited_file_again_and_says_so(work, write):
    path = opened(work, write("Kaggle", slice(40)))
    write("Kaggle", slice(60))
    assert is_of_the_disks_rows(work.run(), path)
    assert work.said[-1].text.endswith("was read again. It has 60 rows.")
    assert len(work.form.data) == 60


@pytest.mark.parametrize("change", ["added", "removed", "moved", "replaced in secret"])
def test_a_change_deep_in_a_folder_is_noticed(work, write, small, change):
    folder = opened(work, write("pictures", slice(40)))
    first, *_, last = sorted(folder.glob("training/*/*.png"))
    if change == "added":
        (first.parent / "new.png").write_bytes(png(small.images[99]))
    elif change == "removed":
        first.unlink()
    elif change == "moved":
        first.rename(last.parent / "moved.png")
    else:
        before = first.stat()
        shutil.copy(last, first)
        os.utime(first, ns=(before.st_atime_ns, before.st_mtime_ns))
    (remark,) = said_on_focus(work)
    assert "was read again" in remark
    assert work.form.data.fingerprint == digitpad.load_data(folder).fingerprint
    assert not said_on_focus(work)


@pytest.mark.parametrize(("opens", "changes"), [("images", "labels"), ("labels", "images")])
def test_a_change_to_the_twin_file_is_noticed(work, tmp_path, small, opens, changes):
    arrays = {"images": small.images[:40], "labels": np.arange(40) % 3 + 20}
    for name, array in arrays.items():
        np.save(tmp_path / f"set_{name}.npy", array)
    path = opened(work, tmp_path / f"set_{opens}.npy")
    np.save(tmp_path / f"set_{changes}.npy", np.roll(arrays[changes], 1, axis=0))
    assert is_of_the_disks_rows(work.run(), path)


def test_a_file_that_is_saved_again_as_it_was_is_no_news(work, write):
    opened(work, write("Kaggle", slice(40)))
    source = work.sources.opened
    write("Kaggle", slice(40))
    assert not said_on_focus(work)
    assert work.sources.opened is source


def test_a_deleted_file_is_told_of_once_and_not_trained_on_until_it_is_back(work, write):
    path = opened(work, write("Kaggle", slice(40)))
    path.unlink()
    (error,) = said_on_focus(work)
    assert "can no longer be read" in error
    assert not said_on_focus(work)
    assert work.run() is None
    assert work.said[-1].text == error
    write("Kaggle", slice(50))
    assert is_of_the_disks_rows(work.run(), path)


def test_a_sweep_takes_the_newest_rows_and_keeps_them_to_its_end(work, write):
    path = opened(work, write("Kaggle", slice(40)))
    at_the_start = digitpad.load_data(write("Kaggle", slice(50))).fingerprint
    work.trainer.ended.connect(lambda: path.unlink(missing_ok=True))
    work.form.use({"features": "pixels", "epochs": 2})
    work.sweep("l2", "0.01, 0.1, 1")
    work.inbox.wait()
    assert [run.model().trained_on.fingerprint for run in work.runs.all] == [at_the_start] * 3


def test_a_stamp_heeds_only_the_sources_own_files(write, tmp_path):
    path, folder = write("Kaggle", slice(5)), tmp_path / "data"
    before = stamp_of([path]), stamp_of([folder])
    (folder / ".DS_Store").write_text("a file manager's")
    assert stamp_of([folder]) == before[1]
    (folder / "other.csv").write_text("1,2")
    assert stamp_of([path]) == before[0]
    assert stamp_of([folder]) != before[1]


def test_the_recent_files_are_the_last_eight_with_the_newest_first(work, tmp_path):
    for name in "abcdefghic":
        work.sources.remember(tmp_path / name)
    assert work.sources.recent() == [str(tmp_path / name) for name in "cihgfedb"]
