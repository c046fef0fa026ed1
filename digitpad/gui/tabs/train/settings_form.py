"""Every setting of the recipe, with a slider where a scale is natural."""

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QLineEdit, QWidget

from digitpad import wording
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Combo, Slider, Tick
from digitpad.gui.widgets.layout import STRETCH, Part, column, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.training.recipe import SETTINGS
from digitpad.training.setting import join_labels
from digitpad.workspace import Workspace


def ladder(low: int, high: int, digits: Sequence[int] = (1, 3)) -> list[Any]:
    """From 10 to the power of `low`, to 10 to the power of `high`."""
    steps = [float(f"{digit}e{power}") for power in range(low, high) for digit in digits]
    return [int(step) if low >= 0 else step for step in (*steps, 10.0**high)]


# In the order shown, four to a line. A setting that is missing here comes after them.
TITLES = {
    "limit": "Rows to learn from (training)",
    "validation": "Share held out (validation)",
    "classes": "Only these classes",
    "features": "What it is given",
    "family": "Kind of model",
    "hidden": "Hidden units",
    "l2": "Weight penalty (L2)",
    "optimizer": "Method (optimizer)",
    "learning_rate": "Step size (learning rate)",
    "batch_size": "Rows per step (batch)",
    "epochs": "Rounds (epochs)",
    "styles": "Generated rows",
    "seed": "Random seed",
}
STOPS: dict[str, list[Any]] = {
    "limit": [*ladder(1, 4), 30_000, None],
    "validation": [step / 20 for step in range(11)],
    "hidden": [0, *ladder(0, 3, (1, 2, 5))],
    "l2": [0, *ladder(-7, 1)],
    "learning_rate": ladder(-4, 2),
    "batch_size": [2**power for power in range(13)],
    "epochs": ladder(0, 3, (1, 2, 5)),
}
COLUMNS = 4


class Number(QLineEdit):
    def restyle(self) -> None:
        self.setFixedWidth(theme.px(68))


class RecipeForm(QWidget):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self._work, self._form, self._typing = work, work.form, ""
        self._fields: dict[str, Combo | QLineEdit] = {}
        self._sliders: dict[str, Slider] = {}
        self._data = Combo(
            "training_data",
            "Data",
            "The rows to learn from. Open your own on the Data tab.",
            self._pick_data,
        )
        hint = "Also train on your stored drawings, and on any classes of your own."
        self._include = Tick("with_drawings", "Add my drawings", hint, self._form.set_with_drawings)
        cells = [titled("Data", self._data)]
        cells += [
            titled(TITLES.get(name, SETTINGS[name].title), self._field(name))
            for name in TITLES | SETTINGS
        ]
        cells += [titled("", self._include), titled("", actions.button("copy_command"))]
        self._problem = named(Label(tone="warning").wrapped(), "recipe_problem")
        lines = (
            row(*((cell, 1) for cell in cells[at : at + COLUMNS]), gap=theme.ROOM)
            for at in range(0, len(cells), COLUMNS)
        )
        self.setLayout(column(*lines, self._problem, gap=theme.TIGHT))
        self._form.changed.connect(self._show)
        self._show()

    def _field(self, name: str) -> Part:
        setting, field = SETTINGS[name], Number() if name in STOPS else QLineEdit()
        if setting.options:
            self._fields[name] = Combo(
                name, setting.title, setting.hint, partial(self._picked, name)
            )
            return self._fields[name]
        self._fields[name] = named(field, name, setting.title, setting.hint)
        field.textEdited.connect(partial(self._typed, name))
        field.editingFinished.connect(self._show)
        if not isinstance(field, Number):
            return field
        field.restyle()
        self._sliders[name] = Slider(
            f"{name}_slider", setting.title, setting.hint, STOPS[name], 0, partial(self._slid, name)
        )
        return row(field, (self._sliders[name], 1), gap=2)

    def _pick_data(self) -> None:
        if (at := self._data.currentIndex()) < len(sources := self._work.sources.all()):
            self._form.pick(sources[at])

    def _picked(self, name: str) -> None:
        index = cast(Combo, self._fields[name]).currentIndex()
        self._form.set(name, list(self._work.catalogue.options(name))[index])

    def _slid(self, name: str) -> None:
        self._form.set(name, self._sliders[name].picked)

    def _typed(self, name: str, text: str) -> None:
        self._typing = name
        self._form.type(name, text)
        self._typing = ""

    def _show(self) -> None:
        form, values, sources = self._form, self._form.values(), self._work.sources.all()
        names = [source.name for source in sources] + [form.data_name] * (not form.source)
        self._data.offer(names, sources.index(form.source) if form.source else len(sources))
        self._include.setEnabled(form.can_add_drawings)
        self._include.setChecked(form.with_drawings and form.can_add_drawings)
        for name, field in self._fields.items():
            if isinstance(field, Combo):
                options = list(self._work.catalogue.options(name))
                field.offer([*map(wording.title, options)], options.index(values[name]))
                for index, option in enumerate(self._work.catalogue.options(name)):
                    item = cast(QStandardItemModel, field.model()).item(index)
                    item.setEnabled(not (reason := form.why_not(name, option)))
                    item.setToolTip(reason)
                continue
            field.setEnabled(applies := not form.why_not(name))
            field.setPlaceholderText("all" if applies else "unused")
            if slider := self._sliders.get(name):
                slider.setEnabled(applies)
                slider.show_value(values.get(name))
            if name != self._typing and name not in form.errors:
                value = values.get(name, "")
                text = f"{value:.12g}" if isinstance(value, float) else value
                field.setText(join_labels(value) if isinstance(value, tuple) else str(text))
        self._problem.setText(next(iter(form.errors.values()), ""))
        self._problem.setVisible(bool(form.errors))


def titled(title: str, field: Part) -> QWidget:
    cell = panel(column(TextLine(title, "small", "muted"), field, STRETCH, gap=1))
    cell.setSizePolicy(cell.sizePolicy().Policy.Ignored, cell.sizePolicy().Policy.Fixed)
    return cell
