"""Buttons, ticks and choices. Each reports what the user does, and never what code sets.

A control's first arguments are those of `text.named`: its id (`key`), its name or text, and its
tooltip (`hint`). `Segments.pick` is the one way for code to act as the user.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QTabBar,
)

from digitpad.gui.look import icons, theme
from digitpad.gui.look.style_sheet import set_style_property
from digitpad.gui.widgets.keyboard import KEYS_ONLY
from digitpad.gui.widgets.painting import LEFT, in_units, painting
from digitpad.gui.widgets.text import named

Do = Callable[[], object]
"""What a control calls when it is used. The result is ignored."""
Look = Literal["plain", "primary", "large", "soft", "link", "quiet"]

FILLED_LOOKS = "primary", "large"
ICON_COLOURS: dict[Look, theme.Colour] = {
    "plain": "ink",
    "primary": "on_fill",
    "large": "on_fill",
    "soft": "accent",
    "link": "accent",
    "quiet": "muted",
}


class Button(QPushButton):
    """A button that calls `pressed`.

    `look` names one of the buttons in sheet.qss, and `icon` one of Lucide's icons. A bare button
    shows only its icon, and keeps its text for screen readers.
    """

    ICON_BESIDE_TEXT = 14  # the icon's side

    def __init__(
        self,
        key: str,
        text: str,
        hint: str,
        pressed: Do | None = None,
        look: Look = "plain",
        icon: str = "",
        is_bare: bool = False,
    ) -> None:
        super().__init__()
        self._look = look
        self._is_bare = is_bare
        self._caption: str | None = None
        self._icon_name = ""
        named(self, key, text, hint)
        self.setProperty("look", look)
        self.setFocusPolicy(KEYS_ONLY)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_as(text, icon)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def show_as(self, text: str, icon: str = "") -> None:
        if text == self._caption and icon == self._icon_name:
            return
        self._caption = text
        self._icon_name = icon
        self.setAccessibleName(text)
        if not self._is_bare:
            self.setText(f" {text}" if icon else text)  # Qt leaves no gap after an icon
        self.restyle()

    def abbreviate(self, icon: str) -> None:
        """Show only this icon on a button that has words alone. With "", show the words again."""
        self._icon_name = icon
        words = self._caption or ""
        self.setText("" if icon else words)
        self.setIcon(QIcon())
        snug = f"QPushButton {{ padding: 0 {theme.px(theme.TIGHT)}px }}"
        self.setStyleSheet(snug if icon else "")
        self.restyle()

    def set_look(self, look: Look) -> None:
        self._look = look
        set_style_property(self, "look", look)
        self.restyle()

    def restyle(self) -> None:
        if not self._icon_name:
            return
        disabled: theme.Colour = "accent" if self._look in FILLED_LOOKS else "edge"
        self.setIcon(icons.icon(self._icon_name, ICON_COLOURS[self._look], disabled))
        side = theme.px(icons.SIZE if self._is_bare else self.ICON_BESIDE_TEXT)
        self.setIconSize(QSize(side, side))


class CheckBox(QCheckBox):
    """A check box that calls `toggled` with its new state."""

    def __init__(self, key: str, text: str, hint: str, toggled: Callable[[bool], object]) -> None:
        super().__init__(text)
        named(self, key, text, hint)
        self.setFocusPolicy(KEYS_ONLY)
        self.clicked.connect(lambda: toggled(self.isChecked()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():  # the style sheet fills the box, but draws no mark in it
            middle_of_box = QPointF(8, in_units(self.rect()).center().y())
            colour: theme.Colour = "on_fill" if self.isEnabled() else "muted"
            with painting(self) as brush:
                brush.icon(middle_of_box, "check", colour, side=12)


class Combo(QComboBox):
    """A drop-down list that calls `picked`. It may shrink to a width of `least` units."""

    FLAGS_ROLE = Qt.ItemDataRole.UserRole - 1  # Qt's standard model keeps an item's flags here
    MOST_VISIBLE_ITEMS = 16
    WIDEST_BOX = 220
    BOX_TRIMMINGS = 40  # the width of the arrow and the margins
    WIDEST_ITEM = 500  # in the open list
    LIST_TRIMMINGS = 44  # the width of the scroll bar and the margins

    def __init__(
        self, key: str, name: str, hint: str, picked: Do, items: Iterable[str] = (), least: int = 64
    ) -> None:
        super().__init__()
        self._least_width = least
        named(self, key, name, hint)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setFocusPolicy(KEYS_ONLY)
        self.setMaxVisibleItems(self.MOST_VISIBLE_ITEMS)
        self.addItems(list(items))
        self.activated.connect(lambda _: picked())

    def offer(self, items: Sequence[str], index: int | None = None) -> None:
        """Replace the items. Unless `index` is given, the picked text stays if it is among them."""
        if index is None:
            picked = self.currentText()
            index = items.index(picked) if picked in items else 0
        if self._texts() != list(items):
            self.clear()
            self.addItems(items)
            self.updateGeometry()
        self.setCurrentIndex(index)

    def set_obstacle(self, index: int, obstacle: str) -> None:
        """Grey an item out, with the obstacle as its tooltip. With no obstacle, it can be picked.

        This avoids `model().item()`. PySide goes on holding the item that it gives after Qt has
        deleted it, which can crash the process much later.
        """
        can_be_picked = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled
        self.setItemData(index, 0 if obstacle else can_be_picked.value, self.FLAGS_ROLE)
        self.setItemData(index, obstacle, Qt.ItemDataRole.ToolTipRole)

    def _texts(self) -> list[str]:
        return [self.itemText(index) for index in range(self.count())]

    def _width_of_longest_text(self) -> float:
        return max((theme.width_of(text, "medium") for text in self._texts()), default=0)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(self._least_width), theme.px(theme.CONTROL_HEIGHT))

    def sizeHint(self) -> QSize:
        width = min(self._width_of_longest_text() + self.BOX_TRIMMINGS, self.WIDEST_BOX)
        width = max(width, self._least_width)
        return QSize(theme.px(width), theme.px(theme.CONTROL_HEIGHT))

    def showPopup(self) -> None:
        width = min(self._width_of_longest_text(), self.WIDEST_ITEM) + self.LIST_TRIMMINGS
        self.view().setMinimumWidth(theme.px(width))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint Qt's frame with our own text and arrow, so that a long text ends in …."""
        frame = QStyleOptionComboBox()
        self.initStyleOption(frame)
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, frame, painter, self)
        box = in_units(self.rect())
        colour: theme.Colour = "ink" if self.isEnabled() else "muted"
        with painting(self) as brush:
            brush.text(box.adjusted(10, 0, -24, 0), self.currentText(), "medium", colour, LEFT)
            brush.icon(QPointF(box.right() - 15, box.center().y()), "chevron-down")


class Segments(QTabBar):
    """A few choices side by side, which call `picked`. `titles` has the title for each id."""

    def __init__(self, key: str, name: str, titles: dict[str, str], picked: Do) -> None:
        super().__init__()
        named(self, key, name)
        self.setProperty("look", "segments")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setUsesScrollButtons(False)
        self._titles: dict[str, str] = {}
        self.offer(titles)
        self.currentChanged.connect(lambda _: picked())

    @property
    def picked(self) -> str:
        """The id of the picked choice."""
        return list(self._titles)[self.currentIndex()]

    def pick(self, key: str) -> None:
        """Pick a choice as the user would, with a call of `picked`. An unknown id does nothing."""
        if key in self._titles:
            self.setCurrentIndex(list(self._titles).index(key))

    def show_pick(self, key: str) -> None:
        """Show a choice as picked, without a call of `picked`."""
        with QSignalBlocker(self):
            self.pick(key)

    def offer(self, titles: dict[str, str]) -> None:
        """Replace the choices. The picked one stays if it is among them."""
        if titles == self._titles:
            return
        earlier_pick = self.picked if self._titles else ""
        self._titles = titles
        with QSignalBlocker(self):
            while self.count():
                self.removeTab(0)
            for title in titles.values():
                self.addTab(title)
            self.pick(earlier_pick)
