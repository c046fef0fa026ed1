"""The plots of Two numbers: the points with their curve, the map of the loss, and a parabola."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from digitpad.engine.arrays import Array, Parameters
from digitpad.gui.look import theme
from digitpad.gui.widgets.images import rgb_image
from digitpad.gui.widgets.key import KeyEntry
from digitpad.gui.widgets.keyboard import ARROW_STEPS
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import LEFT, RIGHT, Brush, in_units, painting, rgb
from digitpad.gui.widgets.plot import Backdrop, Mover, Plot, curve, dots, line_pen
from digitpad.gui.widgets.text import named
from digitpad.scenes.grids import Frame, contours, grid, levels_of
from digitpad.scenes.two_numbers.comparisons import SHARES, before_the_move, with_a_sigmoid
from digitpad.scenes.two_numbers.landscape import Landscape
from digitpad.scenes.two_numbers.two_numbers_scene import Descent
from digitpad.scenes.two_numbers.two_numbers_state import measure_caption

CURVE_OVERHANG = 0.4  # how far the curve goes beyond the outermost points
GRID_SIDE = 48  # of the grid that the map's heights are worked out on
SHADING = 0.4  # a power below 1 spends most of the map's shades on the low ground
WIDEST_SHADE_KEY = 300
NUDGE = 0.025  # of the map, by which an arrow key moves the dot

# A line that goes far out of view is slow to draw, so each plot cuts its lines off.
FARTHEST_ANSWER = 5
FARTHEST_MAPS = 30  # in sizes of the map


class DescentPlot(Plot):
    """A plot whose items are made afresh when the theme changes, and otherwise given new data."""

    numbers_width = 30

    def __init__(self, descent: Descent, key: str, name: str, has_grid: bool = True) -> None:
        self._descent = descent
        self.can_be_dragged = True
        super().__init__(key, name, has_grid)

    def restyle(self) -> None:
        super().restyle()
        self.item.clear()
        self.make_items()

    def make_items(self) -> None:
        raise NotImplementedError

    def add(self, item: Any) -> Any:
        self.item.addItem(item)
        return item

    def colour_of(self, optimizer: str) -> QColor:
        return theme.series(self._descent.colour(optimizer))


class CurvePlot(DescentPlot):
    """The points, which can be dragged, and the curve of the place where the dot is."""

    def __init__(self, descent: Descent) -> None:
        super().__init__(descent, "fitted_curve", "The points, and the model’s curve")
        self.box.grab = self._grab
        self.y_axis.names = {0: "0", 0.5: "0.5", 1: "1"}

    def make_items(self) -> None:
        self._misses = self.add(curve("rule", 1))
        self._best_sigmoid = self.add(curve("muted", 1.5, is_dashed=True))
        self._before_the_move = self.add(curve("muted", 1))
        self.line = self.add(curve("fill", 3))
        self._points = [
            self.add(dots([], [], colour, 10, edge="card")) for colour in ("against", "for")
        ]
        self._batch = self.add(dots([], [], None, 18, edge="ink", width=1.5))
        self._drawn: Landscape | None = None

    def refresh(self) -> None:
        descent = self._descent
        landscape = descent.landscape
        walk = descent.walks[descent.followed]
        across = np.linspace(
            landscape.x.min() - CURVE_OVERHANG, landscape.x.max() + CURVE_OVERHANG, 120
        )
        self.line.setData(across, answers(landscape, walk.here, across))
        self.line.setPen(line_pen(self.colour_of(descent.followed), 3))
        self._draw_misses(landscape, walk.here)
        if walk.next and walk.next.rows is not None:
            self._batch.setData(landscape.x[walk.next.rows], landscape.targets[walk.next.rows])
        else:
            self._batch.clear()
        if landscape is not self._drawn:
            self._drawn = landscape
            self._draw_points(landscape, across)
        self._name_axes()

    def _draw_misses(self, landscape: Landscape, here: Parameters) -> None:
        """Join each point to the curve. The NaN after each line parts it from the next."""
        gaps = np.full(len(landscape.x), np.nan)
        ends = np.column_stack([landscape.targets, answers(landscape, here, landscape.x), gaps])
        self._misses.setData(np.repeat(landscape.x, 3), ends.ravel())

    def _draw_points(self, landscape: Landscape, across: Array) -> None:
        """Draw what a step does not change: the points, and the curves to compare with."""
        for target, item in enumerate(self._points):
            is_of_class = landscape.targets == target
            item.setData(landscape.x[is_of_class], landscape.targets[is_of_class])

        blue, orange = self._descent.state.digits
        entries = [
            KeyEntry(f"{blue}s: y = 0", "against", "circle"),
            KeyEntry(f"{orange}s: y = 1", "for", "circle"),
        ]
        self._before_the_move.setData([], [])
        self._best_sigmoid.setData([], [])
        unmoved = before_the_move(landscape, self._descent.unmoved)
        if unmoved:
            self._before_the_move.setData(across, answers(unmoved, unmoved.bottom, across))
            entries.append(KeyEntry("before the move"))
        sigmoid = with_a_sigmoid(landscape)
        if sigmoid:
            self._best_sigmoid.setData(across, answers(sigmoid, sigmoid.bottom, across))
            entries.append(KeyEntry("best sigmoid", mark="dashes"))
        self.key.show_entries(entries)

        margin = 0.25 if landscape.family.is_quadratic else 0.08
        self.frame((across[0], across[-1]), (-margin, 1 + margin), padding=0)

    def _name_axes(self) -> None:
        state = self._descent.state
        x_title = f"x: {measure_caption(state.measure)}, rescaled"
        self.name_axes(x_title, f"p, its answer for {state.digits[1]}")

    def _grab(self, x: float, y: float) -> Mover | None:
        landscape = self._descent.landscape
        row = self.box.nearest(np.column_stack([landscape.x, landscape.targets]), x, y)
        if row is None or not self.can_be_dragged:
            return None
        return lambda new_x, _: self._descent.move_point(row, new_x)


def answers(landscape: Landscape, parameters: Parameters, x: Array) -> Array:
    return landscape.curve(parameters, x).clip(-FARTHEST_ANSWER, FARTHEST_ANSWER)


class LossMap(DescentPlot):
    """The loss of every weight and bias, the optimizers' paths, and the dot that can be dragged."""

    def __init__(self, descent: Descent) -> None:
        name = "The loss, for every weight and bias"
        super().__init__(descent, "landscape", name, has_grid=False)
        named(self, "landscape_keys", "The dot. The arrow keys move it.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContentsMargins(2, 2, 2, 2)  # room for the ring that shows the focus
        self.name_axes("weight w", "bias b")
        self.shows_next_step = True
        self.box.grab = lambda x, y: self._move_dot if self.can_be_dragged else None
        self.on_click(self._move_dot)

    def _move_dot(self, weight: float, bias: float) -> None:
        if self.can_be_dragged:
            self._descent.move_dot(weight, bias)

    def make_items(self) -> None:
        self._shades = self.add(Backdrop())
        self.contours = self.add(curve("card", 1))
        self._bottom = self.add(dots([], [], "ink", 11, "+"))
        self._bottom.setZValue(5)
        self._next_step = self.add(curve("ink", 1.5, is_dashed=True))
        self._dot = self.add(dots([], [], "card", 15))
        self._dot.setZValue(10)
        self.paths: dict[str, tuple[Any, Any]] = {}
        """The line and the dots of each optimizer that has had a path."""
        self._drawn: tuple[Landscape, Frame] | None = None

    def refresh(self) -> None:
        descent = self._descent
        if (descent.landscape, descent.frame) != self._drawn:
            self._drawn = descent.landscape, descent.frame
            self._draw_ground(descent.landscape, descent.frame)
        self._draw_trails()

        walk = descent.walks[descent.followed]
        next_place = walk.next.to if walk.next and self.shows_next_step else walk.here
        self._next_step.setData(*self._cut_off(np.array([walk.here, next_place])).T)
        self._dot.setData(pos=[walk.here], pen=line_pen(self.colour_of(descent.followed), 3))

    def _draw_ground(self, landscape: Landscape, frame: Frame) -> None:
        places = grid(frame, GRID_SIDE)
        heights = landscape.heights(places)
        self._shades.cover(shades_of(heights), frame)
        self.levels = levels_of(heights)
        self.contours.setData(*contours(places, heights, self.levels).T)
        self._bottom.setData(pos=[landscape.bottom])
        self._bottom.setVisible(landscape.has_bottom)
        self.frame(*frame, padding=0)

    def _draw_trails(self) -> None:
        trails = self._descent.trails()
        for name in trails:
            if name not in self.paths:
                colour = self.colour_of(name)
                self.paths[name] = self.add(curve(colour, 2)), self.add(dots([], [], colour, 6))
        for name, items in self.paths.items():
            path = self._cut_off(trails[name].path) if name in trails else np.empty((0, 2))
            for item in items:
                item.setData(*path.T)
        entries = [KeyEntry(trail.summary, trail.colour) for trail in trails.values()]
        self.key.show_entries(entries if len(entries) > 1 else [])

    def _cut_off(self, places: Array) -> Array:
        farthest = FARTHEST_MAPS * np.ptp(self._descent.frame)
        return places.clip(-farthest, farthest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key not in ARROW_STEPS:
            super().keyPressEvent(event)
            return
        descent = self._descent
        right, down = ARROW_STEPS[key]
        move = NUDGE * np.ptp(descent.frame, axis=1) * [right, -down]
        weight, bias = descent.walks[descent.followed].here + move
        self._move_dot(weight, bias)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with painting(self) as brush:
                brush.box(in_units(self.rect()), None, "accent", width=2)


def shades_of(heights: Array) -> Array:
    """The map's colour for each height: the card's own at the lowest, and bluest at the highest."""
    strength = ((heights - heights.min()) / np.ptp(heights)) ** SHADING
    return np.asarray(rgb("card") + strength[..., None] * (rgb("pale") - rgb("card")))


class ShadeKey(Painted):
    """A band of the map's shades from low to high, and what its cross marks."""

    def __init__(self) -> None:
        super().__init__(least=(170, 20))
        self.has_cross = True
        named(self, "shade_key", "The bluer the map, the higher the loss")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paint(self, brush: Brush) -> None:
        width = min(self.area.width(), WIDEST_SHADE_KEY)
        left = (self.area.width() - width) / 2
        band = QRectF(left + 26, 4, width - 124, 12)
        shades = shades_of(np.linspace(0, 1, 64)[None] ** (1 / SHADING))
        brush.text(QRectF(left, 0, 22, 20), "low", "small", "muted", RIGHT)
        brush.painter.drawImage(band, rgb_image(shades))
        brush.box(band, None, "rule", radius=0)
        brush.text(QRectF(band.right() + 4, 0, 30, 20), "high", "small", "muted", LEFT)
        if self.has_cross:
            cross = QPointF(band.right() + 46, 10)
            for arm in (QPointF(4, 0), QPointF(0, 4)):
                brush.line(cross - arm, cross + arm, "ink", 2)
            brush.text(QRectF(cross.x() + 9, 0, 44, 20), "lowest", "small", "muted", LEFT)


class ParabolaPlot(DescentPlot):
    """The loss along Newton's step, beside the parabola whose bottom that step goes to."""

    numbers_width = 8

    def __init__(self, descent: Descent) -> None:
        super().__init__(descent, "parabola", "The loss along Newton’s step, and its parabola")
        self.x_axis.names = {0: "now", 1: "its bottom"}
        self.y_axis.names = {np.inf: ""}  # one tick that is never in view, and so no numbers
        self.name_axes("along the step", "loss")

    def make_items(self) -> None:
        colour = self.colour_of("newton")
        self.loss = self.add(curve("muted", 2))
        self.parabola = self.add(curve(colour, 2.5, is_dashed=True))
        self._ends = self.add(dots([], [], colour, 10, edge="card"))
        parabola_entry = KeyEntry("parabola", self._descent.colour("newton"), "dashes")
        self.key.show_entries([KeyEntry("the loss"), parabola_entry])

    def refresh(self) -> None:
        bowl = self._descent.bowl()
        if bowl is None:
            return
        self.loss.setData(SHARES, bowl.loss)
        self.parabola.setData(SHARES, bowl.parabola)
        self._ends.setData([0, 1], [1, 0])
        self.frame((SHARES[0], SHARES[-1]), bowl.heights_in_view)
