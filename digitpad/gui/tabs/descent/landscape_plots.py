"""The plots of Two numbers: the points with their curve, the map of the loss, and a parabola."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent

from digitpad.engine.families import ONE_VS_ALL
from digitpad.gui.look import theme
from digitpad.gui.widgets.key import Entry
from digitpad.gui.widgets.painting import in_units, painting, rgb
from digitpad.gui.widgets.picture_grid import STEPS
from digitpad.gui.widgets.plot import Backdrop, Mover, Plot, curve, dots, line_pen
from digitpad.gui.widgets.text import named
from digitpad.scenes.landscape import Landscape, contours, grid, levels_of
from digitpad.scenes.two_numbers import Descent
from digitpad.wording import measure_words

SIDE = 48  # of the grid that the loss is worked out on
NUDGE = 0.025  # of the map, for an arrow key
SHARES = np.linspace(-0.3, 2, 47)


class Chart(Plot):
    """Its items are made afresh when the theme changes, and otherwise only given new data."""

    numbers_width, key_rows = 30, 6

    def __init__(self, descent: Descent, key: str, name: str, has_grid: bool = True) -> None:
        self._descent = descent
        super().__init__(key, name, has_grid)

    def restyle(self) -> None:
        super().restyle()
        self.item.clear()
        self.furnish()

    def furnish(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def add(self, item: Any) -> Any:
        self.item.addItem(item)
        return item

    def colour_of(self, name: str) -> Any:
        return theme.series(self._descent.colour(name))


class Fit(Chart):
    def __init__(self, descent: Descent) -> None:
        super().__init__(descent, "fitted_curve", "The points, and the model’s curve")
        self.box.grab = self._grab
        self.y_axis.names = {0: "0", 0.5: "0.5", 1: "1"}

    def furnish(self) -> None:
        self._misses, self._other = (
            self.add(curve("rule", 1)),
            self.add(curve("muted", 1.5, is_dashed=True)),
        )
        self._ghost = self.add(curve("muted", 1))
        self.line = self.add(curve("fill", 3))
        self._points = [
            self.add(dots([], [], colour, 10, edge="card")) for colour in ("against", "for")
        ]
        self._batch = self.add(dots([], [], None, 18, edge="ink", width=1.5))
        self._drawn: Landscape | None = None

    def refresh(self) -> None:
        descent, landscape = self._descent, self._descent.landscape
        walk, x, y = descent.walks[descent.followed], landscape.x, landscape.targets
        ends = x.min() - 0.4, x.max() + 0.4
        across, here = np.linspace(*ends, 120), walk.path[-1]
        self.line.setData(across, landscape.curve(here, across).clip(-5, 5))
        self.line.setPen(line_pen(self.colour_of(descent.followed), 3))
        misses = np.column_stack([y, landscape.curve(here, x).clip(-5, 5), y * np.nan])
        self._misses.setData(np.repeat(x, 3), misses.ravel())
        rows = walk.next.rows if walk.next and walk.next.rows is not None else np.arange(0)
        self._batch.setData(x[rows], y[rows])
        if landscape is not self._drawn:
            self._drawn, is_line = landscape, landscape.family.is_quadratic
            for target, item in enumerate(self._points):
                item.setData(x[y == target], y[y == target])
            sigmoid = replace(landscape, family=ONE_VS_ALL)
            self._other.setData(
                *(across, sigmoid.curve(sigmoid.bottom, across)) if is_line else ([], [])
            )
            unmoved, is_moved = replace(landscape, x=descent.unmoved), (x != descent.unmoved).any()
            self._ghost.setData(
                *(across, unmoved.curve(unmoved.bottom, across).clip(-5, 5))
                if is_moved
                else ([], [])
            )
            entries = [Entry("before the move")] * bool(is_moved) + [
                Entry("best sigmoid", mark="dashes")
            ] * is_line
            self.key.show_entries(entries)
            self.frame(ends, (-0.2 if is_line else -0.08, 1.1 + 0.18 * len(entries)), 0)
        (a, b), measure = descent.settings["digits"], measure_words(descent.settings["measure"])
        self.name_axes(
            f"x: {measure}" + f" (blue {a}s, orange {b}s)" * (descent.followed != "newton")
        )

    def _grab(self, x: float, y: float) -> Mover | None:
        landscape = self._descent.landscape
        row = self.box.nearest(np.column_stack([landscape.x, landscape.targets]), x, y)
        return None if row is None else lambda x, _: self._descent.move_point(row, x)


class Map(Chart):
    def __init__(self, descent: Descent) -> None:
        super().__init__(
            descent, "landscape", "The loss, for every weight and bias", has_grid=False
        )
        named(self, "landscape_keys", "The dot. The arrow keys move it.").setFocusPolicy(
            Qt.FocusPolicy.TabFocus
        )
        self.layout().setContentsMargins(2, 2, 2, 2)  # type: ignore[union-attr]
        self.name_axes("weight w", "bias b")
        self.box.grab = lambda x, y: descent.move_dot
        self.on_click(descent.move_dot)

    def furnish(self) -> None:
        self._depths, self.contours = self.add(Backdrop()), self.add(curve("card", 1))
        self._bottom = self.add(dots([], [], "ink", 11, "+"))
        self._bottom.setZValue(5)
        self._ahead = self.add(curve("ink", 1.5, is_dashed=True))
        self.paths: dict[str, tuple[Any, Any]] = {}
        self._dot = self.add(dots([], [], "card", 15))
        self._dot.setZValue(10)
        self._drawn: object = None

    def refresh(self) -> None:
        descent, landscape = self._descent, self._descent.landscape
        if (landscape, descent.frame) != self._drawn:
            self._drawn, heights = (
                (landscape, descent.frame),
                landscape.heights(places := grid(descent.frame, SIDE)),
            )
            depth = ((heights - heights.min()) / np.ptp(heights))[..., None] ** 0.4
            self._depths.cover(rgb("card") + depth * (rgb("pale") - rgb("card")), descent.frame)
            self.levels = levels_of(heights)
            self.contours.setData(*contours(places, heights, self.levels).T)
            self._bottom.setData(pos=[landscape.bottom])
            self._bottom.setVisible(landscape.has_bottom)
            self.frame(*descent.frame, padding=0)
        far = 30 * np.ptp(descent.frame)  # a line to much further off is slow to draw
        for name in self.paths.keys() | descent.walks.keys():
            if name not in self.paths:
                colour = self.colour_of(name)
                self.paths[name] = self.add(curve(colour, 2)), self.add(dots([], [], colour, 6))
            path = (
                descent.walks[name].path.clip(-far, far)
                if name in descent.walks
                else np.empty((0, 2))
            )
            for item in self.paths[name]:
                item.setData(*path.T)
        walk = descent.walks[descent.followed]
        self._ahead.setData(
            *np.clip([walk.path[-1], walk.next.to if walk.next else walk.path[-1]], -far, far).T
        )
        self._dot.setData(pos=walk.path[-1:], pen=line_pen(self.colour_of(descent.followed), 3))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            descent = self._descent
            move = NUDGE * np.ptp(descent.frame, axis=1) * [step[0], -step[1]]
            descent.move_dot(*descent.walks[descent.followed].path[-1] + move)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with painting(self) as brush:
                brush.box(in_units(self.rect()), None, "accent", width=2)


class Parabola(Chart):
    numbers_width = 2

    def __init__(self, descent: Descent) -> None:
        super().__init__(descent, "parabola", "The loss along Newton’s step, and its parabola")
        self.x_axis.names, self.y_axis.names = {0: "now", 1: "its bottom"}, {np.inf: ""}
        self.name_axes("along the step")

    def furnish(self) -> None:
        colour = self.colour_of("newton")
        self.loss, self.parabola = (
            self.add(curve("muted", 2)),
            self.add(curve(colour, 2.5, is_dashed=True)),
        )
        self._ends = self.add(dots([], [], colour, 10, edge="card"))
        self.key.show_entries(
            [
                Entry("the loss"),
                Entry("parabola", self._descent.colour("newton"), "dashes"),
            ]
        )

    def refresh(self) -> None:
        walk = self._descent.walks["newton"]
        if not (stride := walk.next or next(reversed(walk.taken), None)):
            return
        along = partial(self._descent.landscape.along, stride.point)
        (loss, parabola), ends = along(SHARES), along(np.array([0.0, 1]))[1]
        gain = max(
            ends[0] - ends[1], 1e-15
        )  # in units of it, the last steps show as well as the first
        self.loss.setData(SHARES, ((loss - ends[1]) / gain).clip(max=50))
        self.parabola.setData(SHARES, (parabola - ends[1]) / gain)
        self._ends.setData([0, 1], [1, 0])
        self.frame(
            (SHARES[0], SHARES[-1]), (max(min((loss.min() - ends[1]) / gain, 0), -3) - 0.1, 2.2)
        )
