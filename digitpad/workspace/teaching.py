"""Teach the pad's drawing, take a slip back, and say when a model cannot use what was taught."""

from functools import partial

from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing
from digitpad.reader.grouping import Group
from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings, checked
from digitpad.workspace.history import Change
from digitpad.workspace.messages import Ways
from digitpad.workspace.models import Models
from digitpad.workspace.pad import Pad
from digitpad.workspace.services import Services


class Teaching:
    def __init__(
        self, services: Services, pad: Pad, drawings: Drawings, models: Models, ways_to_train: Ways
    ) -> None:
        self._services, self._pad, self._drawings, self._models = services, pad, drawings, models
        self._ways_to_train = ways_to_train
        self._last: tuple[Group, Change] | None = None

    @property
    def classes(self) -> list[str]:
        """The model's classes, then the user's own."""
        return list(dict.fromkeys([*self._models.current.classes, *self._drawings.data.classes]))

    @property
    def usable(self) -> int:
        """How many of the drawings are of a class that the model has."""
        known = set(self._models.current.classes)
        return sum(drawing.label in known for drawing in self._drawings.items.values())

    def teach(self, label: str) -> None:
        """The picked character. Only ink is ever taught, so a test image cannot be."""
        history, models = self._services.history, self._models
        if not (group := self._pad.own_ink):
            return
        drawing, key = Drawing(strokes_of(group), checked(label)), models.choice.key
        if history.past and self._last == (group, history.past[-1]):
            history.undo()  # a second answer corrects the first
        is_known = drawing.label in models.current.classes
        is_first = is_known and not models.is_adapting(key)
        is_done = False

        def tell(_: int) -> None:
            if is_known:
                self._services.messages.remark(f"Taught as “{drawing.label}”.", undo)
            else:
                said = f"Kept as “{drawing.label}”. {models.choice.name} has no such class."
                self._services.messages.remark(said, self._ways_to_train)

        def switch() -> None:
            nonlocal is_done
            is_done = not is_done
            if is_first:
                models.set_adapting(key, is_done)

        flip_drawing = self._drawings.edit(partial(self._drawings.gallery.teach, drawing), tell)

        def flip() -> None:
            flip_drawing()
            switch()

        switch()
        self._last, undo = (group, flip), history.add(flip)

    def use_drawings(self, on: bool) -> None:
        models, usable = self._models, self.usable
        models.set_adapting(models.choice.key, on and usable > 0)
        if on and (unused := len(self._drawings.items) - usable):
            lacking = [c for c in self._drawings.data.classes if c not in models.current.classes]
            names = ", ".join(lacking[:6]) + ", …" * (len(lacking) > 6)
            self._services.messages.remark(
                f"{models.choice.name} cannot use {counted(unused, 'drawing')}: it has no class "
                f"for {names}. A new model can learn {'it' if len(lacking) == 1 else 'them'}.",
                self._ways_to_train,
            )
