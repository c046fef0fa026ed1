"""The view of Your drawing: one step of learning on the pad's drawing, and then on MNIST."""

from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent

from digitpad.errors import InputError
from digitpad.figures.model_note import kind_of, model_note
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.worked_step import StepTable
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import STRETCH, Card, Direction, Scroller, column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
    only_in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.plot import Plot, curve, dots
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.model.digit_likeness import is_of_digits
from digitpad.scenes.your_drawing.feeding import score_on_test_digits
from digitpad.scenes.your_drawing.step_lines import LINES_OF_PARTS, lines_among, needs_a_drawing
from digitpad.wording import counted, score_in_brief
from digitpad.workspace import Workspace

FEED_COUNTS = 1, 10, 1000
LEAST_STEPS_PLOTTED = 10
CAPTION_WIDTH = 76


class YourDrawing(Tab):
    """Draws `work.practice`, whose copy of a model reads the pad while this is in view."""

    wait_ms = 20
    usual_width = 665

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._practice = work.practice
        self._controls = SceneControls(self._practice, work.messages)
        self.corner = row()
        """Where the tab puts its switch between the views."""

        self._table_card = self._step_card()
        feeding = self._feeding_card()
        buttons = self._buttons_card().snug()
        for card in (self._table_card, feeding, buttons):
            card.box.padded(14, 9, 14, 8)
        self._above = row((self._table_card, 8), (feeding, 3), gap=SPACING)
        self._column = column((self._above, 1), buttons, gap=SPACING)
        self.setLayout(self._column)
        self._practice.changed.connect(self.outdate)
        work.pad.changed.connect(self.outdate)

    def _step_card(self) -> Card:
        label = self._controls.combo("label", "true_class", least=50)
        start = self._controls.segments("start", "practice_start")
        self._heading = named(Label(style="heading"), "practice_heading")
        self._table = StepTable()
        table = Scroller(self._table, least=(400, 190))
        self._title = only_in_part(Label("Class by class", "heading"), *LINES_OF_PARTS)
        self._about_colours = named(note(), "about_colours")
        for widget in (table, self._about_colours):
            in_part(widget, *LINES_OF_PARTS)
        for control in (self._heading, label):
            in_part(control, "practice_step")
        top = row(self._title, self._heading, label, STRETCH, start)
        return Card(top, (table, 1), self._about_colours, gap=2)

    def _feeding_card(self) -> Card:
        self._accuracy = named(Label(style="title"), "practice_accuracy")
        self._count = note()
        self._plot = Plot("test_accuracy", "Test accuracy")
        self._plot.y_axis.unit = "%"
        self._plot.x_axis.is_whole = True
        self._plot.name_axes("steps", "test digits read correctly")
        self._last_fed = PictureGrid(
            "last_fed", "The last digit fed", is_signed=False, least=44
        ).fixed()
        for widget in (self._accuracy, self._count, self._plot):
            in_part(widget, "test_accuracy")
        buttons = row(*(self._feed_button(count) for count in FEED_COUNTS), gap=4)
        self._feeding = panel(column(TextLine("Feed it real digits", "strong"), buttons, gap=4))
        return Card(
            row((column(self._accuracy, self._count, gap=0), 1), self._last_fed),
            (self._plot, 1),
            in_part(self._feeding, "practice_feed"),
            gap=4,
        )

    def _feed_button(self, count: int) -> Button:
        hint = f"A step on each of MNIST’s next {counted(count, 'digit')}."
        feed = self._safely(partial(self._practice.feed, count))
        return Button(f"feed_{count}", f"{count:,}", hint, feed)

    def _buttons_card(self) -> Card:
        practice = self._practice
        hint = "Take the step that is worked out here."
        self._step = Button("practice_step", "Step", hint, self._safely(practice.step), "primary")
        reset = Button("practice_reset", "Reset", "Start again.", practice.reset)
        in_part(self._step, "practice_step")
        in_part(reset, "practice_step")
        hint = "Keep this copy as a run."
        self._keep = Button("keep_practice", "Keep", hint, self._safely(practice.keep))
        return Card(
            row(
                self._step,
                reset,
                self._keep,
                (STRETCH, 1),
                self._controls.caption("rate").of_width(CAPTION_WIDTH),
                (self._controls.slider("rate", "practice_rate"), 10),
                (STRETCH, 1),
                self.corner,
                gap=6,
            )
        )

    def arrange(self) -> None:
        has_only_buttons = not self.shows("test_accuracy")
        has_table = self.shows(*LINES_OF_PARTS)
        self._above.stack(self.is_upright or self.is_narrow or has_only_buttons or not has_table)
        self._above.keep_last_small(has_only_buttons)
        self._above.setStretch(0, 8 if has_table else 0)
        # In a narrow tab the buttons come first, or they would be out of sight.
        direction = Direction.BottomToTop if self.is_narrow else Direction.TopToBottom
        self._column.setDirection(direction)
        self._table_card.setMinimumHeight(self.height_of_main_card)

    def _safely(self, action: Do) -> Do:
        """The action, with any error of it told to the user."""
        return self.work.messages.catching()(action)

    def showEvent(self, event: QShowEvent) -> None:
        self._practice.put_on_pad(True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._practice.put_on_pad(False)

    def refresh(self) -> None:
        practice = self._practice
        copy = practice.now
        is_blank = not self.work.pad.image.any()
        self._heading.setText("Learn this sign as a" if self.work.pad.sign else "This drawing is a")
        self._table.show_step(practice.next_step(), is_blank, self.parts)
        self._about_colours.setText(self._table.about_colours)
        set_visible(self._title, not self.shows("practice_step"))
        self._controls.refresh()
        self._step.setEnabled(not is_blank)
        self._keep.setEnabled(copy.steps > 0 and not practice.job.busy)
        set_visible(self._last_fed, copy.last_fed is not None)
        self._last_fed.show_pictures([] if copy.last_fed is None else [copy.last_fed])
        set_visible(self._feeding, is_of_digits(copy.model))
        self._show_accuracy(copy.steps)

    def figure(self) -> Plotter:
        practice = self._practice
        if needs_a_drawing(lines_among(self.parts)):
            if not self.work.pad.image.any():
                raise InputError("There is no step to draw yet. Draw a digit first.")
            self.work.pad.refuse_a_sign()
        steps = practice.curves.get("epochs", [])
        accuracies = practice.curves.get("test_accuracy", [])
        return plotter(
            "scenes.your_drawing.your_drawing_figure:plot_your_drawing",
            practice.in_effect,
            practice.next_step(),
            self.parts,
            about_copy=self._about_copy(),
            accuracies=dict(zip(steps, accuracies, strict=False)),
        )

    def figure_name(self) -> str:
        steps = counted(self._practice.now.steps, "step")
        return f"your drawing {self._practice.label} {steps}"

    def _about_copy(self) -> str:
        practice = self._practice
        steps = counted(practice.now.steps, "step")
        if practice.now.last_fed is not None:
            steps += ", some or all on MNIST’s digits"
        if practice.state.start == "zero":
            return f"Model: {kind_of(practice.model)}, from weights of zero, after {steps}."
        choice = self.work.models.choice
        return f"{model_note(choice.model, choice.name)} This is a copy, after {steps}."

    def _show_accuracy(self, steps_so_far: int) -> None:
        steps = np.array(self._practice.curves.get("epochs", []))
        accuracies = np.array(self._practice.curves.get("test_accuracy", []))
        if len(accuracies):
            score = score_on_test_digits(self._practice.now.model, accuracies[-1])
            self._accuracy.setText(f"{score_in_brief(score, decimals=1)} right")
        else:
            self._accuracy.setText("Not tested")
        self._count.setText(f"on test digits · {counted(steps_so_far, 'step')}")

        percentages = 100 * accuracies
        line = curve("fill", 2.5)
        line.setData(steps, percentages)
        self._plot.item.clear()
        self._plot.item.addItem(line)
        self._plot.item.addItem(dots(steps[-1:], percentages[-1:], "fill", 9))
        self._plot.frame((0, max(steps_so_far, LEAST_STEPS_PLOTTED)), (0, 100), padding=0.04)
