"""The student's own code as it trains: its curves, its weights, and how it went."""

import numpy as np
from PySide6.QtWidgets import QWidget

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.desk.desk import Desk
from digitpad.course.homework.desk.training_report import code_names, rounded
from digitpad.figures.scales import RunCurves
from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.printout import ScrollingPrintout
from digitpad.gui.tabs.code.sentences import Banner
from digitpad.gui.tabs.tab import SPACING
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, column, row
from digitpad.gui.widgets.strip_card import StripCard
from digitpad.gui.widgets.text import TextLine, named
from digitpad.model.explanation import class_pictures
from digitpad.score import validation_score
from digitpad.wording import score_in_words
from digitpad.workspace.kept_run import Run

DIGITS = list("0123456789")
UNTRAINED_WEIGHTS = np.zeros((len(DIGITS), 28, 28))


class TrainingCards(QWidget):
    """A card with Train, Stop and the curves, over a strip of the weights."""

    def __init__(self, desk: Desk, actions: Actions) -> None:
        from digitpad.gui.tabs.train.curves import Curves  # it loads pyqtgraph, which takes a while

        super().__init__()
        self._desk = desk
        self._pointed_at = ""
        """What the plots say of the point under the mouse. It takes the status line's place."""
        hint = "Check your five functions, and train on MNIST with them."
        self._train = Button("train_code", "Train", hint, desk.train, "primary", "play")
        hint = "End the run, and keep the model so far."
        self._stop = Button("stop_code", "Stop", hint, desk.stop)
        self._report = Banner("training_report")
        self._printout = ScrollingPrintout("printed_in_training")
        # On an axis that zoomed in, a failure would not look like one.
        self._curves = Curves(actions, actions.course.work.train_view, spans_all_percentages=True)
        self._curves.pointed.connect(self._show_pointed)
        self._status = named(TextLine("", "small", "muted"), "code_status")

        head = row((TextLine("Your code learns", "title"), 1), self._train, self._stop)
        # What is printed stands beside the curves, where it takes none of their height.
        middle = row((self._curves, 3), (self._printout, 1), gap=theme.ROOM)
        plots = Card(head, self._report, (middle, 1), self._status)
        self._strip = StripCard("code_weights")
        self.setLayout(column((plots, 9), (self._strip, 2), gap=SPACING))

    def show_weights(self, is_shown: bool) -> None:
        self._strip.setVisible(is_shown)

    def refresh(self) -> None:
        desk = self._desk
        run = desk.run
        self._train.setEnabled(not desk.is_training)
        self._train.show_as("Training…" if desk.is_training else "Train", "play")
        self._stop.setEnabled(desk.is_training)
        lines = [RunCurves(run.name, 0, run.curves)] if run and run.curves else []
        self._curves.show_lines(lines)
        if desk.model:
            self._strip.pictures.show_pictures(*class_pictures(desk.model))
        else:
            self._strip.pictures.show_pictures(UNTRAINED_WEIGHTS, DIGITS)
        self._show_report()
        self._printout.show_output(desk.training_output, most_lines=6)
        self._show_status()

    def _show_report(self) -> None:
        desk = self._desk
        if desk.is_training and desk.is_checking:
            self._report.say("Checking your five functions first…")
        elif desk.is_training:
            self._report.say("Your five functions are at work, on one batch after another.")
        elif not desk.training_report:
            self._report.say(standing_of(desk))
        elif desk.has_changed_since_training:
            self._report.say(f"Your code has changed since this run. {standing_of(desk)}")
        else:
            look = "cheer" if desk.training_went_well else "hint"
            self._report.say(desk.training_report, look=look)

    def _show_pointed(self, text: str) -> None:
        self._pointed_at = text
        self._show_status()

    def _show_status(self) -> None:
        self._status.setText(self._pointed_at or status_of(self._desk.run, self._desk.own_loss))


def standing_of(desk: Desk) -> str:
    """What the checks say of the code as it now stands."""
    failing = [name for name in EXERCISES if desk.has_failed(name)]
    if failing:
        return (
            f"Still to pass: {code_names(failing)}. You can train all the same, "
            "to see what a slip does."
        )
    if all(map(desk.has_passed, EXERCISES)):
        return "All five of your functions pass. Press Train."
    return "Press Train. It checks your functions first."


def status_of(run: Run | None, own_loss: float | None) -> str:
    if not (run and run.results):
        return ""
    facts = [f"Epoch {run.epoch:,} of {run.record.recipe['epochs']:,}"]
    score = validation_score(run.results)
    if score:
        facts.append(score_in_words(score, "of the validation rows right", decimals=1))
    if own_loss is not None:
        facts.append(f"the curve’s loss is {rounded(run.results['loss'])}")
        facts.append(f"your loss gave {rounded(own_loss)}")
    return " · ".join(facts)
