"""What was done to the open file as it was read, and the ticks that override it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from digitpad.data.opening import cautions_on
from digitpad.dataset import Dataset
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import CheckBox
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import Label, named, note
from digitpad.workspace.sources import Sources

# The text and the tooltip of a tick, for each field of `Treatment` that the user can set here.
TICKS = {
    "transpose": ("Transpose", "Swap rows and columns, if the images lie mirrored on their side."),
    "invert": ("Invert", "A model needs bright ink on black. Tick this for dark ink on white."),
    "pictures": (
        "Ink on paper",
        "Find the strokes in each picture, and frame them as the pad does. Untick this for "
        "pictures of things, which are then only resized.",
    ),
    "keep_labels": ("Labels as stored", "Leave the labels exactly as the file has them."),
}


class TreatmentBar(QWidget):
    """Ticks that read the file again in another way, above the changes and any warnings."""

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self._sources = sources
        self._changes = named(note(), "changes")
        self._warnings = named(Label(tone="warning").wrapped(), "label_problem")
        self._ticks = {
            field: CheckBox(field, text, hint, partial(self._override, field))
            for field, (text, hint) in TICKS.items()
        }
        ticks = row(*self._ticks.values(), STRETCH, gap=theme.PADDING)
        self.setLayout(column(ticks, self._changes, self._warnings, gap=theme.TIGHT))

    def show_data(self, data: Dataset) -> None:
        treatment = data.treatment
        self._ticks["transpose"].setChecked(bool(treatment.transpose))
        self._ticks["invert"].setChecked(bool(treatment.invert))
        self._ticks["pictures"].setChecked(treatment.pictures == "ink")
        self._ticks["keep_labels"].setChecked(treatment.keep_labels)
        # Pictures that were traced have nothing to invert, since tracing finds the ink itself.
        self._ticks["invert"].setEnabled(treatment.invert is not None)
        # Strokes have no paper, and cannot lie on their side unless the user turned them.
        for field in ("transpose", "invert", "pictures"):
            is_undoable = field == "transpose" and bool(treatment.transpose)
            self._ticks[field].setVisible(not data.unedited.strokes or is_undoable)

        self._changes.setText(changes_in_words(data))
        warnings = warnings_about(data)
        self._warnings.setText("\n".join(warnings))
        self._warnings.setVisible(bool(warnings))

    def _override(self, field: str, is_on: bool) -> None:
        if field == "pictures":
            self._sources.override(pictures="ink" if is_on else "resized")
        else:
            self._sources.override(**{field: is_on})


def changes_in_words(data: Dataset) -> str:
    if not data.changes:
        return "Read as stored."
    return f"On reading it, digitpad {'; '.join(data.changes)}."


def warnings_about(data: Dataset) -> list[str]:
    warnings = [data.label_problem] if data.label_problem else []
    for caution in cautions_on(data, how_to_transpose="Tick Transpose to turn them."):
        warnings.append(caution[0].upper() + caution[1:])
    return warnings
