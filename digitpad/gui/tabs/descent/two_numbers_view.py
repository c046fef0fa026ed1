"""One weight and one bias: the whole loss as a map, and each step's arithmetic."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.arithmetic import Sum, Term, distances_of, pair, terms_of
from digitpad.gui.tabs.descent.landscape_plots import Fit, Map, Parabola
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo, Segments, Slider
from digitpad.gui.widgets.key import Entry
from digitpad.gui.widgets.layout import STRETCH, Card, column, row
from digitpad.gui.widgets.text import Label, TextLine
from digitpad.wording import measure_words, plain_value, walker
from digitpad.workspace import Workspace

RATES = [digit * 10.0**power for power in (-2, -1, 0, 1) for digit in (1, 1.5, 2, 3, 4, 5, 7)][:-4]
L2S = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1]
STEP_MS, NEWTON_STEP_MS = 110, 900
DIGITS = list("0123456789")


class TwoNumbers(Tab):
    wait_ms = 0

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        descent = self._descent = work.descent
        self._fit, self._map, self._parabola = Fit(descent), Map(descent), Parabola(descent)
        self._digits = [
            Combo(
                f"digit_{at}",
                "A digit",
                "One of the two to tell apart.",
                self._pick_points,
                DIGITS,
                44,
            )
            for at in range(2)
        ]
        self._measure = Combo(
            "measure",
            "Measure",
            "The one number that the model is given.",
            self._pick_points,
        )
        self._family = Segments(
            "descent_family",
            "The curve",
            {"logistic": "Sigmoid", "least-squares": "Line"},
            self._pick_family,
        )
        self._formula = TextLine("", "formula", "muted")
        self._throw = Button(
            "throw_point",
            "Outlier",
            "Throw one point far out. You can also drag any.",
            descent.throw,
            "link",
        )
        self._points_row = row(*self._digits, (self._measure, 1), self._throw, gap=4)
        left = Card(
            row(Label("The model", "heading"), (self._formula, 1), self._family),
            (self._fit, 1),
            self._points_row,
            gap=2,
        )
        middle = Card(
            row(Label("The loss", "heading"), (TextLine("drag the dot", "small", "muted"), 1)),
            (self._map, 1),
            gap=2,
        )
        self._along = Card(TextLine("Newton’s bowl", "heading"), (self._parabola, 1), gap=2)

        self._step = Button(
            "descent_step",
            "Step",
            "Take the step that is worked out below.",
            descent.step,
            "primary",
        )
        self._play = Button("descent_play", "Play", "Take step after step.", descent.toggle_play)
        reset = Button("descent_reset", "Reset", "Put the dot and the points back.", descent.change)
        self._optimizer = Combo(
            "descent_optimizer",
            "Optimizer",
            "Who takes the steps. Their paths stay, to compare.",
            self._pick_optimizer,
        )
        self._rate = Slider(
            "descent_rate",
            "Learning rate",
            "Too small crawls, and too large overshoots.",
            RATES,
            1,
            lambda: descent.set_rate(float(f"{self._rate.picked:.2g}")),
        )
        self._l2 = Slider(
            "descent_l2",
            "L2",
            "A penalty on a large weight pulls the bottom toward zero.",
            L2S,
            0,
            lambda: descent.set_l2(self._l2.picked),
        )
        self._rate_title, self._l2_title = TextLine().of_width(126), TextLine().of_width(126)
        self._sum, self._distances = (
            Sum("step_arithmetic", "The next step"),
            Sum("distances", "How far from the bottom", 14),
        )
        self.corner = row()
        controls = Card(
            row(self._step, self._play, reset, self._optimizer, STRETCH, self.corner, gap=6),
            row(
                self._rate_title,
                (self._rate, 5),
                (STRETCH, 1),
                self._l2_title,
                (self._l2, 5),
            ),
            self._sum,
            self._distances,
            gap=6,
        )
        for card in (left, middle, self._along, controls):
            card.box.padded(14, 9, 14, 8)
        self.setLayout(
            column(
                (row((left, 5), (middle, 5), (self._along, 3), gap=SPACING), 1),
                controls,
                gap=SPACING,
            )
        )
        self._player = QTimer(self, singleShot=True)
        self._player.timeout.connect(lambda: descent.tick())
        descent.changed.connect(self.outdate)

    def hideEvent(self, event: QHideEvent) -> None:
        self._player.stop()
        self.outdate()

    def refresh(self) -> None:
        descent, landscape = self._descent, self._descent.landscape
        name, settings, names = descent.followed, descent.settings, list(descent.optimizers)
        walk, rate, is_newton = descent.walks[name], descent.rate(name), name == "newton"
        for part in (self._along, self._distances):
            part.setVisible(is_newton)
        self._throw.setVisible(not is_newton)
        for chart in (self._fit, self._map, *[self._parabola] * is_newton):
            chart.refresh()
        entries = [
            Entry(walker(each), descent.colour(each)) for each in names if each in descent.walks
        ]
        self._map.key.show_entries(entries)
        self._map.place_overlays()
        if walk.next:
            self._sum.show_terms(terms_of(landscape, walk.next, name, rate))
        else:
            is_lost = abs(walk.path[-1] - landscape.bottom).max() > 100
            said = (
                "The steps grew and grew: it has diverged."
                if is_lost
                else "At the bottom: the gradient is zero."
            )
            is_there = abs(walk.path[-1] - landscape.bottom).max() < 0.01
            said = said if is_lost or is_there else "It has no further step to take."
            if not landscape.has_bottom:
                said = "There is no bottom: a steeper curve is always better. Add some L2."
            self._sum.show_terms([Term(pair(walk.path[-1]), "now: (w, b)"), Term(said)])
        if is_newton:
            self._distances.show_terms(distances_of(landscape, walk.path))

        for box, digit in zip(self._digits, settings["digits"], strict=True):
            box.offer(DIGITS, int(digit))
        measures = list(descent.measures)
        self._measure.offer([*map(measure_words, measures)], measures.index(settings["measure"]))
        self._family.show_pick(settings["family"])
        self._formula.setText(
            "" if is_newton else "p = wx + b" if landscape.family.is_quadratic else "p = σ(wx + b)"
        )
        self._optimizer.offer(
            [*map(walker, names), walker("all")], [*names, "all"].index(settings["optimizer"])
        )
        self._rate.setEnabled(rate is not None)
        self._rate.show_value(rate or 1)
        self._rate_title.setText(
            f"Learning rate {plain_value(rate)}" if rate else "It needs no rate"
        )
        self._l2.show_value(landscape.l2)
        self._l2_title.setText(f"Penalty (L2) {plain_value(float(landscape.l2))}")
        self._step.setEnabled(descent.can_step)
        self._play.show_as("Pause" if descent.steps_to_play else "Play")
        if descent.steps_to_play and not self._player.isActive():
            self._player.start(NEWTON_STEP_MS if is_newton else STEP_MS)

    def figure(self) -> Plotter:
        descent = self._descent
        order = sorted(descent.walks, key=lambda name: name != descent.followed)
        paths = {walker(name): (descent.colour(name), descent.walks[name].path) for name in order}
        shown = (
            descent.landscape,
            descent.frame,
            paths,
            descent.settings["digits"],
            self._measure.currentText(),
        )
        return plotter("scenes.descent_figures:plot_descent", *shown)

    def _pick_points(self) -> None:
        (first, second), old = (
            (box.currentText() for box in self._digits),
            self._descent.settings["digits"],
        )
        digits = (first, second) if first != second else old[::-1]
        with self.work.messages.catching():
            measure = list(self._descent.measures)[self._measure.currentIndex()]
            self._descent.change(digits=digits, measure=measure)

    def _pick_family(self) -> None:
        self._descent.change(family=self._family.picked)

    def _pick_optimizer(self) -> None:
        self._descent.pick([*self._descent.optimizers, "all"][self._optimizer.currentIndex()])
