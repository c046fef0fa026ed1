"""Cross-validate a trained model's own recipe, which is the steadier score where rows are few."""

from typing import NamedTuple

from psygnal import Signal

from digitpad.data import opening
from digitpad.dataset import Dataset
from digitpad.engine.optimizers import Ending
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.training.cross_validation import CrossValidation, cross_validate
from digitpad.training.learnt import is_own
from digitpad.training.recipe import SETTINGS, Recipe
from digitpad.wording import outcome_of
from digitpad.workspace.data_source import Source, without_drawings
from digitpad.workspace.job import Job
from digitpad.workspace.kept_run import Run
from digitpad.workspace.lab import MOST_ROWS_UNASKED, Lab
from digitpad.workspace.models import Models
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources
from digitpad.workspace.trainer import Trainer

MOST_SECONDS_UNASKED = 10  # of the model's own training, which each fold takes again
WHOLE_OUTCOMES = {outcome_of(ending) for ending in Ending if ending is not Ending.DIVERGED}
NO_RECIPE = "This model does not say how it was trained, so it cannot be cross-validated."


class ScoredRecipe(NamedTuple):
    """A recipe's cross-validation, and the rows that it is of."""

    recipe: Recipe
    data: Dataset
    result: CrossValidation
    caveat: str
    """A sentence on why the score may flatter, if it may."""


class RecipeScores:
    """Cross-validates each run on a small data set as it ends, and any model on request."""

    changed = Signal()

    def __init__(
        self,
        services: Services,
        sources: Sources,
        trainer: Trainer,
        models: Models,
        lab: Lab,
        is_eager: bool,
    ) -> None:
        """Unless it `is_eager`, nothing is cross-validated without being asked for."""
        self.run: Run | None = None
        """The run that is being cross-validated or has been: the latest, or else the pad's."""
        self.of_run: ScoredRecipe | None = None
        self._services = services
        self._sources = sources
        self._trainer = trainer
        self._models = models
        self._lab = lab
        self._is_eager = is_eager
        self._latest: ScoredRecipe | None = None
        self._followed: tuple[Run | None, Source | None] = (None, None)
        self._job = Job(services.inbox, failed=self._forget_run)
        trainer.began.connect(self._forget_run)
        trainer.ended.connect(self._score_run)

    @property
    def comes_first(self) -> bool:
        """Whether cross-validation is the score to offer first for the model on the pad."""
        choice = self._models.choice
        is_as_trained = self._models.current is choice.model
        return is_as_trained and self._suits(choice.model, choice.run)

    def of(self, model: Model, source: Source) -> ScoredRecipe:
        """Cross-validate the model's recipe on the source's training rows. Call this in a job."""
        data = opening.pick(source.parts_for(model), "training")
        recipe = self._recipe_of(model, data)
        latest = self._latest
        if latest is None or latest.recipe != recipe or latest.data is not data:
            caveat = self._lab.caveat_on(source, data)
            latest = ScoredRecipe(recipe, data, cross_validate(recipe, data), caveat)
            self._latest = latest
        return latest

    def follow_pad(self) -> None:
        """Until a run is trained here, cross-validate the one on the pad, as no score is stored."""
        if self._trainer.active or self._trainer.latest:
            return
        run = self._models.choice.run
        model = self._models.choice.model
        source = None
        if run and not run.record.swept and self._suits(model, run):
            source = self._sources.at(without_drawings(run.record.source))
        if (run, source) == self._followed:
            return
        self._followed = (run, source)
        self._forget_run(run)
        if source:
            self.run = run
            self._job.start(lambda: self._of_same_rows(model, source), self._take)
            self.changed.emit()

    def _of_same_rows(self, model: Model, source: Source) -> ScoredRecipe:
        """As `of`, but only for data that has not changed: a score of other rows would mislead."""
        if not is_own(model, opening.pick(source.parts_for(model), "training")):
            raise InputError("The data has changed since this model was trained.")
        return self.of(model, source)

    def _recipe_of(self, model: Model, data: Dataset) -> Recipe:
        record = vars(model.recipe)
        if not record.get("optimizer"):
            raise InputError(NO_RECIPE)
        choices = {name: record.get(name) for name in SETTINGS}
        return self._services.catalogue.recipe(data, **choices)

    def _suits(self, model: Model, run: Run | None) -> bool:
        """Whether the model's data is small, and its recipe alone would soon train it again."""
        if not self._is_eager or (run and run.record.outcome not in WHOLE_OUTCOMES):
            return False
        if str(getattr(model.recipe, "optimizer", "")) not in self._services.catalogue.optimizers:
            return False  # it came from a plug-in that is not open
        is_limited = bool(getattr(model.recipe, "limit", None))  # its data may then be of any size
        is_small = 0 < len(model.seen) <= MOST_ROWS_UNASKED and not is_limited
        is_quick = model.results.get("seconds", 0) <= MOST_SECONDS_UNASKED
        return is_small and is_quick and not (model.suits_mnist or model.trained_on.drawings)

    def _forget_run(self, _: object) -> None:
        self._job.cancel()
        self.run = None
        self.of_run = None
        self.changed.emit()

    def _score_run(self, run: Run) -> None:
        is_worth_scoring = run.has_ended and run.frames and not run.record.swept
        source = self._sources.at(without_drawings(run.record.source))
        if is_worth_scoring and source and self._suits(run.frames[-1], run):
            model = run.frames[-1]
            self.run = run
            self._job.start(lambda: self.of(model, source), self._take)
            self.changed.emit()

    def _take(self, scored: ScoredRecipe) -> None:
        self.of_run = scored
        self.changed.emit()
