"""The window's two sides, and the divider between them."""

from collections.abc import Collection
from enum import IntEnum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.text import named


class Side(IntEnum):
    """A side of the divider. Its value is its index in the splitter."""

    PAD = 0
    TABS = 1


USUAL_PAD_SHARE = 29  # per cent of the width


class Sides(QSplitter):
    """The pad on the left and the tabs on the right. Either of them can be hidden."""

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False)
        named(self, "divider")
        self._widgets: dict[Side, QWidget] = {}
        self._shown = set(Side)
        self._is_pad_aside = False
        self._pad_share = 0
        self._was_focused_by_mouse = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._note_how_focused)
        self.restyle()

    def fill(self, pad: QWidget, tabs: QWidget, canvas: QWidget) -> None:
        """Put the two sides in. `canvas` is the part of the pad that takes the keyboard."""
        self._canvas = canvas
        self._widgets = {Side.PAD: pad, Side.TABS: tabs}
        for widget in self._widgets.values():
            self.addWidget(widget)
        self.divide(USUAL_PAD_SHARE)

    def divide(self, pad_share: int) -> None:
        """Give the pad this share of the width, in per cent. Asking again undoes no dragging."""
        if pad_share == self._pad_share:
            return
        self._pad_share = pad_share
        shares = {Side.PAD: pad_share, Side.TABS: 100 - pad_share}
        for side, share in shares.items():
            self.setStretchFactor(side, share)
        # Sizes that are too large for any window are scaled down in proportion.
        self.setSizes([100 * share for share in shares.values()])

    @property
    def shows_both(self) -> bool:
        return all(map(self.shows, Side))

    def shows(self, side: Side) -> bool:
        if side is Side.PAD and self._is_pad_aside and Side.TABS in self._shown:
            return False
        return side in self._shown

    def set_pad_aside(self, is_aside: bool) -> None:
        """Hide the pad for a view that has no use for it. The user's own choice is kept."""
        if is_aside == self._is_pad_aside:
            return
        self._is_pad_aside = is_aside
        self.show_only(self._shown)
        if not is_aside and not self._is_steered_by_keys():
            self.focus_pad()

    def _is_steered_by_keys(self) -> bool:
        """Someone who moves through the tabs with the keyboard must keep their place."""
        return self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)

    def show_only(self, sides: Collection[Side]) -> None:
        self._shown = set(sides)
        for side, widget in self._widgets.items():
            widget.setVisible(self.shows(side))

    def toggle(self, side: Side) -> None:
        """Hide or show a side. Hiding one brings back the other, so the window is never empty."""
        was_shown = self.shows(side)
        if side is Side.PAD and not was_shown:
            self._is_pad_aside = False
        self.show_only(set(Side) - {side} if was_shown else set(Side))
        self.focus_pad()

    def focus_pad(self) -> None:
        """Give the pad the keyboard, or a key that is meant for teaching would pick a model."""
        if self.shows(Side.PAD):
            self._canvas.setFocus()

    def _note_how_focused(self) -> None:
        self._was_focused_by_mouse = QApplication.mouseButtons() != Qt.MouseButton.NoButton

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Give the keyboard back to the pad when something that was clicked goes out of sight.

        Qt would act as if Tab had been pressed, and so put a ring round some unrelated control.
        """
        focused = QApplication.focusWidget()
        has_vanished = focused is not None and not focused.isVisible()
        if not (has_vanished and self._was_focused_by_mouse and self.isVisible()):
            return super().focusNextPrevChild(is_forward)
        heir = self._canvas if self._canvas.isVisible() else self
        heir.setFocus()
        return True

    def restyle(self) -> None:
        self.setHandleWidth(theme.px(theme.ROOM))
