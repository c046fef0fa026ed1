"""Is a model, or a data set, of handwritten digits? Labels cannot tell: shoes may be called 9."""

from collections.abc import Collection, Sequence

import numpy as np

from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.fast.blocks import spread_sample
from digitpad.model.packing import handwriting
from digitpad.model.trained import Model

DIGITS = frozenset("0123456789")
SAMPLE_ROWS = 60
MOST = 0.6  # Handwriting must agree with more than this share of the labels that are digits


def is_of_digits(model: Model) -> bool:
    """Whether the classes that are named as digits look like those digits.

    Handwriting reads each class's average, which the doubt keeps. So the answer is the same at
    every epoch of a run.
    """
    if model.suits_mnist:
        return True
    if DIGITS.isdisjoint(model.classes):
        return False
    if model.doubt is None:
        return True  # there is nothing to go by but the names
    scores, _ = handwriting().assess_edges(model.doubt.centres[: len(model.classes)])
    return agrees_with(scores, model.classes)


def holds_digits(data: Dataset) -> bool:
    """Whether the rows that are labelled as digits look like those digits."""
    is_digit_class = np.array([label in DIGITS for label in data.classes], bool)
    labelled = np.flatnonzero(data.targets != UNLABELLED)
    rows = spread_sample(labelled[is_digit_class[data.targets[labelled]]], SAMPLE_ROWS)
    if not rows.size:
        return False
    labels = [data.classes[target] for target in data.targets[rows]]
    return agrees_with(handwriting().scores(data.images[rows]), labels)


def agrees_with(scores: Array, labels: Sequence[str]) -> bool:
    """Whether Handwriting's scores, a row for each label, pick most of the labelled digits."""
    answers = [handwriting().classes[best] for best in scores.argmax(axis=1)]
    pairs = zip(answers, labels, strict=True)
    is_right = [answer == label for answer, label in pairs if label in DIGITS]
    return float(np.mean(is_right)) > MOST


def suit_other_things(drawn_classes: Collection[str], classes: Collection[str]) -> bool:
    """Whether drawings of these classes are worth offering to a model that is not of digits."""
    has_no_digits = DIGITS.isdisjoint(drawn_classes)
    shares_another_class = any(label in classes for label in set(drawn_classes) - DIGITS)
    return has_no_digits or shares_another_class
