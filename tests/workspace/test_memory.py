"""What is remembered reaches the disk, without a write for every edit."""

from threading import Event

import pytest

from digitpad.workspace import memory as memory_module
from digitpad.workspace.memory import Memory, read_value
from digitpad.workspace.messages import Messages


@pytest.fixture
def memory(inbox, tmp_path):
    return Memory(inbox, Messages(), tmp_path)


def test_the_edits_of_a_drag_share_one_write(inbox, memory, tmp_path, monkeypatch):
    drag_has_ended = Event()
    rests = []
    monkeypatch.setattr(memory_module, "sleep", lambda _: rests.append(drag_has_ended.wait(10)))
    for place in range(100):
        memory.set("dot", place)
    drag_has_ended.set()
    inbox.wait()
    assert rests == [True]
    assert read_value(tmp_path, "dot") == 99


def test_no_edit_is_lost_while_others_are_being_written(inbox, memory, tmp_path, monkeypatch):
    monkeypatch.setattr(memory_module, "SECONDS_BETWEEN_WRITES", 0)
    names = [str(number) for number in range(1000)]
    for name in names:
        memory.change_texts("names", lambda old, name=name: [*old, name])
    inbox.wait()
    assert read_value(tmp_path, "names") == names
