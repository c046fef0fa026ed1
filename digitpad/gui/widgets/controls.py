"""Buttons, choices and sliders. Each tells only of what the user does, never of what code sets."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QTabBar,
)

from digitpad.gui.look import icons, theme
from digitpad.gui.widgets.painting import LEFT, in_units, painting, place_of
from digitpad.gui.widgets.text import named

Do = Callable[[], object]
Look = Literal["plain", "primary", "large", "soft", "link", "quiet"]

ICON_COLOURS: dict[Look, theme.Colour] = {
    "plain": "ink",
    "primary": "on_fill",
    "large": "on_fill",
    "quiet": "muted",
}
KEYS_ONLY = Qt.FocusPolicy.TabFocus  # a click leaves the focus, and so the keys, with the canvas


class Button(QPushButton):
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
        """A bare one shows only its icon."""
        super().__init__()
        self._look, self._is_bare = look, is_bare
        named(self, key, text, hint)
        self.setProperty("look", look)
        self.setFocusPolicy(KEYS_ONLY)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_as(text, icon)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def show_as(self, text: str, icon: str = "") -> None:
        if (text, icon) != getattr(self, "_shown", None):
            self._shown = text, icon
            self.setAccessibleName(text)
            self.setText("" if self._is_bare else " " * bool(icon) + text)
            self.restyle()

    def restyle(self) -> None:
        if name := self._shown[1]:
            is_filled = self._look in ("primary", "large")
            self.setIcon(
                icons.icon(
                    name, ICON_COLOURS.get(self._look, "accent"), "accent" if is_filled else "edge"
                )
            )
            self.setIconSize(QSize(side := theme.px(icons.SIZE if self._is_bare else 14), side))


class Tick(QCheckBox):
    def __init__(self, key: str, text: str, hint: str, toggled: Callable[[bool], object]) -> None:
        super().__init__(text)
        named(self, key, text, hint)
        self.setFocusPolicy(KEYS_ONLY)
        self.clicked.connect(lambda: toggled(self.isChecked()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with painting(self) as brush:
                middle = QPointF(8, in_units(self.rect()).center().y())
                brush.icon(middle, "check", "on_fill" if self.isEnabled() else "muted", 12)


class Combo(QComboBox):
    def __init__(
        self, key: str, name: str, hint: str, picked: Do, items: Iterable[str] = (), least: int = 64
    ) -> None:
        super().__init__()
        self._least = least
        named(self, key, name, hint)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setFocusPolicy(KEYS_ONLY)
        self.setMaxVisibleItems(16)
        self.addItems(list(items))
        self.activated.connect(lambda _: picked())

    def offer(self, items: Sequence[str], index: int | None = None) -> None:
        """Unless `index` is given, the pick stays if it is still there."""
        if index is None:
            index = items.index(self.currentText()) if self.currentText() in items else 0
        if [self.itemText(at) for at in range(self.count())] != list(items):
            self.clear()
            self.addItems(items)
            self.updateGeometry()
        self.setCurrentIndex(index)

    def _widest(self) -> float:
        return max(
            (theme.width_of(self.itemText(at), "medium") for at in range(self.count())), default=0
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(self._least), theme.px(theme.CONTROL))

    def sizeHint(self) -> QSize:
        return QSize(
            theme.px(max(min(self._widest() + 40, 220), self._least)), theme.px(theme.CONTROL)
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(theme.px(min(self._widest(), 500) + 44))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        with QPainter(self) as painter:
            self.style().drawComplexControl(
                QStyle.ComplexControl.CC_ComboBox, option, painter, self
            )
        with painting(self) as brush:
            box = in_units(self.rect())
            brush.text(
                box.adjusted(10, 0, -24, 0),
                self.currentText(),
                "medium",
                "ink" if self.isEnabled() else "muted",
                LEFT,
            )
            brush.icon(QPointF(box.right() - 15, box.center().y()), "chevron-down")


class Segments(QTabBar):
    """A few choices side by side, by id."""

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
        return list(self._titles)[self.currentIndex()]

    def pick(self, key: str) -> None:
        if key in self._titles:
            self.setCurrentIndex(list(self._titles).index(key))

    def show_pick(self, key: str) -> None:
        with QSignalBlocker(self):
            self.pick(key)

    def offer(self, titles: dict[str, str]) -> None:
        if titles != self._titles:
            with QSignalBlocker(self):
                was, self._titles = self.picked if self._titles else "", titles
                while self.count():
                    self.removeTab(0)
                for title in titles.values():
                    self.addTab(title)
                self.pick(was)


class Slider(QSlider):
    """It stops at the given values, evenly spaced however they grow."""

    KNOB = 8

    def __init__(
        self, key: str, name: str, hint: str, stops: Sequence[Any], start: Any, moved: Do
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, key, name, hint)
        self.setFocusPolicy(KEYS_ONLY)
        self.offer(stops, start)
        self.valueChanged.connect(lambda _: moved())

    @property
    def picked(self) -> Any:
        return self._stops[self.value()]

    def offer(self, stops: Sequence[Any], value: Any) -> None:
        self._stops = stops
        with QSignalBlocker(self):
            self.setRange(0, len(stops) - 1)
            self.setPageStep(max(len(stops) // 10, 1))
        self.show_value(value)

    def show_value(self, value: Any) -> None:
        """At the nearest stop. None, for no limit, is beyond them all."""
        gaps = [
            0 if stop == value else float("inf") if None in (stop, value) else abs(stop - value)
            for stop in self._stops
        ]
        with QSignalBlocker(self):
            self.setValue(gaps.index(min(gaps)))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(44), theme.px(22))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(100), theme.px(22))

    def _groove(self) -> QRectF:
        box = in_units(self.rect())
        return QRectF(self.KNOB + 2, box.center().y() - 2, box.width() - 2 * self.KNOB - 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            groove = self._groove()
            self.setValue(
                round((place_of(event).x() - groove.x()) / groove.width() * self.maximum())
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            brush.box(groove := self._groove(), "rule")
            groove.setWidth(groove.width() * self.value() / max(self.maximum(), 1))
            colour: theme.Colour = "fill" if self.isEnabled() else "edge"
            brush.box(groove, colour)
            knob = QPointF(groove.right(), groove.center().y())
            if self.hasFocus():
                brush.dot(knob, self.KNOB + 1, None, "ink", 2)
            brush.dot(knob, self.KNOB - 1, colour if self.hasFocus() else "card", colour, 2)
