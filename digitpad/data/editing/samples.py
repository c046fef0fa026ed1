"""Know a data set by a few of its rows, so that it is found again after it has moved."""

import numpy as np

from digitpad.data.editing.row_ids import stored_keys
from digitpad.dataset import Dataset

SAMPLE_SIZE = 64

Sample = list[str]


def sample_of(data: Dataset) -> Sample:
    """The images with the lowest keys, and their labels. A few more rows hardly change it."""
    keys, rows = np.unique(stored_keys(data), return_index=True)
    lowest = zip(keys[:SAMPLE_SIZE].tolist(), rows[:SAMPLE_SIZE].tolist(), strict=True)
    # Cleaned data has the images of its original, but has had the edits already.
    mark = "cleaned " if data.was_checked else ""
    return [f"{mark}{key:x} {data.label(row)}" for key, row in lowest]


def are_of_same_data(one: Sample, other: Sample) -> bool:
    """Whether most of each sample is in the other, as it is after a late file is handed in."""
    return len(set(one) & set(other)) > max(len(one), len(other)) * 2 / 3
