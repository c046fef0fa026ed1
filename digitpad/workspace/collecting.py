"""Ask for a drawing of each class in turn, and keep each in My drawings."""

from collections.abc import Sequence

from psygnal import Signal

from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings, checked
from digitpad.workspace.pad import Pad
from digitpad.workspace.services import Services


class Collecting:
    changed = Signal()

    def __init__(self, services: Services, pad: Pad, drawings: Drawings) -> None:
        self._services, self._pad, self._drawings = services, pad, drawings
        self.classes: list[str] = []
        self.at = self._kept = 0

    @property
    def wanted(self) -> str | None:
        return self.classes[self.at] if self.at < len(self.classes) else None

    def start(self, classes: Sequence[str]) -> None:
        self.classes, self.at, self._kept = [checked(label) for label in classes], 0, 0
        self._pad.clear()
        self.changed.emit()

    def keep(self) -> None:
        """Undo asks for that class again."""
        if not ((label := self.wanted) and self._pad.own_ink and self._pad.sheet.strokes):
            return
        flip_drawing = self._drawings.add(self._pad.sheet.strokes, label)
        before = self.classes, self.at, self._kept

        def flip() -> None:
            nonlocal before
            flip_drawing()
            now, (self.classes, self.at, self._kept) = (self.classes, self.at, self._kept), before
            before = now
            self.changed.emit()

        self._kept += 1
        self.skip()
        self._services.history.add(flip)

    def skip(self) -> None:
        self._pad.clear()
        self.at += 1
        self.changed.emit() if self.wanted else self.stop()

    def stop(self) -> None:
        classes, self.classes = self.classes, []
        self.changed.emit()
        if self._kept:
            said = f"Kept {counted(self._kept, 'drawing')} in My drawings."
            self._services.messages.remark(said, {"Another set": lambda: self.start(classes)})
