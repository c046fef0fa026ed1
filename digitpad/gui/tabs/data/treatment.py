"""What was done to the open file as it was read, and the ticks that override it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from digitpad.data.opening import cautions_on
from digitpad.dataset import Dataset
from digitpad.gui.widgets.controls import Tick
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.text import Label, named, note
from digitpad.workspace.sources import Sources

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
    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self._sources = sources
        self._changes = named(note(), "changes")
        self._problem = named(Label(tone="warning").wrapped(), "label_problem")
        self._ticks = {
            name: Tick(name, text, hint, partial(self._override, name))
            for name, (text, hint) in TICKS.items()
        }
        ticks = row(*self._ticks.values(), STRETCH, gap=16)
        self.setLayout(column(ticks, self._changes, self._problem, gap=4))

    def show_data(self, data: Dataset) -> None:
        done = data.treatment
        states = done.transpose, done.invert, done.pictures == "ink", done.keep_labels
        for tick, is_on in zip(self._ticks.values(), states, strict=True):
            tick.setChecked(bool(is_on))
        self._ticks["invert"].setEnabled(done.invert is not None)  # tracing finds the ink itself
        changes = "; ".join(data.changes)
        self._changes.setText(
            f"On reading it, digitpad {changes}." if changes else "Read as stored."
        )
        cautions = cautions_on(data, how_to_transpose="Tick Transpose to turn them.")
        sentences = [caution[0].upper() + caution[1:] for caution in cautions]
        problems = "\n".join(filter(None, [data.label_problem, *sentences]))
        self._problem.setText(problems)
        self._problem.setVisible(bool(problems))

    def _override(self, name: str, is_on: bool) -> None:
        value = ("ink" if is_on else "resized") if name == "pictures" else is_on
        self._sources.override(**{name: value})
