"""The words that the window, the commands and Python share: for numbers, scores and settings."""

from collections.abc import Mapping, Sequence
from math import isclose
from typing import Any

from digitpad.engine.optimizers import Ending
from digitpad.score import Score, validation_score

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
}
# For the ticks of a sweep's axis, where the full titles would run together.
SHORT_TITLES = {"gd": "GD", "newton": "Newton", "upright": "Upright", "directions": "Directions"}
OUR_LBFGS = "Unlike the textbook’s, this L-BFGS is preconditioned, unless there is a hidden layer."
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
# The settings that describe a recipe, in the order in which they are said.
TELLING_SETTINGS = (
    "family",
    "features",
    "hidden",
    "optimizer",
    "learning_rate",
    "l2",
    "limit",
    "seed",
)
FINE_SPREAD = 0.0195  # a score that is out by under 2 points is worth a decimal
TIE = 1e-6  # numbers that differ by less than this share of themselves differ only by rounding
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def title(part: str) -> str:
    """What the part with this id is called. A plug-in's part goes by its id."""
    return TITLES.get(part, part)


def outcome_of(ending: Ending) -> str:
    """The id under which a run's record keeps its ending."""
    return ending.name.lower()


def outcome_in_brief(outcome: str) -> str:
    """A word or two for how a run ended, such as "not converged" or "stopped"."""
    if outcome in (outcome_of(Ending.OUT_OF_EPOCHS), outcome_of(Ending.STALLED)):
        return "not converged"
    return outcome.replace("_", " ") or "ended"


def counted(count: int, one: str, many: str = "") -> str:
    """A count with its noun: "1 run" or "1,200 runs". Give `many` where adding an s is wrong."""
    plural = many or f"{one}s"
    return f"{count:,} {one if count == 1 else plural}"


def are_the_digits(classes: Sequence[str]) -> bool:
    """Whether a model's classes are the ten digits, so that a sentence may call them that."""
    return len(classes) == 10 and all(label.isdecimal() for label in classes)


def percent(share: float, decimals: int = 1) -> str:
    """A share in per cent. Rounding never turns "very likely" into "certain"."""
    nearly_all = 1 - 10 ** -(decimals + 2)
    if nearly_all < share <= 1:
        share = nearly_all
    return f"{share:z.{decimals}%}".replace("-", "−")


def quoted(labels: Sequence[str]) -> str:
    """List some classes: “x”, “X” and “×”."""
    *first, last = [f"“{label}”" for label in labels]
    return f"{', '.join(first)} and {last}" if first else last


def score_percent(score: Score, decimals: int = 2) -> str:
    """A score's accuracy alone: "95%". Only a score from many rows has all of the `decimals`."""
    if score.is_rough:
        decimals = rough_decimals(score)
    return accuracy_percent(score.accuracy, decimals)


def accuracy_percent(accuracy: float, decimals: int) -> str:
    """Unlike a probability, an accuracy can truly be 100%."""
    return "100%" if accuracy == 1 else percent(accuracy, decimals)


def rough_decimals(score: Score) -> int:
    """How many decimals of a rough score's percentage mean something."""
    return 1 if score.spread < FINE_SPREAD else 0


def spread_in_points(score: Score) -> str:
    return f"{100 * score.spread:.{rough_decimals(score)}f}"


def give_or_take(score: Score) -> str:
    """How far a score may be out: "give or take 3 points". Empty for a score from many rows."""
    if not score.is_rough:
        return ""
    low, high = score.interval
    if score.accuracy + score.spread > 1:
        return f"perhaps as low as {percent(low, rough_decimals(score))}"
    if score.accuracy - score.spread < 0:
        return f"perhaps as high as {percent(high, rough_decimals(score))}"
    return f"give or take {spread_in_points(score)} points"


def score_in_words(score: Score, of_what: str = "right", decimals: int = 2) -> str:
    """A score for a sentence: "95% right, give or take 3 points", or "92.41% right"."""
    claim = f"{score_percent(score, decimals)} {of_what}".rstrip()
    return f"{claim}, {give_or_take(score)}" if score.is_rough else claim


def score_in_brief(score: Score, decimals: int = 2) -> str:
    """A score for a table's cell: "95% ±3", "92.41%" or, where ± would pass an end, "78–100%"."""
    share = score_percent(score, decimals)
    if not score.is_rough:
        return share
    passes_an_end = score.accuracy < score.spread or score.accuracy > 1 - score.spread
    if not passes_an_end:
        return f"{share} ±{spread_in_points(score)}"
    low, high = (f"{100 * end:.{rough_decimals(score)}f}" for end in score.interval)
    return f"{low}–{high.replace('100.0', '100')}%"


def accuracy_in_brief(results: Mapping[str, float], name: str, decimals: int = 2) -> str:
    """A run's "accuracy" or "validation_accuracy" for a table's cell, or a dash if it has none."""
    if name not in results:
        return "–"
    held_out = validation_score(results)
    if held_out and name == "validation_accuracy":
        return score_in_brief(held_out, decimals)
    # The training accuracy is no estimate, so it has no spread. It is rounded like its neighbour.
    if held_out and held_out.is_rough:
        decimals = rough_decimals(held_out)
    return accuracy_percent(results[name], decimals)


def signed(value: float, form: str = "+z.2f") -> str:
    """Write a number in a Python format, with a true minus sign in place of the hyphen."""
    return format(value, form).replace("-", "−")


def leaders(values: Mapping[str, float]) -> list[str]:
    """The name with the highest value or, in a tie, all of those that have it."""
    highest = max(values.values(), default=0)
    return [name for name, value in values.items() if isclose(value, highest, rel_tol=TIE)]


def plain_value(value: object) -> str:
    """A setting's value for a person to read: 0.0001, 7×10⁻⁶, 30,000 or Adam."""
    if isinstance(value, int):
        return f"{value:,d}"
    if not isinstance(value, float):
        return title(str(value))
    digits, _, exponent = f"{value:,g}".partition("e")
    if not exponent:
        return digits
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if digits == "1" else f"{digits}×{power}"


def setting_value(setting: str, value: object) -> str:
    """A value with the words that say what it is of, such as "L2 0.01" or "Batches of 64"."""
    return SETTING_VALUES.get(setting, "{}").format(plain_value(value))


def recipe_words(recipe: Mapping[str, Any], leave_out: str = "") -> dict[str, str]:
    """The words that tell a recipe from others, by setting."""
    # Where the optimizer varies, so does the rate, since each has its own.
    left_out = {leave_out, "learning_rate"} if leave_out == "optimizer" else {leave_out}
    words = {}
    for setting in TELLING_SETTINGS:
        value = recipe.get(setting)
        # A zero usually goes without saying, but having no penalty is a choice worth naming.
        is_telling = bool(value) or (setting == "l2" and value == 0)
        if is_telling and setting not in left_out:
            words[setting] = setting_value(setting, value)
    classes = recipe.get("classes")
    if classes:
        is_list = isinstance(classes, list | tuple)  # a record from a file may hold anything
        words["classes"] = " vs ".join(map(str, classes)) if is_list else ""
    return words
