"""Tables in which a slope is measured, by nudging a number and watching the loss."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent

from digitpad.gui.look import theme
from digitpad.gui.tabs.descent.by_hand.cutting_up import (
    across,
    centred,
    equal_rows,
    head_and_rest,
)
from digitpad.gui.tabs.descent.by_hand.lettering import write_formula
from digitpad.gui.tabs.descent.by_hand.marks import rule_above
from digitpad.gui.tabs.descent.by_hand.worksheet import Worksheet
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.number_names import Number, parameters_of
from digitpad.scenes.by_hand.working import NUDGE, one_image_worked
from digitpad.scenes.by_hand.written_numbers import fixed, nudge_result, short
from digitpad.wording import signed

HEADER_HEIGHT = 34
ROW_HEIGHT = 38
FOOT_HEIGHT = 24
MOST_ROWS = 5
SUBSCRIPTS = "₁₂₃₄"


class NudgeSheet(Worksheet):
    """A row for each number: its button, what a nudge does, and two columns to compare with."""

    widths: tuple[float, ...]
    """Of the button, the change in the loss, the slope, and the two further columns."""
    further_titles: tuple[str, str]
    advice: str
    most_stretch = 1.6, 1.8

    def __init__(self, scene: ByHand) -> None:
        super().__init__(scene)
        hint = f"Raise it by {NUDGE}, measure the loss, and put it back."
        self._buttons = [
            Button("", "Nudge", hint, partial(self._nudge, row)) for row in range(MOST_ROWS)
        ]
        for button in self._buttons:
            button.setParent(self)

    def numbers(self) -> list[Number]:
        raise NotImplementedError

    def name_of(self, number: Number) -> str:
        """What a number's button calls it."""
        raise NotImplementedError

    def draw_further(self, brush: Brush, first: QRectF, second: QRectF, number: Number) -> None:
        raise NotImplementedError

    def measured(self, number: Number) -> tuple[str, str]:
        """What a row gives as the change in the loss, and as the slope."""
        return nudge_result(self.state, number)

    def _nudge(self, row: int) -> None:
        self.scene.nudge(self.numbers()[row])

    def refresh(self) -> None:
        numbers = self.numbers()
        self.natural = sum(self.widths), HEADER_HEIGHT + len(numbers) * ROW_HEIGHT + FOOT_HEIGHT
        for row, button in enumerate(self._buttons):
            button.setVisible(row < len(numbers))
        for number, button in zip(numbers, self._buttons, strict=False):
            button.setObjectName(f"nudge_{number.name}")
            button.show_as(f"Nudge {self.name_of(number)}")
            button.setEnabled(number.name not in self.state.locked)
        super().refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place_controls()

    def place_controls(self) -> None:
        _, rows, _ = self._layout(self.room)
        width = max(button.sizeHint().width() for button in self._buttons)
        for row, button in zip(rows, self._buttons, strict=False):
            line = self.in_pixels(row)
            place = centred(line, width, theme.px(theme.CONTROL_HEIGHT))
            place.moveLeft(line.left())
            button.setGeometry(place.toRect())

    def _layout(self, room: QRectF) -> tuple[QRectF, list[QRectF], QRectF]:
        header, rest = head_and_rest(room, HEADER_HEIGHT)
        rows, foot = head_and_rest(rest, rest.height() - FOOT_HEIGHT)
        return header, equal_rows(rows, len(self.numbers())), foot

    def draw(self, brush: Brush, room: QRectF) -> None:
        header, rows, foot = self._layout(room)
        titles = "change\nin loss", "slope", *self.further_titles
        for title, box in zip(titles, across(header, *self.widths)[1:], strict=True):
            if len(title) == 1:
                write_formula(brush, box, title, side=RIGHT)
            else:
                brush.paragraph(box, title, "small", side=RIGHT)

        for number, row in zip(self.numbers(), rows, strict=True):
            _, change_box, slope_box, first, second = across(row, *self.widths)
            change, slope = self.measured(number)
            ink: theme.Colour = "muted" if change == "?" else "ink"
            rule_above(brush, row)
            write_figure(brush, change_box, change, ink)
            brush.text(slope_box, slope, "title", ink, RIGHT)
            self.draw_further(brush, first, second, number)
        brush.text(foot, self.advice, "small", "muted", LEFT)


class ScoreSlopesSheet(NudgeSheet):
    id = "score_slopes"
    heading = "What each score does to the loss"
    widths = 96, 90, 76, 60, 34
    further_titles = "p", "y"
    advice = "A slope above zero means: lower this score."

    def __init__(self, scene: ByHand) -> None:
        super().__init__(scene)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it has only its buttons

    def numbers(self) -> list[Number]:
        return [Number("score", target) for target in range(self.state.classes)]

    def name_of(self, number: Number) -> str:
        return self.state.labels[number.target]

    def draw_further(self, brush: Brush, first: QRectF, second: QRectF, number: Number) -> None:
        working = one_image_worked(self.state)
        write_figure(brush, first, fixed(working.lines.P[0, number.target]))
        write_figure(brush, second, short(float(working.Y[0, number.target])))


class WeightSlopesSheet(NudgeSheet):
    id = "weight_slopes"
    widths = 104, 86, 74, 66, 70
    further_titles = "x", "score’s\nslope"
    advice = "A slope above zero means: lower this weight."

    def refresh(self) -> None:
        label = self.state.labels[self.state.focused.target]
        self.heading = f"What class {label}’s weights do to the loss"
        super().refresh()

    def numbers(self) -> list[Number]:
        return parameters_of(self.state.focused.target)

    def name_of(self, number: Number) -> str:
        return "b" if number.kind == "bias" else f"w{SUBSCRIPTS[number.pixel]}"

    def draw_further(self, brush: Brush, first: QRectF, second: QRectF, number: Number) -> None:
        if number.kind == "weight":
            cell = centred(first, 38, 28)
            cell.moveRight(first.right())
            self.draw_cell(brush, cell, Number("pixel", pixel=number.pixel))
        else:
            brush.text(first, "none", "small", "muted", RIGHT)
        score = Number("score", number.target)
        write_figure(brush, second, signed(one_image_worked(self.state).slope_of(score)))


def write_figure(brush: Brush, box: QRectF, text: str, ink: theme.Colour = "ink") -> None:
    brush.text(box, text, "body", ink, RIGHT, size=theme.TYPES["title"].size)
