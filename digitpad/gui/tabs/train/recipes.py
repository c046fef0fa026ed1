"""The ready-made recipes, as cards or as a list."""

from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Combo
from digitpad.gui.widgets.layout import row
from digitpad.gui.widgets.painted import PaintedButton
from digitpad.gui.widgets.painting import LEFT, Brush
from digitpad.gui.widgets.text import named
from digitpad.training.recipe import PRESETS
from digitpad.workspace.form import Form


class PresetWords(NamedTuple):
    """What a ready-made recipe's card says, beside its name."""

    key: str
    """The id by which lessons point at the card."""
    subtitle: str
    hint: str


PRESET_WORDS = {
    "Handwriting": PresetWords(
        "recipe_handwriting", "Reads best", "It is given the directions of the strokes."
    ),
    "Plain pixels": PresetWords(
        "recipe_pixels",
        "The textbook’s",
        "The textbook’s model, on the 784 pixels as they are. A preconditioned L-BFGS fits it.",
    ),
    "Gradient descent": PresetWords(
        "recipe_descent", "Slow, to watch", "Pixels, learnt in small steps downhill."
    ),
    "Hidden layer": PresetWords(
        "recipe_hidden", "A tiny network", "It learns its own features from the pixels."
    ),
}
OWN_RECIPE = "Custom"
ROOMY_WIDTH = 150  # a wider card has a wider margin


class RecipeCard(PaintedButton):
    """A button that fills the form with a ready-made recipe, and is lit while the form holds it."""

    def __init__(self, name: str, form: Form) -> None:
        super().__init__()
        self.setText(name)
        self.setCheckable(True)
        self._words = PRESET_WORDS[name]
        named(self, self._words.key, name, self._words.hint)
        self.clicked.connect(lambda: form.use(PRESETS[name]))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(104), theme.px(52))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def nextCheckState(self) -> None:
        """A click does not check the card: `Recipes` does, once the form holds its recipe."""

    def paint(self, brush: Brush) -> None:
        box = self.area
        margin = 12 if box.width() > ROOMY_WIDTH else 8
        self.paint_card(brush, is_lit=self.isChecked())
        upper_line = box.adjusted(margin, 7, -4, -26)
        brush.number(upper_line, self.text(), "strong", side=LEFT)
        lower_line = box.adjusted(margin, 26, -4, -7)
        brush.number(lower_line, self._words.subtitle, "small", "muted", LEFT)


class Recipes(QWidget):
    """A row with a card for each ready-made recipe."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._cards = {name: RecipeCard(name, form) for name in PRESETS}
        self.setLayout(row(*self._cards.values()))
        form.changed.connect(self._show_preset)
        self._show_preset()

    def _show_preset(self) -> None:
        preset = self._form.preset
        for name, card in self._cards.items():
            card.setChecked(name == preset)


class RecipeList(Combo):
    """The same recipes in a drop-down list, for where cards would take the plots' room."""

    def __init__(self, form: Form) -> None:
        super().__init__("recipes", "Recipe", "A ready-made recipe.", self._use_picked, least=96)
        self._form = form
        form.changed.connect(self._show_preset)
        self._show_preset()

    def _use_picked(self) -> None:
        if self.currentText() in PRESETS:
            self._form.use(PRESETS[self.currentText()])

    def _show_preset(self) -> None:
        preset = self._form.preset
        names = [*PRESETS] if preset else [*PRESETS, OWN_RECIPE]
        self.offer(names, names.index(preset or OWN_RECIPE))
