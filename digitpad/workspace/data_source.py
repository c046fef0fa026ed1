"""One data set with all its splits, where it came from, and the user's edits of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

from digitpad.data import opening
from digitpad.data.editing import NO_EDITS, Edits
from digitpad.data.names import name_of
from digitpad.dataset import Dataset, Rows, Split
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.edit_store import MNIST_ID, data_set_id
from digitpad.store.export.cleaned_data import cleaned_name
from digitpad.training.scoring import Selection, rows_to_score
from digitpad.treatments import ReadAs, Treatment


@dataclass(frozen=True, eq=False)
class Source:
    """A data set with all its splits, and where it came from."""

    name: str
    parts: opening.Source
    """A function for each split, which gives its edited rows. Only MNIST's take any time."""
    paths: Sequence[Path] = ()
    told: Treatment = field(default_factory=Treatment)
    """What the user has overridden."""
    kind: Literal["mnist", "drawings", "file"] = "file"
    data_set_id: str = ""
    """What its edits are stored under."""
    edits: Edits = NO_EDITS
    _original: "Source | None" = None
    """The source without its edits, if it has any."""
    _read_to_match: dict[ReadAs, opening.Source] = field(default_factory=dict)
    """The same files, as they were read for the last model that needed them read its own way."""

    @classmethod
    def read(cls, paths: tuple[Path, ...], told: Treatment, model: Model | None = None) -> "Source":
        with opening.open_data(paths, told, model) as readers:
            parts = {split: giving(with_caches_filled(read())) for split, read in readers.items()}
        return cls(name_of(paths), parts, paths, told, data_set_id=data_set_id(paths))

    @property
    def original(self) -> "Source":
        """The source as its files have it."""
        return self._original or self

    def with_edits(self, edits: Edits) -> "Source":
        """The source with these edits in the place of any that it has."""
        original = self.original
        if edits == self.edits:
            return self
        if not edits:
            return original

        def edited(split: Split | None) -> Dataset:
            return with_caches_filled(edits.applied_to(original.parts[split]()))

        parts = {split: cache(partial(edited, split)) for split in original.parts}
        return replace(original, parts=parts, edits=edits, _original=original)

    @property
    def place(self) -> dict[str, Any]:
        """What it takes to find the source again after a restart, as JSON values."""
        place: dict[str, Any] = {"kind": self.kind, "name": self.name}
        if self.kind == "file":
            told = asdict(self.told)
            told["range"] = list(self.told.range) if self.told.range else None
            del told["renumbering"]  # no user states that
            place["paths"] = [str(path) for path in self.paths]
            place["told"] = told
        return place

    def load(self, split: Split) -> Dataset:
        return opening.pick(self.parts, split)

    @property
    def row_count(self) -> int:
        return sum(len(read()) for read in self.parts.values())

    def unedited(self, split: Split) -> Dataset:
        return self.original.load(split)

    @property
    def cleaned_name(self) -> str:
        """A name for the file of its cleaned data, with the ending that the file must have."""
        name = self.paths[0].parent.name if len(self.paths) > 1 else self.name
        return cleaned_name(name, self.parts)

    @property
    def cleaned_path(self) -> Path:
        """Where to offer that file: beside the data, if that is a file or a folder."""
        folder = self.paths[0].absolute().parent if self.kind == "file" else Path()
        return folder / self.cleaned_name

    def has_rows_of(self, other: "Source") -> bool:
        """Tell whether both have the same images, labels and writers, in the same splits."""
        return self._content() == other._content()

    def _content(self) -> object:
        splits = {split: read() for split, read in self.parts.items()}
        return {
            split: (data.fingerprint, data.label_problem, data.writer_names())
            for split, data in splits.items()
        }

    def parts_for(self, model: Model) -> opening.Source:
        """Return the edited splits, read and named as the model's own data was."""
        unedited = self.original._unedited_parts_for(model)
        if not self.edits and not model.trained_on.renamed:
            return unedited
        known = self.original.parts
        edits = self.edits.as_named_for(model, self.unedited(self.first_split))
        if unedited is known and edits == self.edits:
            return self.parts

        def edited(split: Split | None) -> Dataset:
            return edits.applied_to(unedited[split](), known_as=known[split]())

        return {split: cache(partial(edited, split)) for split in unedited if split in known}

    @property
    def first_split(self) -> Split:
        """The split to train on, or else any that there is."""
        splits: list[Split] = [split for split in self.parts if split]
        if not splits or "training" in splits:
            return "training"
        return splits[0]

    def _unedited_parts_for(self, model: Model) -> opening.Source:
        """Return the splits, read again if the model's own data was read in another way."""
        if self.kind != "file" or self._is_read_as(model.read_as):
            return self.parts
        parts = self._read_to_match.get(model.read_as)
        if parts is None:
            parts = Source.read(tuple(self.paths), self.told, model).parts
            self._read_to_match.clear()
            self._read_to_match[model.read_as] = parts
        return parts

    def _is_read_as(self, wanted: ReadAs) -> bool:
        read_first_split = next(iter(self.parts.values()))
        actual = read_first_split().read_as
        is_same_kind = actual.pictures == wanted.pictures and actual.background == wanted.background
        return is_same_kind and wanted.treatment in (opening.UNTOLD, actual.treatment)

    def rows_to_score(self, model: Model, wanted: Rows | None, how_to_ask: str) -> Selection:
        return rows_to_score(model, self.parts_for(model), wanted, self.name, how_to_ask)


MNIST = Source("MNIST", opening.MNIST, kind="mnist", data_set_id=MNIST_ID)
"""MNIST with no edits. `Sources.mnist` has the user's."""


def with_caches_filled(data: Dataset) -> Dataset:
    """Work out the data's slow, cached properties here in the job, and not in the window."""
    _ = data.is_mnist
    _ = data.brightness
    return data


def giving(data: Dataset) -> Callable[[], Dataset]:
    return lambda: data


def without_drawings(place: Mapping[str, Any]) -> dict[str, Any]:
    """Return a stored place without its note on whether the user's drawings were added."""
    return {key: value for key, value in place.items() if key != "with_drawings"}


def files_at(place: Mapping[str, Any]) -> tuple[tuple[Path, ...], Treatment]:
    """The files of a stored place, and what the user had overridden in reading them."""
    try:
        first, *others = map(Path, place["paths"])
        return (first, *others), Treatment(**place["told"])
    except (KeyError, TypeError, ValueError):
        raise InputError("Where its data came from is no longer known.") from None
