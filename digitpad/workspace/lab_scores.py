"""What the lab is asked to score, and working that out in a job."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from digitpad.data.editing import Edits, RowEdit, RowId
from digitpad.dataset import Dataset, Split
from digitpad.engine.arrays import Array
from digitpad.training.catalogue import Catalogue
from digitpad.training.cross_validation import CrossValidation, cross_validate
from digitpad.workspace.data_source import Source


@dataclass(frozen=True)
class LabRequest:
    """All that a score depends on. Equal requests have equal scores."""

    original: Source
    split: Split
    edits: Edits
    choices: Mapping[str, Any]
    """The settings that are not left to their defaults."""

    @classmethod
    def of(cls, source: Source, split: Split, choices: Mapping[str, Any]) -> "LabRequest":
        """Make a request, without the edits that change no row, such as a label that was kept."""
        changed_rows = {key: edit for key, edit in source.edits.rows.items() if edit != RowEdit()}
        edits = replace(source.edits, rows=changed_rows)
        return cls(source.original, split, edits, dict(choices))

    def is_of_same_data(self, other: "LabRequest") -> bool:
        """Whether both are of one data set, however edited. My drawings is edited in place."""
        are_drawings = self.original.kind == other.original.kind == "drawings"
        return are_drawings or (self.original is other.original and self.split == other.split)

    def differs_only_in_rows(self, other: "LabRequest") -> bool:
        """Whether single rows, relabelled or dropped, are all that may tell the two apart."""
        has_same_edits = replace(self.edits, rows={}) == replace(other.edits, rows={})
        return self.is_of_same_data(other) and has_same_edits and self.choices == other.choices


@dataclass(frozen=True, eq=False)
class LabelCheck:
    """A row that was read as another class than its label."""

    row_id: RowId
    data: Dataset
    row: int
    label: str
    read_as: str
    probability: float
    writer: str
    is_writer_unseen: bool
    """Whether the model that read it had no row by its writer."""

    @property
    def image(self) -> Array:
        return self.data.images[self.row]  # type: ignore[no-any-return]

    def with_names(self, names: Mapping[str, str]) -> "LabelCheck":
        label = names.get(self.label, self.label)
        return replace(self, label=label, read_as=names.get(self.read_as, self.read_as))


@dataclass(frozen=True, eq=False)
class LabScore:
    """A request's cross-validation, and the rows that it is of."""

    request: LabRequest
    data: Dataset
    result: CrossValidation
    writers: dict[str, float]
    """Each writer's accuracy, worst first, with those who are left out."""
    checks: list[LabelCheck]
    """The surest first. Their classes have the names in the files, which outlast any renaming."""
    mended_count: int
    """How many rows were relabelled or dropped."""


def score(
    request: LabRequest, source: Source, catalogue: Catalogue, earlier: LabScore | None
) -> LabScore:
    """Cross-validate. A writer who is left out keeps an `earlier` score, if that still holds."""

    def validate(rows: Dataset) -> CrossValidation:
        return cross_validate(catalogue.recipe(rows, **request.choices), rows)

    data = source.load(request.split)
    result = validate(data)
    edits = source.edits

    left_out = edits.left_out_writers(data)
    known = earlier.writers if earlier and judges_writers_alike(earlier.request, request) else {}
    if not left_out <= known.keys():
        known = validate(edits.with_every_writer().applied_to(data)).writers
    accuracies = result.writers | {name: known[name] for name in left_out & known.keys()}
    worst_first = dict(sorted(accuracies.items(), key=lambda item: (item[1], item[0])))

    checks = checks_of(result, data, edits)
    return LabScore(request, data, result, worst_first, checks, edits.mended_count(data))


def judges_writers_alike(one: LabRequest, other: LabRequest) -> bool:
    """Whether both have the same classes and settings, so that a writer's score still holds."""
    return one.edits.names == other.edits.names and one.choices == other.choices


def checks_of(result: CrossValidation, data: Dataset, edits: Edits) -> list[LabelCheck]:
    """The suspects that the user has not yet judged. Rows that are edited as one are asked once."""
    is_checked = edits.are_checked(data)
    checks: dict[RowId, LabelCheck] = {}
    for suspect in result.suspects:
        row_id = RowId.of(data, suspect.index)
        if is_checked[suspect.index] or row_id in checks:
            continue
        checks[row_id] = LabelCheck(
            row_id,
            data,
            suspect.index,
            label=row_id.label or suspect.label,
            read_as=edits.stored_name(suspect.read_as),
            probability=suspect.probability,
            writer=data.sole_writer if data.writers is None else str(data.writers[suspect.index]),
            is_writer_unseen=result.by_writer,
        )
    return list(checks.values())
