"""What was read, in large type."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPaintEvent

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, in_units, painting
from digitpad.gui.widgets.text import Label
from digitpad.model.trained import Reading

VERDICT_HEIGHT = 60
LARGEST_TYPE = 56
SMALLEST_TYPE = 17
MOST_CHARACTERS = 24
LEAST_WIDTH = 38  # so that the words beside a single digit keep still as it changes
SLACK = 3  # after the text
ROW_SEPARATOR = " / "  # what `Reading.on_one_line` puts between rows


class VerdictLabel(Label):
    """The text of a reading. A long one takes smaller type, and the picked character is blue."""

    def __init__(self) -> None:
        super().__init__()
        self._type_size = LARGEST_TYPE
        self._text_width = 0.0
        self._is_unsure = False
        self._picked_span = (0, 0)

    def show_reading(self, reading: Reading, picked: int, room: float) -> None:
        """Fit a reading into a width of `room`. `picked` is the index of one of its characters."""
        text = verdict_text(reading)
        self._is_unsure = reading.unsure
        self._picked_span = span_of_character(reading, picked)
        self._type_size = type_size_to_fit(text, room)
        self._text_width = 0
        if text:
            width = theme.width_of(text, "title", self._type_size) + SLACK
            self._text_width = min(max(width, LEAST_WIDTH), room + SLACK)
        self.setText(text)
        self.setFixedSize(self.sizeHint())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._text_width), theme.px(VERDICT_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        start, stop = self._picked_span
        plain: theme.Colour = "muted" if self._is_unsure else "ink"
        parts: list[tuple[str, theme.Colour]] = [
            (text[:start], plain),
            (text[start:stop], "accent"),
            (text[stop:], plain),
        ]
        room_left = in_units(self.rect())
        with painting(self) as brush:
            for part, colour in parts:
                if room_left.width() > 0:
                    brush.text(room_left, part, "title", colour, LEFT, self._type_size)
                room_left.adjust(theme.width_of(part, "title", self._type_size), 0, 0, 0)


def verdict_text(reading: Reading) -> str:
    text = reading.on_one_line
    if len(text) > MOST_CHARACTERS:
        return f"{text[:MOST_CHARACTERS]}…"
    if text and reading.unsure:
        return f"{text} ?"
    return text


def span_of_character(reading: Reading, index: int) -> tuple[int, int]:
    """Find where a character starts and stops in the text. A lone one's span is empty."""
    characters = reading.characters
    if len(characters) < 2:
        return 0, 0
    character = characters[index]
    start = sum(len(earlier.label) for earlier in characters[:index])
    start += character.row * len(ROW_SEPARATOR)
    return start, start + len(character.label)


def type_size_to_fit(text: str, room: float) -> int:
    full_width = theme.width_of(text, "title", LARGEST_TYPE) + 1  # never zero
    size = int(LARGEST_TYPE * room / full_width)
    return min(max(size, SMALLEST_TYPE), LARGEST_TYPE)
