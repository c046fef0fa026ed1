"""The models that are side by side in Compare: the picked runs, and then some saved models."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from digitpad.engine.features import FeatureMaps
from digitpad.figures.weight_table import WeightRow, WeightTable, weight_table
from digitpad.model.trained import Model, Reading
from digitpad.scenes.compare.compare_state import CompareState
from digitpad.scenes.scene import Scene
from digitpad.store import library
from digitpad.workspace.compared_rows import (
    OnThePad,
    RowOpener,
    TriedPair,
    WantedRow,
    read_by_each,
    try_pair,
)
from digitpad.workspace.data_source import Source
from digitpad.workspace.derived import Derived
from digitpad.workspace.kept_run import Run
from digitpad.workspace.origins import KnownFiles, origin_of
from digitpad.workspace.pad import Pad
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

STAND_INS = tuple(reversed(library.SHIPPED))  # the textbook's model, and then the better one
WORKING = "Trying both on images that neither learnt from…"
STILL_TRAINING = "The images will come when both have finished training."


class TableQuestion(NamedTuple):
    rows: tuple[WantedRow, ...]
    feature_maps: FeatureMaps


class PadQuestion(NamedTuple):
    table: WeightTable
    character: OnThePad


@dataclass(frozen=True)
class PairQuestion:
    """The same two models make the same question, whichever table their rows are from."""

    labels_and_models: tuple[tuple[str, Model | None], ...]
    sources: Sequence[Source]
    known_files: KnownFiles
    rows: Sequence[WeightRow] = field(compare=False)


class Comparing(Scene[CompareState]):
    """The rows of Compare. Nothing is worked out until the view calls `update`."""

    worked_out = Signal()
    """There is a new table, or a new result for the pair of picked rows."""
    answered = Signal()
    """The rows have read what is on the pad."""

    def __init__(
        self,
        services: Services,
        runs: Runs,
        sources: Sources,
        pad: Pad,
        known_files: Callable[[Sequence[Run]], KnownFiles],
        model_paths: Callable[[], Mapping[str, Path]],
    ) -> None:
        super().__init__(CompareState, services.memory)
        self._services = services
        self._runs = runs
        self._sources = sources
        self._pad = pad
        self._known_files = known_files
        self._model_paths = model_paths
        self._opener = RowOpener()
        self._table = Derived(services, self._lay_out, self._take_table)
        self._answers = Derived(services, read_pad, self.answered.emit)
        self._pair = Derived(services, self._try_pair, self.worked_out.emit)

    # Which rows there are

    @property
    def has_own_rows(self) -> bool:
        """Whether anything has been picked. If not, the shipped models stand in."""
        return bool(self._runs.picked or self.state.models)

    @property
    def in_effect(self) -> CompareState:
        models = self.state.models if self.has_own_rows else STAND_INS
        count = len(self._runs.picked) + len(models)
        pair = tuple(row for row in self.state.pair if row < count)
        if count == 2 and len(pair) < 2:  # no other pair could be meant
            pair = (0, 1)
        return self.state.changed(models=models, pair=pair)

    def click_row(self, row: int) -> None:
        self.change(pair=self.in_effect.with_row_clicked(row).pair)

    def swap_pair(self) -> None:
        self.change(pair=self.in_effect.pair[::-1])

    def toggle_model(self, name: str) -> None:
        models = self.in_effect.models
        others = tuple(other for other in models if other != name)
        self.change(models=others if name in models else (*others, name), pair=())

    def toggle_run(self, run: Run) -> None:
        self._runs.show([run], run not in self._runs.picked)
        self.change(pair=())

    def toggle_sweep(self, group: str) -> None:
        self._runs.view_sweep("" if group == self._runs.viewed_sweep else group)
        self.change(pair=())

    # What has been worked out

    @property
    def table(self) -> WeightTable | None:
        return self._table.answer

    @property
    def table_problem(self) -> str:
        return self._table.problem

    @property
    def answers(self) -> Sequence[Reading | None]:
        """Each row's reading of the pad. A row that has not read it yet has None."""
        if self.table is None:
            return []
        readings: dict[Model | None, Reading | None] = {}
        if self._answers.question and self._answers.answer:
            models = (row.model for row in self._answers.question.table.rows)
            readings = dict(zip(models, self._answers.answer, strict=True))
        return [readings.get(row.model) for row in self.table.rows]

    @property
    def picked_rows(self) -> list[WeightRow]:
        rows = self.table.rows if self.table else ()
        return [rows[row] for row in self.in_effect.pair if row < len(rows)]

    @property
    def tried(self) -> TriedPair | None:
        """Where the two picked rows disagree, once that is known."""
        return self._pair.answer if self._pair.question == self._pair_question() else None

    @property
    def why_untried(self) -> str:
        """What to say in place of the two picked rows' images."""
        question = self._pair_question()
        if question is None:
            return STILL_TRAINING
        return self._pair.problem if question == self._pair.question else WORKING

    # Working it out

    def update(self) -> None:
        """Start on whatever is out of date."""
        paths = self._model_paths()
        rows = [
            *map(WantedRow.of_run, self._runs.picked),
            *(WantedRow.of_saved(name, paths.get(name)) for name in self.in_effect.models),
        ]
        self._table.ask(TableQuestion(tuple(rows), self._services.catalogue.features))
        self._ask_about_rows()

    def read_pad(self) -> None:
        if self.table:
            self._answers.ask(PadQuestion(self.table, OnThePad.of(self._pad)))

    def _take_table(self) -> None:
        self._ask_about_rows()
        self.worked_out.emit()

    def _ask_about_rows(self) -> None:
        self.read_pad()
        question = self._pair_question()
        if question:
            self._pair.ask(question)

    def _pair_question(self) -> PairQuestion | None:
        rows = self.picked_rows
        if len(rows) < 2 or self._table.question is None:
            return None
        if any(self._table.question.rows[row].is_training for row in self.in_effect.pair):
            return None
        models = tuple((row.label, row.model) for row in rows)
        return PairQuestion(models, self._sources.all(), self._known_files(self._runs.picked), rows)

    def _lay_out(self, question: TableQuestion) -> WeightTable:
        compared = self._opener.open(question.rows, question.feature_maps)
        are_all_runs = all(row.is_run for row in question.rows)
        return weight_table(compared, "run" if are_all_runs else "model")

    def _try_pair(self, question: PairQuestion) -> TriedPair:
        before, after = question.rows
        source_of = partial(origin_of, sources=self._sources, known=question.known_files)
        return try_pair(before, after, source_of)


def read_pad(question: PadQuestion) -> list[Reading | None]:
    return read_by_each([row.model for row in question.table.rows], question.character)
