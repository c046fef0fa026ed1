"""The five functions on a lesson's page, each with its formula and a tick once it passes."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.course.homework.assignment import EXERCISES, Exercise
from digitpad.gui.actions import Actions
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, column, row
from digitpad.gui.widgets.painted import PaintedButton
from digitpad.gui.widgets.painting import LEFT, Brush, square_at
from digitpad.gui.widgets.parts import is_among
from digitpad.gui.widgets.text import named

ROW_HEIGHT = 34
BADGE_RADIUS = 11
# These three are measured from the row's left side.
BADGE_MIDDLE = 22
NAME_START = 44
FORMULA_START = 144
NAME_SIZE = 14
FORMULA_SIZE = 15
BASELINE = 4.5  # below the row's middle


class FunctionButton(PaintedButton):
    """One function's row: its number or its tick, its name and its formula."""

    def __init__(self, number: int, exercise: Exercise, typesetter: Typesetter) -> None:
        super().__init__()
        self.has_passed = False
        self.is_current = False
        self._number = number
        self._name = exercise.name
        self._tex = f"${exercise.formula}$"
        self._typesetter = typesetter
        named(self, f"function_{exercise.name}", exercise.name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        typesetter.progressed.connect(self.update)

    def show_state(self, has_passed: bool, is_current: bool) -> None:
        self.has_passed = has_passed
        self.is_current = is_current
        self.setAccessibleDescription("Passed" if has_passed else "Not passed yet")
        self._typesetter.prepare([self._tex])
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.px(ROW_HEIGHT))

    def restyle(self) -> None:
        self.updateGeometry()

    def paint(self, brush: Brush) -> None:
        box = self.area
        if self.is_current or self.underMouse():
            brush.box(box, "tint" if self.is_current else "track", radius=theme.RADIUS)
        if self.hasFocus():
            brush.box(box, None, "accent", theme.RADIUS, 2)
        self._paint_badge(brush, QPointF(BADGE_MIDDLE, box.center().y()))
        name_box = box.adjusted(NAME_START, 0, 0, 0)
        brush.text(name_box, self._name, "code", "ink", LEFT, NAME_SIZE)
        self._paint_formula(brush, box.adjusted(FORMULA_START, 0, -theme.TIGHT, 0))

    def _paint_badge(self, brush: Brush, middle: QPointF) -> None:
        if self.has_passed:
            brush.dot(middle, BADGE_RADIUS, "good")
            brush.icon(middle, "check", "card")
        else:
            brush.dot(middle, BADGE_RADIUS - 0.5, "card", "edge", width=1)
            brush.text(square_at(middle, 2 * BADGE_RADIUS), str(self._number), "strong")

    def _paint_formula(self, brush: Brush, box: QRectF) -> None:
        typeset = self._typesetter.get(self._tex)
        if not typeset:
            return
        size = min(FORMULA_SIZE, box.width() / typeset.shape.boundingRect().right())
        brush.painter.translate(box.x(), box.center().y() + BASELINE)
        brush.painter.scale(size, size)
        brush.painter.fillPath(typeset.shape, theme.colour("muted"))


class FunctionList(QWidget):
    """The five functions, and links to save and open a Python file. Only code steps show it."""

    def __init__(self, actions: Actions, typesetter: Typesetter) -> None:
        super().__init__()
        self._course = actions.course
        self._rows = {
            name: FunctionButton(number, exercise, typesetter)
            for number, (name, exercise) in enumerate(EXERCISES.items(), start=1)
        }
        for name, button in self._rows.items():
            button.clicked.connect(partial(self._go_to, name))
        save = actions.button("save_code", "link", "Save as a Python file…")
        open_file = actions.button("open_code", "link", "Open one…")
        self.buttons = [*self._rows.values(), save, open_file]
        functions = column(*self._rows.values(), gap=0)
        self.setLayout(column(functions, row(save, open_file, STRETCH), gap=6).padded(0, 4, 0, 0))
        named(self, "functions", "The five functions")

    def refresh(self) -> None:
        self.setVisible(self._course.is_at_desk)
        if not self._course.is_at_desk:
            return
        desk = self._course.desk
        for name, button in self._rows.items():
            is_current = self._shows_editor and name == desk.current
            button.show_state(desk.has_passed(name), is_current)

    @property
    def _shows_editor(self) -> bool:
        step = self._course.step
        return step is not None and is_among(step.show, "code.editor")

    def _go_to(self, name: str) -> None:
        """Go to the step that teaches a function, or open it in the editor of a general step."""
        course = self._course
        steps = course.lesson.steps if course.lesson else ()
        own_steps: dict[str, int] = {}  # the index of the first step about each function
        for index, step in enumerate(steps):
            if step.function:
                own_steps.setdefault(step.function, index)
        is_free_to_edit = self._shows_editor and course.step_index not in own_steps.values()
        if is_free_to_edit or name not in own_steps:
            course.desk.turn_to(name)
        else:
            course.go(own_steps[name])
