"""The buttons that save an edited data set as a file, and train a model on it."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import row
from digitpad.workspace import Workspace


class CleanedButtons(QWidget):
    """Two buttons, which act on the data set that the Data tab has in view."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        hint = "Write the data, with your edits, as one new file."
        self._save = Button("save_cleaned", "Save cleaned data…", hint, self._save_cleaned)
        hint = "Train a model on this data, with your edits."
        self._train = Button("train_on_data", "Train on it", hint, self._start_training, "soft")
        self.setLayout(row(self._save, self._train, gap=theme.TIGHT + 2))

    def refresh(self, is_cramped: bool, has_labels: bool) -> None:
        work = self._work
        source = work.data_view.source
        self._save.show_as("Save…" if is_cramped else "Save cleaned data…")
        self._save.setVisible(source.kind == "file" or bool(source.edits))
        self._train.setEnabled(has_labels and not work.trainer.active)

    def _save_cleaned(self) -> None:
        source = self._work.data_view.source
        with self._work.messages.catching():
            path = dialogs.file_to_save(self, "Save cleaned data", str(source.cleaned_path))
            if path:
                self._work.sources.save_cleaned(source, path)

    def _start_training(self) -> None:
        with self._work.messages.catching():
            self._work.train_on_data_in_view()
