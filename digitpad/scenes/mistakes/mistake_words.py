"""What is said of a model's mistakes, in the window and in their figure."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.figures.direction import in_reading_order
from digitpad.model.evaluation import Evaluation
from digitpad.wording import percent

ABOUT_THE_IMAGES = "Under each: what it is → what was read, and how surely."
ABOUT_THE_SCORES = (
    "Recall: of the images that are this class, those read as it. "
    "Precision: of the images read as this class, those that are."
)


def images_title(evaluation: Evaluation, cell: tuple[int, int] | None) -> str:
    """What to call the images of one cell of the matrix or, without one, all the mistakes."""
    if cell is None:
        return "Surest mistakes first"
    true, read = (evaluation.classes[number] for number in cell)
    return f"True {true}, read as {read}"


def image_words(evaluation: Evaluation, data_row: int) -> tuple[str, str, str]:
    """What a scored row is, what it was read as, and how surely."""
    entry = np.searchsorted(evaluation.rows, data_row)
    true = evaluation.classes[evaluation.targets[entry]]
    read = evaluation.classes[evaluation.guesses[entry]]
    return true, read, percent(evaluation.confidence[entry], decimals=0)


def image_caption(evaluation: Evaluation, data_row: int) -> str:
    """Those words on one line, such as "4→9 87%"."""
    true, read, sureness = image_words(evaluation, data_row)
    return in_reading_order(f"{true}→{read} {sureness}")


def recall_and_precision(counts: Array, number: int) -> list[str]:
    """A class's two shares in a confusion matrix, as fractions such as "9 / 10 = 90.0%"."""
    right = counts[number, number]
    totals = counts[number].sum(), counts[:, number].sum()
    return [fraction(right, total) for total in totals]


def fraction(right: int, total: int) -> str:
    return f"{right:,} / {total:,} = {percent(right / total)}" if total else "–"
