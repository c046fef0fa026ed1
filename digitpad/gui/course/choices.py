"""A question's choices, as buttons. However many or long they are, each can be read whole."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from digitpad.course.attempt import Attempt
from digitpad.gui.course.markdown import passage_of
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, column
from digitpad.gui.widgets.painted import PaintedButton
from digitpad.gui.widgets.painting import Brush
from digitpad.gui.widgets.text import named

GAP = 6
PADDING = 10
MARK_WIDTH = 24  # for the tick or the cross
USUAL_WIDTH = 270  # of the choices together, on the narrowest page
SQUARE_OF_TWO = 4  # this many short choices go two by two


class ChoiceButton(PaintedButton):
    """A button whose words wrap and may have formulas. Once judged, it has a tick or a cross."""

    def __init__(self, key: str, typesetter: Typesetter) -> None:
        super().__init__()
        self.words = Prose(typesetter)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.is_right = False
        self.is_wrong = False
        named(self, key)
        self.setLayout(
            column(STRETCH, self.words, STRETCH, gap=0).padded(PADDING, 4, MARK_WIDTH, 4)
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_choice(self, choice: str, attempt: Attempt, is_markdown: bool) -> None:
        self.is_right = choice == attempt.answer
        self.is_wrong = choice in attempt.wrong_choices
        is_ruled_out = attempt.is_settled and not self.is_right
        colour: theme.Colour = "muted" if is_ruled_out or self.is_wrong else "ink"
        self.words.show_passage(passage_of(choice, is_markdown), colour)
        self.setAccessibleName(self.words.text())
        self.setAccessibleDescription(self._verdict_in_words())
        self.setEnabled(attempt.is_open)
        self.update()

    def _verdict_in_words(self) -> str:
        if self.is_right:
            return "Right"
        return "Wrong" if self.is_wrong else ""

    def paint(self, brush: Brush) -> None:
        box = self.area
        mark = QPointF(box.right() - MARK_WIDTH / 2 - 2, box.center().y())
        if self.is_right:
            brush.box(box, "cheer", "good", theme.RADIUS)
            brush.icon(mark, "check", "good", 16)
        elif self.is_wrong:
            brush.box(box, "alarm", "for", theme.RADIUS)
            brush.icon(mark, "x", "warning", 16)
        else:
            is_pointed_at = self.underMouse() and self.isEnabled()
            brush.box(box, "card", "accent" if is_pointed_at else "rule", theme.RADIUS)
        if self.hasFocus():
            brush.box(box, None, "accent", theme.RADIUS, 2)


class ChoiceButtons(QWidget):
    """A button for each choice, side by side if they are short. A press calls `chosen`."""

    def __init__(self, typesetter: Typesetter, chosen: Callable[[str], object]) -> None:
        super().__init__()
        self._typesetter = typesetter
        self._chosen = chosen
        self._choices: Sequence[str] = ()
        # Buttons are kept for the next question, since the one just pressed may still be at work.
        self._buttons: list[ChoiceButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.restyle()

    @property
    def shown(self) -> list[ChoiceButton]:
        return self._buttons[: len(self._choices)]

    def show_choices(self, attempt: Attempt, is_markdown: bool) -> None:
        are_new = attempt.choices != self._choices
        self._choices = attempt.choices
        for index in range(len(self._buttons), len(self._choices)):
            button = ChoiceButton(f"choice_{index}", self._typesetter)
            button.setParent(self)
            button.clicked.connect(partial(self._pick, index))
            self._buttons.append(button)
        for button, choice in zip(self._buttons, self._choices, strict=False):
            button.show_choice(choice, attempt, is_markdown)
        if are_new:
            self._arrange()
        self.setVisible(bool(self._choices))

    def restyle(self) -> None:
        self._grid.setSpacing(theme.px(GAP))

    def _arrange(self) -> None:
        for button in self._buttons:
            self._grid.removeWidget(button)
            button.setVisible(button in self.shown)
        column_count = columns_for([button.words.text() for button in self.shown])
        for index, button in enumerate(self.shown):
            self._grid.addWidget(button, *divmod(index, column_count))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, 1 if index < column_count else 0)

    def _pick(self, index: int) -> None:
        self._chosen(self._choices[index])


def columns_for(choices: Sequence[str]) -> int:
    """Say how many choices go side by side: all if they fit, or else rows that look even."""
    widest = max((theme.width_of(choice, "prose") for choice in choices), default=0)
    most_that_fit = int(USUAL_WIDTH // (widest + PADDING + MARK_WIDTH + GAP))
    if len(choices) <= most_that_fit:
        return max(len(choices), 1)
    if len(choices) == SQUARE_OF_TWO:
        return min(max(most_that_fit, 1), 2)
    is_long_list = len(choices) > SQUARE_OF_TWO
    return max(most_that_fit, 1) if is_long_list else 1
