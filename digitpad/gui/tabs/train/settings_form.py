"""A control for every setting of the recipe, made from the recipe's own fields."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from digitpad import wording
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, CheckBox, Combo
from digitpad.gui.widgets.layout import STRETCH, Part, column, panel, row
from digitpad.gui.widgets.parts import (
    Parts,
    in_part,
    set_visible,
)
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.training.recipe import SETTINGS
from digitpad.training.setting import join_labels
from digitpad.workspace import Workspace

LEAST_CELL_WIDTH = 142
MOST_COLUMNS = 6
# These go from the data, through the model, to the training. The rest are folded away.
COMMON = ("limit", "features", "hidden", "l2", "optimizer", "learning_rate", "batch_size", "epochs")
RARE = tuple(name for name in SETTINGS if name not in COMMON)
# The settings that a lesson can show alone, with the name of each one's part.
FORM_PARTS = {
    "learning_rate": "form.rate",
    "batch_size": "form.batch_size",
    "l2": "form.l2",
    "limit": "form.limit",
}


def as_typed(value: object) -> str:
    """A setting's value as the text that a user would type for it."""
    if isinstance(value, tuple):
        return join_labels(value)
    if isinstance(value, float):
        short_form = f"{value:g}"  # 1000000 would not fit its box, and 1e+06 does
        is_exact = float(short_form) == value
        return short_form if value >= 1e6 and is_exact else f"{value:.12g}"
    return str(value)


def titled(title: str, control: Part) -> QWidget:
    """One cell of the form: a control under its title."""
    cell = panel(column(TextLine(title, "small", "muted"), control, STRETCH, gap=1))
    cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return cell


class NumberBox(QLineEdit):
    """A text box that is only as wide as a number, to leave room for its slider."""

    def __init__(self) -> None:
        super().__init__()
        self.restyle()

    def restyle(self) -> None:
        self.setFixedWidth(theme.px(68))


class RecipeForm(QWidget):
    """The controls that edit the workspace's form, and the first problem with what was typed.

    Settings that do not apply are hidden. Rare ones are folded away while they have their usual
    values.
    """

    reshaped = Signal()
    """The form needs another height now."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self._work = work
        self._form = work.form
        self._being_typed = ""
        self._combos: dict[str, Combo] = {}
        self._text_boxes: dict[str, QLineEdit] = {}
        self._sliders: dict[str, Slider] = {}
        self._is_unfolded = False
        self._parts: Parts = None
        self._placed: tuple[list[str], int] = [], 0
        """The cells that are in the grid, and its number of columns."""

        hint = "The rows to learn from. Open your own on the Data tab."
        self._data = Combo("training_data", "Data", hint, self._pick_data)
        hint = "Also train on your stored drawings, and on any classes of your own."
        self._with_drawings = CheckBox(
            "with_drawings", "Add my drawings", hint, self._form.set_with_drawings
        )
        self._problem = named(Label(tone="warning").wrapped(), "recipe_problem")
        in_part(self._problem, *FORM_PARTS.values())

        hint = "Show or hide the settings that are seldom changed."
        self._more = Button("more_settings", "More", hint, self._toggle_rare, "link")
        self._cells = {
            "data": titled("Data", self._data),
            **{name: self._cell_for(name) for name in (*COMMON, *RARE)},
            "with_drawings": titled("", self._with_drawings),
            "copy_command": titled("", actions.button("copy_command")),
            "more": titled("", row(self._more, STRETCH)),
        }
        self._grid = QGridLayout()
        for cell in self._cells.values():
            self._grid.addWidget(cell, 0, 0)
        self.setLayout(column(self._grid, self._problem, STRETCH, gap=theme.TIGHT))

        self._form.changed.connect(self._show_form)
        self.restyle()

    def restyle(self) -> None:
        self._grid.setHorizontalSpacing(theme.px(theme.ROOM))
        self._grid.setVerticalSpacing(theme.px(theme.TIGHT))
        self._show_form()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cells()

    def arrange_for(self, parts: Parts) -> None:
        """Leave no gaps for the cells that a lesson's step does not show."""
        self._parts = parts
        self._place_cells()

    def _toggle_rare(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._more.show_as("Fewer" if self._is_unfolded else "More")
        self._show_form()

    def _is_wanted(self, key: str) -> bool:
        form = self._form
        if self._parts is not None:
            return FORM_PARTS.get(key) in self._parts
        if key == "with_drawings":
            is_ticked = form.with_drawings and form.can_add_drawings
            return is_ticked or (self._is_unfolded and form.offers_drawings)
        if key == "copy_command":
            return self._is_unfolded
        if key in RARE:
            is_being_edited = self._cells[key].isAncestorOf(self.window().focusWidget() or self)
            is_set = key in form.errors or not form.is_usual(key)
            is_of_use = key != "styles" or form.holds_digits  # generated rows are digits
            return (self._is_unfolded and is_of_use) or is_set or is_being_edited
        return key not in self._text_boxes or not form.why_not(key)

    def _place_cells(self) -> None:
        wanted = [key for key in self._cells if self._is_wanted(key)]
        fitting = self.width() // theme.px(LEAST_CELL_WIDTH + theme.ROOM)
        columns = max(min(fitting, MOST_COLUMNS, len(wanted)), 1)
        if self._placed == (wanted, columns):
            return
        self._placed = (wanted, columns)
        for key, cell in self._cells.items():
            set_visible(cell, key in wanted)
        for place, key in enumerate(wanted):
            self._grid.addWidget(self._cells[key], *divmod(place, columns))
        for index in range(MOST_COLUMNS):
            self._grid.setColumnStretch(index, 1 if index < columns else 0)
        self.reshaped.emit()

    def _cell_for(self, name: str) -> QWidget:
        setting = SETTINGS[name]
        control: Part
        if setting.options:
            control = self._add_combo(name)
        elif setting.stops:
            control = row(self._add_text_box(name, NumberBox()), (self._add_slider(name), 1), gap=2)
        else:
            control = self._add_text_box(name, QLineEdit())
        cell = titled(setting.caption or setting.title, control)
        return in_part(cell, FORM_PARTS[name]) if name in FORM_PARTS else cell

    def _add_combo(self, name: str) -> Combo:
        setting = SETTINGS[name]
        self._combos[name] = Combo(name, setting.title, setting.hint, partial(self._picked, name))
        return self._combos[name]

    def _add_text_box(self, name: str, box: QLineEdit) -> QLineEdit:
        setting = SETTINGS[name]
        self._text_boxes[name] = named(box, name, setting.title, setting.hint)
        box.textEdited.connect(partial(self._typed, name))
        box.editingFinished.connect(self._show_form)
        return box

    def _add_slider(self, name: str) -> Slider:
        setting = SETTINGS[name]
        slid = partial(self._slid, name)
        slider = Slider(f"{name}_slider", setting.title, setting.hint, setting.stops, 0, slid)
        self._sliders[name] = slider
        return slider

    def _pick_data(self) -> None:
        sources = self._work.sources.all()
        index = self._data.currentIndex()
        if index < len(sources):  # the entry after them names data that is no longer open
            self._form.pick(sources[index])

    def _picked(self, name: str) -> None:
        options = list(self._work.catalogue.options(name))
        self._form.set(name, options[self._combos[name].currentIndex()])

    def _slid(self, name: str) -> None:
        self._form.set(name, self._sliders[name].picked)

    def _typed(self, name: str, text: str) -> None:
        self._being_typed = name
        self._form.type(name, text)
        self._being_typed = ""

    def _show_form(self) -> None:
        values = self._form.values()
        self._show_data()
        for name in self._combos:
            self._show_options(name, values[name])
        for name in self._text_boxes:
            self._show_value(name, values.get(name))
        problems = list(self._form.errors.values())
        self._problem.setText(problems[0] if problems else "")
        set_visible(self._problem, bool(problems))
        self._place_cells()
        self.reshaped.emit()

    def _show_data(self) -> None:
        form = self._form
        sources = self._work.sources.all()
        names = [source.name for source in sources]
        if form.source:
            self._data.offer(names, sources.index(form.source))
        else:
            self._data.offer([*names, form.data_name], len(names))
        self._with_drawings.setChecked(form.with_drawings and form.can_add_drawings)

    def _show_options(self, name: str, picked: str) -> None:
        """List a setting's options. One that cannot be chosen is grey, and its tooltip says why."""
        combo = self._combos[name]
        options = list(self._work.catalogue.options(name))
        combo.offer([wording.title(option) for option in options], options.index(picked))
        for index, option in enumerate(options):
            combo.set_obstacle(index, self._form.why_not(name, option))

    def _show_value(self, name: str, value: Any) -> None:
        box = self._text_boxes[name]
        applies = not self._form.why_not(name)  # a lesson's step may show one that does not
        self._cells[name].setEnabled(applies)
        box.setPlaceholderText("all" if applies else "unused")
        if name in self._sliders:
            self._sliders[name].show_value(value)
        # Text that is half typed, or wrong, stays as it is for the user to finish.
        if name != self._being_typed and name not in self._form.errors:
            box.setText("" if value is None else as_typed(value))
