"""The recipe that is being filled in. What the user has not set follows what they have."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from psygnal import Signal

from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.store.run_store import Record
from digitpad.training.plugins import files_needed
from digitpad.training.recipe import PRESETS, SETTINGS, Choices, Recipe
from digitpad.training.sweep_plans import STEP_SETTINGS, SweepPlan
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.quoting import command_line
from digitpad.workspace.services import Services
from digitpad.workspace.sources import MNIST, Source, Sources
from digitpad.workspace.trainer import Order

# The choices on which the other settings' suitable values depend.
STRUCTURE = ("family", "features", "hidden", "optimizer", "limit")


class Form:
    changed = Signal()

    def __init__(self, services: Services, sources: Sources, drawings: Drawings) -> None:
        self._memory, self._sources, self._drawings = services.memory, sources, drawings
        self._services = services
        self.choices: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        """What is wrong with the text that was typed, by setting."""
        self.data: Dataset | None = None
        """What the defaults suit. None is MNIST."""
        self.with_drawings, self._place = False, MNIST.place
        self._recall()
        sources.changed.connect(self._use_data)
        sources.opened_file.connect(self._take_file)

    @property
    def source(self) -> Source | None:
        """None while its file is being opened again, or if that has gone."""
        return self._sources.at(self._place)

    @property
    def data_name(self) -> str:
        return str(self._place.get("name", MNIST.name))

    @property
    def can_add_drawings(self) -> bool:
        return bool(self._drawings.items) and self.source is not self._sources.drawings

    @property
    def preset(self) -> str | None:
        recipe = None if self.errors else self._suited(self.choices)
        return next((name for name, own in PRESETS.items() if self._suited(own) == recipe), None)

    def values(self) -> dict[str, Any]:
        """Every setting that applies, whether it was chosen or follows from the rest."""
        return self._suited(self.choices).choices()

    def why_not(self, name: str, value: Any = 1) -> str:
        values = self.values()
        return self._services.catalogue.conflict(
            {each: values[each] for each in STRUCTURE if each in values} | {name: value}
        )

    def order(self) -> Order:
        if self.errors:
            raise InputError(next(iter(self.errors.values())))
        if not (source := self.source):
            raise InputError(f"{self.data_name} is not open. Wait for it, or choose other data.")
        drawings = (
            self._drawings.items.values() if self.with_drawings and self.can_add_drawings else ()
        )
        return Order(self._suited(self.choices), source, list(drawings))

    def choices_beside(self, swept: str) -> dict[str, Any]:
        """The others, less any that would rule the sweep out."""
        choices = {name: v for name, v in self.choices.items() if name != swept and v is not None}
        if swept == "optimizer":  # a rate that suits one of them would not suit the rest
            choices.pop("learning_rate", None)
        elif swept in ("hidden", *STEP_SETTINGS) and self.why_not(swept):
            choices.pop("optimizer", None)
        return choices

    def sweep_plan(self, setting: str) -> SweepPlan:
        return SweepPlan(setting, self.choices_beside(setting), self._services.catalogue, self.data)

    def sweep_orders(self, setting: str, typed: str) -> list[Order]:
        order = self.order()
        recipes = self.sweep_plan(setting).recipes(SETTINGS[setting].read_list(typed))
        return [Order(recipe, order.source, order.drawings) for recipe in recipes]

    def command(self) -> str:
        """The one that gives the same model."""
        order = self.order()
        words = ["digitpad", "train", *map(str, order.source.paths)]
        words += ["--out=model.npz", *order.recipe.flags(), *order.source.told.flags()]
        words += [f"--drawings={self._drawings.gallery.path}"] * bool(order.drawings)
        words += [f"--plugin={file}" for file in files_needed(order.recipe)]
        return command_line(words)

    def use(self, choices: Choices) -> None:
        self.choices = self._with_optimizer_named(choices)
        self.errors = {}
        self._announce()

    def restore(self, record: Record) -> None:
        """A run's recipe; and its data, unless it came from another computer."""
        self._fill(
            record.recipe,
            record.source or (MNIST.place if record.data == MNIST.name else self._place),
        )
        self._announce()

    def refresh(self) -> None:
        """A plug-in that was opened again may no longer take a setting that it took."""
        for name in STEP_SETTINGS:
            structure = {
                "family": "softmax",
                "hidden": 0,
                "optimizer": self._defaults()["optimizer"],
            }
            if "optimizer" in self.choices and self._services.catalogue.conflict(
                structure | {name: 1}
            ):
                self.choices.pop(name, None)
        self._announce()

    def _recall(self) -> None:
        kept = {"choices": {}, "data": MNIST.place} | self._memory.get("form", dict[str, Any]())
        with suppress(InputError, KeyError, TypeError, AttributeError):  # a damaged file
            self._fill(kept["choices"], kept["data"])

    def set(self, name: str, value: Any) -> None:
        before = self._defaults()
        chosen = {name: value}
        if name in STEP_SETTINGS:
            chosen["optimizer"] = before["optimizer"]  # the one whose field this is
        structure = {each: self.choices.get(each) for each in STRUCTURE}
        self._suited(structure | chosen)  # a conflict is refused before anything changes
        self.choices |= chosen
        self.errors.pop(name, None)
        self._drop_outdated(before)

    def type(self, name: str, text: str) -> None:
        try:
            self.set(name, SETTINGS[name].read(text))
        except InputError as error:
            self.errors[name] = str(error)
            self.changed.emit()

    def pick(self, source: Source) -> None:
        before, self._place = self._defaults(), source.place
        self._take_data()
        self._drop_outdated(before)

    def set_with_drawings(self, on: bool) -> None:
        self.with_drawings = on
        self._announce()

    def _fill(self, choices: Choices, place: Mapping[str, Any]) -> None:
        choices = self._with_optimizer_named(choices)
        data = {key: value for key, value in place.items() if key != "with_drawings"}
        self._sources.reopen(data)
        self.choices, self.errors, self._place = dict(choices), {}, data
        self.with_drawings = bool(place.get("with_drawings"))
        self._use_data()

    def _take_file(self) -> None:
        if self._sources.opened:
            self.pick(self._sources.opened)

    def _use_data(self) -> None:
        self._take_data()
        self._announce()

    def _take_data(self) -> None:
        self.data, source = None, self.source
        with suppress(InputError):  # training says that it has no rows, or no training split
            self.data = source.load("training") if source and source is not MNIST else None

    def _suited(self, choices: Choices) -> Recipe:
        return self._services.catalogue.recipe(self.data, **choices)

    def _with_optimizer_named(self, choices: Choices) -> dict[str, Any]:
        """Check the choices, and name the optimizer if only a rate or a batch size implies it.

        The form works out its defaults from STRUCTURE alone, which holds neither of those.
        """
        recipe = self._suited(choices)
        if any(choices.get(name) is not None for name in STEP_SETTINGS):
            return {**choices, "optimizer": recipe.optimizer.id}
        return dict(choices)

    def _defaults(self) -> dict[str, Any]:
        return self._suited({name: self.choices.get(name) for name in STRUCTURE}).choices()

    def _drop_outdated(self, before: Choices) -> None:
        """A rate typed for one optimizer would be wrong for the next, so it gives way."""
        after = self._defaults()
        for name in SETTINGS.keys() - STRUCTURE:
            if before.get(name) != after.get(name):
                self.choices.pop(name, None)
                self.errors.pop(name, None)
        # A field that no longer applies cannot be put right, so its error goes with it.
        self.errors = {name: error for name, error in self.errors.items() if not self.why_not(name)}
        self._announce()

    def _announce(self) -> None:
        place = self._place | {"with_drawings": self.with_drawings}
        self._memory.set("form", {"choices": dict(self.choices), "data": place})
        self.changed.emit()
