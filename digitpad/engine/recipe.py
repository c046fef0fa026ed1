"""A recipe is every choice of a training run. The form and the flags are built from SETTINGS."""

import csv
import io
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from digitpad.engine.dataset import Dataset
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.engine.optimizers.stepping import Schedule
from digitpad.errors import InputError


def split_labels(text: str) -> tuple[str, ...]:
    """Labels between commas, quoted as in CSV where they hold one."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return tuple(cell.strip() for cell in cells if cell.strip())


def join_labels(labels: tuple[str, ...]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(labels)
    return text.getvalue()


@dataclass(frozen=True)
class Setting:
    title: str
    hint: str
    parse: Callable[[str], Any] = str
    low: float = 0
    high: float = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    """A table of things with a `title`, for a setting that picks one."""

    def read(self, text: str) -> Any:
        """The value that a user typed; None if they typed nothing."""
        if not text.strip():
            return None
        try:
            value = self.parse(text)
        except ValueError:
            value = text
        self.check(value)
        return value

    def check(self, value: Any) -> None:
        if self.options and value not in self.options:
            raise InputError(f"{self.title} must be one of {', '.join(self.options)}.")
        if self.parse in (int, float):
            is_number = isinstance(value, int if self.parse is int else int | float)
            if not (is_number and self.low <= value <= self.high):
                kind = "a whole number" if self.parse is int else "a number"
                bounds = f"from {self.low:,} to {self.high:,}"
                raise InputError(f"{self.title} must be {kind} {bounds}, not {value}.")


# fmt: off
SETTINGS = {
    "family": Setting(
        "Family", "How scores become answers, and the loss that goes with that.",
        options=FAMILIES),
    "features": Setting(
        "Features", "The numbers that the model is given for each image.",
        options=FEATURE_MAPS),
    "hidden": Setting(
        "Hidden units", "A layer of learned features under the softmax; 0 keeps the model linear.",
        int, 0, 1000),
    "optimizer": Setting(
        "Optimizer", "The method that searches for the best weights.",
        options=OPTIMIZERS),
    "l2": Setting(
        "L2", "The penalty on large weights: more gives a smoother model that overfits less.",
        float, 0, 10**6),
    "learning_rate": Setting(
        "Learning rate", "The size of each step: too small crawls, and too large diverges.",
        float, 1e-12, 10**12),
    "batch_size": Setting(
        "Batch size", "How many rows each step estimates the gradient from.",
        int, 1, 10**6),
    "epochs": Setting(
        "Epochs", "The most rounds over the training rows; a run that converges stops sooner.",
        int, 1, 100_000),
    "validation": Setting(
        "Validation", "The share of rows kept out of training, to measure the model on.",
        float, 0, 0.9),
    "limit": Setting(
        "Row limit", "Train on only this many rows, to see overfitting.",
        int, 1, 10**6),
    "classes": Setting(
        "Classes", "Train on only these labels, such as 3,8.",
        split_labels),
    "styles": Setting(
        "Generated rows", "Digits drawn from stroke templates, in styles that MNIST lacks.",
        int, 0, 500_000),
    "seed": Setting(
        "Seed", "Fixes every random choice, so that a run can be repeated exactly.",
        int, 0, 2**31 - 1),
}
# fmt: on

PRESETS: dict[str, dict[str, Any]] = {
    "Handwriting": {},
    "Plain pixels": {"features": "pixels"},
    "Gradient descent": {"features": "pixels", "optimizer": "gd"},
    "Hidden layer": {"features": "pixels", "hidden": 100},
}


@dataclass(frozen=True)
class Recipe:
    family: str
    features: str
    hidden: int
    optimizer: str
    l2: float
    learning_rate: float | None
    batch_size: int | None
    epochs: int
    validation: float
    limit: int | None
    classes: tuple[str, ...]
    styles: int
    seed: int

    def __post_init__(self) -> None:
        for name, value in self.choices().items():
            SETTINGS[name].check(value)
        if reason := conflict(self.choices()):
            raise InputError(reason)

    @classmethod
    def suited(cls, data: Dataset | None = None, **choices: Any) -> Self:
        """Fill in the settings left out with values that suit the rest. No data means MNIST."""
        given: dict[str, Any] = {"family": "softmax", "features": "directions", "hidden": 0}
        given |= {name: value for name, value in choices.items() if value is not None}
        for name, value in given.items():
            if name not in SETTINGS:
                raise InputError(f"There is no setting “{name}”; there are {', '.join(SETTINGS)}.")
            SETTINGS[name].check(value)
        given.setdefault("optimizer", suited_optimizer(given))
        labels = given.pop("classes", ())
        features, optimizer = FEATURE_MAPS[given["features"]], OPTIMIZERS[given["optimizer"]]
        wants_styles = "limit" not in given and (data is None or data.is_mnist)
        rate = optimizer.learning_rate
        if rate is not None:
            brightness = max(1, round(data.brightness)) if data else 1
            steepness = FAMILIES[given["family"]].steepness * features.steepness * brightness
            rate = float(f"{rate / steepness:.1g}")
        defaults: dict[str, Any] = {
            "l2": features.l2,
            "learning_rate": rate,
            "batch_size": optimizer.batch_size,
            "epochs": optimizer.epochs,
            "validation": 0.1,
            "limit": None,
            "classes": split_labels(labels) if isinstance(labels, str) else tuple(map(str, labels)),
            "styles": features.styles if wants_styles else 0,
            "seed": 0,
        }
        return cls(**defaults | given)

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.epochs, self.learning_rate or 0, self.batch_size or 0, self.seed)

    def choices(self) -> dict[str, Any]:
        """The settings that apply."""
        return {name: value for name, value in asdict(self).items() if value not in (None, ())}

    def flags(self) -> list[str]:
        return [
            f"{flag(name)}={join_labels(value) if name == 'classes' else value}"
            for name, value in self.choices().items()
        ]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def suited_optimizer(given: Mapping[str, Any]) -> str:
    if given["hidden"]:
        return "adam"
    if "batch_size" in given:
        return "sgd"
    return "gd" if "learning_rate" in given else "lbfgs"


def conflict(choices: Mapping[str, Any]) -> str:
    """Why these choices make no sense together; empty if they do."""
    optimizer = OPTIMIZERS[choices["optimizer"]]
    if choices["hidden"] and choices["family"] != "softmax":
        return "A hidden layer learns features for the softmax, so it needs the softmax family."
    if choices["hidden"] and optimizer.convex_only:
        return f"{optimizer.title} needs a convex objective, and a hidden layer’s is not convex."
    if "learning_rate" in choices and optimizer.learning_rate is None:
        return f"{optimizer.title} finds its own step size, so it takes no learning rate."
    if "batch_size" in choices and optimizer.batch_size is None:
        return f"{optimizer.title} uses every row in each step, so it takes no batch size."
    return ""
