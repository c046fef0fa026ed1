"""What only a reader can tell: which way round the images are, and which digit a label means.

A judge is a model. The first one that finds a clear difference on a sample decides.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.reading.model import Model

FEWEST = 5  # images; one dash is a sure 1 when it is transposed
WELL = 0.6  # the share read right, or without doubt, that counts as reading a set
CLEARLY = 0.3  # by how much that share must beat the other way's

Texts = Sequence[str | None]


def share_right(judge: Model, guesses: Texts, labels: Texts) -> float:
    right = [g == label for g, label in zip(guesses, labels, strict=True) if label in judge.classes]
    return float(np.mean(right)) if len(right) >= FEWEST else 0


def reads_better(judges: Iterable[Model], other: Array, images: Array, labels: Texts) -> bool:
    """Whether `other` reads far better than `images`."""
    for judge in judges if len(images) >= FEWEST else ():
        right, sure = [], []
        for readings in map(judge.read, (images, other)):
            right.append(share_right(judge, [reading.label for reading in readings], labels))
            if right[0] > 1 - CLEARLY:
                return False  # nothing could beat that clearly
            answers = [reading.label for reading in readings if not reading.unsure]
            is_varied = len(set(answers)) >= min(3, len(judge.classes))
            sure.append(len(answers) / len(readings) * is_varied)
        for before, after in (right, sure):
            if max(before, after) >= WELL and abs(after - before) >= CLEARLY:
                return after > before
    return False


def are_digits(judge: Model, images: Array) -> bool:
    """Doubt alone lets blobs pass, but their probabilities are seldom high."""
    readings = judge.read(images)
    sure = [not r.unsure and max(r.probabilities.values()) > 0.97 for r in readings]
    return bool(np.mean(sure) >= 0.5)


def is_nearer(judge: Model, other: Array, images: Array) -> bool:
    """Whether `other` is more like the judge's training rows than `images` is."""
    return bool(np.median(judge.assess(other)[1]) <= np.median(judge.assess(images)[1]))


def true_digits(
    judges: Iterable[Model], images: Array, labels: Texts, classes: Sequence[str]
) -> tuple[dict[str, str], str]:
    """New names for labels that count the digits from 1, and the reason; or none."""
    if not set(classes) <= {str(number) for number in range(1, 11)} or len(images) < FEWEST:
        return {}, ""
    less_one = {label: str(int(label) - 1) for label in classes}
    for judge in judges:
        guesses = [reading.label for reading in judge.read(images)]
        shifted = share_right(judge, guesses, [less_one.get(label or "") for label in labels])
        as_given = share_right(judge, guesses, labels)
        if shifted >= max(WELL, as_given + CLEARLY):
            return less_one, "took 1 off each label, as they are shifted by one from the digits"
        if as_given >= WELL:
            tens = [
                guess == "0" for guess, label in zip(guesses, labels, strict=True) if label == "10"
            ]
            is_zero = bool(tens) and np.mean(tens) >= WELL
            return ({"10": "0"}, "read the label 10 as the digit 0") if is_zero else ({}, "")
    return {}, ""
