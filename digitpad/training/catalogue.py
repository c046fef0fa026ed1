"""The parts that can be asked for by name: the engine's own, and those of any plug-ins.

A recipe holds the parts themselves. Names belong to the edges: flags, the form and files.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from digitpad.dataset import Dataset
from digitpad.engine.families import FAMILIES, Family
from digitpad.engine.features import FEATURE_MAPS, FeatureMap
from digitpad.engine.optimizers import OPTIMIZERS, Optimizer
from digitpad.model.own_features import feature_map_of
from digitpad.training.own_optimizers import OwnOptimizer, optimizer_of
from digitpad.training.recipe import SETTINGS, Choices, Recipe, conflict


@dataclass(frozen=True)
class Catalogue:
    features: Mapping[str, type[FeatureMap]]
    optimizers: Mapping[str, Optimizer]

    def joined(self, other: "Catalogue") -> "Catalogue":
        """A catalogue of both. Where a name is in both, the other's part wins."""
        return Catalogue(
            {**self.features, **other.features}, {**self.optimizers, **other.optimizers}
        )

    def options(self, setting: str) -> Mapping[str, Any]:
        """The parts that a setting can name. There are none for a number or a list of labels."""
        tables: dict[str, Mapping[str, Any]] = {
            "family": FAMILIES,
            "features": self.features,
            "optimizer": self.optimizers,
        }
        return tables.get(setting, {})

    def resolve(self, setting: str, value: Any) -> Any:
        """The part that a name, or a user's own code, stands for. Other values stay as they are."""
        options = self.options(setting)
        if not options or value is None or is_a_part(value):
            return value
        if setting == "features" and callable(value):
            return feature_map_of(value)
        if setting == "optimizer" and not isinstance(value, str):
            return optimizer_of(value)
        if isinstance(value, str):
            value = as_spelt_in(options, value)
        return options[replace(SETTINGS[setting], options=options).checked(value)]

    def resolved(self, choices: Choices) -> dict[str, Any]:
        return {setting: self.resolve(setting, value) for setting, value in choices.items()}

    def recipe(self, data: Dataset | None = None, /, **choices: Any) -> Recipe:
        """The recipe of these choices, whose parts may be given by name. No data means MNIST."""
        return Recipe.suited(data, **self.resolved(choices))

    def conflict(self, choices: Choices) -> str:
        """Why these choices make no sense together; empty if they do."""
        return conflict(self.resolved(choices))


def as_spelt_in(names: Collection[str], typed: str) -> str:
    """The one name that matches in any letter case. With none or several, what was typed."""
    matches = [name for name in names if name.casefold() == typed.casefold()]
    return matches[0] if len(matches) == 1 else typed


def is_a_part(value: object) -> bool:
    """Whether a value can go into a recipe as it is, unlike a name or a user's own code."""
    is_feature_map = isinstance(value, type) and issubclass(value, FeatureMap)
    is_built_in = any(value is optimizer for optimizer in OPTIMIZERS.values())
    return is_feature_map or is_built_in or isinstance(value, Family | OwnOptimizer)


BUILT_IN = Catalogue(FEATURE_MAPS, OPTIMIZERS)
