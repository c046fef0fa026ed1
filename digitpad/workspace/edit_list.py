"""What the user has edited in a data set, to look over and to take back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from digitpad.data.editing import Edits, RowEdit, RowId
from digitpad.data.editing.row_ids import rows_with
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.wording import counted, quoted


class WideEdit(NamedTuple):
    """An edit of a whole writer or class, with the change that takes it back."""

    sentence: str
    take_back: Callable[[Edits], Edits]


@dataclass(frozen=True, eq=False)
class EditList:
    """The edits of writers and classes, then those of rows: in sum, and one by one."""

    wide_edits: list[WideEdit]
    sentences: list[str]
    images: Array
    captions: list[str]
    row_ids: list[RowId]


def list_edits(edits: Edits, data: Dataset) -> EditList:
    """List the edits of one split. Those of rows that have gone from the files are left out."""
    whole = data.edited.whole if data.edited else data
    found = dict(rows_with(edits.rows, whole))
    row_edits = [edits.rows[row_id] for row_id in found.values()]
    dropped = sum(edit.is_dropped for edit in row_edits)
    relabelled = sum(edit.label is not None for edit in row_edits)
    counts = {
        "Relabelled": relabelled,
        "Dropped": dropped,
        "Kept": len(row_edits) - relabelled - dropped,
    }
    sentences = [f"{done} {counted(count, 'row')}." for done, count in counts.items() if count]
    return EditList(
        [*edits_of_writers(edits, data), *edits_of_classes(edits, whole)],
        sentences,
        images=whole.images[np.array(list(found), int)],
        captions=[caption_of(row_id, edits) for row_id in found.values()],
        row_ids=list(found.values()),
    )


def edits_of_writers(edits: Edits, data: Dataset) -> list[WideEdit]:
    left_out = [
        WideEdit(f"Left out “{writer}”.", partial(Edits.let_in, data=data, writer=writer))
        for writer in sorted(edits.left_out_writers(data))
    ]
    added = [
        WideEdit(f"Added “{writer}” from a photo.", partial(Edits.remove_sheet, writer=writer))
        for writer in edits.sheets
    ]
    return left_out + added


def edits_of_classes(edits: Edits, whole: Dataset) -> list[WideEdit]:
    """List an edit for each new name of a class. It is a merge if several now have that name."""
    relabelled_as = {edit.label for edit in edits.rows.values() if edit.label}
    stored = {*whole.classes, *relabelled_as, *edits.names}
    listed = []
    for name in dict.fromkeys(edits.names.values()):
        renamed = [old for old, new in edits.names.items() if new == name]
        if sum(edits.names.get(label, label) == name for label in stored) > 1:
            sentence = f"Merged {quoted(renamed)} into “{name}”."
        else:
            sentence = f"Renamed {quoted(renamed)} to “{name}”."
        listed.append(WideEdit(sentence, partial(without_names, renamed)))
    return listed


def without_names(classes: Collection[str], edits: Edits) -> Edits:
    """Give some classes the names that the files have, unless that would merge them anew."""
    names = {old: new for old, new in edits.names.items() if old not in classes}
    for old, new in names.items():
        if new in classes:
            raise InputError(f"“{old}” is now called “{new}”. Rename that class first.")
    return replace(edits, names=names)


def caption_of(row_id: RowId, edits: Edits) -> str:
    edit: RowEdit = edits.rows[row_id]
    label = edits.names.get(row_id.label or "", row_id.label)
    if edit.label is not None:
        return f"{label}→{edits.names.get(edit.label, edit.label)}"
    return "dropped" if edit.is_dropped else f"kept {label}"


def without_rows(row_ids: Collection[RowId], edits: Edits) -> Edits:
    rows = {row_id: edit for row_id, edit in edits.rows.items() if row_id not in row_ids}
    return replace(edits, rows=rows)
