"""What the engine's parts are called, and what is said about them, by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from typing import Any

from digitpad.engine.classifier import Classifier
from digitpad.engine.features import FeatureMap
from digitpad.engine.optimizers import Ending

TITLES = {
    "softmax": "Softmax",
    "one-vs-all": "One-vs-all logistic",
    "least-squares": "Least squares",
    "pixels": "Pixels",
    "upright": "Upright pixels",
    "quadratic": "Quadratic",
    "directions": "Stroke directions",
    "gd": "Gradient descent",
    "sgd": "SGD",
    "momentum": "Momentum",
    "adam": "Adam",
    "lbfgs": "L-BFGS",
    "newton": "Newton’s method",
    "logistic": "Sigmoid",
    "and": "AND",
    "or": "OR",
    "xor": "XOR",
    "ring": "Ring",
    "spiral": "Spiral",
}
WALKERS = {"newton": "Newton", "all": "All together"}
MEASURE_WORDS = {
    "ink": "how much ink",
    "width": "how wide",
    "top": "how top-heavy",
    "middle": "ink in the middle",
}
ENDINGS = {
    Ending.CONVERGED: "Converged: there is almost nothing left to gain.",
    Ending.OUT_OF_EPOCHS: "Not converged: it has used all of its epochs, and more would gain more.",
    Ending.STALLED: "Not converged: no step that it tried lowered the objective.",
    Ending.SWINGING: (
        "Swinging: the objective went up as well as down, because the steps overshoot. "
        "Try a smaller learning rate."
    ),
    Ending.NO_MINIMUM: (
        "No minimum: some rows can be separated perfectly, so with no L2, larger weights always "
        "do better. Add some L2."
    ),
    Ending.DIVERGED: "Diverged: the objective grew instead of falling.",
}
# Endings that more epochs would not cure, and that a Python user is therefore warned of.
ENDINGS_TO_WARN_OF = Ending.SWINGING, Ending.NO_MINIMUM


SETTING_VALUES = {
    "l2": "L2 {}",
    "learning_rate": "Rate {}",
    "limit": "{} rows",
    "hidden": "{} hidden units",
    "batch_size": "Batches of {}",
    "epochs": "Epochs {}",
    "validation": "Validation {}",
    "styles": "{} generated rows",
    "seed": "Seed {}",
}
DIGITS_ABOVE = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def title(part: str) -> str:
    return TITLES.get(part, part)


def ending_in_brief(ending: str) -> str:
    """The words that an ending's sentence opens with, such as "not converged" or "stopped"."""
    return ending.split(":")[0].split(" at ")[0].lower()


def walker(name: str) -> str:
    """An optimizer's title on the Descent tab, which has little room."""
    return WALKERS.get(name) or title(name)


def measure_words(name: str) -> str:
    return MEASURE_WORDS.get(name, f"{name}, its first number")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(share: float, decimals: int = 1) -> str:
    """Rounding never turns "very likely" into "certain"."""
    most = 1 - 10 ** -(decimals + 2)
    return f"{most if most < share <= 1 else share:z.{decimals}%}".replace("-", "−")


def plain_value(value: object) -> str:
    """A setting's value for a person to read: 0.0001, 7×10⁻⁶, 30,000 or Adam."""
    if not isinstance(value, int | float):
        return title(str(value))
    digits, _, power = f"{value:,{'d' if isinstance(value, int) else 'g'}}".partition("e")
    if not power:
        return digits
    return f"{digits}×".removeprefix("1×") + "10" + str(int(power)).translate(DIGITS_ABOVE)


def setting_value(setting: str, value: object) -> str:
    return SETTING_VALUES.get(setting, "{}").format(plain_value(value))


def recipe_words(recipe: Mapping[str, Any], leave_out: str = "") -> dict[str, str]:
    """What tells a recipe from others, by setting."""
    said = ("family", "features", "hidden", "optimizer", "learning_rate", "l2", "limit", "seed")
    words = {
        name: setting_value(name, recipe[name])
        for name in said
        if name != leave_out and (recipe.get(name) or (recipe.get(name) == 0 and name == "l2"))
    }
    if classes := recipe.get("classes"):
        words["classes"] = (
            " vs ".join(map(str, classes)) if isinstance(classes, list | tuple) else ""
        )
    return words


@dataclass(frozen=True)
class FamilyWords:
    mean: str = "output"
    loss: str = "its loss"
    caveat: str = ""
    """What the bars must say, where the means are not probabilities that sum to one."""
    shows_exponentials: bool = False
    output: str = "Probability"


FAMILY_WORDS = {
    "softmax": FamilyWords("÷ sum", "−log(its probability)", shows_exponentials=True),
    "one-vs-all": FamilyWords(
        "sigmoid",
        "the sum of −log(probability of the right yes or no)",
        "Separate yes-or-no answers: these do not sum to 100%.",
    ),
    "least-squares": FamilyWords(
        "output",
        "half the sum of (output − target)²",
        "Not probabilities: these can fall below 0% or pass 100%.",
        output="Output",
    ),
}
ONE_SCORE = FamilyWords("sigmoid", "−log(its probability)")


def family_words(model: Classifier) -> FamilyWords:
    return ONE_SCORE if len(model.bias) == 1 else FAMILY_WORDS.get(model.family.id, FamilyWords())


def standing(model: Classifier, first: str, second: str, lead: float) -> str:
    """One class's score against another's, and what that does to their odds."""
    said = f"{first} {'leads' if lead >= 0 else 'trails'} by {abs(lead):.2f}"
    if (model.family.id != "softmax" and len(model.bias) > 1) or model.family.is_quadratic:
        return f"{said}."
    odds = exp(min(abs(lead), 20))
    times = f"{odds:.1f}" if odds < 10 else f"{float(f'{odds:.2g}'):,.0f}"
    times = "over a million" if odds > 1e6 else times
    ahead, behind = ("it", second) if lead >= 0 else (second, first)
    return f"{said}, which makes {ahead} {times} times as likely as {behind}."


@dataclass(frozen=True)
class FeatureWords:
    pictures: str = "Each feature’s weight, row by row."
    evidence: str = "Each feature times its weight."
    tiles: str = "These numbers are all that the model is given."
    tiles_title: str = ""
    """What to call the view of `tiles`, where they show something that `pictures` does not."""
    stage: str = "Features"
    """What to call the step from the image to these, if there is one."""
    about_stage: str = "The numbers that are worked out from the image. Click to see them."


LIKENESS = (
    "A likeness, not the weights themselves: these are the pixel weights that would come "
    "closest to this model’s scores."
)
FEATURE_WORDS = {
    "pixels": FeatureWords(
        "One weight for each pixel: ink there raises or lowers the class’s score.",
        "Each pixel’s ink times its weight.",
        "This model is given the pixels themselves: 784 numbers, from 0 for paper to 1 for ink.",
        stage="",
    ),
    "upright": FeatureWords(
        "One weight for each pixel of the digit, once it is stood upright and resized.",
        "Each pixel’s ink times its weight, on the upright digit.",
        "This model is given the 784 pixels of the digit, once it is stood upright and resized.",
        stage="Upright",
        about_stage="The digit is stood upright and resized, so that hands look more alike.",
    ),
    "quadratic": FeatureWords(
        LIKENESS,
        "An attribution: how each pixel differs from the average image, times its weight for "
        "this drawing. Missing ink counts too.",
        "A number for each of the 40 main ways in which digits differ (components), and one for "
        "each pair of those multiplied together (products).",
        "Components",
        about_stage=(
            "The image is summed up by the 40 main ways in which digits differ. Click to see more."
        ),
    ),
    "directions": FeatureWords(
        LIKENESS,
        "An attribution, on the upright digit: sharp marks are edges that it has, and haze is "
        "edges that it lacks.",
        "Each arrow’s grid is for the places where paper turns to ink, going that way. The "
        "last grid is for pairs of shapes that appear together.",
        "Edges",
        "Edges",
        "The digit is stood upright. The model is told only which way its edges face, and roughly "
        "where, so a wobble hardly matters. Click to see those numbers.",
    ),
}


def feature_words(feature_map: FeatureMap) -> FeatureWords:
    return FEATURE_WORDS.get(feature_map.id, FeatureWords())


def weights_note(model: Classifier) -> str:
    note = feature_words(model.feature_map).pictures
    if len(model.bias) == 1:
        note += f" Logistic regression has one weight vector: for {model.classes[1]}."
    elif len(model.classes) == 2:
        note += " With two classes, only the difference of their weights matters."
    if model.hidden:
        note += " A network has no weights per class: these count every unit as half on."
    return note
