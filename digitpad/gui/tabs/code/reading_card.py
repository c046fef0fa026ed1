"""What the student's own code makes of the drawing on the pad."""

from digitpad.course.homework.calls import Failure
from digitpad.course.homework.desk.desk import NOT_DRAWN, Desk
from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.pad.bars import Bars
from digitpad.gui.tabs.code.editor_card import check_key_name
from digitpad.gui.tabs.code.printout import ScrollingPrintout
from digitpad.gui.tabs.code.sentences import Banner, Sentence
from digitpad.gui.tabs.code.training_cards import DIGITS
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.text import TextLine, named
from digitpad.wording import percent

READS_WRONGLY = (
    "But these are not the probabilities that the weights give. "
    "Go back, and check your `scores` and `softmax`."
)


class ReadingCard(Card):
    """A bar for each of the ten numbers that their `softmax` gives."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        hint = f"Run your own scores and softmax on the drawing. ({check_key_name()})"
        self.check = Button("check_drawing", "Check", hint, desk.check_drawing, "primary")
        call = Sentence()
        call.say("`softmax(scores(X, W, b))`", colour="muted")
        self._whose = named(Sentence("small"), "whose_weights")
        self._verdict = Banner("own_verdict")
        self._printout = ScrollingPrintout("printed_in_reading")
        self._bars = named(Bars(), "own_probabilities", "Your code’s probabilities")
        self._bars.is_large = True
        head = row((TextLine("Your code reads it", "title"), 1), self.check)
        about = column(call, self._whose, gap=theme.TIGHT)
        findings = self._verdict, (self._printout, 1), (self._bars, 4)
        super().__init__(head, about, *findings, gap=theme.ROOM)

    def refresh(self) -> None:
        desk = self._desk
        reading = desk.own_reading
        self.check.setEnabled(desk.can_check_drawing)
        self._printout.show_output(desk.reading_output, most_lines=3)
        self._whose.say(desk.whose_weights, colour="muted")
        self._whose.setVisible(desk.has_weights)
        if reading is None:
            self._verdict.say(self._what_to_do())
            self._bars.show_values(dict.fromkeys(DIGITS), None)
        elif isinstance(reading, Failure):
            self._verdict.say(reading.message, look="hint")
            self._bars.show_values(dict.fromkeys(DIGITS), None)
        else:
            self._show_answer(reading)

    def _what_to_do(self) -> str:
        desk = self._desk
        if desk.is_checking:
            return "Checking…"
        if desk.can_check_drawing:
            return "Press Check, and your own code reads the drawing."
        return NOT_DRAWN if desk.has_weights else desk.whose_weights

    def _show_answer(self, probabilities: Array) -> None:
        best = int(probabilities.argmax())
        self._bars.show_values(dict(zip(DIGITS, probabilities.tolist(), strict=True)), DIGITS[best])
        lead = f"It reads {DIGITS[best]}."
        if self._desk.reads_rightly:
            sureness = f"Your `softmax` gives that class {percent(probabilities[best])}."
            self._verdict.say(sureness, lead, "cheer")
        else:
            self._verdict.say(READS_WRONGLY, lead, "hint")
