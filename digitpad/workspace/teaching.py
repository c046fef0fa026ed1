"""Teach the pad's drawing, take a slip back, and say when a model cannot use what was taught."""

from collections.abc import Callable
from functools import partial

from digitpad.data.labels import checked_label
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing
from digitpad.model.digit_likeness import is_of_digits, suit_other_things
from digitpad.reader.grouping import Group
from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.history import Change
from digitpad.workspace.messages import Ways
from digitpad.workspace.models import Models
from digitpad.workspace.pad import Pad
from digitpad.workspace.services import Services

MAX_CLASSES_NAMED = 6
MAY_STAY_A_SIGN = "The second model is not taught, so it may still take this for a sign."


class Teaching:
    """Stores the drawings that the user labels, and has the pad's model adapt to them."""

    def __init__(
        self,
        services: Services,
        pad: Pad,
        drawings: Drawings,
        models: Models,
        ways_to_train: Callable[[], Ways],
    ) -> None:
        self._history = services.history
        self._messages = services.messages
        self._pad = pad
        self._drawings = drawings
        self._models = models
        self._ways_to_train = ways_to_train
        self._last_taught: tuple[Group, Change] | None = None

    @property
    def classes(self) -> list[str]:
        """The model's classes, and then the user's own."""
        return list(dict.fromkeys([*self._models.current.classes, *self._drawings.data.classes]))

    @property
    def usable(self) -> int:
        """How many of the drawings are of a class that the model has."""
        known = set(self._models.current.classes)
        return sum(drawing.label in known for drawing in self._drawings.items.values())

    @property
    def is_on_offer(self) -> bool:
        """Whether to offer the drawings to the model. Digits are no help to one of other things."""
        if not self._drawings.items:
            return False
        model = self._models.current
        is_suited = suit_other_things(self._drawings.data.classes, model.classes)
        return self._models.adapting or is_suited or is_of_digits(model)

    def teach(self, label: str) -> None:
        """Teach the picked character. Only ink is ever taught, so a test image cannot be."""
        ink = self._pad.own_ink
        if not ink:
            return
        label = checked_label(label)
        if self._was_just_taught(ink):
            self._history.undo()  # a second answer corrects the first
        models = self._models
        key = models.choice.key
        is_known = label in models.current.classes
        starts_adapting = is_known and not models.is_adapting(key)
        was_a_sign = self._pad.sign is not None
        is_taught = True

        def tell(_: int) -> None:
            if is_known and was_a_sign:
                self._messages.remark(f"Taught as “{label}”. {MAY_STAY_A_SIGN}", undo)
            elif is_known:
                self._messages.remark(f"Taught as “{label}”.", undo)
            else:
                remark = f"Kept as “{label}”. {models.choice.name} has no such class."
                self._messages.remark(remark, self._ways_to_train())

        def flip() -> None:
            nonlocal is_taught
            is_taught = not is_taught
            flip_drawing()
            if starts_adapting:
                models.set_adapting(key, is_taught)

        store_drawing = partial(self._drawings.gallery.teach, Drawing(strokes_of(ink), label))
        flip_drawing = self._drawings.edit(store_drawing, tell)
        if starts_adapting:
            models.set_adapting(key, True)
        undo = self._history.add(flip)
        self._last_taught = (ink, flip)

    def _was_just_taught(self, ink: Group) -> bool:
        past = self._history.past
        return bool(past) and self._last_taught == (ink, past[-1])

    def use_drawings(self, on: bool) -> None:
        self._models.set_adapting(self._models.choice.key, on and self.usable > 0)
        unusable = len(self._drawings.items) - self.usable
        if on and unusable:
            self._tell_of_missing_classes(unusable)

    def _tell_of_missing_classes(self, drawing_count: int) -> None:
        known = self._models.current.classes
        missing = [label for label in self._drawings.data.classes if label not in known]
        names = ", ".join(missing[:MAX_CLASSES_NAMED])
        if len(missing) > MAX_CLASSES_NAMED:
            names += ", …"
        them = "it" if len(missing) == 1 else "them"
        self._messages.remark(
            f"{self._models.choice.name} cannot use {counted(drawing_count, 'drawing')}: "
            f"it has no class for {names}. A new model can learn {them}.",
            self._ways_to_train(),
        )
