"""The window's two sides, and the divider between them."""

from enum import IntEnum

from PySide6.QtWidgets import QSplitter, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.text import named


class Side(IntEnum):
    """A side of the divider. Its value is its index in the splitter."""

    PAD = 0
    TABS = 1


PER_CENT_OF_WIDTH = {Side.PAD: 29, Side.TABS: 71}


class Sides(QSplitter):
    """The pad on the left and the tabs on the right. Either of them can be hidden."""

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False)
        named(self, "divider")
        self._widgets: dict[Side, QWidget] = {}
        self._hidden: Side | None = None
        self.restyle()

    def fill(self, pad: QWidget, tabs: QWidget, canvas: QWidget) -> None:
        """Put the two sides in. `canvas` is the part of the pad that takes the keyboard."""
        self._canvas = canvas
        self._widgets = {Side.PAD: pad, Side.TABS: tabs}
        for side, widget in self._widgets.items():
            self.addWidget(widget)
            self.setStretchFactor(side, PER_CENT_OF_WIDTH[side])
        # Sizes that are too large for any window are scaled down in proportion.
        self.setSizes([100 * share for share in PER_CENT_OF_WIDTH.values()])

    @property
    def shows_both(self) -> bool:
        return self._hidden is None

    def shows(self, side: Side) -> bool:
        return side != self._hidden

    def toggle(self, side: Side) -> None:
        """Hide or show a side. Hiding one brings back the other, so the window is never empty."""
        self._hide_only(side if self.shows(side) else None)
        self.focus_pad()

    def focus_pad(self) -> None:
        """Give the pad the keyboard, or a key that is meant for teaching would pick a model."""
        if self.shows(Side.PAD):
            self._canvas.setFocus()

    def arrange_like(self, other: "Sides") -> None:
        self.restoreState(other.saveState())
        self._hide_only(other._hidden)

    def restyle(self) -> None:
        self.setHandleWidth(theme.px(theme.ROOM))

    def _hide_only(self, hidden: Side | None) -> None:
        self._hidden = hidden
        for side, widget in self._widgets.items():
            widget.setVisible(self.shows(side))
