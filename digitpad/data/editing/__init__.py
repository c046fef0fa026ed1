"""What a user mends in a data set, kept apart from its files, which are never changed."""

from digitpad.data.editing.edits import NO_EDITS, EditCounts, Edits, RowEdit
from digitpad.data.editing.row_ids import RowId
from digitpad.data.editing.sheets import AddedSheet

__all__ = ["NO_EDITS", "AddedSheet", "EditCounts", "Edits", "RowEdit", "RowId"]
