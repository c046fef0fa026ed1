"""The words that explain a model: its family, its features, its weights and its odds."""

from dataclasses import dataclass
from math import exp, log

from digitpad.engine.classifier import Classifier
from digitpad.engine.features import FeatureMap
from digitpad.model.trained import Reading, Sign
from digitpad.wording import TIE, leaders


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
    "softmax": FamilyWords(mean="÷ sum", loss="−ln(its probability)", shows_exponentials=True),
    "one-vs-all": FamilyWords(
        mean="sigmoid",
        loss="the sum of −ln(probability of the right yes or no)",
        caveat="Separate yes-or-no answers: these do not sum to 100%.",
    ),
    "least-squares": FamilyWords(
        mean="output",
        loss="half the sum of (output − target)²",
        caveat="Not probabilities: these can fall below 0% or pass 100%.",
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
    ahead = first if lead > 0 else second
    behind = second if lead > 0 else first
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
        tiles_title="Components",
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
        tiles_title="Edges",
        stage="Edges",
        about_stage=(
            "The digit is stood upright. The model is told only which way its edges face, and "
            "roughly where, so a wobble hardly matters. Click to see those numbers."
        ),
        in_a_row=BRIEF_LIKENESS,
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


def tied_classes(reading: Reading) -> list[str]:
    """Return the classes that share first place for a character, or none if each has a winner.

    A tied character has no answer, so neither has a number or a sum that it is part of.
    """
    for character in reading.characters or (reading,):
        in_first_place = leaders(character.probabilities)
        if len(in_first_place) > 1 and not isinstance(character, Sign):
            return in_first_place
    return []
