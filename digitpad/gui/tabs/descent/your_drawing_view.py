"""One step of learning on the pad's drawing, and then on MNIST's digits."""

from functools import partial

import numpy as np
from PySide6.QtGui import QHideEvent, QShowEvent

from digitpad.errors import InputError
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.worked_step import WorkedTable
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo, Do, Segments, Slider
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.plot import Plot, curve, dots
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.wording import counted, plain_value
from digitpad.workspace import Workspace

STARTS = {"zero": "From zero", "model": "From the model"}
RATES = 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5
FEEDS = 1, 10, 1000


class YourDrawing(Tab):
    wait_ms = 20

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        practice = self._practice = work.practice
        self._label = Combo(
            "true_class",
            "The true class",
            "What you really drew.",
            lambda: practice.change(label=self._label.currentText()),
            least=50,
        )
        self._start = Segments("practice_start", "The weights to start from", STARTS, self._restart)
        self._table = WorkedTable()
        main = Card(
            row(Label("This drawing is a", "heading"), self._label, STRETCH, self._start),
            (Scroller(self._table, least=(400, 190)), 1),
            gap=2,
        )

        self._accuracy, self._count = named(Label(style="title"), "practice_accuracy"), note()
        self._plot, self._fed = (
            Plot("test_accuracy", "Test accuracy"),
            PictureGrid("last_fed", "The last digit fed", False, 44).fixed(),
        )
        self._plot.y_axis.unit, self._plot.x_axis.is_whole = "%", True
        self._plot.name_axes("steps")
        self._feeds = [
            Button(
                f"feed_{count}",
                f"{count:,}",
                f"A step on each of MNIST’s next {counted(count, 'digit')}.",
                self._safely(partial(practice.feed, count)),
            )
            for count in FEEDS
        ]
        head = row((column(self._accuracy, self._count, gap=0), 1), self._fed)
        side = Card(
            head,
            (self._plot, 1),
            Label("Feed it real digits", "strong"),
            row(*self._feeds, gap=4),
            gap=4,
        )

        self._step = Button(
            "practice_step",
            "Step",
            "Take the step that is worked out above.",
            self._safely(practice.step),
            "primary",
        )
        reset = Button("practice_reset", "Reset", "Start again.", self._restart)
        self._keep = Button(
            "keep_practice", "Keep", "Keep this copy as a run.", self._safely(practice.keep)
        )
        self._rate = Slider(
            "practice_rate",
            "Learning rate",
            "How hard each drawing is pressed in.",
            RATES,
            0.01,
            lambda: practice.change(rate=self._rate.picked),
        )
        self._rate_title, self.corner = TextLine().of_width(72), row()
        controls = Card(
            row(
                self._step,
                reset,
                self._keep,
                (STRETCH, 1),
                self._rate_title,
                (self._rate, 10),
                (STRETCH, 1),
                self.corner,
                gap=6,
            )
        )
        for card in (main, side, controls):
            card.box.padded(14, 9, 14, 8)
        self.setLayout(column((row((main, 8), (side, 3), gap=SPACING), 1), controls, gap=SPACING))
        practice.changed.connect(self.outdate)
        work.pad.changed.connect(self.outdate)
        work.pad.lifted.connect(self._forget_label)

    def showEvent(self, event: QShowEvent) -> None:
        self._practice.put_on_pad(True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._practice.put_on_pad(False)

    def refresh(self) -> None:
        practice, is_blank = self._practice, not self.work.pad.image.any()
        model, now, rate = practice.model, practice.now, practice.settings["rate"]
        assert now
        self._table.show_step(practice.next_step(), is_blank)
        self._label.offer(model.classes, model.classes.index(practice.label))
        self._start.show_pick(practice.settings["start"])
        self._rate.show_value(rate)
        self._rate_title.setText(f"Rate {plain_value(rate)}")
        self._step.setEnabled(not is_blank)
        self._keep.setEnabled(now.steps > 0 and not practice.job.busy)

        steps, scores = (
            np.array(practice.curves.get(name, [])) for name in ("epochs", "test_accuracy")
        )
        self._accuracy.setText(f"{scores[-1]:.1%} right" if len(scores) else "Not tested")
        self._count.setText(f"on test digits · {counted(now.steps, 'step')}")
        self._fed.setVisible(now.last_fed is not None)
        self._fed.show_pictures([] if now.last_fed is None else [now.last_fed])
        self._plot.item.clear()
        self._plot.item.addItem(line := curve("fill", 2.5))
        line.setData(steps, 100 * scores)
        self._plot.item.addItem(dots(steps[-1:], 100 * scores[-1:], "fill", 9))
        self._plot.frame((0, max(now.steps, 10)), (0, 100), 0.04)

    def figure(self) -> Plotter:
        if not self.work.pad.image.any():
            raise InputError("There is no step to draw yet. Draw a digit first.")
        shown = self._practice.next_step(), self._practice.label, self._practice.settings["rate"]
        return plotter("scenes.descent_figures:plot_step", *shown)

    def _safely(self, do: Do) -> Do:
        return self.work.messages.catching()(do)

    def _restart(self) -> None:
        kept = {name: self._practice.settings[name] for name in ("label", "rate")}
        self._practice.set_up(start=self._start.picked, **kept)

    def _forget_label(self) -> None:
        """A name was given to one drawing, and must not pass to the next."""
        if len(self.work.pad.sheet.ink) == 1:
            self._practice.change(label="")
