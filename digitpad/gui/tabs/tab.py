"""What every tab shares: it is redrawn only while in view."""

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.look import theme
from digitpad.gui.widgets.parts import Parts, is_among, keep_only
from digitpad.workspace import Workspace
from digitpad.workspace.messages import Trouble

SPACING = 10  # between cards
PEEK = 22  # the cards below the main one show by this much, so that they are found


class Tab(QWidget):
    """A view of the workspace, on the right side of the window.

    A subclass connects the signals that matter to `outdate`, and updates its widgets in `refresh`.
    """

    use_of_pad_changed = Signal()

    wait_ms = 50
    """The delay before a redraw. It lets the pad go first, and merges a burst of changes."""

    usual_width = 600
    """In less room than this, the tab is narrow, and arranges its cards otherwise."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__()
        self.work = work
        self.parts: Parts = None
        """What `show_only` last named."""
        self._is_outdated = True
        self._redraw_timer = QTimer(self, singleShot=True, interval=self.wait_ms)
        self._redraw_timer.timeout.connect(self._refresh_if_outdated)

    @property
    def is_redrawing(self) -> bool:
        return self._redraw_timer.isActive()

    def refresh(self) -> None:
        """Make the widgets show the workspace as it is now."""
        raise NotImplementedError

    def figure(self) -> Plotter:
        """Capture what is in view now, so that another thread can draw it later."""
        raise NotImplementedError

    @property
    def view(self) -> str:
        """The id of the view that is shown, for a tab whose views have no state in common."""
        return ""

    @property
    def uses_pad(self) -> bool:
        """The pad steps aside for a view in which it does nothing."""
        return True

    def figure_name(self) -> str:
        """A few words that tell this figure from the tab's others, for its file's name."""
        return ""

    def show_view(self, key: str) -> None:
        """Show one of the tab's views, by its id in lesson files. "" is the usual view."""

    def show_only(self, parts: Parts) -> None:
        """Show only the widgets that are marked as in these parts, or with None, the whole tab."""
        self.parts = parts
        keep_only(self, parts)
        self.arrange()
        self.outdate()

    def shows(self, *parts: str) -> bool:
        """Whether any of these parts is shown."""
        return is_among(self.parts, *parts)

    @property
    def is_whole(self) -> bool:
        return self.parts is None

    @property
    def is_upright(self) -> bool:
        """Whether only some parts are shown, and in a room where they fit best one over another."""
        return not self.is_whole and self.height() > self.width()

    @property
    def room(self) -> QSize:
        """The size of the area in which the tab is seen. A tab that is larger scrolls."""
        holder: QWidget = self
        while not isinstance(holder, QScrollArea) and (parent := holder.parentWidget()):
            holder = parent
        return holder.size()

    @property
    def is_narrow(self) -> bool:
        """Whether all of the tab is shown in little width, as when a lecture enlarges it."""
        return self.is_whole and self.room.width() < theme.px(self.usual_width)

    @property
    def height_of_main_card(self) -> int:
        """The main card's least height. In a narrow tab it fills the view, with the rest below."""
        return max(self.room.height() - theme.px(PEEK), 0) if self.is_narrow else 0

    def arrange(self) -> None:
        """Suit the layout to the parts that are shown, and to the shape of the room."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def outdate(self) -> None:
        """Ask for a `refresh`: soon if the tab is in view, and otherwise when it is next shown."""
        self._is_outdated = True
        if self.isVisible() and not self.is_redrawing:
            self._redraw_timer.start()

    def refresh_now(self) -> None:
        """Do as `outdate` does, with no delay. This suits a change in the tab's own state."""
        self._is_outdated = True
        self._refresh_if_outdated()

    def follow_course(self) -> None:
        """Keep up with a change in the course, or in the student's code."""
        self.outdate()

    def restyle(self) -> None:
        self.outdate()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_outdated()

    def _refresh_if_outdated(self) -> None:
        if self._is_outdated and self.isVisible():
            self._is_outdated = False
            # A plug-in's features may fail on any image.
            with self.work.messages.watching(Trouble.VIEW):
                self.refresh()
