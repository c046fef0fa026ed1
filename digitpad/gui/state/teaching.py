"""Teach the pad's drawing, and take a slip back."""

from digitpad.gui.state.drawings import Drawings
from digitpad.gui.state.job import Messages
from digitpad.gui.state.models import Models
from digitpad.gui.state.pad import Pad, Sheet
from digitpad.ink.retracing import strokes_of
from digitpad.reading.grouping import Group


class Teaching:
    def __init__(self, messages: Messages, pad: Pad, drawings: Drawings, models: Models) -> None:
        self._messages, self._pad, self._drawings, self._models = messages, pad, drawings, models
        self._sheet: Sheet | None = None
        self._group: Group = ()
        self._ids: list[int] = []
        self._was_adapting = False

    @property
    def classes(self) -> list[str]:
        """The model's classes, then the user's own."""
        return list(dict.fromkeys([*self._models.current.classes, *self._drawings.data.classes]))

    @property
    def can_undo(self) -> bool:
        return self._sheet is self._pad.sheet

    def teach(self, label: str) -> None:
        """The picked character. Only ink is ever taught, so a test image cannot be."""
        if not (group := self._pad.group):
            return
        with self._messages.catching():
            if self.can_undo and self._group == group:
                self.undo()  # a second answer corrects the first
            self._ids = self._drawings.add(strokes_of(group), label)
            self._group = group
            self._sheet, self._was_adapting = self._pad.sheet, self._models.adapting
            if label in self._models.current.classes:
                self._models.set_adapting(True)
                self._messages.remark.emit(f"Taught as “{label}”. Undo takes that back.")
            else:
                self._messages.remark.emit(
                    f"Kept as “{label}”. Train on your drawings to learn it."
                )

    def undo(self) -> None:
        self._drawings.delete(self._ids)
        self._sheet = None
        self._models.set_adapting(self._was_adapting)
        self._messages.remark.emit("That drawing is no longer taught.")
