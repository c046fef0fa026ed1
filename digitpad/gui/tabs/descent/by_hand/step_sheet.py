"""One step of gradient descent, on every weight and bias."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import (
    across,
    equal_columns,
    equal_rows,
    grid,
    head_and_rest,
)
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import signed_cell
from digitpad.gui.tabs.descent.by_hand.worksheet import Worksheet
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, panel, row
from digitpad.gui.widgets.painting import LEFT, Brush
from digitpad.gui.widgets.scene_controls import SceneControls
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.number_names import Number, parameters_of
from digitpad.scenes.by_hand.working import after_a_step, loss_of, one_image_worked
from digitpad.scenes.by_hand.written_numbers import fixed, short
from digitpad.wording import counted, plain_value

ROW_NAMES = "w_1", "w_2", "w_3", "w_4", "b"
TITLE_HEIGHT = 22
LABELS_HEIGHT = 20
LOSS_HEIGHT = 38
CAPTION_WIDTH = 76


class StepSheet(Worksheet):
    id = "step"
    heading = "One step: w − rate × gradient"
    natural = 680, 220

    def __init__(self, scene: ByHand, settings: SceneControls) -> None:
        super().__init__(scene)
        self._settings = settings

    def controls(self) -> QWidget:
        scene = self.scene
        return panel(
            row(
                Button("hand_take_step", "Step", "Take the step above.", scene.step, "primary"),
                Button("hand_reset", "Reset", "Go back to the first numbers.", scene.reset),
                (STRETCH, 1),
                self._settings.caption("rate").of_width(CAPTION_WIDTH),
                (self._settings.slider("rate", "hand_rate"), 1),
            )
        )

    def refresh(self) -> None:
        taken = counted(self.state.taken, "step")
        self.caption = f"The image is really a {self.state.truth}. So far: {taken}."
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        state = self.state
        working = one_image_worked(state)
        after = after_a_step(state)
        tables, losses = head_and_rest(room, room.height() - LOSS_HEIGHT)
        names, now, times, gradient, equals, then = self._columns(tables)

        _, body = head_and_rest(names, TITLE_HEIGHT + LABELS_HEIGHT)
        for name, line in zip(ROW_NAMES, equal_rows(body, len(ROW_NAMES)), strict=True):
            write_formula(brush, line, name, side=LEFT)
        for sign, column in ((f"− {plain_value(state.rate)} ×", times), ("=", equals)):
            brush.number(column.adjusted(4, TITLE_HEIGHT + LABELS_HEIGHT, -4, 0), sign, "large")

        for number, cell in self._draw_table(brush, now, "Weights and biases now"):
            self.draw_cell(brush, cell, number)
        for number, cell in self._draw_table(brush, gradient, "Gradient"):
            slope = working.slope_of(number)
            signed_cell(brush, cell, slope, short(slope))
        for number, cell in self._draw_table(brush, then, "After the step"):
            signed_cell(brush, cell, after.value_of(number), short(after.value_of(number)))

        _, below_now, _, _, _, below_then = self._columns(losses.adjusted(0, theme.GAP, 0, 0))
        for box, loss in ((below_now, working.lines.L), (below_then, loss_of(after))):
            brush.box(box, "tint", radius=theme.RADIUS)
            brush.text(box, f"loss {fixed(loss, 3)}", "heading")

    def _columns(self, box: QRectF) -> list[QRectF]:
        return across(box, 30, 170, 96, 170, 44, 170)

    def _draw_table(self, brush: Brush, box: QRectF, title: str) -> list[tuple[Number, QRectF]]:
        """Head a table that has a column for each class. Return each number with its cell."""
        top, rest = head_and_rest(box, TITLE_HEIGHT)
        labels, body = head_and_rest(rest, LABELS_HEIGHT)
        classes = self.state.classes
        brush.text(top, title, "strong")
        for label, above in zip(self.state.labels, equal_columns(labels, classes), strict=True):
            brush.text(above, f"class {label}", "small", "muted")
        cells = grid(body, len(ROW_NAMES), classes)
        return [
            (number, cells[line][target])
            for target in range(classes)
            for line, number in enumerate(parameters_of(target))
        ]
