"""One history for all that can be undone: strokes, teaching and deleting."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from psygnal import Signal

from digitpad.workspace.messages import Message, Messages, Trouble, Ways

Change = Callable[[], object]
"""A function that flips a change: one call takes it back, and the next makes it again."""

MAX_CHANGES = 500


class History:
    """The changes that can be undone, and those that were undone and can be made again."""

    changed = Signal()

    def __init__(self, messages: Messages) -> None:
        self.past: deque[Change] = deque(maxlen=MAX_CHANGES)
        self.future: list[Change] = []
        self._messages = messages

    def add(self, change: Change) -> Ways:
        """Note a change that has been made. Return a way to undo it, whatever has come since."""
        self.past.append(change)
        self.future.clear()
        self._messages.settle(Trouble.REQUEST)
        self.changed.emit()
        return {"Undo": Undo(self, change)}

    def undo(self) -> None:
        if self.past:
            self.take_back(self.past[-1])

    def redo(self) -> None:
        if self.future:
            change = self.future.pop()
            self.past.append(change)
            self._flip(change)

    def take_back(self, change: Change) -> None:
        """Undo a change, unless it has been undone already."""
        if change in self.past:
            self.past.remove(change)
            self.future.append(change)
            self._flip(change)

    def withdraw(self, change: Change) -> None:
        """Undo a change that was never meant, and so is not to be made again."""
        if change in self.past:
            self.past.remove(change)
            self._flip(change)

    def _flip(self, change: Change) -> None:
        self._messages.history_moved.emit()
        with self._messages.catching():
            change()
        self.changed.emit()


@dataclass(frozen=True)
class Undo:
    """What the Undo button of a message does."""

    history: History
    change: Change

    def __call__(self) -> None:
        self.history.take_back(self.change)


def is_undone(message: Message) -> bool:
    """Whether a message offers to undo a change that has been undone already."""
    offers = [way for way in message.ways.values() if isinstance(way, Undo)]
    return any(offer.change not in offer.history.past for offer in offers)
