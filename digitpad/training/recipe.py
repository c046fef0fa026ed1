"""A recipe is every choice of a training run. The form and the flags are built from SETTINGS."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.fitting import Schedule
from digitpad.engine.optimizers import OPTIMIZERS, Optimizer
from digitpad.errors import InputError
from digitpad.files.labels import label_text
from digitpad.ink.strokes import BROAD_PEN, FINE_PEN
from digitpad.own.optimizers import OwnOptimizer
from digitpad.training.numerals import Quantity
from digitpad.wording import title


def split_labels(text: str) -> tuple[str, ...]:
    """Labels between commas, quoted as in CSV where they hold one."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(cell.strip() for cell in cells if cell.strip())


def join_labels(labels: tuple[str, ...]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(labels)
    return text.getvalue()


Choices = Mapping[str, Any]


@dataclass(frozen=True)
class Setting:
    title: str
    hint: str
    default: Any
    """A value, or a function of the choices so far and of the data, where None is MNIST."""
    parse: Callable[[str], Any] = str
    low: float = 0
    high: float = 0
    options: Collection[str] = ()
    shapes_rows: bool = False
    """Whether it changes what is prepared, and not only how that is fitted."""

    @property
    def quantity(self) -> Quantity | None:
        """The numbers that it takes; None if it takes names."""
        if self.parse not in (int, float):
            return None
        return Quantity(self.title, self.parse is int, self.low, self.high)

    def read(self, text: str) -> Any:
        """The value that a user typed; None if they typed nothing."""
        if not text.strip():
            return None
        return self.checked(self.quantity.read(text) if self.quantity else text)

    def read_list(self, text: str) -> list[Any]:
        """The values that a user typed, between commas, semicolons or spaces."""
        if self.quantity:
            return self.quantity.read_list(text)
        return [self.checked(name) for name in re.findall(r"[^,;\s]+", text)]

    def checked(self, value: Any) -> Any:
        """As a plain Python value, which can be compared and saved."""
        if isinstance(value, np.generic | np.ndarray):
            value = value.tolist()
        if self.options and not (isinstance(value, str) and value in self.options):
            raise InputError(f"{self.title} must be one of {', '.join(self.options)}.")
        if self.parse is split_labels:
            labels = value if isinstance(value, Iterable) else [value]
            labels = split_labels(labels) if isinstance(labels, str) else labels
            return tuple(label_text(label) or str(label) for label in labels)
        if not self.quantity:
            return value
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and self.quantity.allows(value)):
            raise self.quantity.refusal(value)
        return self.parse(value)


def setting(*about: Any, **more: Any) -> Any:
    return field(metadata={"setting": Setting(*about, **more)})


def suited_optimizer(chosen: Choices, data: Dataset | None) -> str:
    if chosen["hidden"]:
        return "adam"
    if "batch_size" in chosen:
        return "sgd"
    return "gd" if "learning_rate" in chosen else "lbfgs"


def suited_rate(chosen: Choices, data: Dataset | None) -> float | None:
    if (rate := getattr(OPTIMIZERS[chosen["optimizer"]], "learning_rate", None)) is None:
        return None
    if isinstance(OPTIMIZERS[chosen["optimizer"]], OwnOptimizer):
        return float(rate)
    brightness = max(1, round(data.brightness)) if data else 1
    steepness = FAMILIES[chosen["family"]].steepness * FEATURE_MAPS[chosen["features"]].steepness
    return float(f"{rate / steepness / brightness:.1g}")


def suited_styles(chosen: Choices, data: Dataset | None) -> int:
    is_all_of_mnist = not chosen["limit"] and (data is None or data.is_mnist)
    return FEATURE_MAPS[chosen["features"]].styles * is_all_of_mnist


@dataclass(frozen=True)
class Recipe:
    """Make one with `suited`. A default may depend on the settings above it."""

    # fmt: off
    family: str = setting(
        "Family", "How scores become answers, and the loss that goes with that.",
        "softmax", options=FAMILIES)
    features: str = setting(
        "Features", "The numbers that the model is given for each image.",
        "directions", options=FEATURE_MAPS, shapes_rows=True)
    hidden: int = setting(
        "Hidden units", "A layer of learned features under the softmax; 0 keeps the model linear.",
        0, int, 0, 1000)
    optimizer: str = setting(
        "Optimizer", "The method that searches for the best weights.",
        suited_optimizer, options=OPTIMIZERS)
    l2: float = setting(
        "L2", "The penalty on large weights: more gives a smoother model that overfits less.",
        lambda chosen, _: FEATURE_MAPS[chosen["features"]].l2, float, 0, 10**6)
    learning_rate: float | None = setting(
        "Learning rate", "The size of each step: too small crawls, and too large diverges.",
        suited_rate, float, 1e-12, 10**12)
    batch_size: int | None = setting(
        "Batch size", "How many rows each step estimates the gradient from.",
        lambda chosen, _: OPTIMIZERS[chosen["optimizer"]].batch_size, int, 1, 10**6)
    epochs: int = setting(
        "Epochs", "The most rounds over the training rows; a run that converges stops sooner.",
        lambda chosen, _: OPTIMIZERS[chosen["optimizer"]].epochs, int, 1, 100_000)
    validation: float = setting(
        "Validation", "The share of rows kept out of training, to compare settings on.",
        0.1, float, 0, 0.9, shapes_rows=True)
    limit: int | None = setting(
        "Row limit", "Train on only this many rows, to see overfitting.",
        None, int, 1, 10**6, shapes_rows=True)
    classes: tuple[str, ...] = setting(
        "Classes", "Train on only these labels, such as 3,8.",
        (), split_labels, shapes_rows=True)
    styles: int = setting(
        "Generated rows", "Digits drawn from stroke templates, in styles that MNIST lacks.",
        suited_styles, int, 0, 500_000, shapes_rows=True)
    seed: int = setting(
        "Seed", "Fixes every random choice, so that a run can be repeated exactly.",
        0, int, 0, 2**31 - 1, shapes_rows=True)
    # fmt: on

    @classmethod
    def suited(cls, data: Dataset | None = None, /, **choices: Any) -> Self:
        """Fill in the settings left out with values that suit the rest. No data means MNIST."""
        for name in choices.keys() - SETTINGS.keys():
            raise InputError(f"There is no setting “{name}”; there are {', '.join(SETTINGS)}.")
        chosen = {n: SETTINGS[n].checked(v) for n, v in choices.items() if v is not None}
        for name, about in SETTINGS.items():
            if name not in chosen:
                chosen[name] = (
                    about.default(chosen, data) if callable(about.default) else about.default
                )
        recipe = cls(**chosen)
        if reason := conflict(recipe.choices()):
            raise InputError(reason)
        return recipe

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.epochs, self.batch_size, self.seed)

    @property
    def pen(self) -> float:
        return FINE_PEN if FEATURE_MAPS[self.features].takes_any_pen else BROAD_PEN

    def built_optimizer(self) -> Optimizer:
        usual: Any = OPTIMIZERS[self.optimizer]
        built: Optimizer = (
            replace(usual, learning_rate=self.learning_rate) if self.learning_rate else usual
        )
        return built

    def choices(self) -> dict[str, Any]:
        """The settings that apply."""
        return {name: value for name, value in asdict(self).items() if value not in (None, ())}

    def flags(self) -> list[str]:
        return [
            f"{flag(name)}={join_labels(value) if name == 'classes' else value}"
            for name, value in self.choices().items()
        ]


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Recipe)}

PRESETS: dict[str, dict[str, Any]] = {
    "Handwriting": {},
    "Plain pixels": {"features": "pixels"},
    "Gradient descent": {"features": "pixels", "optimizer": "gd"},
    "Hidden layer": {"features": "pixels", "hidden": 100},
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def conflict(choices: Choices) -> str:
    """Why these choices make no sense together; empty if they do."""
    optimizer, name = OPTIMIZERS[choices["optimizer"]], title(choices["optimizer"])
    if choices["hidden"] and not FAMILIES[choices["family"]].takes_hidden_layer:
        return "A hidden layer learns features for the softmax, so it needs the softmax family."
    if choices["hidden"] and optimizer.convex_only:
        return f"{name} needs a convex objective, and a hidden layer’s is not convex."
    if "learning_rate" in choices and not hasattr(optimizer, "learning_rate"):
        return f"{name} finds its own step size, so it takes no learning rate."
    if "batch_size" in choices and optimizer.batch_size is None:
        return f"{name} uses every row in each step, so it takes no batch size."
    return ""
