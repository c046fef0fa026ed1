"""The two cards at the side of the Why tab: a comparison of two classes, and a thing to try."""

from digitpad.course.lesson_files import lesson_paths
from digitpad.engine.families import SOFTMAX
from digitpad.figures.direction import in_reading_order
from digitpad.gui.actions import Actions
from digitpad.gui.tabs.why.contrast import ContrastView
from digitpad.gui.widgets.colour_scale import ColourScale
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import STRETCH, Card, row
from digitpad.gui.widgets.parts import (
    in_part,
    set_visible,
)
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.model.model_words import standing
from digitpad.scenes.why.explained_digit import ExplainedDigit
from digitpad.wording import signed
from digitpad.workspace import Workspace


class ComparisonCard(Card):
    """The question "Why 3 and not 8", and its answer. The user can pin two classes of their own."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(width=250)
        self._work = work

        hint = "The class to explain."
        self._first = Combo("this_class", "This class", hint, self._pin, least=46)
        hint = "The class to compare it with."
        self._second = Combo("that_class", "That class", hint, self._pin, least=46)
        self._contrast = ContrastView()
        self._scale = ColourScale()
        self._standing = named(Label().wrapped(), "standing")
        self._attribution = note("Where the colours fall is an estimate. Missing ink counts too.")
        hint = "Compare the two likeliest."
        self._top_two = Button("top_two", "Back to the top two", hint, work.why.unpin, "link")

        why = Label("Why", "heading")
        and_not = Label("and not", "heading")
        self.box.addLayout(row(why, self._first, and_not, self._second, STRETCH, gap=5))
        self.box.addWidget(self._contrast, 1)
        for widget in (self._scale, self._standing, self._attribution, self._top_two):
            self.box.addWidget(widget)

    def show_digit(self, digit: ExplainedDigit) -> None:
        pad = self._work.pad
        classes = digit.model.classes
        first = classes[digit.first]
        second = classes[digit.second]
        self._first.offer(classes, digit.first)
        self._second.offer(classes, digit.second)
        self._top_two.setVisible(self._work.why.is_pinned)
        self._contrast.show_digit(digit, pad.group, is_framed=pad.framing or bool(pad.sheet.photo))
        self._scale.show_ends(f"speaks for {second}", f"speaks for {first}")
        lead = digit.why.lead(digit.first, digit.second)
        words = "" if digit.is_blank else standing(digit.model, first, second, lead)
        self._standing.setText(in_reading_order(words))
        self._attribution.setVisible(digit.is_likeness and not digit.is_blank)

    def compare_with(self, row: int) -> None:
        """Pin the class with this number as the second one, unless it is the first."""
        if row != self._first.currentIndex():
            self._second.setCurrentIndex(row)
            self._pin()

    def _pin(self) -> None:
        self._work.why.change(this=self._first.currentText(), that=self._second.currentText())


class TryItCard(Card):
    """A slider that adds the same to every score, and a button for where to go next."""

    def __init__(self, actions: Actions, controls: SceneControls) -> None:
        super().__init__(in_part(TextLine("Try it", "heading"), "shift"))
        self._course = actions.course
        self._invitation = TextLine()
        slider = in_part(controls.slider("shift", "shift"), "shift")
        self._outcome = note()
        hint = "It takes a minute."
        text = "Start the first lesson"
        self._lesson = Button("first_lesson", text, hint, self._begin, "primary")
        self._learn = actions.button("learn_from_drawing", text="Learn from this drawing →")
        in_part(self._invitation, "shift")
        for widget in (self._invitation, slider, self._outcome, self._lesson, self._learn):
            self.box.addWidget(widget)

    def show_digit(self, digit: ExplainedDigit) -> None:
        course = self._course
        set_visible(self._lesson, not (course.is_begun or course.lesson))
        set_visible(self._learn, course.is_begun and not course.lesson)
        amount = signed(digit.shift, "+.1f") if digit.shift else "the same"
        self._invitation.setText(f"Add {amount} to every score")
        if digit.family is SOFTMAX:
            self._outcome.setText("The probabilities stay as they are: only the gaps matter.")
        else:
            self._outcome.setText("This model’s answers move. A softmax’s would not.")

    def _begin(self) -> None:
        self._course.open(lesson_paths()[0])
