"""Where notices go, so that they cover nothing and the pad keeps still."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from digitpad.gui.look import theme
from digitpad.gui.notice_cards import NoticeCard

LARGEST_SHARE = 0.5  # of the lender's height; a notice that needs more scrolls
PEN_PAUSE_MS = 1200  # longer than the pause between two strokes of a digit
CHANGES_OF_PLACE = QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide


class NoticePlaces(QObject):
    """A notice of one line goes at the free end of the menu bar, where nothing has to make way.

    Any other goes at the foot of the *lender*: a part of the window, away from the canvas, that
    shrinks to make room. `find_lender` says which part that is just now.
    """

    def __init__(
        self, window: QMainWindow, cards: Sequence[NoticeCard], find_lender: Callable[[], QWidget]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._cards = cards
        self._find_lender = find_lender
        self._lender: QWidget | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.arrange)
        self._after_the_pen = QTimer(self, singleShot=True, interval=PEN_PAUSE_MS)
        self._after_the_pen.timeout.connect(self.arrange)
        for card in cards:
            card.setParent(window)
            card.hide()
            card.changed.connect(self.arrange)
        window.installEventFilter(self)

    def restyle(self) -> None:
        self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in CHANGES_OF_PLACE:
            self._soon.start()
        return False

    def arrange(self) -> None:
        """Show the cards that are wanted, each in its place, and hide the others."""
        for card in self._cards:
            if not card.is_wanted:
                card.hide()
        too_large = self._fill_menu_bar([card for card in self._cards if card.is_wanted])
        lender = self._find_lender()
        if is_being_dragged_in(lender):
            self._after_the_pen.start()
            for card in too_large:
                card.hide()
            return
        if lender is not self._lender or not too_large:
            self.give_room_back()
        if too_large:
            self._fill_foot_of(lender, too_large)

    def give_room_back(self) -> None:
        if self._lender:
            self._lender.removeEventFilter(self)
            self._lender.setContentsMargins(0, 0, 0, 0)
            self._lender.setMinimumHeight(0)
            self._lender = None

    def _fill_menu_bar(self, cards: list[NoticeCard]) -> list[NoticeCard]:
        """Place the cards that fit beside the menus, and return the rest."""
        bar = self._window.menuBar()  # it has no height where the system shows the menus
        menus_end = max((bar.actionGeometry(menu).right() for menu in bar.actions()), default=0)
        bar_height = bar.height() if bar.isVisible() else 0
        right = bar.width() - theme.px(theme.ROOM)
        too_large = []
        for card in cards:
            card.ensurePolished()
            width = card.line_width()
            height = card.fit(width)
            if right - width > menus_end and height <= bar_height:
                card.put(QRect(right - width, (bar_height - height + 1) // 2, width, height))
                right -= width + theme.px(theme.GAP)
            else:
                too_large.append(card)
        return too_large

    def _fill_foot_of(self, lender: QWidget, cards: list[NoticeCard]) -> None:
        gap = theme.px(theme.GAP)
        corner = lender.mapTo(self._window, QPoint(0, 0))
        room = int(LARGEST_SHARE * lender.height())
        lent = 0
        # The low cards are served first, so that a tall one can have all that they leave.
        by_height = sorted(cards, key=lambda card: card.fit(lender.width()))
        for index, card in enumerate(by_height):
            fair_share = (room - lent) // (len(cards) - index) - gap
            height = min(card.fit(lender.width()), fair_share)
            height = max(height, card.minimumSizeHint().height())
            top = corner.y() + lender.height() - lent - height
            card.put(QRect(corner.x(), top, lender.width(), height))
            lent += height + gap

        self._lender = lender
        lender.installEventFilter(self)
        lender.setMinimumHeight(1)  # or the margin would make the window grow
        lender.setContentsMargins(0, 0, 0, lent)


def is_being_dragged_in(widget: QWidget) -> bool:
    """A pen or a finger may not move the pointer, but it gives the canvas the focus."""
    is_pressed = QApplication.mouseButtons() != Qt.MouseButton.NoButton
    focused = widget.window().focusWidget()
    has_focus = focused is not None and widget.isAncestorOf(focused)
    return is_pressed and (widget.underMouse() or has_focus)
