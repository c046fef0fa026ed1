"""The view of Two numbers: the whole loss as a map, and each step's arithmetic."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.arithmetic import ArithmeticLine
from digitpad.gui.tabs.descent.landscape_plots import CurvePlot, LossMap, ParabolaPlot, ShadeKey
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.parts import (
    in_part,
    only_in_part,
    set_visible,
)
from digitpad.gui.widgets.scene_controls import PlayButton, SceneControls
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.scenes.two_numbers.step_terms import (
    height_name,
    height_text,
    terms_of_distances,
)
from digitpad.wording import counted, signed
from digitpad.workspace import Workspace

STEP_MS = 110
NEWTON_STEP_MS = 900  # it takes so few steps that each can linger
CAPTION_WIDTH = 130
SLIDERS_GAP = 32
ABOUT_X = "Rescaled: x = 1 is average, and x < 0 is far below average."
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
        in_part(self._bowl, "parabola")
        steps = self._steps_card().snug()
        for card in (model, loss, self._bowl, steps):
            card.box.padded(14, 9, 14, 8)
        self._plots = row((model, 5), (loss, 5), (self._bowl, 3), gap=SPACING)
        self.setLayout(column((self._plots, 1), steps, gap=SPACING))
        self._descent.changed.connect(self.outdate)

    def _model_card(self) -> Card:
        self._curve = CurvePlot(self._descent)
        self._formula = TextLine("", "formula", "muted")
        family = self._controls.segments("family", "descent_family")
        digits = self._controls.combos("digits", ("digit_0", "digit_1"), least=44)
        measure = self._controls.combo("measure", "measure")
        hint = "Throw one point far out. You can also drag any."
        self._throw = Button("throw_point", "Outlier", hint, self._descent.throw, "link")
        heading = Label("The model", "heading")
        about_x = named(note(ABOUT_X), "about_x")
        for widget in (heading, self._formula, self._curve, about_x):
            in_part(widget, "fitted_curve")
        in_part(family, "descent_family")
        in_part(self._throw, "throw_point")
        return Card(
            row(heading, (self._formula, 1), family),
            (self._curve, 1),
            about_x,
            row(*digits, (measure, 1), self._throw, gap=4),
            gap=2,
        )

    def _loss_card(self) -> Card:
        self._map = LossMap(self._descent)
        self._shade_key = ShadeKey()
        self._height = named(TextLine(style="heading"), "loss_at_dot")
        self._place = TextLine("", "small", "muted")
        card = Card(self._height, self._place, (self._map, 1), self._shade_key, gap=2)
        return in_part(card, "landscape")

    def _steps_card(self) -> Card:
        descent = self._descent
        controls = self._controls
        hint = "Take the step that is worked out below."
        self._step = Button("descent_step", "Step", hint, descent.step, "primary")
        self._play = PlayButton("descent_play", "Take step after step.", descent)
        reset = Button("descent_reset", "Reset", "Put the dot and the points back.", descent.reset)
        optimizer = controls.combo("optimizer", "descent_optimizer")
        sliders = row((self._slider("rate"), 1), (self._slider("l2"), 1), gap=SLIDERS_GAP)
        self._sum = in_part(ArithmeticLine("step_arithmetic", "The next step"), "step_arithmetic")
        self._distances = in_part(
            ArithmeticLine("distances", "How far from the bottom", size=14), "distances"
        )
        for button in (self._step, self._play, reset):
            in_part(button, "descent_step")
        in_part(optimizer, "descent_optimizer")
        return Card(
            row(self._step, self._play, reset, optimizer, STRETCH, self.corner, gap=6),
            sliders,
            only_in_part(TextLine("The next step", "heading"), "step_arithmetic"),
            self._sum,
            only_in_part(TextLine("How far from the bottom", "heading"), "distances"),
            self._distances,
            gap=6,
        )

    def _slider(self, setting: str) -> QWidget:
        key = f"descent_{setting}"
        caption = self._controls.caption(setting).of_width(CAPTION_WIDTH)
        return in_part(panel(row(caption, (self._controls.slider(setting, key), 1))), key)

    def arrange(self) -> None:
        self._plots.stack(self.is_upright)

    def refresh(self) -> None:
        descent = self._descent
        is_newton = descent.followed == "newton"
        set_visible(self._bowl, is_newton)
        set_visible(self._distances, is_newton)
        # Newton's parabola takes the room of the formula and of the Outlier button.
        is_crowded = is_newton and self.is_whole
        set_visible(self._throw, not is_crowded)
        self._formula.setText("" if is_crowded else FORMULAS[descent.state.family])

        # A drag wipes the path, and only the Step and Play buttons could bring it back.
        has_path = descent.is_playing or bool(descent.walks[descent.followed].taken)
        self._map.can_be_dragged = self.shows("descent_step") or not has_path
        # Moving a point changes the problem, and sends the dot to its bottom.
        self._curve.can_be_dragged = self._map.can_be_dragged and self.shows("throw_point")

        self._curve.refresh()
        self._show_map()
        self._sum.show_terms(descent.next_terms(is_brief=not self.is_whole))
        if is_newton:
            self._parabola.refresh()
            path = descent.walks["newton"].path
            self._distances.show_terms(terms_of_distances(descent.landscape, path))

        self._controls.refresh()
        self._step.setEnabled(descent.can_step)
        self._play.refresh(NEWTON_STEP_MS if is_newton else STEP_MS)

    def figure(self) -> Plotter:
        chart = self._descent.chart(is_brief=not self.is_whole)
        return plotter("scenes.two_numbers.two_numbers_figure:plot_two_numbers", chart, self.parts)

    def figure_name(self) -> str:
        state = self._descent.state
        steps = counted(state.walked.get(state.followed, 0), "step")
        return f"two numbers {state.family} {state.optimizer} {steps}"

    def _show_map(self) -> None:
        landscape = self._descent.landscape
        here = self._descent.walks[self._descent.followed].here
        height = height_text(float(landscape.heights(here)))
        self._height.setText(f"The {height_name(landscape)}: {height}")
        weight, bias = (signed(value, "z.2f") for value in here)
        invitation = " · drag it" if self._map.can_be_dragged else ""
        self._place.setText(f"at the dot: w = {weight}, b = {bias}{invitation}")
        self._map.shows_next_step = self.shows("step_arithmetic")
        self._map.refresh()
        self._shade_key.has_cross = landscape.has_bottom
        self._shade_key.update()
