"""The words that every face uses: for numbers, and for the engine's parts, by their ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, isclose, log
from typing import Any

from digitpad.engine.classifier import Classifier
from digitpad.engine.features import FeatureMap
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
    if score.spread <= score.accuracy <= 1 - score.spread:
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


@dataclass(frozen=True)
class FamilyWords:
    """What is said about a family of models. The defaults do for any family."""

    mean: str = "output"
    """What to call the step from a score to an answer."""
    loss: str = "its loss"
    """The loss of one image, in words."""
    caveat: str = ""
    """What the bars must say, where the means are not probabilities that sum to one."""
    shows_exponentials: bool = False
    output: str = "Probability"
    """The heading over its answers."""


FAMILY_WORDS = {
    "softmax": FamilyWords("÷ sum", "−ln(its probability)", shows_exponentials=True),
    "one-vs-all": FamilyWords(
        "sigmoid",
        "the sum of −ln(probability of the right yes or no)",
        "Separate yes-or-no answers: these do not sum to 100%.",
    ),
    "least-squares": FamilyWords(
        "output",
        "half the sum of (output − target)²",
        "Not probabilities: these can fall below 0% or pass 100%.",
        output="Output",
    ),
}
# Logistic regression on two classes has a single score.
ONE_SCORE = FamilyWords("sigmoid", "−ln(its probability)")


def family_words(model: Classifier) -> FamilyWords:
    if len(model.bias) == 1:
        return ONE_SCORE
    return FAMILY_WORDS.get(model.family.id, FamilyWords())


def standing(model: Classifier, first: str, second: str, lead: float) -> str:
    """A sentence on one class's score against another's, and what that does to their odds."""
    if abs(lead) < TIE:
        return f"It is a tie: {first} and {second} have the same score."
    ahead, behind = (first, second) if lead > 0 else (second, first)
    gap = f"{ahead} leads by {abs(lead):.2f}"
    is_softmax = model.family.id == "softmax"
    is_lone_sigmoid = len(model.bias) == 1 and not model.family.is_quadratic
    if not (is_softmax or is_lone_sigmoid):  # only in these is the gap the logarithm of the odds
        return f"{gap}."
    return f"{gap}, which makes it {odds_in_words(abs(lead))} times as likely as {behind}."


def odds_in_words(gap: float) -> str:
    """The odds that a gap between two scores gives, `exp(gap)`, to two digits."""
    if gap > log(1_000_000):
        return "over a million"
    odds = exp(gap)
    if odds < 10:
        return f"{odds:.1f}"
    rounded = float(f"{odds:.2g}")
    return f"{rounded:,.0f}"


@dataclass(frozen=True)
class FeatureWords:
    """What is said about each picture of a kind of features. The defaults do for any kind."""

    pictures: str = "Each feature’s weight, row by row."
    evidence: str = "Each feature times its weight."
    tiles: str = "These numbers are all that the model is given."
    tiles_title: str = ""
    """What to call the view of `tiles`, where they show something that `pictures` does not."""
    stage: str = "Features"
    """What to call the step from the image to the features. Empty if there is none."""
    about_stage: str = "The numbers that are worked out from the image. Click to see them."
    in_a_row: str = "each square lists the features’ weights row by row, and is no image"
    """What a comparison of models must say of the pictures. Empty if they are plain pixels."""


LIKENESS = (
    "A rough view, not the weights themselves: these are the pixel weights that would come "
    "closest to this model’s scores."
)
BRIEF_LIKENESS = "a rough view, as the nearest pixel weights"
FEATURE_WORDS = {
    "pixels": FeatureWords(
        "One weight for each pixel: ink there raises or lowers the class’s score.",
        "Each pixel’s ink times its weight.",
        "This model is given the pixels themselves: 784 numbers, from 0 for paper to 1 for ink.",
        stage="",
        in_a_row="",
    ),
    "upright": FeatureWords(
        "One weight for each pixel of the digit, once it is stood upright and resized.",
        "Each pixel’s ink times its weight, on the upright digit.",
        "This model is given the 784 pixels of the digit, once it is stood upright and resized.",
        stage="Upright",
        about_stage="The digit is stood upright and resized, so that hands look more alike.",
        in_a_row="the weights are for the digit stood upright",
    ),
    "quadratic": FeatureWords(
        LIKENESS,
        "An estimate: how each pixel differs from the average image, times its weight for "
        "this drawing. Missing ink counts too.",
        "A number for each of the 40 main ways in which digits differ (components), and one for "
        "each pair of those multiplied together (products).",
        "Components",
        about_stage=(
            "The image is summed up by the 40 main ways in which digits differ. Click to see more."
        ),
        in_a_row=BRIEF_LIKENESS,
    ),
    "directions": FeatureWords(
        LIKENESS,
        "An estimate, on the upright digit: sharp marks are edges that it has, and haze is "
        "edges that it lacks.",
        "Each arrow’s grid is for the places where paper turns to ink, going that way. The "
        "last grid is for pairs of shapes that appear together.",
        "Edges",
        "Edges",
        "The digit is stood upright. The model is told only which way its edges face, and roughly "
        "where, so a wobble hardly matters. Click to see those numbers.",
        BRIEF_LIKENESS,
    ),
}


def feature_words(feature_map: FeatureMap) -> FeatureWords:
    return FEATURE_WORDS.get(feature_map.id, FeatureWords())


def weights_note(model: Classifier) -> str:
    """What a reader must know about the pictures of this model's weights."""
    note = feature_words(model.feature_map).pictures
    if len(model.bias) == 1:
        note += f" Logistic regression has one weight vector: for {model.classes[1]}."
    elif len(model.classes) == 2:
        note += " With two classes, only the difference of their weights matters."
    if model.hidden:
        note += " A network has no weights per class: these roughly blend its hidden units."
    return note
