"""The view of Two numbers: the whole loss as a map, and each step's arithmetic."""

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.arithmetic import (
    Sum,
    terms_at_the_end,
    terms_of_distances,
    terms_of_step,
)
from digitpad.gui.tabs.descent.landscape_plots import CurvePlot, LossMap, ParabolaPlot
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, column, row
from digitpad.gui.widgets.scene_controls import PlayButton, SceneControls
from digitpad.gui.widgets.text import Label, TextLine
from digitpad.workspace import Workspace

STEP_MS = 110
NEWTON_STEP_MS = 900  # it takes so few steps that each can linger
CAPTION_WIDTH = 130
FORMULAS = {"logistic": "p = σ(wx + b)", "least-squares": "p = wx + b"}


class TwoNumbers(Tab):
    """Draws `work.descent`."""

    wait_ms = 0

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._descent = work.descent
        self._descent.open()
        self._controls = SceneControls(self._descent, work.messages)
        self.corner = row()
        """Where the tab puts its switch between the views."""

        model = self._model_card()
        loss = self._loss_card()
        self._parabola = ParabolaPlot(self._descent)
        self._bowl = Card(TextLine("Newton’s bowl", "heading"), (self._parabola, 1), gap=2)
        steps = self._steps_card()
        for card in (model, loss, self._bowl, steps):
            card.box.padded(14, 9, 14, 8)
        plots = row((model, 5), (loss, 5), (self._bowl, 3), gap=SPACING)
        self.setLayout(column((plots, 1), steps, gap=SPACING))
        self._descent.changed.connect(self.outdate)

    def _model_card(self) -> Card:
        self._curve = CurvePlot(self._descent)
        self._formula = TextLine("", "formula", "muted")
        family = self._controls.segments("family", "descent_family")
        digits = self._controls.combos("digits", ("digit_0", "digit_1"), least=44)
        measure = self._controls.combo("measure", "measure")
        hint = "Throw one point far out. You can also drag any."
        self._throw = Button("throw_point", "Outlier", hint, self._descent.throw, "link")
        return Card(
            row(Label("The model", "heading"), (self._formula, 1), family),
            (self._curve, 1),
            row(*digits, (measure, 1), self._throw, gap=4),
            gap=2,
        )

    def _loss_card(self) -> Card:
        self._map = LossMap(self._descent)
        heading = row(Label("The loss", "heading"), (TextLine("drag the dot", "small", "muted"), 1))
        return Card(heading, (self._map, 1), gap=2)

    def _steps_card(self) -> Card:
        descent = self._descent
        controls = self._controls
        hint = "Take the step that is worked out below."
        self._step = Button("descent_step", "Step", hint, descent.step, "primary")
        self._play = PlayButton("descent_play", "Take step after step.", descent)
        reset = Button("descent_reset", "Reset", "Put the dot and the points back.", descent.reset)
        optimizer = controls.combo("optimizer", "descent_optimizer")
        sliders = row(
            controls.caption("rate").of_width(CAPTION_WIDTH),
            (controls.slider("rate", "descent_rate"), 5),
            (STRETCH, 1),
            controls.caption("l2").of_width(CAPTION_WIDTH),
            (controls.slider("l2", "descent_l2"), 5),
        )
        self._sum = Sum("step_arithmetic", "The next step")
        self._distances = Sum("distances", "How far from the bottom", size=14)
        buttons = row(self._step, self._play, reset, optimizer, STRETCH, self.corner, gap=6)
        return Card(buttons, sliders, self._sum, self._distances, gap=6)

    def refresh(self) -> None:
        descent = self._descent
        is_newton = descent.followed == "newton"
        # Newton's parabola takes the room of the formula and of the Outlier button.
        self._bowl.setVisible(is_newton)
        self._distances.setVisible(is_newton)
        self._throw.setVisible(not is_newton)
        self._formula.setText("" if is_newton else FORMULAS[descent.state.family])

        self._curve.refresh()
        self._map.refresh()
        self._show_next_step()
        if is_newton:
            self._parabola.refresh()
            path = descent.walks["newton"].path
            self._distances.show_terms(terms_of_distances(descent.landscape, path))

        self._controls.refresh()
        self._step.setEnabled(descent.can_step)
        self._play.refresh(NEWTON_STEP_MS if is_newton else STEP_MS)

    def figure(self) -> Plotter:
        descent = self._descent
        plot = "scenes.two_numbers.two_numbers_figure:plot_two_numbers"
        return plotter(plot, descent.state, descent.landscape, descent.frame, descent.trails())

    def _show_next_step(self) -> None:
        descent = self._descent
        walk = descent.walks[descent.followed]
        if walk.next:
            rate = descent.rate(descent.followed)
            terms = terms_of_step(descent.landscape, walk.next, descent.followed, rate)
        else:
            terms = terms_at_the_end(descent.landscape, walk.here)
        self._sum.show_terms(terms)
