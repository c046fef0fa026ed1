"""Where the rows and the columns of the flow lie, and the cells that can be pointed at."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from digitpad.gui.look import theme
from digitpad.gui.tabs.why.flow_sentences import PointedPixel
from digitpad.gui.widgets.painting import Brush
from digitpad.model.trained import Model

HEADINGS_HEIGHT = 42
MAX_PICTURE_SHARE = 0.115  # of the flow's width, for a class's picture
MAX_NAME_WIDTH = 80  # of a class
ARROW_WIDTH = 28  # between a class's weights and its evidence
MARGIN = 8  # after the pictures, and after the bars


@dataclass(frozen=True)
class FlowCell:
    """A picture or a number that has a sentence to say when it is pointed at."""

    box: QRectF
    say: Callable[[PointedPixel], str]
    column: str
    """The name by which a lesson points at its column."""
    row: int | None = None
    """The number of its class, if it belongs to one."""
    unit: int | None = None
    """The number of its hidden unit, if it is one."""
    is_features: bool = False

    @property
    def key(self) -> object:
        """What stays the same from one painting to the next, however the flow has scrolled."""
        return self.column, self.row, self.unit, self.is_features


class FlowLayout:
    """The flow's measurements for one painting. `view` is the part of `area` that is in sight."""

    def __init__(self, model: Model, area: QRectF, view: QRectF) -> None:
        self.width = area.width()
        self.view_top = max(view.top(), HEADINGS_HEIGHT)
        self.view_bottom = view.bottom()

        count = len(model.classes)
        rows_height = area.height() - HEADINGS_HEIGHT
        largest_picture = self.width * MAX_PICTURE_SHARE
        self.row_height = min(rows_height / count, largest_picture + 30)
        self.rows_top = HEADINGS_HEIGHT + (rows_height - count * self.row_height) / 2
        self.picture_side = int(min(self.row_height - 5, largest_picture))
        self.rows = [row for row in range(count) if self._is_near(view, row)]
        """The classes that are in sight, or nearly. A model may have hundreds of others."""

        # The image grows with the width, but it must leave room below for its features.
        wanted_side = min(max(self.width * 0.16, 64), 170)
        self.image_side = int(min(wanted_side, (view.height() - HEADINGS_HEIGHT) / 3))

        links_share = 0.3 if model.hidden else 0.04  # of the width; hidden units go in this gap
        self.names_left = self.image_side + self.width * links_share
        widest_name = max(theme.width_of(name, "strong") for name in model.classes)
        self.names_right = self.names_left + min(widest_name + 10, MAX_NAME_WIDTH)
        pictures_width = 0 if model.hidden else 2 * self.picture_side + ARROW_WIDTH + MARGIN
        self.bars_left = self.names_right + pictures_width
        self.bars_right = self.width - MARGIN

    def _is_near(self, view: QRectF, row: int) -> bool:
        reach = 2 * self.row_height
        return view.top() - reach < self.middle_of(row) < view.bottom() + reach

    def middle_of(self, row: int) -> float:
        return self.rows_top + (row + 0.5) * self.row_height

    def start_of(self, row: int) -> QPointF:
        """Where the lines that lead to a class end."""
        return QPointF(self.names_left - 2, self.middle_of(row))

    def paint_heading(
        self,
        brush: Brush,
        middle: float,
        width: float,
        title: str,
        *,
        formula: str = "",
        remark: str = "",
    ) -> None:
        """Paint a column's title, and under it either a formula or a remark."""
        left = middle - width / 2
        top = self.rows_top - HEADINGS_HEIGHT
        brush.number(QRectF(left, top, width, 18), title, "strong")
        style: theme.Type = "formula" if formula else "small"
        brush.number(QRectF(left, top + 19, width, 19), formula or remark, style, "muted")
