"""The scene of Mistakes: the rows that a model can be measured on, and measuring it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from digitpad.dataset import Rows
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model
from digitpad.scenes.mistakes.mistakes_state import ROWS_CAPTIONS, MistakesState
from digitpad.scenes.scene import Remembering, Scene
from digitpad.training.scoring import Selection
from digitpad.workspace.origins import KnownFiles, origin_of
from digitpad.workspace.sources import Source, Sources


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

    def select(self, model: Model, sources: Sources, known: KnownFiles) -> Selection:
        """The rows that this entry stands for. It may have to read files, so call it in a job."""
        if self.source:
            source = sources.up_to_date(self.source)
        else:
            source = origin_of(model, sources, known)
        wanted = None if self.rows == "unseen" else cast(Rows, self.rows)
        every_row = replace(self, rows="all")
        return source.rows_to_score(model, wanted, f"choose “{every_row.title}”")


class MistakesScene(Scene[MistakesState]):
    """While the file that its state names is not open, it measures on the model's own data."""

    def __init__(self, memory: Remembering, sources: Sources) -> None:
        super().__init__(MistakesState, memory)
        self._sources = sources

    @property
    def in_effect(self) -> MistakesState:
        if self.state.data == "file" and not self._sources.opened:
            return replace(self.state, data="model", rows="unseen", writer="")
        return self.state

    def change(self, **values: Any) -> None:
        self.show(self.in_effect.changed(**values))

    @property
    def choice(self) -> RowsChoice:
        state = self.in_effect
        sources: dict[str, Source] = {source.kind: source for source in self._sources.all()}
        return RowsChoice(state.rows, sources.get(state.data))

    def choices(self) -> list[RowsChoice]:
        """The list's entries: the model's own data, then the user's drawings and the open file."""
        choices = [RowsChoice(rows) for rows in ROWS_CAPTIONS]
        for source in self._sources.all():
            if source.kind != "mnist":
                choices += [RowsChoice("unseen", source), RowsChoice("all", source)]
        if self.choice not in choices:  # a lesson can name any rows of its file
            choices.append(self.choice)
        return choices


class Measured(NamedTuple):
    """The rows that a model was measured on, and how it did."""

    selection: Selection
    evaluation: Evaluation
    writers: list[str]
    """Everyone who drew any of the chosen rows, whichever of them is picked."""


def measure(model: Model, selection: Selection, writer: str) -> Measured:
    """Score the selected rows, or only this writer's if there are any."""
    if selection.data.writers is None:
        return Measured(selection, selection.score(model), [])
    row_writers = selection.data.writers[selection.rows]
    writers = sorted(set(row_writers.tolist()))
    if writer in writers:
        selection = replace(
            selection,
            rows=selection.rows[row_writers == writer],
            name=f"{writer}’s part of {selection.name}",
        )
    return Measured(selection, selection.score(model), writers)
