"""The state of Mistakes."""

from dataclasses import dataclass

from digitpad.scenes.view_state import ViewState, view_setting

DATA_CAPTIONS = {"model": "The model’s data", "drawings": "My drawings", "file": "The open file"}
ROWS_CAPTIONS = {
    "folds": "Cross-validation",
    "unseen": "Rows it never saw",
    "test": "The test set",
    "validation": "The validation rows",
    "training": "The training rows",
    "all": "Every row",
}


@dataclass(frozen=True)
class MistakesState(ViewState):
    """The rows that the pad's model is measured on, and the picked cell of the matrix."""

    id = "mistakes"

    # fmt: off
    data: str = view_setting(
        "Data", "The data set to measure the model on.", "model", options=DATA_CAPTIONS)
    rows: str | None = view_setting(
        "Rows", "The images to measure the model on.", None, options=ROWS_CAPTIONS)
    writer: str = view_setting("Writer", "Only one person’s drawings.", "", blank="All writers")
    true_class: str = view_setting("True class", "The row of the picked cell.", "")
    read_as: str = view_setting("Read as", "The column of the picked cell.", "")
    # fmt: on

    def cell_among(self, classes: tuple[str, ...]) -> tuple[int, int] | None:
        """The numbers of the picked cell's two classes. None if either is not among these."""
        if self.true_class in classes and self.read_as in classes:
            return classes.index(self.true_class), classes.index(self.read_as)
        return None
