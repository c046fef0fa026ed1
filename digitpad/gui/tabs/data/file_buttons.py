"""The buttons under a data set's images: open another, and export the model's answers."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu, QWidget

from digitpad.data.opening import pick
from digitpad.data.predicting import Predicted
from digitpad.dataset import Split
from digitpad.gui.actions import Action, Actions
from digitpad.gui.look import theme
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, row
from digitpad.store.export.results import predictions, write_kaggle, write_predictions
from digitpad.workspace import Workspace


class FileButtons(QWidget):
    """Two buttons, each of which opens a short menu."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self._work = work
        hint = "Save what the pad’s model reads in every row."
        self._export = Button("export_predictions", "Export answers", hint)
        export_in_full = partial(self._export_predictions, for_kaggle=False)
        export_for_kaggle = partial(self._export_predictions, for_kaggle=True)
        exports = [
            Action("export_probabilities", "With probabilities…", export_in_full),
            Action("export_kaggle", "For Kaggle (ImageId,Label)…", export_for_kaggle),
        ]
        hint = "Open a data set of your own. You can drop it here too."
        open_button = Button("open_data", "Open", hint, look="primary")
        openings = [
            Action("open_data_files", "Files…", partial(actions.trigger, "open")),
            Action("open_data_folder", "A folder…", partial(actions.trigger, "open_folder")),
        ]
        for button, entries in ((self._export, exports), (open_button, openings)):
            # The window's actions outlive this tab, so they must not keep its entries.
            button.setMenu(actions.fill(QMenu(button), entries, is_lasting=False))
        self.setLayout(row(STRETCH, self._export, open_button, gap=theme.TIGHT + 2))

    def refresh(self, is_cramped: bool, has_rows: bool) -> None:
        self._export.show_as("Answers" if is_cramped else "Export answers")
        self._export.setEnabled(has_rows)

    def _export_predictions(self, for_kaggle: bool) -> None:
        # These are taken now, since the tab may show something else by the time the job runs.
        work = self._work
        source = work.data_view.source
        split = cast(Split, work.data_view.in_effect.split)
        model = work.models.current
        suggestion = "submission.csv" if for_kaggle else "predictions.csv"
        path = dialogs.file_to_save(self, "Export predictions", suggestion)
        if not path:
            return

        def export() -> str:
            data = pick(source.parts_for(model), split)
            answers = predictions(Predicted.of(data, model))
            write = write_kaggle if for_kaggle else write_predictions
            write(answers, model.classes, path)
            return f"Wrote {len(data):,} predictions to {path}."

        work.files.queue(export, work.messages.remark)
