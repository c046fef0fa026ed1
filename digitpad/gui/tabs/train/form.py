"""The recipe's form, built from SETTINGS. What the user has not set follows what they have."""

from collections.abc import Mapping
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from digitpad import wording
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.gui.widgets.basics import Label, combo, named
from digitpad.training.recipe import SETTINGS, Recipe, conflict, join_labels

# The choices on which the other settings' suitable values depend.
STRUCTURE = ("family", "features", "hidden", "optimizer", "limit")


class RecipeForm(QWidget):
    changed = Signal()

    def __init__(self, above: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.data: Dataset | None = None
        self._choices: dict[str, Any] = {}
        self._errors: dict[str, str] = {}
        self._fields: dict[str, QComboBox | QLineEdit] = {}
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(4)
        for title, widget in above.items():
            self._layout.addRow(title, widget)
        for name, setting in SETTINGS.items():
            field: QComboBox | QLineEdit
            if setting.options:
                titles = [wording.title(option) for option in setting.options]
                field = combo(setting.title, setting.hint, partial(self._picked, name), titles)
            else:
                field = named(QLineEdit(), setting.title, setting.hint)
                field.textEdited.connect(partial(self._typed, name))
                field.editingFinished.connect(self._show)
            self._fields[name] = field
            self._layout.addRow(setting.title, field)
        self._problem = named(Label(tone="warning").wrapped(), "Recipe problem")
        self._layout.addRow(self._problem)
        self._show()

    def recipe(self) -> Recipe:
        if self._errors:
            raise InputError(next(iter(self._errors.values())))
        return self._suited(self._choices)

    def set_choices(self, choices: Mapping[str, Any]) -> None:
        self._choices, self._errors = dict(choices), {}
        self._show()

    def set_data(self, data: Dataset | None) -> None:
        """None is MNIST."""
        before = self._defaults()
        self.data = data
        self._drop_outdated(before)
        self._show()

    def _suited(self, choices: Mapping[str, Any]) -> Recipe:
        return Recipe.suited(self.data, **choices)

    def _defaults(self) -> dict[str, Any]:
        return self._suited({name: self._choices.get(name) for name in STRUCTURE}).choices()

    def _drop_outdated(self, before: Mapping[str, Any]) -> None:
        """A rate typed for one optimizer would be wrong for the next, so it gives way."""
        after = self._defaults()
        for name in set(SETTINGS) - set(STRUCTURE):
            if before.get(name) != after.get(name):
                self._choices.pop(name, None)
                self._errors.pop(name, None)

    def _set(self, name: str, value: Any) -> None:
        before = self._defaults()
        if name in ("learning_rate", "batch_size"):
            self._choices["optimizer"] = before["optimizer"]  # the one whose field this is
        self._choices[name] = value
        self._drop_outdated(before)

    def _picked(self, name: str) -> None:
        index = cast(QComboBox, self._fields[name]).currentIndex()
        self._set(name, list(SETTINGS[name].options)[index])
        self._show()

    def _typed(self, name: str, text: str) -> None:
        self._errors.pop(name, None)
        try:
            self._set(name, SETTINGS[name].read(text))
        except InputError as error:
            self._errors[name] = str(error)
        self._show(typing=name)

    def _show(self, typing: str = "") -> None:
        values = self._suited(self._choices).choices()
        structure = {name: values[name] for name in STRUCTURE if name in values}
        for name, field in self._fields.items():
            if isinstance(field, QComboBox):
                field.setCurrentIndex(list(SETTINGS[name].options).index(values[name]))
                for index, option in enumerate(SETTINGS[name].options):
                    reason = conflict(structure | {name: option})
                    item = cast(QStandardItemModel, field.model()).item(index)
                    item.setEnabled(not reason)
                    item.setToolTip(reason)
                continue
            self._layout.setRowVisible(field, not conflict(structure | {name: 1}))
            field.setPlaceholderText("" if name in values else "all")
            if name != typing and name not in self._errors:
                value = values.get(name, "")
                text = f"{value:.12g}" if isinstance(value, float) else value
                field.setText(join_labels(value) if isinstance(value, tuple) else str(text))
        # A field that no longer applies cannot be put right, so its error goes with it.
        self._errors = {n: e for n, e in self._errors.items() if not conflict(structure | {n: 1})}
        self._problem.setText(next(iter(self._errors.values()), ""))
        self._layout.setRowVisible(self._problem, bool(self._errors))
        self.changed.emit()
