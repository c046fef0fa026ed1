"""The room on a page, for a figure that places its own pictures and words."""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from digitpad.colours import RULE
from digitpad.engine.arrays import Array
from digitpad.figures.page import SIGNED

TEXT_SIZE = 13


@dataclass(frozen=True)
class Board:
    """The room between a page's title and its note, measured in inches from its top left."""

    axes: Axes
    width: float
    height: float

    @classmethod
    def filling(cls, figure: Figure) -> "Board":
        axes = figure.subplots()
        axes.set_axis_off()
        figure.draw_without_rendering()  # this settles how much room the title and the note leave
        figure.set_layout_engine("none")
        width, height = axes.get_position().size * figure.get_size_inches()
        axes.set(xlim=(0, width), ylim=(height, 0))
        return cls(axes, width, height)

    def write(self, x: float, y: float, text: str, **look: Any) -> None:
        self.axes.text(x, y, text, **{"va": "center", "size": TEXT_SIZE, **look})

    def box(self, left: float, top: float, width: float, height: float, **look: Any) -> None:
        self.axes.add_patch(Rectangle((left, top), width, height, **look))

    def picture(
        self, values: Array, left: float, top: float, side: float, limit: float = 0
    ) -> None:
        """Draw signed values up to ± `limit`, or ink if there is no limit."""
        extent = left, left + side, top + side, top
        if limit:
            self.axes.imshow(values, SIGNED, vmin=-limit, vmax=limit, extent=extent, aspect="auto")
        else:
            self.axes.imshow(values, "gray_r", vmin=0, vmax=255, extent=extent, aspect="auto")
        self.box(left, top, side, side, fill=False, edgecolor=RULE)
