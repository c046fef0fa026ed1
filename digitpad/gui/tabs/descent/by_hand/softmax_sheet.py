"""Scores become probabilities, with the switches that make that go wrong."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import (
    across,
    centred,
    down,
    equal_rows,
    head_and_rest,
)
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import bar_from_zero, ink_on
from digitpad.gui.tabs.descent.by_hand.worksheet import Grip, Worksheet, value_along
from digitpad.gui.widgets.controls import CheckBox
from digitpad.gui.widgets.layout import STRETCH, panel, row
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, shrunk, square_at
from digitpad.gui.widgets.parts import in_part
from digitpad.scenes.by_hand.by_hand_state import PARTS_WITH_A_TRUTH, REACH
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.sharing_out import Shares, shared_out, softmax_heading, what_happened
from digitpad.scenes.by_hand.written_numbers import fixed, short

SWITCHES = {
    "exp": ("Use exp", "Without it, each score is just divided by the total."),
    "large": ("Add 1000 to every score", "On paper, this changes no probability."),
    "subtract": ("Subtract the largest score first", "Every gap stays as it is."),
}

HEADER_HEIGHT = 44
ROW_HEIGHT = 46
WHOLE_HEIGHT = 38
SENTENCE_HEIGHT = 26
BAR_HEIGHTS = 20, 32  # in a tight row, and in a roomy one
KNOB_RADIUS = 10
NUMBER_WIDTH = 66
ARROW_WIDTH = 36


class SoftmaxSheet(Worksheet):
    id = "softmax"
    most_stretch = 1.3, 2

    def controls(self) -> QWidget:
        self._ticks = {
            name: CheckBox(f"hand_{name}", text, hint, partial(self._switch, name))
            for name, (text, hint) in SWITCHES.items()
        }
        ticks = row(*self._ticks.values(), STRETCH, gap=theme.PADDING)
        self._switches = in_part(panel(ticks), "hand.switches")
        return self._switches

    def _switch(self, name: str, is_on: bool) -> None:
        self.scene.change(**{name: is_on})

    def refresh(self) -> None:
        state = self.state
        self.heading = softmax_heading(state)
        whose = "These are the first image’s. " if "hand.likelihood" in self.parts else ""
        self.caption = f"{whose}Drag any score."
        self.natural = 740, HEADER_HEIGHT + state.classes * ROW_HEIGHT + self._foot_height
        self._switches.setVisible(self._has_switches)
        for name, tick in self._ticks.items():
            tick.setChecked(getattr(state, name))
        super().refresh()

    @property
    def _has_switches(self) -> bool:
        return "hand.switches" in self.parts

    @property
    def _foot_height(self) -> float:
        return WHOLE_HEIGHT + (SENTENCE_HEIGHT if self._has_switches else 0)

    def draw(self, brush: Brush, room: QRectF) -> None:
        shares = shared_out(self.state)
        header, rest = head_and_rest(room, HEADER_HEIGHT)
        rows, foot = head_and_rest(rest, rest.height() - self._foot_height)
        self._draw_header(brush, header, shares)
        for target, line in enumerate(equal_rows(rows, self.state.classes)):
            self._draw_row(brush, line, target, shares)

        whole, below = head_and_rest(foot, WHOLE_HEIGHT)
        sentence = what_happened(self.state)
        if shares.is_broken:
            alarm = foot.adjusted(0, 6, 0, 0)
            brush.box(alarm, "alarm", radius=theme.RADIUS)
            brush.paragraph(shrunk(alarm, 2), sentence, "strong", "warning")
            return
        self._draw_whole(brush, whole.adjusted(0, 12, 0, -2), shares.probabilities)
        if self._has_switches:
            brush.text(below, sentence, "medium", "ink" if self.state.exp else "warning")

    def _columns(self, line: QRectF) -> list[QRectF]:
        """Cut a line into its class, score, lowered score, amount and probability."""
        lowered = 120 if self.state.subtract else 0
        return across(line.adjusted(0, 0, -12, 0), 76, 250, lowered, 200, 220)

    def _draw_header(self, brush: Brush, header: QRectF, shares: Shares) -> None:
        state = self.state
        name, score, lowered, amount, probability = self._columns(header)
        top_line, _ = down(name.adjusted(2, 0, 0, -4), 1, 1)
        brush.text(top_line, "Class", "strong", side=LEFT)
        z = "z − max" if state.subtract else "z"
        total = fixed(shares.total) if state.exp else short(shares.total)
        titles = [(score, "Score", "z")]
        if state.subtract:
            titles.append((lowered, "Lowered", z))
        if state.exp:
            titles.append((amount, "Made positive", f"exp({z})"))
            titles.append((probability, "Probability", f"p = exp({z}) / {total}"))
        else:
            titles.append((amount, "Left as it is", z))
            above = f"({z})" if state.subtract else z
            titles.append((probability, "Divided by the total", f"{above} / {total}"))
        for column, words, formula in titles:
            first, second = down(column.adjusted(ARROW_WIDTH / 2, 0, 0, -4), 1, 1)
            brush.text(first, words, "strong")
            write_formula(brush, second, formula)

    def _draw_row(self, brush: Brush, line: QRectF, target: int, shares: Shares) -> None:
        name, score, lowered, amount, probability = self._columns(line)
        colour = theme.series(target)
        if target == self.state.target and PARTS_WITH_A_TRUTH.intersection(self.parts):
            brush.box(centred(line, line.width(), min(line.height(), 72)), "tint", radius=8)
            brush.text(name.adjusted(40, 0, 0, 0), "true", "strong", "accent", LEFT)
        label = self.state.labels[target]
        brush.text(name.adjusted(14, 0, 0, 0), label, "title", colour, LEFT, size=22)

        self._draw_slider(brush, score.adjusted(0, 0, -NUMBER_WIDTH, 0), target)
        value = shares.scores[target]
        is_round = round(value, 1) == round(value, 2)
        self._draw_number(brush, score, fixed(value, 1 if is_round else 2))
        if self.state.subtract:
            self._draw_arrow(brush, lowered)
            self._draw_number(brush, lowered, short(shares.lowered[target]))
        self._draw_bar(brush, amount, target, shares.amounts, is_share=False)
        self._draw_bar(brush, probability, target, shares.probabilities, is_share=True)

    def _draw_slider(self, brush: Brush, box: QRectF, target: int) -> None:
        score = Number("score", target)
        groove = centred(box, box.width() - 2 * KNOB_RADIUS, 4)
        share = np.interp(self.state.value_of(score), (-REACH, REACH), (0, 1))
        knob = QPointF(groove.left() + share * groove.width(), groove.center().y())
        brush.box(groove, "rule")
        brush.box(centred(groove, 2, 12), "edge")  # where zero is
        brush.dot(knob, KNOB_RADIUS, "card", theme.series(target), width=3)
        ring = square_at(knob, 2 * KNOB_RADIUS + 6)
        self.grips.append(Grip(score, box, partial(value_along, groove), ring))

    def _draw_bar(
        self, brush: Brush, column: QRectF, target: int, values: Array, is_share: bool
    ) -> None:
        """Draw one class's amount or probability, on a scale that has room for every class's."""
        value = values[target]
        finite = values[np.isfinite(values)]
        low = finite.min(initial=0)
        reaches_one = is_share or not finite.any()  # a scale of nothing but zeros has no length
        high = finite.max(initial=1 if reaches_one else 0)
        between = column.adjusted(ARROW_WIDTH, 0, -NUMBER_WIDTH, 0)
        track = centred(between, between.width(), np.clip(column.height() * 0.36, *BAR_HEIGHTS))
        if is_share:
            brush.box(track, "track")
        bar_from_zero(brush, track, value, low, high, theme.series(target))

        is_possible = 0 <= value <= 1 if is_share else np.isfinite(value)
        self._draw_arrow(brush, column)
        self._draw_number(brush, column, fixed(value), is_wrong=not is_possible)

    def _draw_arrow(self, brush: Brush, column: QRectF) -> None:
        arrow = QRectF(column.left(), column.top(), ARROW_WIDTH, column.height())
        brush.text(arrow, "→", "body", "muted")

    def _draw_number(self, brush: Brush, column: QRectF, text: str, is_wrong: bool = False) -> None:
        box = column.adjusted(column.width() - NUMBER_WIDTH + 4, 0, 0, 0)
        brush.number(box, text, "large", "warning" if is_wrong else "ink", RIGHT)

    def _draw_whole(self, brush: Brush, bar: QRectF, probabilities: Array) -> None:
        """Draw how the classes share one whole between them."""
        for target, piece in enumerate(across(bar, *probabilities, gap=2)):
            colour = theme.series(target)
            brush.box(piece, colour)
            text = f"{probabilities[target]:.0%}"
            if piece.width() > theme.width_of(text, "strong") + 4:
                brush.text(piece, text, "strong", ink_on(colour))
