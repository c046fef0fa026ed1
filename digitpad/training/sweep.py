"""Vary one setting, and train a model for each of its values."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, log10
from typing import Any

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.errors import DivergedError, InputError
from digitpad.ink.strokes import Drawing
from digitpad.reading.model import Model
from digitpad.training.recipe import SETTINGS, Choices, Recipe, conflict
from digitpad.training.run import train
from digitpad.wording import ENDINGS, setting_value

MAX_VALUES = 50
SUGGESTED: dict[str, Collection[Any]] = {
    "l2": (1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1),
    "learning_rate": (-4, -2, -1, 0, 1, 2, 3, 5),  # half decades from the rate that suits
    "limit": (30, 100, 300, 1000, 3000, 10_000, 30_000),
    "hidden": (2, 4, 8, 16, 32, 64, 128),
    "optimizer": SETTINGS["optimizer"].options,
    "features": SETTINGS["features"].options,
}
STEP_SETTINGS = ("learning_rate", "batch_size")


@dataclass(frozen=True, eq=False)
class Point:
    value: Any
    results: Mapping[str, float]
    """Empty if it diverged."""
    ending: str
    model: Model | None = None
    history: Mapping[str, list[float]] = field(default_factory=dict)
    """As a model's. A run that diverged has no model, but it has this."""

    @property
    def diverged(self) -> bool:
        return not self.results


@dataclass(frozen=True, eq=False)
class Sweep:
    setting: str
    points: Sequence[Point]

    @property
    def best(self) -> Point | None:
        """By validation accuracy, then loss. Training scores would only reward overfitting."""

        def merit(point: Point) -> tuple[float, float]:
            return point.results["validation_accuracy"], -point.results.get("validation_loss", inf)

        judged = [point for point in self.points if "validation_accuracy" in point.results]
        return max(judged, key=merit, default=None)

    @property
    def verdict(self) -> str:
        if not (best := self.best):
            return "No value has a validation score, so none can be called the best."
        share = f"{best.results['validation_accuracy']:.2%}"
        value = setting_value(self.setting, best.value)
        return f"Best: {value}, with {share} of the validation rows right."

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)


def setting_named(name: str) -> str:
    """From a flag's spelling or Python's."""
    setting, others = (
        name.strip().strip("-").replace("-", "_").lower(),
        SETTINGS.keys() - {"classes"},
    )
    if setting not in others:
        raise InputError(f"A sweep cannot vary “{name}”; it can vary {', '.join(sorted(others))}.")
    return setting


def typed_values(setting: str, text: str) -> list[Any]:
    return SETTINGS[setting].read_list(text)


def suggested(setting: str, choices: Choices, data: Dataset | None) -> list[Any]:
    """No data means MNIST."""
    if setting not in SUGGESTED and not SETTINGS[setting].options:
        raise InputError(f"Give the values to try, as in {setting}=1,10,100.")
    values: list[Any] = list(SUGGESTED.get(setting, SETTINGS[setting].options))
    if setting == "learning_rate":
        optimizer = recipe_at(setting, 1, choices, data).optimizer
        usual = recipe_at(setting, None, {**choices, "optimizer": optimizer}, data).learning_rate
        middle = round(2 * log10(usual or 1))
        return [float(f"{10 ** ((middle + step) / 2):.1g}") for step in values]
    if setting == "limit" and data:
        fewest = len(choices.get("classes") or data.classes)
        return [*(rows for rows in values if fewest <= rows < 0.8 * len(data)), len(data)]
    if setting == "optimizer" and choices.get("hidden"):
        structure = {"family": "softmax", "hidden": choices["hidden"]}
        return [name for name in values if not conflict({**structure, setting: name})]
    return values


def recipe_at(setting: str, value: Any, choices: Choices, data: Dataset | None) -> Recipe:
    choices = {name: chosen for name, chosen in choices.items() if chosen is not None}
    if setting == "optimizer":  # a rate or a batch size goes to those that take one
        for name in STEP_SETTINGS:
            if conflict({"hidden": 0, setting: SETTINGS[setting].checked(value), name: 1}):
                choices.pop(name, None)
    return Recipe.suited(data, **{**choices, setting: value})


def recipes_for(
    setting: str, values: Iterable[Any], choices: Choices, data: Dataset | None = None
) -> list[Recipe]:
    """Each is what `train` would take, so that any mistake shows before the first run."""
    distinct = list(dict.fromkeys(map(SETTINGS[setting].checked, values)))
    if not 0 < len(distinct) <= MAX_VALUES:
        raise InputError(f"A sweep takes from 1 to {MAX_VALUES} values, not {len(distinct):,}.")
    return [recipe_at(setting, value, choices, data) for value in distinct]


def points(
    setting: str, recipes: Sequence[Recipe], data: Dataset, drawings: Sequence[Drawing] = ()
) -> Iterator[Point]:
    for done, recipe in enumerate(recipes):
        value = getattr(recipe, setting)
        try:
            for last in train(recipe, data, drawings):
                stage = f"{setting_value(setting, value)}, epoch {last.epoch}"
                progress.report(stage, done / len(recipes))
        except DivergedError as error:
            yield Point(value, {}, str(error), history=error.history)
        else:
            assert last.ending
            model = last.model
            yield Point(value, model.results, ENDINGS[last.ending], model, model.history)
