"""Vary one setting, and train a model for each of its values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.errors import DivergedError
from digitpad.ink.strokes import Drawing
from digitpad.model.trained import Model
from digitpad.printable import printable
from digitpad.score import Score, validation_score
from digitpad.training.recipe import Recipe
from digitpad.training.running import train
from digitpad.wording import ENDINGS, counted, outcome_of, score_in_words, setting_value


@dataclass(frozen=True, eq=False)
class SweepPoint:
    value: Any
    results: Mapping[str, float]
    """Empty if it diverged."""
    ending: str
    model: Model | None = None
    history: Mapping[str, list[float]] = field(default_factory=dict)
    """As a model's. A run that diverged has no model, but it has this."""
    outcome: str = ""
    """Its ending as an id."""

    @property
    def diverged(self) -> bool:
        return not self.results

    @property
    def score(self) -> Score | None:
        """Its validation accuracy, with how far that may be out."""
        return validation_score(self.results)


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    setting: str
    points: Sequence[SweepPoint]

    @property
    def best(self) -> SweepPoint | None:
        """The point with the best validation accuracy, and then the lowest validation loss.

        Training scores would only reward overfitting.
        """

        def merit(point: SweepPoint) -> tuple[float, float]:
            return point.results["validation_accuracy"], -point.results.get("validation_loss", inf)

        judged = [point for point in self.points if point.score]
        return max(judged, key=merit, default=None)

    @property
    def verdict(self) -> str:
        best = self.best
        if not (best and best.score):
            return "No value has a validation score, so none can be called the best."
        value = setting_value(self.setting, best.value)
        return f"Best: {value}, with {score_in_words(best.score, 'of the validation rows right')}."

    def __repr__(self) -> str:
        return printable(
            f"<Sweep of {self.setting}, {counted(len(self), 'point')}. {self.verdict}>"
        )

    def __iter__(self) -> Iterator[SweepPoint]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)


def points(
    setting: str, recipes: Sequence[Recipe], data: Dataset, drawings: Sequence[Drawing] = ()
) -> Iterator[SweepPoint]:
    """Train each recipe in turn, and give its point. One that diverges does not stop the rest."""
    values = told_apart([recipe.record()[setting] for recipe in recipes])
    for done, (recipe, value) in enumerate(zip(recipes, values, strict=True)):
        try:
            for last in train(recipe, data, drawings):
                stage = f"{setting_value(setting, value)}, epoch {last.epoch}"
                progress.report(stage, done / len(recipes))
        except DivergedError as error:
            yield SweepPoint(value, {}, str(error), history=error.history, outcome="diverged")
        else:
            assert last.ending
            model = last.model
            ending = ENDINGS[last.ending]
            outcome = outcome_of(last.ending)
            yield SweepPoint(value, model.results, ending, model, model.history, outcome)


def told_apart(values: Sequence[Any]) -> list[Any]:
    """The values, with a number after each name that repeats, as a function's closures do."""
    distinct = []
    for place, value in enumerate(values):
        number = values[:place].count(value) + 1
        distinct.append(f"{value} {number}" if values.count(value) > 1 else value)
    return distinct
