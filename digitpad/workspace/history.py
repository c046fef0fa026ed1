"""One history for all that can be undone: strokes, teaching and deleting."""

from collections import deque
from collections.abc import Callable
from functools import partial

from psygnal import Signal

from digitpad.workspace.messages import Messages, Ways

Change = Callable[[], object]
"""It flips: one call takes the change back, and the next makes it again."""

MAX_CHANGES = 500


class History:
    changed = Signal()

    def __init__(self, messages: Messages) -> None:
        self.past: deque[Change] = deque(maxlen=MAX_CHANGES)
        self.future: list[Change] = []
        self._messages = messages

    def add(self, change: Change) -> Ways:
        """Note a change that has been made. Return a way to undo it, whatever has come since."""
        self.past.append(change)
        self.future.clear()
        self.changed.emit()
        return {"Undo": partial(self.take_back, change)}

    def undo(self) -> None:
        if self.past:
            self.take_back(self.past[-1])

    def redo(self) -> None:
        if self.future:
            self.past.append(change := self.future.pop())
            self._flip(change)

    def take_back(self, change: Change) -> None:
        if change in self.past:
            self.past.remove(change)
            self.future.append(change)
            self._flip(change)

    def _flip(self, change: Change) -> None:
        with self._messages.catching():
            change()
        self.changed.emit()
