"""The ready-made recipes, as cards."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import KEYS_ONLY
from digitpad.gui.widgets.layout import row
from digitpad.gui.widgets.painting import LEFT, in_units, painting
from digitpad.gui.widgets.text import named
from digitpad.training.recipe import PRESETS
from digitpad.workspace.form import Form

ABOUT = {
    "Handwriting": ("handwriting", "Reads best", "It is given the directions of the strokes."),
    "Plain pixels": ("pixels", "The textbook’s", "It is given the 784 pixels as they are."),
    "Gradient descent": (
        "descent",
        "Slow, to watch",
        "Pixels, learnt in small steps downhill.",
    ),
    "Hidden layer": (
        "hidden",
        "A tiny network",
        "It learns its own features from the pixels.",
    ),
}


class RecipeCard(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__(text=name, checkable=True)
        key, self._line, hint = ABOUT[name]
        named(self, f"recipe_{key}", name, hint)
        self.setFocusPolicy(KEYS_ONLY)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(104), theme.px(52))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def nextCheckState(self) -> None:
        """The form decides."""

    def paintEvent(self, event: QPaintEvent) -> None:
        box, is_picked = in_units(self.rect()), self.isChecked()
        edge: theme.Colour = "fill" if is_picked else "edge" if self.underMouse() else "rule"
        inset = 12 if box.width() > 150 else 8
        with painting(self) as brush:
            brush.box(
                box,
                "tint" if is_picked else "card",
                "ink" if self.hasFocus() else edge,
                theme.RADIUS,
                1 + self.hasFocus(),
            )
            brush.number(box.adjusted(inset, 7, -4, -26), self.text(), "strong", side=LEFT)
            brush.number(box.adjusted(inset, 26, -4, -7), self._line, "small", "muted", LEFT)


class Recipes(QWidget):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self._cards = form, [RecipeCard(name) for name in PRESETS]
        for card in self._cards:
            card.clicked.connect(partial(lambda name: form.use(PRESETS[name]), card.text()))
        self.setLayout(row(*self._cards))
        form.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        preset = self._form.preset
        for card in self._cards:
            card.setChecked(card.text() == preset)
