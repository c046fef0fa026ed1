"""What the user has edited in a data set, to look over and to take back."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from digitpad.data.editing import Edits, RowEdit, RowId
from digitpad.data.editing.row_ids import rows_with
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.wording import counted
from digitpad.workspace.class_list import quoted


@dataclass(frozen=True, eq=False)
class EditList:
    """The edits in sentences, and each edited row's image, caption and id."""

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
    left_out = sorted(edits.left_out_writers(data))
    if left_out:
        sentences.append(f"Left out {quoted(left_out)}.")
    if edits.sheets:
        sentences.append(f"Added {quoted(list(edits.sheets))} from a photo.")
    if edits.names:
        renamings = ", ".join(f"“{old}” to “{new}”" for old, new in edits.names.items())
        sentences.append(f"Renamed {renamings}.")
    return EditList(
        sentences,
        images=whole.images[np.array(list(found), int)],
        captions=[caption_of(row_id, edits) for row_id in found.values()],
        row_ids=list(found.values()),
    )


def caption_of(row_id: RowId, edits: Edits) -> str:
    edit: RowEdit = edits.rows[row_id]
    label = edits.names.get(row_id.label or "", row_id.label)
    if edit.label is not None:
        return f"{label}→{edits.names.get(edit.label, edit.label)}"
    return "dropped" if edit.is_dropped else f"kept {label}"


def without_rows(row_ids: Collection[RowId], edits: Edits) -> Edits:
    rows = {row_id: edit for row_id, edit in edits.rows.items() if row_id not in row_ids}
    return replace(edits, rows=rows)
