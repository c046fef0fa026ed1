"""What the student's own code makes of the drawing on the pad."""

import numpy as np

from digitpad.course.homework.calls import Failure
from digitpad.course.homework.desk import Desk
from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.pad.bars import Bars
from digitpad.gui.tabs.code.editor_card import check_key_name
from digitpad.gui.tabs.code.printout import Printout
from digitpad.gui.tabs.code.sentences import Banner, Sentence
from digitpad.gui.tabs.code.training_cards import DIGITS
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.text import TextLine, named
from digitpad.wording import percent


class ReadingCard(Card):
    """A bar for each of the ten numbers that their `softmax` gives."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        hint = f"Run your own scores and softmax on the drawing. ({check_key_name()})"
        self.check = Button("check_drawing", "Check", hint, desk.check_drawing, "primary")
        call = Sentence()
        call.say("`softmax(scores(X, W, b))`", colour="muted")
        self._verdict = Banner("own_verdict")
        self._printout = Printout("printed_in_reading", most_lines=3)
        self._bars = named(Bars(), "own_probabilities", "Your code’s probabilities")
        self._bars.is_large = True
        head = row((TextLine("Your code reads it", "title"), 1), self.check)
        super().__init__(head, call, self._verdict, self._printout, (self._bars, 1), gap=theme.ROOM)

    def refresh(self, has_drawing: bool) -> None:
        desk = self._desk
        reading = desk.own_reading
        self.check.setEnabled(desk.can_check_drawing)
        self._printout.show_output(desk, has_run=reading is not None)
        if reading is None:
            self._verdict.say(self._what_to_do(has_drawing))
            self._bars.show_values(dict.fromkeys(DIGITS), None)
        elif isinstance(reading, Failure):
            self._verdict.say(reading.message, look="hint")
            self._bars.show_values(dict.fromkeys(DIGITS), None)
        else:
            self._show_answer(reading)

    def _what_to_do(self, has_drawing: bool) -> str:
        desk = self._desk
        if desk.is_checking:
            return "Checking…"
        if desk.can_check_drawing:
            return "Press Check, and your own code reads the drawing."
        if has_drawing:
            return "Your code has no weights to read with yet. Go back, and train it."
        return "Draw a digit on the pad."

    def _show_answer(self, probabilities: Array) -> None:
        best = int(probabilities.argmax())
        self._bars.show_values(dict(zip(DIGITS, probabilities.tolist(), strict=True)), DIGITS[best])
        lead = f"It reads {DIGITS[best]}."
        total = probabilities.sum()
        if probabilities.min() >= 0 and np.isclose(total, 1, atol=1e-3):
            sureness = f"Your `softmax` gives that class {percent(probabilities[best])}."
            self._verdict.say(sureness, lead, "cheer")
        else:
            fault = "But these are no probabilities, which are from 0 to 1 and add up to 1."
            self._verdict.say(f"{fault} They add up to {total:.3g}.", lead, "hint")
