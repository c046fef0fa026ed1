"""From what a user asks to vary, to a recipe for each value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import log10
from typing import Any

from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.training.catalogue import Catalogue
from digitpad.training.recipe import PARTS, SETTINGS, Choices, Recipe

MAX_VALUES = 50
STEP_SETTINGS = ("learning_rate", "batch_size")
USUAL_SETTINGS = ("l2", "learning_rate", "limit", "hidden", "optimizer", "features")
"""Those that are most worth varying, which the window offers."""
SUGGESTED: dict[str, tuple[float, ...]] = {
    "l2": (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1),
    "limit": (30, 100, 300, 1000, 3000, 10_000, 30_000),
    "hidden": (2, 4, 8, 16, 32, 64, 128),
}
RATE_STEPS = (-4, -2, -1, 0, 1, 2, 3, 5)  # half decades from the rate that suits

Over = str | Mapping[str, Iterable[Any] | None]
"""What to vary: "l2", "l2=1e-4,1e-2" or {"l2": [1e-4, 1e-2]}."""


@dataclass(frozen=True)
class SweepPlan:
    """One setting to vary, and all that stays the same."""

    setting: str
    choices: Choices
    catalogue: Catalogue
    data: Dataset | None = None
    """What the defaults are to suit. None is MNIST."""

    def suggested(self) -> list[Any]:
        """Values that show what the setting does."""
        if self.setting == "learning_rate":
            return self._rates()
        if self.setting == "optimizer":
            hidden = {"hidden": self.choices.get("hidden")}
            names = self.catalogue.optimizers
            return [name for name in names if not self._conflict(hidden, name)]
        if self.setting in PARTS:
            return list(self.catalogue.options(self.setting))
        if self.setting not in SUGGESTED:
            raise InputError(f"Give the values to try, as in {self.setting}=1,10,100.")
        if self.setting == "limit" and self.data:
            fewest = len(self.choices.get("classes") or self.data.classes)
            most = 0.8 * len(self.data)  # any nearer to all the rows would show nothing new
            return [*(rows for rows in SUGGESTED["limit"] if fewest <= rows < most), len(self.data)]
        return list(SUGGESTED[self.setting])

    def recipes(self, values: Iterable[Any]) -> list[Recipe]:
        """What `train` would take for each value, so that a mistake shows before the first run."""
        if self.setting not in PARTS:
            values = map(SETTINGS[self.setting].checked, values)
        distinct: list[Any] = []
        for value in values:
            if len(distinct) > MAX_VALUES:
                break
            if value not in distinct:  # a user's own optimizer need not be hashable
                distinct.append(value)
        if not 0 < len(distinct) <= MAX_VALUES:
            raise InputError(f"A sweep takes from 1 to {MAX_VALUES} values.")
        # A user's own features are resolved once, so that the runs can share their prepared rows.
        others = self.catalogue.resolved(self.choices)
        return [self._recipe(others, value) for value in distinct]

    def _recipe(self, others: Choices, value: Any) -> Recipe:
        value = self.catalogue.resolve(self.setting, value)
        choices = {**others, self.setting: value}
        if self.setting == "optimizer":  # a rate or a batch size goes to those that take one
            for name in STEP_SETTINGS:
                if self._conflict({name: 1}, value):
                    choices.pop(name, None)
        return self.catalogue.recipe(self.data, **choices)

    def _rates(self) -> list[float]:
        optimizer = self._recipe(self.choices, 1).optimizer  # the one that a rate implies
        usual = self._recipe({**self.choices, "optimizer": optimizer}, None).learning_rate
        middle = round(2 * log10(usual or 1))
        return [float(f"{10 ** ((middle + step) / 2):.1g}") for step in RATE_STEPS]

    def _conflict(self, choices: Choices, optimizer: Any) -> str:
        return self.catalogue.conflict({**choices, "optimizer": optimizer})


def setting_named(name: str) -> str:
    """The setting to vary, from a flag's spelling or from Python's."""
    setting = name.strip().strip("-").replace("-", "_").lower()
    can_vary = sorted(SETTINGS.keys() - {"classes"})
    if setting not in can_vary:
        raise InputError(f"A sweep cannot vary “{name}”; it can vary {', '.join(can_vary)}.")
    return setting


def planned(
    over: Over, choices: Choices, catalogue: Catalogue, data: Dataset | None
) -> tuple[str, list[Recipe]]:
    """The setting that `over` names, and a recipe for each of its values."""
    if isinstance(over, str):
        name, equals_sign, text = over.partition("=")
        over = {name: text if equals_sign else None}
    if not isinstance(over, Mapping) or len(over) != 1:
        raise InputError("A sweep varies one setting, as in l2=1e-6,1e-4,1e-2.")
    ((name, values),) = over.items()
    setting = setting_named(name)
    if choices.get(setting) is not None:
        raise InputError(f"The sweep varies {setting}, so do not set it as well.")
    plan = SweepPlan(setting, choices, catalogue, data)
    if values is None:
        values = plan.suggested()
    elif isinstance(values, str) or not isinstance(values, Iterable):
        values = SETTINGS[setting].read_list(str(values))
    return setting, plan.recipes(values)
