"""What was read, in large type; how sure the model is; and the image that it was given."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.painting import LEFT, in_units, painting
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named, tooltip
from digitpad.model.trained import Model, Reading
from digitpad.wording import family_words, percent
from digitpad.workspace.pad import Pad

LONGEST = 24  # characters
HEIGHT, LARGEST, SMALLEST = 60, 56, 17
BESIDE = 190  # the room that the words and the image need


class VerdictLabel(Label):
    """A long number takes smaller type, and the picked character has the accent."""

    def __init__(self) -> None:
        super().__init__()
        self._size, self._width, self._is_unsure = LARGEST, 0.0, False
        self._picked = range(0)

    def show_reading(self, reading: Reading, picked: int, room: float) -> None:
        text = reading.on_one_line
        text = (
            f"{text[:LONGEST]}…"
            if len(text) > LONGEST
            else text + " ?" * (reading.unsure and bool(text))
        )
        self._is_unsure, self._picked = reading.unsure, range(0)
        if len(characters := reading.characters) > 1:
            start = (
                sum(len(c.label) for c in characters[:picked]) + len(" / ") * characters[picked].row
            )
            self._picked = range(start, start + len(characters[picked].label))
        wanted = theme.width_of(text, "title", LARGEST) + 1
        self._size = max(min(int(LARGEST * room / wanted), LARGEST), SMALLEST)
        self._width = min(max(theme.width_of(text, "title", self._size) + 3, 38), room + 3) * bool(
            text
        )
        self.setText(text)
        self.setFixedSize(self.sizeHint())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._width), theme.px(HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        text, box, (start, stop) = (
            self.text(),
            in_units(self.rect()),
            (self._picked.start, self._picked.stop),
        )
        plain: theme.Colour = "muted" if self._is_unsure else "ink"
        with painting(self) as brush:
            for part, is_picked in (
                (text[:start], False),
                (text[start:stop], True),
                (text[stop:], False),
            ):
                if box.width() > 0:
                    brush.text(
                        QRectF(box),
                        part,
                        "title",
                        "accent" if is_picked else plain,
                        LEFT,
                        self._size,
                    )
                box.setLeft(box.left() + theme.width_of(part, "title", self._size))


class Answer(QWidget):
    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad
        self._verdict = named(VerdictLabel(), "verdict")
        self._confidence = named(TextLine(style="strong"), "confidence")
        self._rival, self._doubt = (
            named(TextLine("", "small", "muted"), "rival"),
            named(Label("", "small", "warning").wrapped(), "doubt"),
        )
        self._preview = PictureGrid("seen", "What the model sees", is_signed=False).fixed()
        self._preview.setToolTip(tooltip("What the model sees: 28 × 28 pixels."))
        words = column(STRETCH, self._confidence, self._rival, self._doubt, STRETCH, gap=1)
        self._doubt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(row(self._verdict, (words, 1), self._preview, gap=theme.ROOM))
        self.restyle()
        pad.changed.connect(self.refresh)

    def restyle(self) -> None:
        self.setFixedHeight(theme.px(HEIGHT))
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(BESIDE + 40), theme.px(HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        reading, model = self._pad.reading, self._pad.model
        self._verdict.show_reading(
            reading, self._pad.picked, max(self.width() / theme.now.scale - BESIDE, 40)
        )
        self._preview.show_pictures([self._pad.image])
        self._confidence.setText(how_sure(reading, model))
        self._doubt.setText(doubt := why_unsure(reading, model.classes))
        self._rival.setText(runner_up(reading))
        self._doubt.setVisible(bool(doubt))
        for label in (self._confidence, self._rival):
            label.setVisible(not doubt)


def how_sure(reading: Reading, model: Model) -> str:
    """A probability is a share among the classes, and would mislead where none of them fits."""
    if reading.label is None:
        return "Nothing to read yet"
    if reading.unsure:
        return ""
    share = reading.probabilities[reading.label]
    if family_words(model).output != "Probability":
        return f"Output {percent(share, 0)}"
    return f"{percent(share, int(share > 0.99))} sure"


def runner_up(reading: Reading) -> str:
    if reading.label is None:
        return "It answers as you draw."
    if len(reading.characters) > 1:
        return "of all of it"
    shares = reading.probabilities
    return f"Next most likely: {sorted(shares, key=shares.__getitem__)[-2]}"


def why_unsure(reading: Reading, classes: tuple[str, ...]) -> str:
    if not (reading.characters and reading.unsure):
        return ""
    if not (doubted := sum(character.unsure for character in reading.characters)):
        return "Not sure how the ink is grouped"
    if len(reading.characters) > 1:
        return f"Not sure of {doubted:,} of the {len(reading.characters):,} characters"
    all_digits = len(classes) == 10 and all(map(str.isdecimal, classes))
    return f"Not sure this is {'a digit' if all_digits else 'one of its classes'}"
