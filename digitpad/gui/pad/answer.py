"""The pad's answer: what was read, how sure the model is, and the image that it was given."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.pad.verdict import VERDICT_HEIGHT, VerdictLabel
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named, tooltip
from digitpad.model.trained import Model, Reading
from digitpad.wording import percent
from digitpad.workspace.pad import Pad

BESIDE_VERDICT = 190  # the width that the words and the image need
NARROWEST_VERDICT = 40
NEARLY_CERTAIN = 0.99  # a probability above this is written with a decimal


class Answer(QWidget):
    """The verdict, a line or two about it, and the 28 × 28 image, side by side."""

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad
        self._verdict = named(VerdictLabel(), "verdict")
        self._confidence = named(TextLine(style="strong"), "confidence")
        self._rival = named(TextLine(style="small", tone="muted"), "rival")
        self._doubt = named(Label(style="small", tone="warning").wrapped(), "doubt")
        self._doubt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._preview = PictureGrid("seen", "What the model sees", is_signed=False).fixed()
        self._preview.setToolTip(tooltip("What the model sees: 28 × 28 pixels."))

        words = column(STRETCH, self._confidence, self._rival, self._doubt, STRETCH, gap=1)
        self.setLayout(row(self._verdict, (words, 1), self._preview, gap=theme.ROOM))
        self.restyle()
        pad.changed.connect(self.refresh)

    def restyle(self) -> None:
        self.setFixedHeight(theme.px(VERDICT_HEIGHT))
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(NARROWEST_VERDICT + BESIDE_VERDICT), theme.px(VERDICT_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        reading = self._pad.reading
        model = self._pad.model
        room = max(self.width() / theme.now.scale - BESIDE_VERDICT, NARROWEST_VERDICT)
        self._verdict.show_reading(reading, self._pad.picked, room)
        self._preview.show_pictures([self._pad.image])

        doubt = why_unsure(reading, model.classes)
        self._confidence.setText(how_sure(reading, model))
        self._rival.setText(runner_up(reading))
        self._doubt.setText(doubt)
        self._doubt.setVisible(bool(doubt))  # a doubt takes the place of the other two lines
        self._confidence.setVisible(not doubt)
        self._rival.setVisible(not doubt)


def how_sure(reading: Reading, model: Model) -> str:
    if reading.label is None:
        return "Nothing to read yet"
    if reading.unsure:
        return ""  # a probability is a share among the classes, and misleads if none of them fits
    share = reading.probabilities[reading.label]
    if model.family.is_quadratic:  # least squares gives no probabilities
        return f"Output {percent(share, 0)}"
    decimals = 1 if share > NEARLY_CERTAIN else 0
    return f"{percent(share, decimals)} sure"


def runner_up(reading: Reading) -> str:
    """Write the line that goes under `how_sure`. For one character, it names the second choice."""
    if reading.label is None:
        return "It answers as you draw."
    if len(reading.characters) > 1:
        return "of all of it"
    shares = reading.probabilities
    least_likely_first = sorted(shares, key=lambda label: shares[label])
    return f"Next most likely: {least_likely_first[-2]}"


def why_unsure(reading: Reading, classes: tuple[str, ...]) -> str:
    """Say what the model doubts, or nothing if it is sure."""
    characters = reading.characters
    if not characters or not reading.unsure:
        return ""
    doubted = [character for character in characters if character.unsure]
    if not doubted:
        return "Not sure how the ink is grouped"
    if len(characters) > 1:
        return f"Not sure of {len(doubted):,} of the {len(characters):,} characters"
    are_the_digits = len(classes) == 10 and all(label.isdecimal() for label in classes)
    if are_the_digits:
        return "Not sure this is a digit"
    return "Not sure this is one of its classes"
