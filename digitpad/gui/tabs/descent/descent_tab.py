"""The Descent tab, which shows one of its three views at a time."""

from PySide6.QtWidgets import QStackedWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.tabs.descent.by_hand.by_hand_view import ByHandView
from digitpad.gui.tabs.descent.two_numbers_view import TwoNumbers
from digitpad.gui.tabs.descent.your_drawing_view import YourDrawing
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.parts import Parts
from digitpad.workspace import Workspace

DescentView = TwoNumbers | YourDrawing | ByHandView

VIEWS: dict[str, type[DescentView]] = {
    "numbers": TwoNumbers,
    "drawing": YourDrawing,
    "hand": ByHandView,
}
VIEW_CAPTIONS = {"numbers": "Two numbers", "drawing": "Your drawing", "hand": "By hand"}


class DescentTab(Tab):
    """Each view is built when it is first picked."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._views: dict[str, DescentView] = {}
        self._pages = QStackedWidget()
        self._switch = Segments("descent_mode", "What to watch", VIEW_CAPTIONS, self.refresh)
        self.setLayout(column(self._pages))

    def refresh(self) -> None:
        view = self._picked_view()
        view.corner.addWidget(self._switch)  # there is one switch, which moves with the view
        self._pages.setCurrentWidget(view)
        self._switch.setVisible(self.parts is None)

    def show_only(self, parts: Parts) -> None:
        self.parts = parts
        for view in self._views.values():  # even a view that is out of sight takes up room
            view.show_only(parts)
        self.outdate()

    @property
    def view(self) -> str:
        return self._switch.picked

    def show_view(self, key: str) -> None:
        self._switch.pick(key or "numbers")

    def figure(self) -> Plotter:
        return self._picked_view().figure()

    def _picked_view(self) -> DescentView:
        key = self._switch.picked
        if key not in self._views:
            view = VIEWS[key](self.work, self._actions)
            self._views[key] = view
            self._pages.addWidget(view)
            if self.parts is not None:
                view.show_only(self.parts)
        return self._views[key]
