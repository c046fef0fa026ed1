"""The next step as a table: three lines of numbers and three of pictures, for each class."""

from functools import reduce
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.images import picture_of
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, Brush, square_at
from digitpad.gui.widgets.parts import (
    Parts,
)
from digitpad.gui.widgets.text import named
from digitpad.scenes.your_drawing.step_lines import (
    LINES,
    LINES_OF_PARTS,
    NUMBER_LINES,
    PICTURE_LINES,
    about_scales,
    lines_among,
    numbers_of,
    pictures_of,
)
from digitpad.scenes.your_drawing.stepping import WorkedStep
from digitpad.wording import signed

TITLES_WIDTH = 104
HEAD_HEIGHT = 22
LEAST_COLUMN = 30
LEAST_PICTURE_LINE = 34
LEAST_NUMBER_LINE = 24
TALLEST_NUMBER_LINE = 76
TALLEST_LINE_ALONE = 260  # of numbers, with no pictures under them
MOST_BANDS = 3
MOST_BANDS_WITH_NUMBERS = 2  # more would be hard to read across
BAND_GAP = 12
WIDE_CELL = 60  # a wider one has larger type and a wider bar
TEXT_HEIGHT = 17
ROOM_FOR_A_FORMULA = 33  # a line this high has its formula under its title, and not beside it
ROOM_FOR_A_BAR = 36  # a line that is higher than this has a bar over each number
BAR_WIDTH = 20


class Band(NamedTuple):
    """Some of the classes side by side, and where each line of theirs is."""

    classes: range
    column_width: float
    lines: dict[str, QRectF]

    def cell(self, line: QRectF, number: int) -> QRectF:
        """The part of a line that belongs to the class with this number."""
        left = TITLES_WIDTH + (number - self.classes.start) * self.column_width
        return QRectF(left, line.y(), self.column_width, line.height())

    @property
    def box(self) -> QRectF:
        return reduce(QRectF.united, self.lines.values())


class StepTable(Painted):
    """The table of one step. While the pad is blank, it shows the weights alone."""

    def __init__(self) -> None:
        super().__init__()
        self.step: WorkedStep | None = None
        self.lines = list(LINES)
        """The lines that are shown."""
        self._pictures: dict[str, tuple[Array, float]] = {}
        """Each line's pictures, and the value that has their strongest colour."""
        self._is_blank = True
        self._may_wrap = False
        named(self, "worked_step", "The next step, for each class")

    def show_step(self, step: WorkedStep, is_blank: bool, parts: Parts = None) -> None:
        self.step = step
        self._is_blank = is_blank
        self.lines = lines_among(parts)
        self._may_wrap = parts is not None and any(line in PICTURE_LINES for line in self.lines)
        self._pictures = pictures_of(step, is_blank)
        width = TITLES_WIDTH + LEAST_COLUMN * len(step.p)
        heights = [
            LEAST_NUMBER_LINE if line in NUMBER_LINES else LEAST_PICTURE_LINE for line in self.lines
        ]
        self.need(width, HEAD_HEIGHT + sum(heights))
        errors = zip(step.names, step.p - step.y, strict=True)
        self.setAccessibleDescription(", ".join(f"{name}: {signed(e)}" for name, e in errors))
        self.update()

    @property
    def about_colours(self) -> str:
        """What the strongest colours stand for, which changes from one step to the next."""
        lines = [line for line in self.lines if not (self._is_blank and line == "gradient")]
        return about_scales(self._pictures, lines)

    def part(self, name: str) -> QRectF:
        """Where a part of the table is. An unknown name gives the whole table."""
        lines = LINES_OF_PARTS.get(f"worked_step.{name}", ())
        boxes = [box for band in self.bands() for line, box in band.lines.items() if line in lines]
        return reduce(QRectF.united, boxes) if boxes else self.area

    def bands(self) -> list[Band]:
        """Part of the table may wrap its classes into several bands, to enlarge its pictures."""
        if not (self.step and self.lines):
            return []
        most = MOST_BANDS_WITH_NUMBERS if "answer" in self.lines else MOST_BANDS
        counts = range(1, most + 1) if self._may_wrap else [1]
        layouts = [self._in_bands(len(self.step.p), count) for count in counts]
        return max(layouts, key=lambda bands: bands[0].lines[self.lines[-1]].height())

    def _in_bands(self, classes: int, count: int) -> list[Band]:
        """Lay the table out in so many bands. The pictures get all the height that they can use."""
        columns = ceil(classes / count)
        starts = range(0, classes, columns)
        column_width = (self.area.width() - TITLES_WIDTH) / columns
        room = (self.area.height() + BAND_GAP) / len(starts) - BAND_GAP - HEAD_HEIGHT
        pictures = sum(line in PICTURE_LINES for line in self.lines)
        numbers = len(self.lines) - pictures
        picture_height = (room - numbers * LEAST_NUMBER_LINE) / max(pictures, 1)
        picture_height = min(picture_height, column_width + 8)
        number_height = (room - pictures * picture_height) / max(numbers, 1)
        number_height = min(number_height, TALLEST_NUMBER_LINE if pictures else TALLEST_LINE_ALONE)

        spare = room - pictures * picture_height - numbers * number_height
        top = len(starts) * spare / 2
        bands = []
        for start in starts:
            top += HEAD_HEIGHT
            lines = {}
            for line in self.lines:
                height = picture_height if line in PICTURE_LINES else number_height
                lines[line] = QRectF(0, top, self.area.width(), height)
                top += height
            bands.append(Band(range(start, min(start + columns, classes)), column_width, lines))
            top += BAND_GAP
        return bands

    def paint(self, brush: Brush) -> None:
        step = self.step
        if not step:
            return
        for band in self.bands():
            self._paint_heads(brush, step, band)
            for line, box in band.lines.items():
                paint_title(brush, box, *LINES[line])
                if line in PICTURE_LINES:
                    self._paint_pictures(brush, band, line)
                elif not self._is_blank:
                    self._paint_numbers(brush, step, band, line)
        if self._is_blank and "answer" in self.lines:
            self._paint_invitation(brush)

    def _paint_invitation(self, brush: Brush) -> None:
        """Ask for a drawing, where the numbers would be."""
        first_band = self.bands()[0]
        boxes = [box for line, box in first_band.lines.items() if line in NUMBER_LINES]
        room = reduce(QRectF.united, boxes).adjusted(TITLES_WIDTH, 0, 0, 0)
        brush.paragraph(room, "Draw a digit on the pad, and its step is worked out here.")

    def _is_marked(self, step: WorkedStep, number: int) -> bool:
        """The true class is marked, if any line that is shown depends on it."""
        is_used = any(line not in ("answer", "before") for line in self.lines)
        return bool(step.y[number]) and is_used and not self._is_blank

    def _paint_heads(self, brush: Brush, step: WorkedStep, band: Band) -> None:
        """Name each column, and tint that of the true class."""
        head_line = QRectF(0, band.box.y() - HEAD_HEIGHT, self.area.width(), HEAD_HEIGHT)
        for number in band.classes:
            head = band.cell(head_line, number)
            if self._is_marked(step, number):
                brush.box(head.united(band.cell(band.box, number)), "tint", radius=theme.RADIUS)
            brush.text(head, step.names[number], "strong")

    def _paint_numbers(self, brush: Brush, step: WorkedStep, band: Band, line: str) -> None:
        values, form = numbers_of(step)[line]
        # An error's scale keeps still, from −1 to 1, so that its bars are seen to shrink.
        lowest = float(values.min(initial=-1 if line == "error" else 0))
        highest = float(values.max(initial=1))
        for number in band.classes:
            value = float(values[number])
            is_marked = self._is_marked(step, number)
            cell = band.cell(band.lines[line], number)
            if cell.height() > ROOM_FOR_A_BAR:
                colour = colour_of_bar(line, value, is_marked)
                paint_bar(brush, cell.adjusted(0, 6, 0, -22), value, (lowest, highest), colour)
                cell = QRectF(cell.x() + 1, cell.bottom() - 21, cell.width() - 2, 18)
            plain: theme.Type = "body" if cell.width() > WIDE_CELL else "small"
            style: theme.Type = "strong" if is_marked else plain
            brush.number(cell, signed(value, form), style, "ink" if is_marked else "muted")

    def _paint_pictures(self, brush: Brush, band: Band, line: str) -> None:
        pictures, limit = self._pictures[line]
        box = band.lines[line]
        side = int(min(band.column_width - 4, box.height() - 5))
        for number in band.classes:
            square = square_at(band.cell(box, number).center(), side)
            brush.picture(square, picture_of(pictures[number], limit))


def paint_title(brush: Brush, line: QRectF, title: str, formula: str) -> None:
    if line.height() >= ROOM_FOR_A_FORMULA:
        below = QRectF(0, line.center().y(), TITLES_WIDTH - 4, TEXT_HEIGHT)
        brush.text(below.translated(0, -TEXT_HEIGHT), title, "strong", side=LEFT)
        brush.number(below, formula, "formula", "muted", LEFT)
    else:
        brush.text(QRectF(0, line.y(), TITLES_WIDTH, line.height()), title, "strong", side=LEFT)
        beside = QRectF(70, line.y(), 40, line.height())
        brush.text(beside, formula, "formula", "muted", LEFT)


def colour_of_bar(line: str, value: float, is_marked: bool) -> theme.Colour:
    if value < 0:
        return "against"
    if line == "error":
        return "for"
    return "fill" if is_marked else "pale"


def paint_bar(
    brush: Brush, room: QRectF, value: float, scale: tuple[float, float], colour: theme.Colour
) -> None:
    """Paint a zero line, and a bar that goes up from it or, for a value below zero, down."""
    lowest, highest = scale
    height_of_one = room.height() / (highest - lowest)
    zero = room.top() + highest * height_of_one
    width = 2 * BAR_WIDTH if room.width() > WIDE_CELL else BAR_WIDTH
    bar = QRectF(room.center().x() - width / 2, zero, width, -value * height_of_one)
    brush.line(QPointF(room.left(), zero), QPointF(room.right(), zero), "edge")
    brush.box(bar.normalized(), colour, radius=2)
