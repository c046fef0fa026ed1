"""Where the rows and the columns of the flow lie, and the cells that can be pointed at."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from digitpad.gui.look import theme
from digitpad.gui.tabs.why.flow_sentences import PointedPixel
from digitpad.gui.widgets.painting import Brush
from digitpad.model.model_words import feature_words
from digitpad.model.trained import Model

STAGES = "image", "weights", "evidence", "scores", "probabilities"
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
    """The flow's measurements for one painting, which has only the given `stages`.

    `view` is the part of `area` that is in sight.
    """

    def __init__(self, model: Model, area: QRectF, view: QRectF, stages: Collection[str]) -> None:
        self.has_image = "image" in stages
        self.picture_stages = [stage for stage in ("weights", "evidence") if stage in stages]
        self.bar_stages = [stage for stage in ("scores", "probabilities") if stage in stages]
        self.has_rows = bool(self.picture_stages or self.bar_stages)
        self.has_units = bool(model.hidden and self.picture_stages)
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

        self.image_side = self._side_of_image(model) if self.has_image else 0
        self._place_columns(model)

    def _side_of_image(self, model: Model) -> int:
        """The image grows with the width, but it must leave room below for any features."""
        height = self.view_bottom - self.view_top
        if self.bar_stages:
            return int(min(max(self.width * 0.16, 64), 170, height / 3))
        share_of_width = 0.4 if self.has_rows else 0.9
        share_of_height = 1 / 3 if feature_words(model.feature_map).stage else 0.95
        return int(min(self.width * share_of_width, height * share_of_height))

    def _place_columns(self, model: Model) -> None:
        """Bars take all the width that is left. Without any, the other columns are centred."""
        links_width = self.width * self._share_for_links()
        widest_name = max(theme.width_of(name, "strong") for name in model.classes)
        names_width = min(widest_name + 10, MAX_NAME_WIDTH)
        pictures = 0 if model.hidden else len(self.picture_stages)
        pictures_width = 0
        if pictures:
            pictures_width = pictures * self.picture_side + (pictures - 1) * ARROW_WIDTH + MARGIN
        rows_width = links_width + names_width + pictures_width if self.has_rows else 0
        spare = self.width - self.image_side - rows_width

        self.image_left = 0 if self.bar_stages else spare / 2
        self.names_left = self.image_left + self.image_side + links_width
        self.names_right = self.names_left + names_width
        self.bars_left = self.names_right + pictures_width
        self.bars_right = self.width - MARGIN

    def _share_for_links(self) -> float:
        """The gap before the classes' names, as a share of the width. Hidden units go in it."""
        if self.has_units:
            return 0.3
        if not self.has_image:
            return 0.01
        return 0.04 if self.bar_stages else 0.15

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
