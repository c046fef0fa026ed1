"""What was read, in large type, and its value if it is a sum."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPaintEvent

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, Brush, in_units, painting
from digitpad.gui.widgets.text import Label, elided, set_hint
from digitpad.model.trained import ROW_SEPARATOR, Reading
from digitpad.store.export.answer_text import rows_with_values, value_ending

VERDICT_HEIGHT = 60
TYPE_SHARE = 56 / 60  # the largest type, as a share of the label's height
SMALLEST_TYPE = 15
LEAST_WIDTH = 38  # so that the words beside a single digit keep still as it changes
SLACK = 3  # after the text
MOST_FOR_ENDING = 0.6  # the share of the width that is kept for the value, if not all fits
LONGEST_TOOLTIP = 300  # characters


class VerdictLabel(Label):
    """The text of a reading. A long one takes smaller type, and the picked character is blue."""

    def __init__(self) -> None:
        super().__init__()
        self._type_size = SMALLEST_TYPE
        self._width = 0.0
        self._height = VERDICT_HEIGHT
        self.shown = ""
        """What is painted. With several rows, each row's value follows it."""
        self._written = ""
        self._is_unsure = False
        self._picked_span = (0, 0)

    def show_reading(self, reading: Reading, picked: int, room: float, height: int) -> None:
        """Fit a reading into a width of `room`. `picked` is the index of one of its characters."""
        text = verdict_text(reading)
        self.shown = text
        self._written = up_to_the_last_value(reading)
        self._is_unsure = reading.unsure
        self._picked_span = span_of_character(reading, picked)
        largest = round(TYPE_SHARE * height)
        self._type_size = min(max(type_size_to_fit(text, room), SMALLEST_TYPE), largest)
        self._height = height
        self._width = 0
        if text:
            self._width = min(max(self._width_of(text) + SLACK, LEAST_WIDTH), room + SLACK)
        # Scripts rely on the label's own text starting with all that was read.
        line = reading.on_one_line
        self.setText(line + value_ending(line, reading.value) + doubt_mark(reading))
        set_hint(self, hint_for(reading))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if text else Qt.FocusPolicy.NoFocus)
        self.setFixedSize(self.sizeHint())
        self.update()

    def _width_of(self, text: str) -> float:
        return theme.width_of(text, "title", self._type_size)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width), theme.px(self._height))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint what was written, and then the rest. The writing is the first to be cut short."""
        area = in_units(self.rect())
        ending = self.shown.removeprefix(self._written)
        kept_for_ending = min(self._width_of(ending), MOST_FOR_ENDING * area.width())
        written_width = min(self._width_of(self._written), area.width() - kept_for_ending)
        with painting(self) as brush:
            self._paint_written(brush, QRectF(0, 0, written_width, area.height()))
            rest = area.adjusted(written_width, 0, 0, 0)
            brush.text(rest, ending, "large", "muted", LEFT, self._type_size)
            if self.hasFocus():
                brush.box(area, fill=None, edge="accent", radius=theme.RADIUS, width=2)

    def _paint_written(self, brush: Brush, room_left: QRectF) -> None:
        metrics = QFontMetricsF(theme.font("title", self._type_size))
        text = elided(self._written, metrics, room_left.width() + 1)
        start, stop = self._picked_span
        plain: theme.Colour = "muted" if self._is_unsure else "ink"
        parts: list[tuple[str, theme.Colour]] = [
            (text[:start], plain),
            (text[start:stop], "accent"),
            (text[stop:], plain),
        ]
        room_left.adjust(0, 0, SLACK, 0)  # the parts may be a little wider than the whole
        for part, colour in parts:
            brush.text(room_left, part, "title", colour, LEFT, self._type_size)
            room_left.adjust(self._width_of(part), 0, 0, 0)


def verdict_text(reading: Reading) -> str:
    """Write each row with its value, and then a question mark if the reading is in doubt."""
    return ROW_SEPARATOR.join(rows_with_values(reading)) + doubt_mark(reading)


def doubt_mark(reading: Reading) -> str:
    return " ?" if reading.label and reading.unsure else ""


def up_to_the_last_value(reading: Reading) -> str:
    """Write the rows with their values, but for the last row's value."""
    if not reading.label:
        return ""
    earlier_rows = rows_with_values(reading)[:-1]
    last_row = reading.label.splitlines()[-1]
    return ROW_SEPARATOR.join([*earlier_rows, last_row])


def hint_for(reading: Reading) -> str:
    """Give the rows with their values, since the label may have no room for them."""
    if len(reading.characters) < 2:
        return ""
    text = ROW_SEPARATOR.join(rows_with_values(reading))
    if len(text) > LONGEST_TOOLTIP:
        text = f"{text[:LONGEST_TOOLTIP]}…"
    return text


def span_of_character(reading: Reading, index: int) -> tuple[int, int]:
    """Find where a character starts and stops in the text. A lone one's span is empty."""
    characters = reading.characters
    if len(characters) < 2:
        return 0, 0
    character = characters[index]
    rows_above = rows_with_values(reading)[: character.row]
    start = sum(len(row) + len(ROW_SEPARATOR) for row in rows_above)
    start += sum(len(one.label) for one in characters[:index] if one.row == character.row)
    return start, start + len(character.label)


def type_size_to_fit(text: str, room: float) -> int:
    """Return the size of type at which a text is as wide as `room`."""
    trial_size = VERDICT_HEIGHT
    trial_width = theme.width_of(text, "title", trial_size) + 1  # never zero
    return int(trial_size * room / trial_width)
