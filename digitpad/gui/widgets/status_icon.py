"""An icon that says how something went, such as a tick or a cross."""

from PySide6.QtWidgets import QSizePolicy

from digitpad.gui.look import theme
from digitpad.gui.widgets.painted import Painted
from digitpad.gui.widgets.painting import Brush

ICON_SIDE = 18


class StatusIcon(Painted):
    """One of Lucide's icons, with a name for screen readers."""

    def __init__(self) -> None:
        super().__init__((ICON_SIDE, ICON_SIDE))
        self._icon = "circle-dashed"
        self._colour: theme.Colour = "muted"
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_icon(self, icon: str, colour: theme.Colour, spoken_name: str) -> None:
        self._icon = icon
        self._colour = colour
        self.setAccessibleName(spoken_name)
        self.update()

    def paint(self, brush: Brush) -> None:
        brush.icon(self.area.center(), self._icon, self._colour, ICON_SIDE)
