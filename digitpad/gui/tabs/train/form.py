"""The recipe's form, built from SETTINGS. What the user has not set follows what they have."""

from collections.abc import Mapping
from functools import partial
from typing import cast

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from digitpad import wording
from digitpad.gui.widgets.basics import Label, combo, named
from digitpad.training.recipe import SETTINGS, join_labels
from digitpad.workspace.form import Form


class RecipeForm(QWidget):
    def __init__(self, form: Form, above: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._form, self._typing = form, ""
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
        form.changed.connect(self._show)
        self._show()

    def _picked(self, name: str) -> None:
        index = cast(QComboBox, self._fields[name]).currentIndex()
        self._form.set(name, list(SETTINGS[name].options)[index])

    def _typed(self, name: str, text: str) -> None:
        self._typing = name
        self._form.type(name, text)
        self._typing = ""

    def _show(self) -> None:
        form, values = self._form, self._form.values()
        for name, field in self._fields.items():
            if isinstance(field, QComboBox):
                field.setCurrentIndex(list(SETTINGS[name].options).index(values[name]))
                for index, option in enumerate(SETTINGS[name].options):
                    reason = form.why_not(name, option)
                    item = cast(QStandardItemModel, field.model()).item(index)
                    item.setEnabled(not reason)
                    item.setToolTip(reason)
                continue
            self._layout.setRowVisible(field, not form.why_not(name))
            field.setPlaceholderText("" if name in values else "all")
            if name != self._typing and name not in form.errors:
                value = values.get(name, "")
                text = f"{value:.12g}" if isinstance(value, float) else value
                field.setText(join_labels(value) if isinstance(value, tuple) else str(text))
        self._problem.setText(next(iter(form.errors.values()), ""))
        self._layout.setRowVisible(self._problem, bool(form.errors))
