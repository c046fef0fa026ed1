"""The scene of Mistakes: the rows that a model can be measured on, and measuring it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from digitpad.dataset import Rows
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model
from digitpad.scenes.mistakes.mistakes_state import ROWS_CAPTIONS, MistakesState
from digitpad.scenes.scene import Remembering, Scene
from digitpad.training.learnt import is_own
from digitpad.training.scoring import Selection
from digitpad.wording import counted
from digitpad.workspace.data_source import Source
from digitpad.workspace.origins import KnownFiles, origin_of
from digitpad.workspace.recipe_scores import RecipeScores, ScoredRecipe
from digitpad.workspace.sources import Sources


@dataclass(frozen=True)
class RowsChoice:
    """An entry of the list of rows to measure the model on."""

    rows: str
    """One of the ids in `ROWS_CAPTIONS`."""
    source: Source | None = None
    """None stands for the data that the model was trained on."""

    @property
    def data(self) -> str:
        """What a state calls its data."""
        return self.source.kind if self.source else "model"

    @property
    def title(self) -> str:
        if self.source is None:
            return ROWS_CAPTIONS[self.rows]
        if self.rows == "unseen":
            return self.source.name
        return f"{ROWS_CAPTIONS[self.rows]} of {self.source.name}"

    def find_source(self, model: Model, sources: Sources, known: KnownFiles) -> Source:
        """The data that this entry stands for. It may have to read files, so call it in a job."""
        if self.source:
            return sources.up_to_date(self.source)
        return origin_of(model, sources, known)

    def select(self, model: Model, source: Source) -> Selection:
        wanted = None if self.rows == "unseen" else cast(Rows, self.rows)
        every_row = replace(self, rows="all")
        return source.rows_to_score(model, wanted, f"choose “{every_row.title}”")


class Measured(NamedTuple):
    """The rows that a model was measured on, and how it did."""

    selection: Selection
    evaluation: Evaluation
    writers: list[str]
    """Everyone who drew any of the chosen rows, whichever of them is picked."""


class MistakesScene(Scene[MistakesState]):
    """The rows on which the Mistakes tab measures the model.

    While the file that its state names is not open, they are the model's own data.
    Unless its state names the rows, a model of a small data set is shown cross-validated.
    """

    def __init__(self, memory: Remembering, sources: Sources, recipe_scores: RecipeScores) -> None:
        super().__init__(MistakesState, memory)
        self._sources = sources
        self._recipe_scores = recipe_scores

    @property
    def in_effect(self) -> MistakesState:
        state = self._usable_state
        return replace(state, rows=state.rows or self._usual_rows(state.data))

    @property
    def _usable_state(self) -> MistakesState:
        if self.state.data == "file" and not self._sources.opened:
            return replace(self.state, data="model", rows=None, writer="")
        return self.state

    def _usual_rows(self, data: str) -> str:
        return "folds" if data == "model" and self._recipe_scores.comes_first else "unseen"

    def change(self, **values: Any) -> None:
        self.show(self._usable_state.changed(**values))

    def pick(self, choice: RowsChoice) -> None:
        """Take an entry of the list. The usual one is not pinned, so the next model has its own."""
        is_usual = choice.rows == self._usual_rows(choice.data)
        self.change(data=choice.data, rows=None if is_usual else choice.rows)

    def measure(self, model: Model, choice: RowsChoice, known: KnownFiles, writer: str) -> Measured:
        """Score the chosen rows, or only this writer's if there are any. Call this in a job."""
        source = choice.find_source(model, self._sources, known)
        if choice.rows == "folds":
            scored = self._recipe_scores.of(model, source)
            return narrowed_to(writer, selection_of_folds(model, scored), scored.result.evaluation)
        selection = choice.select(model, source)
        return narrowed_to(writer, selection, selection.score(model))

    @property
    def choice(self) -> RowsChoice:
        state = self.in_effect
        sources: dict[str, Source] = {source.kind: source for source in self._sources.all()}
        return RowsChoice(state.rows or "unseen", sources.get(state.data))

    def choices(self) -> list[RowsChoice]:
        """The list's entries: the model's own data, then the user's drawings and the open file."""
        choices = [RowsChoice(rows) for rows in ROWS_CAPTIONS]
        for source in self._sources.all():
            if source.kind != "mnist":
                choices += [RowsChoice("unseen", source), RowsChoice("all", source)]
        if self.choice not in choices:  # a lesson can name any rows of its file
            choices.append(self.choice)
        return choices


def selection_of_folds(model: Model, scored: ScoredRecipe) -> Selection:
    """The cross-validated rows, named so that nobody takes their answers for the model's own."""
    result = scored.result
    parts = counted(len(result.writers), "writer") if result.by_writer else f"{result.folds} parts"
    name = (
        f"{scored.data.short_name}, by cross-validation: each of {parts} is read by "
        "a model of this recipe that was trained on others"
    )
    remarks = list(result.remarks)
    if scored.caveat:
        remarks.append(scored.caveat)
    if not is_own(model, scored.data):
        remarks.append("The data has changed since this model was trained. These are its rows now.")
    if model.trained_on.drawings:
        remarks.append("The drawings that this model has learnt from play no part here.")
    return Selection(
        scored.data.drawn_with(model.pen), result.evaluation.rows, name, tuple(remarks)
    )


def narrowed_to(writer: str, selection: Selection, evaluation: Evaluation) -> Measured:
    """The measurement of this writer's rows alone, if there are any; else of them all."""
    evaluation = replace(evaluation, scored_on=selection.name)
    if selection.data.writers is None:
        return Measured(selection, evaluation, [])
    row_writers = selection.data.writers[evaluation.rows]
    writers = sorted(set(row_writers.tolist()))
    if writer in writers:
        evaluation = evaluation.part(row_writers == writer, f"{writer}’s part of {selection.name}")
    return Measured(selection, evaluation, writers)
