"""The chain rule, line by line."""

from PySide6.QtCore import QRectF, Qt

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import across, down
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula, write_fraction
from digitpad.gui.tabs.descent.by_hand.marks import rule_above
from digitpad.gui.tabs.descent.by_hand.worksheet import Worksheet
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.chain_rule import ChainLine, chain_rule
from digitpad.scenes.by_hand.written_numbers import fixed

PLAIN_HEIGHT = 30
FRACTION_HEIGHT = 46


class ChainSheet(Worksheet):
    id = "chain"
    heading = "The chain rule, line by line"
    natural = 660, 2 * PLAIN_HEIGHT + 6 * FRACTION_HEIGHT
    most_stretch = 1.25, 1.4

    def __init__(self, scene: ByHand) -> None:
        super().__init__(scene)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it has nothing to drag

    def refresh(self) -> None:
        state = self.state
        self.caption = f"For {state.focused.in_words}. The image is really a {state.truth}."
        super().refresh()

    def draw(self, brush: Brush, room: QRectF) -> None:
        lines = chain_rule(self.state)
        heights = [FRACTION_HEIGHT if line.is_derivative else PLAIN_HEIGHT for line in lines]
        rows = list(zip(lines, down(room, *heights), strict=True))
        for line, row in rows[: self.state.chain_lines]:
            if line.is_result:
                brush.box(row, "tint", radius=0)
            if line is not lines[0]:
                rule_above(brush, row)
            self._draw_line(brush, row.adjusted(8, 0, -8, 0), line)

    def _draw_line(self, brush: Brush, row: QRectF, line: ChainLine) -> None:
        reason, left, right, numbers, value = across(row, 176, 66, 190, 140, 60, gap=theme.TIGHT)
        brush.text(reason, line.reason, "body", "muted", LEFT)
        if line.is_derivative:
            write_fraction(brush, left, *line.left)
        else:
            write_formula(brush, left, line.left[0], "ink", RIGHT)
        write_formula(brush, right, f" = {line.right}", "ink", LEFT)
        worked = f"= {line.in_numbers} =" if line.in_numbers else "="
        brush.number(numbers, worked, "body", "muted", RIGHT)
        brush.number(value, fixed(line.value), "title", side=RIGHT)
