"""The edits of one data set, and the rows that result from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from digitpad.data.editing.row_ids import RowId, rows_with, stored_keys
from digitpad.data.editing.sheets import AddedSheet, with_sheets
from digitpad.data.labels import checked_label
from digitpad.dataset import Dataset, Edited, in_order
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.rendering import FINE_PEN
from digitpad.model.trained import Model

Names = Mapping[str, str]
"""The name that each renamed class now has, by the name that it has in the files."""


class RowEdit(NamedTuple):
    """What the user decided about a row. With no new label, and not dropped, it was kept."""

    label: str | None = None
    is_dropped: bool = False


class EditCounts(NamedTuple):
    """How many rows of a data set the user has decided about."""

    relabelled: int
    kept: int
    dropped: int


@dataclass(frozen=True)
class Edits:
    """Each method that edits returns a new value.

    Methods take classes by their present names, and rows by their numbers in the data set that is
    given, which may be edited already. The fields hold classes by their names in the files.
    """

    rows: Mapping[RowId, RowEdit] = field(default_factory=dict)
    left_out: Mapping[str, int] = field(default_factory=dict)
    """Each writer who is left out, with the key of one of their images, in case of a new name."""
    names: Names = field(default_factory=dict)
    sheets: Mapping[str, AddedSheet] = field(default_factory=dict)
    """The sheets that were added, by their writers."""

    def __bool__(self) -> bool:
        return bool(self.rows or self.left_out or self.names or self.sheets)

    # Rows

    def relabel(self, data: Dataset, row: int, label: str) -> Self:
        row_id = RowId.of(data, row)
        stored_label = self.stored_name(checked_label(label))
        new_label = None if stored_label == row_id.label else stored_label
        return self._with_row(row_id, RowEdit(new_label))

    def keep(self, data: Dataset, row: int) -> Self:
        """Note that a row's present label was checked, and is right."""
        if self.are_checked(data)[row]:
            return self
        return self._with_row(RowId.of(data, row), RowEdit())

    def drop(self, data: Dataset, row: int) -> Self:
        return self._with_row(RowId.of(data, row), RowEdit(is_dropped=True))

    def _with_row(self, row_id: RowId, edit: RowEdit) -> Self:
        return replace(self, rows={**self.rows, row_id: edit})

    def are_checked(self, data: Dataset) -> Array:
        """For each row, whether the user has relabelled, kept or dropped it, now or earlier."""
        whole = data.edited.whole if data.edited else data
        is_checked = np.array(whole.was_checked or [False] * len(whole), bool)
        is_checked[list(self._row_edits(whole))] = True
        return is_checked[data.edited.rows] if data.edited else is_checked

    def counts(self, data: Dataset) -> EditCounts:
        """Count the edits of rows that are still in the files, by writers who are not left out."""
        whole = self._whole(data)
        is_left_out = self._are_left_out(whole)
        edits = [edit for row, edit in self._row_edits(whole).items() if not is_left_out[row]]
        dropped = sum(edit.is_dropped for edit in edits)
        relabelled = sum(edit.label is not None for edit in edits)
        return EditCounts(relabelled, len(edits) - relabelled - dropped, dropped)

    def mended_count(self, data: Dataset) -> int:
        """How many rows were relabelled or dropped, with those from before the data was saved."""
        counts = self.counts(data)
        return data.mended_count + counts.relabelled + counts.dropped

    def noted_in(self, data: Dataset) -> Dataset:
        """Edited rows, with what a cleaned file remembers of these edits."""
        was_checked = self.are_checked(data).tolist()
        return replace(data, was_checked=was_checked, mended_count=self.mended_count(data))

    def _row_edits(self, whole: Dataset) -> dict[int, RowEdit]:
        return {row: self.rows[row_id] for row, row_id in rows_with(self.rows, whole)}

    # Writers

    def leave_out(self, data: Dataset, writer: str) -> Self:
        whole = self._whole(data)
        keys = stored_keys(whole)
        is_theirs = np.array(whole.writer_names()) == writer
        if not is_theirs.any():
            raise InputError(f"{data.short_name} has no writer “{writer}”.")
        theirs_alone = np.setdiff1d(keys[is_theirs], keys[~is_theirs])
        image_key = theirs_alone[0] if theirs_alone.size else keys[is_theirs][0]
        return replace(self, left_out={**self.left_out, writer: int(image_key)})

    def let_in(self, data: Dataset, writer: str) -> Self:
        present_names = self._present_names_of_left_out(self._whole(data))
        left_out = {
            name: key for name, key in self.left_out.items() if present_names[name] != writer
        }
        return replace(self, left_out=left_out)

    def left_out_writers(self, data: Dataset) -> set[str]:
        """The writers who are left out, by their present names."""
        return set(filter(None, self._present_names_of_left_out(self._whole(data)).values()))

    def with_every_writer(self) -> Self:
        return replace(self, left_out={})

    def _present_names_of_left_out(self, whole: Dataset) -> dict[str, str | None]:
        """A name changes when its file is renamed, or when a second file states it too."""
        if not self.left_out:
            return {}
        writers = whole.writer_names()
        present_names: dict[str, str | None] = {}
        for name, image_key in self.left_out.items():
            if name in writers:
                present_names[name] = name
            else:
                rows = np.flatnonzero(stored_keys(whole) == np.uint64(image_key))
                present_names[name] = writers[rows[0]] if rows.size else None
        return present_names

    def _are_left_out(self, whole: Dataset) -> Array:
        names = list(filter(None, self._present_names_of_left_out(whole).values()))
        return np.isin(whole.writer_names(), names) if names else np.zeros(len(whole), bool)

    def add_sheet(self, data: Dataset, sheet: AddedSheet) -> Self:
        if sheet.writer in self._whole(data).writer_names():
            raise InputError(f"There is a writer “{sheet.writer}” already. Give another name.")
        sheet = replace(sheet, labels=tuple(map(self.stored_name, sheet.labels)))
        return replace(self, sheets={**self.sheets, sheet.writer: sheet})

    def remove_sheet(self, writer: str) -> Self:
        sheets = {name: sheet for name, sheet in self.sheets.items() if name != writer}
        left_out = {name: key for name, key in self.left_out.items() if name != writer}
        return replace(self, sheets=sheets, left_out=left_out)

    # Classes

    def rename(self, old: str, new: str) -> Self:
        """Give a class a new name. If another class has that name, the two are merged."""
        new = checked_label(new)
        if new == old:
            return self
        names = {**self.names, old: self.names.get(old, old)}
        names = {stored: new if now == old else now for stored, now in names.items()}
        return replace(self, names={stored: now for stored, now in names.items() if now != stored})

    def merge(self, classes: Collection[str], into: str) -> Self:
        merged = self
        for label in classes:
            merged = merged.rename(label, into)
        return merged

    def as_named_for(self, model: Model, data: Dataset) -> Self:
        """These edits, with the classes called what a model calls them."""
        stored = self._whole(data).classes

        def count_unknown(names: Names) -> int:
            return len(set(model.classes) - {names.get(label, label) for label in stored})

        choices: list[Names] = [self.names, {}]
        if model.trained_on.name == data.short_name:
            choices.insert(0, dict(model.trained_on.renamed))
        return replace(self, names=min(choices, key=count_unknown))  # of equals, the first

    def stored_name(self, label: str) -> str:
        """What the files call a class. Of classes that were merged, any one will do."""
        for stored in (label, *self.names):
            if self.names.get(stored, stored) == label:
                return stored
        return label

    # The result

    def applied_to(self, data: Dataset, known_as: Dataset | None = None) -> Dataset:
        """The edited rows, whose `edited` leads back. If nothing changes, it is the data itself.

        `known_as` is the same rows as they were read when they were edited, if that was otherwise.
        """
        data = data.unedited
        if not self:
            return data
        whole = self._whole(data)
        known = self._whole(known_as) if known_as and len(known_as) == len(data) else whole
        new_labels = self._new_labels(known)
        stays = self._rows_that_stay(known)
        is_renamed = any(label in self.names for label in whole.classes)
        if whole is data and stays.all() and not new_labels and not is_renamed:
            return data

        rows = np.flatnonzero(stays)
        edited = self._with_labels(whole, new_labels)
        if not stays.all():
            edited = edited.keeping(rows)
        fingerprint = data.drawn_with(FINE_PEN).fingerprint
        way_back = Edited(data, fingerprint, whole, rows, self.names)
        return replace(without_emptied_classes(edited), edited=way_back)

    def check_usable(self, data: Dataset) -> None:
        """Refuse edits that would leave a data set with no rows, or with too many classes."""
        whole = self._whole(data)
        if not self._rows_that_stay(whole).any():
            raise InputError(f"That would leave {data.short_name} with no rows.")
        in_order([*whole.classes, *self._new_labels(whole).values()])

    def _new_labels(self, whole: Dataset) -> dict[int, str]:
        return {row: edit.label for row, edit in self._row_edits(whole).items() if edit.label}

    def _rows_that_stay(self, whole: Dataset) -> Array:
        stays = ~self._are_left_out(whole)
        stays[[row for row, edit in self._row_edits(whole).items() if edit.is_dropped]] = False
        return stays

    def _whole(self, data: Dataset) -> Dataset:
        """The rows of the files and of the sheets, with nothing else done to them."""
        data = data.unedited
        takes_sheets = data.split in (None, "training")
        return with_sheets(data, self.sheets.values()) if takes_sheets else data

    def _with_labels(self, whole: Dataset, new_labels: Mapping[int, str]) -> Dataset:
        classes = in_order([*whole.classes, *new_labels.values()])
        targets = whole.with_classes(classes).targets  # which is a copy
        for row, label in new_labels.items():
            targets[row] = classes.index(label)
        return replace(whole, classes=classes, targets=targets).renamed(self.names)


NO_EDITS = Edits()


def without_emptied_classes(data: Dataset) -> Dataset:
    has_rows = np.isin(np.arange(len(data.classes)), data.targets)
    return data.with_classes(tuple(compress(data.classes, has_rows)))
