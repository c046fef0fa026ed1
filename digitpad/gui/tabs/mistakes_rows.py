"""The rows that the Mistakes tab can measure a model on, and measuring it. This needs no Qt."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from digitpad.dataset import Rows
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model
from digitpad.training.scoring import Selection
from digitpad.workspace.origins import KnownFiles, origin_of
from digitpad.workspace.sources import Source, Sources

EVERY_ROW = "Every row"
# These are rows of the data that the model was trained on.
OWN_ROWS: dict[str, Rows | None] = {
    "Rows it never saw": None,
    "The test set": "test",
    "The validation rows": "validation",
    "The training rows": "training",
    EVERY_ROW: "all",
}


@dataclass(frozen=True)
class RowsChoice:
    """An entry of the list of rows to measure the model on."""

    title: str
    rows: Rows | None
    """None stands for all the rows that the model never saw."""
    source: Source | None = None
    """None stands for the data that the model was trained on."""

    def select(self, model: Model, sources: Sources, known: KnownFiles) -> Selection:
        """The rows that this entry stands for. It may have to read files, so call it in a job."""
        if self.source:
            source = sources.up_to_date(self.source)
            every_row = every_row_of(source)
        else:
            source = origin_of(model, sources, known)
            every_row = EVERY_ROW
        return source.rows_to_score(model, self.rows, f"choose “{every_row}”")


class Measured(NamedTuple):
    """The rows that a model was measured on, and how it did."""

    selection: Selection
    evaluation: Evaluation
    writers: list[str]
    """Everyone who drew any of the chosen rows, whichever of them is picked."""


def every_row_of(source: Source) -> str:
    return f"{EVERY_ROW} of {source.name}"


def choices_among(sources: Sources) -> list[RowsChoice]:
    """The list's entries: the model's own data, and then the user's drawings and the open file."""
    choices = [RowsChoice(title, rows) for title, rows in OWN_ROWS.items()]
    for source in sources.all():
        if source.kind != "mnist":
            choices.append(RowsChoice(source.name, None, source))
            choices.append(RowsChoice(every_row_of(source), "all", source))
    return choices


def measure(model: Model, selection: Selection, writer: str | None) -> Measured:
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
