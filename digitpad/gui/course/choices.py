"""A question's choices, as buttons. However many or long they are, each can be read whole."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import fill

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Scroller
from digitpad.gui.widgets.text import menu_text

GAP = 6
SHORTEST_LINE = 10  # characters
MAX_HEIGHT = 140  # more lines of buttons scroll, and leave the view its room


class ChoiceButtons(Scroller):
    """A button for each choice. `chosen` is called with the one that is pressed."""

    def __init__(self, chosen: Callable[[str], object]) -> None:
        self._sheet = QWidget()
        super().__init__(self._sheet, least=(60, 0))
        self._chosen = chosen
        self._choices: Sequence[str] = ()
        self._buttons: list[Button] = []
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_choices(self, choices: Sequence[str]) -> None:
        self._choices = choices
        # Buttons are kept for the next question, since the one just pressed may still be at work.
        for index in range(len(self._buttons), len(choices)):
            pick = partial(self._pick, index)
            button = Button(f"choice_{index}", "A guess", "Make this guess.", pick)
            button.setParent(self._sheet)
            self._buttons.append(button)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(choices))
        self.setVisible(bool(choices))
        self.restyle()

    def restyle(self) -> None:
        """Lay the buttons out like words: side by side, and on a new line when one is full."""
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        gap = theme.px(GAP)
        left = 0
        top = 0
        bottom = 0
        for button, choice in zip(self._buttons, self._choices, strict=False):
            wrap_to_fit(button, choice, room)
            size = button.sizeHint()
            if left > 0 and left + size.width() > room:
                left = 0
                top = bottom + gap
            button.setGeometry(left, top, size.width(), size.height())
            left += size.width() + gap
            bottom = max(bottom, top + size.height())
        self._sheet.setMinimumHeight(bottom)
        self.setFixedHeight(min(bottom, theme.px(MAX_HEIGHT)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.restyle()

    def _pick(self, index: int) -> None:
        self._chosen(self._choices[index])


def wrap_to_fit(button: Button, text: str, room: int) -> None:
    """Qt's buttons do not wrap their text, so it is broken into ever shorter lines."""
    button.show_as(menu_text(text))
    characters = len(text)
    while button.sizeHint().width() > room and characters > SHORTEST_LINE:
        characters = characters * 9 // 10
        button.show_as(menu_text(fill(text, characters)))
