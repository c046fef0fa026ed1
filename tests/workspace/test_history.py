from digitpad.workspace.history import History
from digitpad.workspace.messages import Messages


def test_a_new_change_ends_what_could_be_redone():
    history = History(Messages())
    flipped = []
    history.add(lambda: flipped.append("first"))
    history.undo()
    history.add(lambda: flipped.append("second"))
    history.redo()
    assert flipped == ["first"]


def test_a_changes_own_undo_works_once_whatever_has_come_since():
    history = History(Messages())
    flipped = []
    undo_first = history.add(lambda: flipped.append("first"))["Undo"]
    history.add(lambda: flipped.append("second"))
    undo_first()
    undo_first()
    history.undo()
    assert flipped == ["first", "second"]
