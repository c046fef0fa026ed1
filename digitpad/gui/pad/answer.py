"""The pad's answer: what was read, how sure the model is, and the image that it was given."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.pad.doubts import second_likeliest, why_unsure
from digitpad.gui.pad.verdict import VERDICT_HEIGHT, VerdictLabel, type_size_to_fit, verdict_text
from digitpad.gui.widgets.layout import STRETCH, Direction, column, row
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named, set_hint
from digitpad.model.model_words import tied_classes
from digitpad.model.trained import BLANK, Model, Reading
from digitpad.store.export.answer_text import rows_with_values
from digitpad.wording import leaders, percent
from digitpad.workspace.pad import Pad

BESIDE_VERDICT = 190  # the width that the words and the image need
BESIDE_LONG_VERDICT = 74  # the width that the image needs
NARROWEST_VERDICT = 40
SMALLEST_TYPE_BESIDE_WORDS = 26  # a verdict that needs smaller type goes above the words instead
LONG_VERDICT_HEIGHT = 28
NEARLY_CERTAIN = 0.99  # a probability above this is written with a decimal


class AnswerView(QWidget):
    """The verdict, a line or two about it, and the 28 × 28 image."""

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad
        self._announced_sheet = pad.sheet
        self._verdict = named(VerdictLabel(), "verdict")
        self._confidence = named(TextLine(style="strong"), "confidence")
        self._rival = named(TextLine(style="small", tone="muted"), "rival")
        self._doubt = named(Label(style="small", tone="warning").wrapped(), "doubt")
        self._doubt.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._preview = PictureGrid("seen", "What the model sees", is_signed=False).fixed()
        set_hint(self._preview, "What the model sees: 28 × 28 pixels.")

        for widget in (self._verdict, self._confidence, self._rival, self._doubt):
            in_part(widget, "verdict")

        words = column(STRETCH, self._confidence, self._rival, self._doubt, STRETCH, gap=1)
        self._verdict_and_words = row(self._verdict, (words, 1))
        self.setLayout(row((self._verdict_and_words, 1), self._preview, gap=theme.ROOM))
        self.restyle()
        pad.changed.connect(self.refresh)
        pad.changed.connect(self._announce)
        pad.lifted.connect(self._announce)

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
        is_tie = bool(tied_classes(reading))
        is_long = not is_tie and self._is_long(reading)
        self._show_verdict(BLANK if is_tie else reading, is_long)
        self._preview.show_pictures([self._pad.image])

        doubt = "" if is_tie else why_unsure(reading, self._pad.found, model)
        confidence = how_sure(reading, model)
        if confidence and is_long:  # there is room for only one line
            confidence += f" {runner_up(reading)}"
        self._confidence.setText(confidence)
        self._rival.setText(runner_up(reading))
        self._doubt.setText(doubt)
        set_visible(self._doubt, bool(doubt))  # a doubt takes the place of the other two lines
        set_visible(self._confidence, not doubt)
        set_visible(self._rival, not doubt and not is_long)
        self._verdict.setAccessibleName(in_words(reading, doubt, model))

    def _announce(self) -> None:
        """Have a screen reader say the answer, once for each finished stroke or new picture."""
        sheet = self._pad.sheet
        if self._pad.is_drawing or sheet.is_example or sheet is self._announced_sheet:
            return
        self._announced_sheet = sheet
        if self._verdict.isVisible():  # a lesson's step may be keeping the answer back
            words = self._verdict.accessibleName()
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._verdict, words))

    def _room_beside(self, width: float) -> float:
        return max(self.width() / theme.now.scale - width, NARROWEST_VERDICT)

    def _is_long(self, reading: Reading) -> bool:
        type_size = type_size_to_fit(verdict_text(reading), self._room_beside(BESIDE_VERDICT))
        return len(reading.characters) > 1 and type_size < SMALLEST_TYPE_BESIDE_WORDS

    def _show_verdict(self, reading: Reading, is_long: bool) -> None:
        """Put the verdict beside the words or, if it is long, above them."""
        layout = self._verdict_and_words
        if is_long:
            layout.setDirection(Direction.TopToBottom)
            layout.setSpacing(0)
            room = self._room_beside(BESIDE_LONG_VERDICT)
            height = LONG_VERDICT_HEIGHT
        else:
            layout.setDirection(Direction.LeftToRight)
            layout.setSpacing(theme.px(theme.ROOM))
            room = self._room_beside(BESIDE_VERDICT)
            height = VERDICT_HEIGHT
        self._verdict.show_reading(reading, self._pad.picked, room, height)


def in_words(reading: Reading, doubt: str, model: Model) -> str:
    """Write the whole answer as a screen reader should say it."""
    if reading.label is None or tied_classes(reading):
        return how_sure(reading, model)
    read = ". ".join(rows_with_values(reading))
    if reading.unsure:
        return f"Perhaps {read}. {doubt}"
    joint = " " if len(reading.characters) > 1 else ". "
    return f"Read as {read}. {how_sure(reading, model)}{joint}{runner_up(reading)}"


def how_sure(reading: Reading, model: Model) -> str:
    if reading.label is None:
        return "Nothing to read yet"
    if tied_classes(reading):
        return f"A tie between {len(tied_classes(reading)):,} classes"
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
    if tied_classes(reading):
        return "None of them is ahead."
    if len(reading.characters) > 1:
        return "of all of it"
    others = dict(reading.probabilities)
    del others[reading.label]
    seconds = leaders(others)
    if len(seconds) > 1:
        return f"The next {len(seconds):,} are tied."
    return f"Next most likely: {second_likeliest(reading.probabilities)}"
