"""The state of Data."""

from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from digitpad.dataset import Split
from digitpad.scenes.view_state import ViewState, view_setting

DATA_CAPTIONS = {"mnist": "MNIST", "drawings": "My drawings", "file": "The open file"}
PAGE_CAPTIONS = {"images": "Images", "classes": "Classes", "writers": "Writers"}
SPLIT_CAPTIONS = {split: split for split in get_args(Split)}
VIEW_CAPTIONS = {"picture": "Picture", "pixels": "0 to 255", "scaled": "0 to 1"}
LAST_ROW = 1_000_000  # no data set has more


@dataclass(frozen=True)
class DataState(ViewState):
    """Which images are in view, which of them is picked, and how that one is shown."""

    id = "data_view"

    # fmt: off
    data: str | None = view_setting(
        "Data set", "The data set to look at.", None, options=DATA_CAPTIONS)
    """Left out, it is the open file, or else MNIST."""
    split: str = view_setting(
        "Split", "The part of this data to look at.", "training", options=SPLIT_CAPTIONS)
    label: str = view_setting("Class", "Show only one class.", "", blank="All classes")
    row: int = view_setting("Row", "The picked image, counted from 1.", 1, int, 1, LAST_ROW)
    view: str = view_setting(
        "How to show it", "The picked image, or its numbers.", "picture", options=VIEW_CAPTIONS)
    page: str = view_setting(
        "Page", "The data set's images, classes or writers.", "images", options=PAGE_CAPTIONS)
    writer: str = view_setting("Writer", "The picked writer.", "", blank="All writers")
    # fmt: on

    def changed(self, **values: Any) -> Self:
        """Other images begin at their first row, and another data set has all its classes."""
        state = super().changed(**values)
        if "label" not in values and state.differs_from(self, "data"):
            state = replace(state, label="")
        if "writer" not in values and state.differs_from(self, "data", "split"):
            state = replace(state, writer="")
        if "row" not in values and state.differs_from(self, "data", "split", "label"):
            return replace(state, row=1)
        return state
