"""The recipe that is being filled in. What the user has not set follows what they have."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from psygnal import Signal

from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.model.digit_likeness import holds_digits, suit_other_things
from digitpad.store.migrations import FORM_MIGRATIONS, migrated, newest_version
from digitpad.store.run_store import Record
from digitpad.training.recipe import PARTS, PRESETS, SETTINGS, Choices, Recipe
from digitpad.training.sweep_plans import STEP_SETTINGS, SweepPlan
from digitpad.workspace.data_source import MNIST, Source, without_drawings
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources
from digitpad.workspace.train_command import train_command
from digitpad.workspace.trainer import Order

FORMAT_VERSION = newest_version(FORM_MIGRATIONS)
# The choices on which the other settings' suitable values depend.
STRUCTURE = ("family", "features", "hidden", "optimizer", "limit")


class Form:
    """The settings that the user has chosen, and the data that they are to be trained on."""

    changed = Signal()

    def __init__(self, services: Services, sources: Sources, drawings: Drawings) -> None:
        self._services = services
        self._sources = sources
        self._drawings = drawings
        self.choices: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        """What is wrong with the text that was typed, by setting."""
        self.data: Dataset | None = None
        """The data that the defaults are to suit. None stands for MNIST."""
        self.holds_digits = True
        self.with_drawings = False
        self._place = MNIST.place
        self._recall()
        sources.changed.connect(self._follow_sources)
        sources.opened_file.connect(self._pick_opened_file)

    # What the form holds

    @property
    def source(self) -> Source | None:
        """The chosen data. It is None while its file is being opened again, or has gone."""
        return self._sources.at(self._place)

    @property
    def data_name(self) -> str:
        return str(self._place.get("name", MNIST.name))

    @property
    def can_add_drawings(self) -> bool:
        return bool(self._drawings.items) and self.source is not self._sources.drawings

    @property
    def offers_drawings(self) -> bool:
        """Whether to offer the drawings. Digits are no help to data of other things."""
        if self.data is None or self.holds_digits:
            return self.can_add_drawings
        is_suited = suit_other_things(self._drawings.data.classes, self.data.classes)
        return self.can_add_drawings and is_suited

    @property
    def preset(self) -> str | None:
        """The name of the preset whose recipe the form holds, if there is one."""
        if self.errors:
            return None
        recipe = self._recipe(self.choices)
        for name, choices in PRESETS.items():
            if self._recipe(choices) == recipe:
                return name
        return None

    def values(self) -> dict[str, Any]:
        """Return every setting that applies, whether it was chosen or follows from the rest."""
        return self._recipe(self.choices).choices()

    def is_usual(self, name: str) -> bool:
        """Whether a setting has the value that would follow from the others."""
        return self._recipe(self.choices | {name: None}) == self._recipe(self.choices)

    def why_not(self, name: str, value: Any = 1) -> str:
        """Say why a setting cannot have this value beside the others. Say nothing if it can."""
        structure = {key: chosen for key, chosen in self.values().items() if key in STRUCTURE}
        return self._services.catalogue.conflict(structure | {name: value})

    def order(self) -> Order:
        if self.errors:
            raise InputError(next(iter(self.errors.values())))
        source = self.source
        if source is None:
            raise InputError(f"{self.data_name} is not open. Wait for it, or choose other data.")
        adds_drawings = self.with_drawings and self.can_add_drawings
        drawings = list(self._drawings.items.values()) if adds_drawings else []
        return Order(self._recipe(self.choices), source, drawings)

    def command(self) -> str:
        """Return the terminal command that trains the same model."""
        return train_command(self.order(), self._drawings.gallery.path)

    # Sweeps

    def choices_beside(self, swept: str) -> dict[str, Any]:
        """Return the choices that hold during a sweep, without any that would rule it out."""
        choices = {name: value for name, value in self.choices.items() if value is not None}
        choices.pop(swept, None)
        if swept == "optimizer":  # a rate that suits one optimizer would not suit the rest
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

    # Changing the form

    def use(self, choices: Choices) -> None:
        self.choices = self._with_optimizer_named(choices)
        self.errors = {}
        self._announce()

    def restore(self, record: Record) -> None:
        """Fill in a run's recipe, and its data too unless the run came from another computer."""
        if record.source:
            place = record.source
        elif record.data == MNIST.name:
            place = MNIST.place
        else:
            place = self._place
        self._fill(record.recipe, place)

    def set(self, name: str, value: Any) -> None:
        old_defaults = self._defaults()
        chosen = {name: value}
        if name in STEP_SETTINGS:
            chosen["optimizer"] = old_defaults["optimizer"]  # the field belongs to this optimizer
        self._recipe(self._structure() | chosen)  # a conflict is refused before anything changes
        self.choices |= chosen
        self.errors.pop(name, None)
        self._drop_outdated(old_defaults)

    def type(self, name: str, text: str) -> None:
        try:
            self.set(name, SETTINGS[name].read(text))
        except InputError as error:
            self.errors[name] = str(error)
            self.changed.emit()

    def pick(self, source: Source) -> None:
        old_defaults = self._defaults()
        if any(source.place.get(key) != self._place.get(key) for key in ("kind", "paths")):
            self.choices.pop("classes", None)  # they were chosen among the other data's
            self.errors.pop("classes", None)
        self._place = source.place
        self._load_data()
        if self.can_add_drawings and not self.offers_drawings:
            self.with_drawings = False  # it was ticked for other data
        self._drop_outdated(old_defaults)

    def set_with_drawings(self, on: bool) -> None:
        self.with_drawings = on
        self._announce()

    def refresh(self) -> None:
        """Drop the settings that a plug-in's optimizer no longer takes, now that it is reopened."""
        if "optimizer" in self.choices:
            optimizer = self._defaults()["optimizer"]
            plain_model = {"family": "softmax", "hidden": 0, "optimizer": optimizer}
            for name in STEP_SETTINGS:
                if self._services.catalogue.conflict(plain_model | {name: 1}):
                    self.choices.pop(name, None)
        self._announce()

    def _recall(self) -> None:
        remembered: dict[str, Any] = self._services.memory.get("form", {})
        with suppress(InputError, KeyError, TypeError, AttributeError):  # the file is damaged
            remembered = migrated(remembered, FORM_MIGRATIONS)
            choices = self._without_missing_parts(remembered["choices"])
            self._fill(choices, remembered.get("data", MNIST.place))

    def _without_missing_parts(self, choices: Choices) -> dict[str, Any]:
        """The choices without a plug-in's parts, since no plug-in is open after a restart."""
        kept = dict(choices)
        for name in PARTS:
            if kept.get(name) and kept[name] not in self._services.catalogue.options(name):
                del kept[name]
        if "optimizer" in choices and "optimizer" not in kept:  # its steps suit no other
            for name in STEP_SETTINGS:
                kept.pop(name, None)
        return kept

    def _fill(self, choices: Choices, place: Mapping[str, Any]) -> None:
        """Take stored choices, and the stored place of their data. A refusal changes nothing."""
        checked_choices = self._with_optimizer_named(choices)
        data_place = without_drawings(place)
        self._sources.reopen(data_place)
        self.choices = checked_choices
        self.errors = {}
        self._place = data_place
        self.with_drawings = bool(place.get("with_drawings"))
        self._follow_sources()

    def _pick_opened_file(self) -> None:
        if self._sources.opened:
            self.pick(self._sources.opened)

    def _follow_sources(self) -> None:
        self._load_data()
        self._announce()

    def _load_data(self) -> None:
        self.data = None
        source = self.source
        if source and source.kind != "mnist":
            with suppress(InputError):  # training says that it has no rows, or no training split
                self.data = source.load("training")
        self.holds_digits = self.data is None or holds_digits(self.data)

    def _announce(self) -> None:
        place = self._place | {"with_drawings": self.with_drawings}
        form = {"format_version": FORMAT_VERSION, "choices": dict(self.choices), "data": place}
        self._services.memory.set("form", form)
        self.changed.emit()

    # What follows from the choices

    def _recipe(self, choices: Choices) -> Recipe:
        return self._services.catalogue.recipe(self.data, **choices)

    def _structure(self) -> dict[str, Any]:
        return {name: self.choices.get(name) for name in STRUCTURE}

    def _defaults(self) -> dict[str, Any]:
        return self._recipe(self._structure()).choices()

    def _with_optimizer_named(self, choices: Choices) -> dict[str, Any]:
        """Check the choices, and name the optimizer if only a rate or a batch size implies it.

        The form works out its defaults from STRUCTURE alone, which holds neither of those.
        """
        recipe = self._recipe(choices)
        if any(choices.get(name) is not None for name in STEP_SETTINGS):
            return {**choices, "optimizer": recipe.optimizer.id}
        return dict(choices)

    def _drop_outdated(self, old_defaults: Choices) -> None:
        """Drop each choice whose default has changed, such as a rate for another optimizer."""
        new_defaults = self._defaults()
        may_be_outdated = SETTINGS.keys() - STRUCTURE
        if old_defaults["features"] == new_defaults["features"]:
            may_be_outdated.remove("l2")  # its default follows the rows too, but a stated one stays
        if old_defaults["optimizer"] == new_defaults["optimizer"]:
            may_be_outdated.remove("epochs")  # for the same reason
        for name in may_be_outdated:
            if old_defaults.get(name) != new_defaults.get(name):
                self.choices.pop(name, None)
                self.errors.pop(name, None)
        # A field that no longer applies cannot be put right, so its error goes with it.
        self.errors = {name: error for name, error in self.errors.items() if not self.why_not(name)}
        self._announce()
