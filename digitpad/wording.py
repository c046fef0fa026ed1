"""What the engine's parts are called, and what is said about them, by their ids."""

from dataclasses import dataclass

from digitpad.engine.classifier import Classifier
from digitpad.engine.features import FeatureMap, id_of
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
    "sgd": "SGD with momentum",
    "adam": "Adam",
    "lbfgs": "L-BFGS",
    "newton": "Newton’s method",
}
ENDINGS = {
    Ending.CONVERGED: "Converged: there is almost nothing left to gain.",
    Ending.OUT_OF_EPOCHS: "Not converged: it has used all of its epochs, and more would gain more.",
    Ending.STALLED: "Not converged: no step that it tried lowered the objective.",
}


def title(part: str) -> str:
    return TITLES.get(part, part)


@dataclass(frozen=True)
class FamilyWords:
    mean: str = "output"
    loss: str = "its loss"
    caveat: str = ""
    """What the bars must say, where the means are not probabilities that sum to one."""
    shows_exponentials: bool = False


FAMILY_WORDS = {
    "softmax": FamilyWords("÷ sum = probability", "−log(its probability)", shows_exponentials=True),
    "one-vs-all": FamilyWords(
        "sigmoid(score)",
        "the sum of −log(probability of the right yes or no)",
        "Separate yes-or-no answers: these do not sum to 100%.",
    ),
    "least-squares": FamilyWords(
        "output",
        "half the sum of (output − target)²",
        "Not probabilities: these can fall below 0% or pass 100%.",
    ),
}
ONE_SCORE = FamilyWords("sigmoid(score)", "−log(its probability)")


def family_words(model: Classifier) -> FamilyWords:
    return ONE_SCORE if len(model.bias) == 1 else FAMILY_WORDS.get(model.family.id, FamilyWords())


@dataclass(frozen=True)
class FeatureWords:
    pictures: str = "Each feature’s weight, row by row."
    evidence: str = "Each feature times its weight."
    tiles_title: str = ""
    """What to call the view of `tiles`, where they show something that `pictures` does not."""
    tiles: str = ""


PROJECTION = (
    "A projection, not the weights themselves: the {} weights whose scores come closest to this "
    "model’s, by least squares."
)
FEATURE_WORDS = {
    "pixels": FeatureWords(
        "Each pixel’s weight: ink there raises or lowers the class’s score.",
        "Each pixel’s ink times its weight.",
    ),
    "upright": FeatureWords(
        "Each pixel’s weight, on the digit after it is stood upright and resized.",
        "Each pixel’s ink times its weight, on the upright digit.",
    ),
    "quadratic": FeatureWords(
        PROJECTION.format("pixel"),
        "An attribution: how each pixel differs from the average image, times its weight for "
        "this drawing. Missing ink counts too.",
        "Components",
        "One for each principal component, and one for each product of two.",
    ),
    "directions": FeatureWords(
        PROJECTION.format("upright-pixel"),
        "An attribution, on the upright digit: sharp marks are edges that it has, and haze is "
        "edges that it lacks.",
        "Direction planes",
        "Each arrow’s plane is for the edges that face that way. Last come products of their "
        "leading components.",
    ),
}


def feature_words(feature_map: FeatureMap) -> FeatureWords:
    return FEATURE_WORDS.get(id_of(feature_map), FeatureWords())
