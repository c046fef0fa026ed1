"""The view of By hand: a stage of the calculation at a time, or the parts that a lesson names."""

from PySide6.QtWidgets import QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.tabs.descent.by_hand.chain_sheet import ChainSheet
from digitpad.gui.tabs.descent.by_hand.curve_sheets import LossSheet, SigmoidSheet, SlopeSheet
from digitpad.gui.tabs.descent.by_hand.likelihood_sheet import LikelihoodSheet
from digitpad.gui.tabs.descent.by_hand.nudge_sheets import ScoreSlopesSheet, WeightSlopesSheet
from digitpad.gui.tabs.descent.by_hand.shapes_sheet import ShapesSheet
from digitpad.gui.tabs.descent.by_hand.shelves import Shelves
from digitpad.gui.tabs.descent.by_hand.softmax_sheet import SoftmaxSheet
from digitpad.gui.tabs.descent.by_hand.step_sheet import StepSheet
from digitpad.gui.tabs.descent.by_hand.weights_sheet import WeightsSheet
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.controls import Button, Combo
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
from digitpad.gui.widgets.parts import Parts
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.scenes.by_hand.by_hand_state import PARTS_WITH_A_TRUTH, STAGE_CAPTIONS, STAGE_PARTS
from digitpad.scenes.by_hand.number_names import CLASSES, LABELS, PIXELS
from digitpad.workspace import Workspace

PARTS_WITH_A_FOCUS = {"hand.slope", "hand.weight_slopes", "hand.chain"}
FOCUSES = [(target, pixel) for target in CLASSES for pixel in PIXELS]


class ByHandView(Tab):
    """Draws `work.by_hand`."""

    wait_ms = 0
    usual_width = 665

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        scene = work.by_hand
        self._scene = scene
        self._settings = SceneControls(scene, work.messages)
        self.corner = row()
        """Where the tab puts its switch between the views."""

        self._shelves = Shelves(
            [
                WeightsSheet(scene),
                SoftmaxSheet(scene),
                SigmoidSheet(scene),
                LikelihoodSheet(scene),
                LossSheet(scene),
                SlopeSheet(scene),
                ScoreSlopesSheet(scene),
                WeightSlopesSheet(scene),
                ChainSheet(scene),
                ShapesSheet(scene),
                StepSheet(scene, self._settings),
            ]
        )
        self._stages = self._settings.segments("stage", "hand_stage")
        self._stage_list = self._settings.combo("stage", "hand_stage_list", least=90)
        self._bar = self._bar_card()
        self.setLayout(column(self._stages, (self._shelves, 1), self._bar, gap=SPACING))
        scene.changed.connect(self.outdate)

    def _bar_card(self) -> QWidget:
        hint = "Go back to the first numbers."
        self._reset = Button("hand_start_again", "Reset", hint, self._scene.reset)
        self._truth = panel(row("Really a", self._settings.combo("truth", "hand_truth", least=50)))
        names = [f"Class {LABELS[target]}, pixel {pixel + 1}" for target, pixel in FOCUSES]
        self._focus = Combo("hand_focus", "Weight", "The weight to follow.", self._follow, names)
        choices = row(self._stage_list, self._reset, self._truth, self._focus, STRETCH, gap=SPACING)
        card = Card(row((choices, 1), self.corner, gap=SPACING))
        card.box.padded(14, 9, 14, 8)
        return card

    def _follow(self) -> None:
        with self.work.messages.catching():
            self._scene.change(focus=FOCUSES[self._focus.currentIndex()])

    def show_only(self, parts: Parts) -> None:
        self.parts = parts
        self.arrange()
        self._bar.setVisible(parts is None)
        self.refresh()

    def arrange(self) -> None:
        """In a narrow tab the stages are a drop-down list."""
        self._stages.setVisible(self.is_whole and not self.is_narrow)
        self._stage_list.setVisible(self.is_narrow)

    @property
    def _shown_parts(self) -> set[str]:
        return STAGE_PARTS[self._scene.state.stage] if self.parts is None else set(self.parts)

    def refresh(self) -> None:
        state = self._scene.state
        parts = self._shown_parts
        self._settings.refresh()
        self._shelves.show_parts(parts)
        self._reset.setVisible("hand.step" not in parts)  # which has a Reset of its own
        self._truth.setVisible(bool(parts & PARTS_WITH_A_TRUTH))
        self._focus.setVisible(bool(parts & PARTS_WITH_A_FOCUS))
        self._focus.setCurrentIndex(FOCUSES.index(state.focus))

    def figure(self) -> Plotter:
        return plotter(
            "scenes.by_hand.by_hand_figure:plot_by_hand", self._scene.state, self._shown_parts
        )

    def figure_name(self) -> str:
        return f"by hand {STAGE_CAPTIONS[self._scene.state.stage]}"
