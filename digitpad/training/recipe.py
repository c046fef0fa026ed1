"""A recipe is every choice of a training run. The form and the flags are built from SETTINGS."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from digitpad.dataset import Dataset
from digitpad.engine.families import FAMILIES, SOFTMAX, Family
from digitpad.engine.features import FEATURE_MAPS, FeatureMap
from digitpad.engine.fitting import Schedule
from digitpad.engine.optimizers import OPTIMIZERS, Optimizer
from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN, FINE_PEN
from digitpad.training.own_optimizers import OwnOptimizer
from digitpad.training.setting import Setting, join_labels, ladder, split_labels
from digitpad.wording import OUR_LBFGS, title

Choices = Mapping[str, Any]
"""Some of a recipe's settings, by name."""

PARTS = ("family", "features", "optimizer")
"""The settings whose values are objects. Records and flags give each by its id."""

MNIST_ROWS = 60_000
MNIST_CLASSES = 10
L2_GROWTH = 1.25  # the L2 that suits n rows goes as 1 / n to this power
USUAL_VALIDATION = 0.1
ENOUGH_STEPS = 500  # with more steps than this, a run on few rows gains little on validation rows
EPOCHS_FOR_FEW_ROWS = (20, 50, 100)


def setting(*about: Any, **more: Any) -> Any:
    """A field of the recipe, with its `Setting` beside it."""
    return field(metadata={"setting": Setting(*about, **more)})


def suited_optimizer(chosen: Choices, data: Dataset | None) -> Optimizer:
    if chosen["hidden"]:
        return OPTIMIZERS["adam"]
    if "batch_size" in chosen:
        return OPTIMIZERS["momentum"]
    return OPTIMIZERS["gd" if "learning_rate" in chosen else "lbfgs"]


def suited_l2(chosen: Choices, data: Dataset | None) -> float:
    """The features' usual penalty, made stronger for a small data set, which is easy to memorise.

    A row limit does not count, since it is there to show overfitting. A hidden layer's short run
    is held back enough by stopping early.
    """
    features: type[FeatureMap] = chosen["features"]
    if not data or len(data) >= MNIST_ROWS or chosen["hidden"]:
        return features.l2
    grown = features.l2 * (MNIST_ROWS / len(data)) ** L2_GROWTH
    return min(to_one_digit(grown), features.l2_for_few)


def to_one_digit(value: float) -> float:
    """The value rounded to one significant digit, which reads well in the form."""
    return float(f"{value:.1g}")


def suited_rate(chosen: Choices, data: Dataset | None) -> float | None:
    """The optimizer's usual rate, made smaller where the objective is steeper than on MNIST."""
    usual: float | None = getattr(chosen["optimizer"], "learning_rate", None)
    if usual is None or isinstance(chosen["optimizer"], OwnOptimizer):
        return usual
    brightness = max(1, round(data.brightness)) if data else 1
    steepness = chosen["family"].steepness * chosen["features"].steepness * brightness
    return to_one_digit(usual / steepness)


def suited_epochs(chosen: Choices, data: Dataset | None) -> int:
    """The optimizer's usual epochs, or more where few rows make few batches, and so few steps."""
    optimizer: Optimizer = chosen["optimizer"]
    if optimizer.batch_size is None or isinstance(optimizer, OwnOptimizer):
        return optimizer.epochs
    # Asking for large batches is asking for few steps, so more epochs do not make up for it.
    batch_size = min(chosen["batch_size"], optimizer.batch_size)
    steps_per_epoch = estimated_training_rows(chosen, data) / batch_size
    for epochs in (optimizer.epochs, *EPOCHS_FOR_FEW_ROWS):
        if epochs * steps_per_epoch >= ENOUGH_STEPS:
            return epochs
    return max(EPOCHS_FOR_FEW_ROWS)


def estimated_training_rows(chosen: Choices, data: Dataset | None) -> float:
    """About how many rows a run learns from, if all the classes are equally common."""
    rows: float = len(data) if data else MNIST_ROWS
    if chosen.get("classes"):
        all_classes = len(data.classes) if data else MNIST_CLASSES
        rows *= len(chosen["classes"]) / max(all_classes, len(chosen["classes"]))
    rows *= 1 - chosen.get("validation", USUAL_VALIDATION)
    limit: int | None = chosen.get("limit")
    if limit:
        rows = min(rows, limit)
    generated: int = chosen.get("styles", 0)
    return rows + generated


def suited_styles(chosen: Choices, data: Dataset | None) -> int:
    is_all_of_mnist = not chosen["limit"] and (data is None or data.is_mnist)
    return int(chosen["features"].styles) if is_all_of_mnist else 0


@dataclass(frozen=True)
class Recipe:
    """Make one with `suited`, or from names with a `Catalogue`.

    A setting's default may depend on the settings above it, and on any that the user stated.
    """

    # fmt: off
    family: Family = setting(
        "Family", "How scores become answers, and the loss that goes with that.",
        SOFTMAX, options=FAMILIES,
        caption="Kind of model")
    features: type[FeatureMap] = setting(
        "Features", "The numbers that the model is given for each image.",
        lambda *_: FEATURE_MAPS["directions"], options=FEATURE_MAPS, shapes_rows=True,
        caption="What it is given")
    hidden: int = setting(
        "Hidden units", "A layer of learned features under the softmax; 0 keeps the model linear.",
        0, int, 0, 1000,
        stops=(0, *ladder(1, 1000, digits=(1, 2, 5))))
    optimizer: Optimizer = setting(
        "Optimizer", f"The method that searches for the best weights. {OUR_LBFGS}",
        suited_optimizer, options=OPTIMIZERS,
        caption="Method (optimizer)")
    l2: float = setting(
        "L2", "The penalty on large weights: more gives a smoother model that overfits less.",
        suited_l2, float, 0, 10**6,
        caption="Weight penalty (L2)", stops=(0, *ladder(1e-7, 10)))
    learning_rate: float | None = setting(
        "Learning rate", "The size of each step: too small crawls, and too large diverges.",
        suited_rate, float, 1e-12, 10**12,
        caption="Step size (learning rate)", stops=ladder(1e-4, 100))
    batch_size: int | None = setting(
        "Batch size", "How many rows each step estimates the gradient from.",
        lambda chosen, _: chosen["optimizer"].batch_size, int, 1, 10**6,
        caption="Rows per step (batch)", stops=tuple(2**power for power in range(13)))
    epochs: int = setting(
        "Epochs", "The most rounds over the training rows; a run that converges stops sooner.",
        suited_epochs, int, 1, 100_000,
        caption="Rounds (epochs)", stops=ladder(1, 1000, digits=(1, 2, 5)))
    validation: float = setting(
        "Validation", "The share of rows kept out of training, to compare settings on.",
        USUAL_VALIDATION, float, 0, 0.9, shapes_rows=True,
        caption="Share held out (validation)", stops=tuple(step / 20 for step in range(11)))
    limit: int | None = setting(
        "Row limit", "Train on only this many rows, to see overfitting.",
        None, int, 1, 10**6, shapes_rows=True,
        caption="Rows to learn from (limit)", stops=(*ladder(10, 10_000), 30_000, None))
    classes: tuple[str, ...] = setting(
        "Classes", "Train on only these labels, such as 3,8.",
        (), split_labels, shapes_rows=True,
        caption="Only these classes")
    styles: int = setting(
        "Generated rows", "Digits drawn from stroke templates, in styles that MNIST lacks.",
        suited_styles, int, 0, 500_000, shapes_rows=True)
    seed: int = setting(
        "Seed", "Fixes every random choice, so that a run can be repeated exactly.",
        0, int, 0, 2**31 - 1, shapes_rows=True,
        caption="Random seed")
    # fmt: on

    @classmethod
    def suited(cls, data: Dataset | None = None, /, **choices: Any) -> Self:
        """Fill in the settings left out with values that suit the rest. No data means MNIST."""
        chosen = {}
        for name, value in choices.items():
            if name not in SETTINGS:
                raise InputError(f"There is no setting “{name}”; there are {', '.join(SETTINGS)}.")
            if value is not None:
                chosen[name] = value if name in PARTS else SETTINGS[name].checked(value)
        for name, about in SETTINGS.items():
            if name not in chosen:
                depends_on_others = callable(about.default)
                chosen[name] = about.default(chosen, data) if depends_on_others else about.default
        reason = conflict(chosen)
        if reason:
            raise InputError(reason)
        return cls(**chosen)

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.epochs, self.batch_size, self.seed)

    @property
    def pen(self) -> float:
        """How wide strokes are drawn for these features, in pixels."""
        return FINE_PEN if self.features.takes_any_pen else BROAD_PEN

    def optimizer_with_rate(self) -> Optimizer:
        if self.learning_rate is None:
            return self.optimizer
        return self.optimizer.with_rate(self.learning_rate)

    def record(self) -> dict[str, Any]:
        """Every setting as a plain value that can be saved, with each part as its id."""
        return {name: value.id if name in PARTS else value for name, value in vars(self).items()}

    def choices(self) -> dict[str, Any]:
        """The record without the settings that do not apply."""
        return {name: value for name, value in self.record().items() if value not in (None, ())}

    def flags(self) -> list[str]:
        """The command line's words for this recipe."""
        return [
            f"{flag(name)}={join_labels(value) if name == 'classes' else value}"
            for name, value in self.choices().items()
        ]


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Recipe)}

FOLDS = Setting("The number of folds", "How many parts to hold out in turn.", 5, int, 2, 1000)
"""Cross-validation's one setting beyond the recipe."""

PRESETS: dict[str, dict[str, Any]] = {
    "Handwriting": {},
    "Plain pixels": {"features": "pixels"},
    "Gradient descent": {"features": "pixels", "optimizer": "gd"},
    "Hidden layer": {"features": "pixels", "hidden": 100},
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def conflict(choices: Choices) -> str:
    """Why these choices make no sense together; empty if they do. They must have an optimizer."""
    optimizer = choices["optimizer"]
    name = title(optimizer.id)
    if choices.get("hidden") and not choices.get("family", SOFTMAX).takes_hidden_layer:
        return "A hidden layer learns features for the softmax, so it needs the softmax family."
    if choices.get("hidden") and optimizer.convex_only:
        return f"{name} needs a convex objective, and a hidden layer’s is not convex."
    if choices.get("learning_rate") and not hasattr(optimizer, "learning_rate"):
        if isinstance(optimizer, OwnOptimizer) and optimizer.misnamed_rate:
            return optimizer.advice_on_rate()
        return f"{name} finds its own step size, so it takes no learning rate."
    if choices.get("batch_size") and optimizer.batch_size is None:
        return f"{name} uses every row in each step, so it takes no batch size."
    return ""
