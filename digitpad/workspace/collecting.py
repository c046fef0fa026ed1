"""Ask for a drawing of each class in turn, and keep each in My drawings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from psygnal import Signal

from digitpad.data.labels import checked_label
from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.pad import Pad
from digitpad.workspace.services import Services


@dataclass(frozen=True)
class SetInHand:
    """How far the collecting of one set has come."""

    classes: tuple[str, ...] = ()
    classes_passed: int = 0
    drawings_kept: int = 0


class Collecting:
    """The collecting of a set of drawings. While no set is in hand, no class is wanted."""

    changed = Signal()

    def __init__(self, services: Services, pad: Pad, drawings: Drawings) -> None:
        self._services = services
        self._pad = pad
        self._drawings = drawings
        self._set = SetInHand()

    @property
    def classes(self) -> tuple[str, ...]:
        return self._set.classes

    @property
    def at(self) -> int:
        """The index of the wanted class."""
        return self._set.classes_passed

    @property
    def wanted(self) -> str | None:
        return self.classes[self.at] if self.at < len(self.classes) else None

    def start(self, classes: Sequence[str]) -> None:
        self._set = SetInHand(tuple(map(checked_label, classes)))
        self._pad.clear()
        self.changed.emit()

    def keep(self) -> None:
        """Keep what is on the pad as the wanted class. Undo asks for that class again."""
        label = self.wanted
        if not (label and self._pad.has_own_strokes):
            return
        flip_drawing = self._drawings.add(self._pad.sheet.strokes, label)
        other_side = self._set

        def flip() -> None:
            nonlocal other_side
            flip_drawing()
            current = self._set
            self._set = other_side
            other_side = current
            self.changed.emit()

        self._set = replace(self._set, drawings_kept=self._set.drawings_kept + 1)
        self.skip()
        self._services.history.add(flip)

    def skip(self) -> None:
        self._pad.clear()
        self._set = replace(self._set, classes_passed=self.at + 1)
        if self.wanted:
            self.changed.emit()
        else:
            self.stop()

    def stop(self) -> None:
        ended = self._set
        self._set = SetInHand()
        self.changed.emit()
        if ended.drawings_kept:
            remark = f"Kept {counted(ended.drawings_kept, 'drawing')} in My drawings."
            ways = {"Another set": lambda: self.start(ended.classes)}
            self._services.messages.remark(remark, ways)
