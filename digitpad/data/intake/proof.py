"""What labelled digits prove: which way round the images are, and which digit a label means.

Handwriting reads a sample, whatever model is in use. It proves something only by being right about
the labels of most digits, and never by being sure. So letters and things are never turned.
"""

from collections.abc import Collection, Sequence

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.model.digit_likeness import DIGITS
from digitpad.model.packing import handwriting
from digitpad.model.trained import Model
from digitpad.treatments import Renumbering

DIGIT_LABELS = DIGITS | {"10"}
MOST_CLASSES = 6  # of the ten
WELL = 0.6  # the share of the rows read correctly that counts as reading them
CLEARLY = 0.3  # by how much that share must beat the other way's

Texts = Sequence[str | None]


def answers_to(images: Array, model: Model | None = None) -> Texts:
    return [reading.label for reading in (model or handwriting()).read(images)]


def share_right(answers: Texts, labels: Texts, classes: Collection[str] = DIGITS) -> float:
    """Of the rows labelled with one of the classes, the share that was answered with its label."""
    rows = zip(answers, labels, strict=True)
    is_right = [answer == label for answer, label in rows if label in classes]
    return float(np.mean(is_right)) if is_right else 0


def are_digits(answers: Texts, labels: Texts) -> bool:
    """Whether the rows were read well, and so were most of the ten digits."""
    classes_read = sum(share_right(answers, labels, {digit}) >= 0.5 for digit in DIGITS)
    return classes_read >= MOST_CLASSES and share_right(answers, labels) >= WELL


def renumbered(labels: Texts, renumbering: Renumbering | None) -> Texts:
    digits = renumbering.digits if renumbering else {}
    return [digits.get(label or "", label) for label in labels]


def proved_renumbering(answers: Texts, labels: Texts) -> Renumbering | None:
    """How labels that run from 1 to 10 stand for the digits, if the answers prove it."""
    from_one = renumbered(labels, Renumbering.FROM_ONE)
    if are_digits(answers, from_one):
        gain = share_right(answers, from_one) - share_right(answers, labels)
        return Renumbering.FROM_ONE if gain >= CLEARLY else None
    with_zero = renumbered(labels, Renumbering.TEN_FOR_ZERO)
    if are_digits(answers, with_zero) and share_right(answers, with_zero, {"0"}) >= WELL:
        return Renumbering.TEN_FOR_ZERO
    return None


def seem_transposed(images: Array) -> bool:
    """Whether images are plainly no digits as they are, and many different ones when transposed.

    That is no proof, so it only ever leads to a message.
    """

    def sure_answers(some: Array) -> Texts:
        return [reading.label for reading in handwriting().read(some) if not reading.unsure]

    if len(images) < MOST_CLASSES or len(sure_answers(images)) > 0.6 * len(images):
        return False
    transposed = sure_answers(images.swapaxes(1, 2))
    return len(transposed) >= 0.85 * len(images) and len(set(transposed)) >= MOST_CLASSES - 1
