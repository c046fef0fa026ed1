"""The arithmetic of one reading, from the evidence to the loss."""

from typing import NamedTuple, Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import wanted_outputs
from digitpad.model.model_words import family_words
from digitpad.scenes.why.explained_digit import ExplainedDigit, exponentials
from digitpad.wording import signed

ABOUT_OFFSET = "The offset is the part of a score that no pixel accounts for."


class ScoreColumn(NamedTuple):
    """One step of the arithmetic, with a value for each score."""

    heading: str
    values: Array
    number_format: str

    def text(self, row: int) -> str:
        value = float(self.values[row])
        is_large = 1000 <= value < 1e9
        return signed(value, ",.0f" if is_large else f"z{self.number_format}")


def shifted_scores(digit: ExplainedDigit) -> Array:
    """The model's own scores with the user's shift. A lone score is a gap, which does not move."""
    scores = digit.why.scores.astype(float)
    return scores + digit.shift if len(scores) > 1 else scores


def is_baseline_the_bias(digit: ExplainedDigit) -> bool:
    return np.allclose(digit.why.baseline, digit.model.bias, atol=1e-3)


def score_columns(digit: ExplainedDigit, scores: Array, targets: Array) -> list[ScoreColumn]:
    words = family_words(digit.model)
    evidence = digit.why.scores - digit.why.baseline
    columns = [
        ScoreColumn("evidence", evidence, ".2f"),
        ScoreColumn(
            "+ bias" if is_baseline_the_bias(digit) else "+ offset", scores - evidence, ".2f"
        ),
        ScoreColumn("= score", scores, ".2f"),
    ]
    if words.shows_exponentials:
        columns.append(ScoreColumn("exp(score)", exponentials(scores), ".3g"))
    columns.append(ScoreColumn(words.mean, digit.model.family.mean(scores[None])[0], ".3f"))
    columns.append(ScoreColumn("target", targets, ".0f"))
    return columns


class Arithmetic(NamedTuple):
    """A row of arithmetic for each of a model's scores, and the loss that comes of them."""

    labels: tuple[str, ...]
    """The class of each score. A lone score is the second class's."""
    columns: list[ScoreColumn]
    targets: Array
    loss_in_words: str

    @classmethod
    def of(cls, digit: ExplainedDigit, true_class: int) -> Self:
        model = digit.model
        scores = shifted_scores(digit)
        targets = wanted_outputs(np.array([true_class]), len(scores))[0]
        loss = model.family.loss(scores[None], targets[None])[0]
        formula = family_words(model).loss
        words = f"If it is {model.classes[true_class]}, the loss is {formula} = {loss:z.4f}"
        labels = model.classes[-len(scores) :]
        return cls(labels, score_columns(digit, scores, targets), targets, words)
