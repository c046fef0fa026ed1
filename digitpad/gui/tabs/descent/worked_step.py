"""The next step as a table: three lines of numbers and three of pictures, for each class."""

from PySide6.QtCore import QRectF

from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import LEFT, Brush, Painted, picture_of, square_at
from digitpad.gui.widgets.text import named, signed
from digitpad.model.explanation import signed_limit
from digitpad.scenes.your_drawing.stepping import WorkedStep

LINE_TITLES = (
    ("its answer", "p"),
    ("the truth", "y"),
    ("the error", "p − y"),
    ("gradient", "x (p − y)"),
    ("weights now", "W"),
    ("after a step", "W − rate × gradient"),
)
# The first and the last line of each part that a lesson can point at.
PARTS = {"error": (0, 2), "gradient": (3, 3), "weights": (4, 5)}

TITLES_WIDTH = 104
HEAD_HEIGHT = 22
LEAST_COLUMN = 30
LEAST_PICTURE_LINE = 34
LEAST_NUMBER_LINE = 24
TALLEST_NUMBER_LINE = 76
TEXT_HEIGHT = 17
ROOM_FOR_A_FORMULA = 33  # a line this high has its formula under its title, and not beside it
ROOM_FOR_A_BAR = 36  # a line that is higher than this has a bar over each number
BAR_WIDTH = 20


class WorkedTable(Painted):
    """While the pad is blank, it shows the weights alone."""

    def __init__(self) -> None:
        super().__init__()
        self.step: WorkedStep | None = None
        self._is_blank = True
        named(self, "worked_step", "The next step, for each class")

    def show_step(self, step: WorkedStep, is_blank: bool) -> None:
        self.step = step
        self._is_blank = is_blank
        width = TITLES_WIDTH + LEAST_COLUMN * len(step.p)
        self.need(width, HEAD_HEIGHT + 3 * (LEAST_NUMBER_LINE + LEAST_PICTURE_LINE))
        errors = zip(step.names, step.p - step.y, strict=True)
        self.setAccessibleDescription(", ".join(f"{name}: {signed(e)}" for name, e in errors))
        self.update()

    def part(self, name: str) -> QRectF:
        """Where a part of the table is. An unknown name gives the whole table."""
        first, last = PARTS.get(name, (0, -1))
        lines = self._lines()
        return lines[first].united(lines[last])

    def _column_width(self) -> float:
        columns = len(self.step.p) if self.step else 1
        return (self.area.width() - TITLES_WIDTH) / columns

    def _lines(self) -> list[QRectF]:
        """Where each line is. The pictures get all the height that they can use."""
        room = self.area.height() - HEAD_HEIGHT
        picture_height = min(self._column_width() + 8, room / 3 - LEAST_NUMBER_LINE)
        picture_height = max(picture_height, LEAST_PICTURE_LINE)
        number_height = min(room / 3 - picture_height, TALLEST_NUMBER_LINE)
        heights = [number_height] * 3 + [picture_height] * 3
        top = HEAD_HEIGHT + (room - sum(heights)) / 2
        lines = []
        for height in heights:
            lines.append(QRectF(0, top, self.area.width(), height))
            top += height
        return lines

    def _cell(self, line: QRectF, column: int) -> QRectF:
        width = self._column_width()
        return QRectF(TITLES_WIDTH + column * width, line.y(), width, line.height())

    def paint(self, brush: Brush) -> None:
        if not self.step:
            return
        lines = self._lines()
        for line, (title, formula) in zip(lines, LINE_TITLES, strict=True):
            paint_title(brush, line, title, formula)
        self._paint_heads(brush, self.step, lines)
        self._paint_pictures(brush, self.step, lines[3:])
        if self._is_blank:
            room = self.part("error").adjusted(TITLES_WIDTH, 0, 0, 0)
            brush.paragraph(room, "Draw a digit on the pad, and its step is worked out here.")
        else:
            self._paint_numbers(brush, self.step, lines[:3])

    def _paint_heads(self, brush: Brush, step: WorkedStep, lines: list[QRectF]) -> None:
        """Name each column, and tint that of the true class."""
        head_line = QRectF(0, lines[0].y() - HEAD_HEIGHT, self.area.width(), HEAD_HEIGHT)
        for column, name in enumerate(step.names):
            head = self._cell(head_line, column)
            if step.y[column] and not self._is_blank:
                whole_column = head.united(self._cell(lines[-1], column))
                brush.box(whole_column, "tint", radius=theme.RADIUS)
            brush.text(head, name, "strong")

    def _paint_numbers(self, brush: Brush, step: WorkedStep, lines: list[QRectF]) -> None:
        for column, (p, y) in enumerate(zip(step.p, step.y, strict=True)):
            answer, truth, error = (self._cell(line, column) for line in lines)
            is_true = bool(y)
            plain_bar: theme.Colour = "fill" if is_true else "pale"
            error_bar: theme.Colour = "for" if p > y else "against"
            paint_number(brush, answer, p, "z.2f", plain_bar, is_true)
            paint_number(brush, truth, y, ".0f", plain_bar, is_true)
            paint_number(brush, error, p - y, "+z.2f", error_bar, is_true)

    def _paint_pictures(self, brush: Brush, step: WorkedStep, lines: list[QRectF]) -> None:
        gradient = step.gradient
        after = step.weights_after
        if self._is_blank:  # no step is on offer, so nothing changes
            gradient = 0 * gradient
            after = step.weights_before
        weight_limit = signed_limit(after)
        contents = (
            (gradient, signed_limit(gradient)),
            (step.weights_before, weight_limit),
            (after, weight_limit),
        )
        side = int(min(self._column_width() - 4, lines[0].height() - 5))
        for line, (pictures, limit) in zip(lines, contents, strict=True):
            for column, picture in enumerate(pictures):
                square = square_at(self._cell(line, column).center(), side)
                brush.picture(square, picture_of(picture, limit))


def paint_title(brush: Brush, line: QRectF, title: str, formula: str) -> None:
    if line.height() >= ROOM_FOR_A_FORMULA:
        below = QRectF(0, line.center().y(), TITLES_WIDTH - 4, TEXT_HEIGHT)
        brush.text(below.translated(0, -TEXT_HEIGHT), title, "strong", side=LEFT)
        brush.number(below, formula, "formula", "muted", LEFT)
    else:
        brush.text(QRectF(0, line.y(), TITLES_WIDTH, line.height()), title, "strong", side=LEFT)
        beside = QRectF(70, line.y(), 40, line.height())
        brush.text(beside, formula, "formula", "muted", LEFT)


def paint_number(
    brush: Brush, cell: QRectF, value: float, form: str, bar: theme.Colour, is_true: bool
) -> None:
    """Write a number in a cell, under a bar of its size where there is room for one."""
    text_box = cell
    if cell.height() > ROOM_FOR_A_BAR:
        text_box = QRectF(cell.x() + 1, cell.bottom() - 21, cell.width() - 2, 18)
        tallest = cell.height() - 28
        height = max(tallest * min(abs(float(value)), 1), 1.5)
        left = cell.center().x() - BAR_WIDTH / 2
        brush.box(QRectF(left, text_box.top() - 1 - height, BAR_WIDTH, height), bar, radius=3)
    if is_true:
        brush.number(text_box, signed(value, form), "strong", "ink")
    else:
        brush.number(text_box, signed(value, form), "small", "muted")
