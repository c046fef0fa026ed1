from digitpad.store import trash
from digitpad.store.trash import Trash


def deleted_by(owner, path):
    path.write_text("kept")
    return owner.put(path)


def test_emptying_leaves_another_windows_files_to_be_taken_back(tmp_path):
    ours, theirs = Trash(), Trash()
    our_file = deleted_by(ours, tmp_path / "a")
    their_file = deleted_by(theirs, tmp_path / "b")
    ours.empty([tmp_path])
    assert not our_file.exists()
    theirs.take_back(their_file, tmp_path / "b")
    assert (tmp_path / "b").read_text() == "kept"


def test_emptying_removes_what_a_killed_window_left_long_ago(tmp_path, monkeypatch):
    left = deleted_by(Trash(), tmp_path / "a")
    later = trash.time.time() + trash.ABANDONED + 5
    monkeypatch.setattr(trash.time, "time", lambda: later)
    Trash().empty([tmp_path])
    assert not left.exists()
