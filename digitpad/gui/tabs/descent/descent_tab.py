"""The Descent tab, which shows one of its three views at a time."""

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.tabs.descent.by_hand.by_hand_view import ByHandView
from digitpad.gui.tabs.descent.two_numbers_view import TwoNumbers
from digitpad.gui.tabs.descent.your_drawing_view import YourDrawing
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import STRETCH, column, row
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
    """A switch between three views, each of which is built when it is first picked."""

    usual_width = 665

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._views: dict[str, DescentView] = {}
        self._pages = column()
        self._switch = Segments("descent_mode", "What to watch", VIEW_CAPTIONS, self.refresh)
        self._top_line = row(self._switch, STRETCH)
        self.setLayout(column(self._top_line, (self._pages, 1), gap=4))

    def refresh(self) -> None:
        view = self._picked_view()
        self.arrange()
        for other in self._views.values():  # in a QStackedWidget, all would ask for room
            if other is not view:
                other.hide()
        view.show()
        self._switch.setVisible(self.parts is None)

    def arrange(self) -> None:
        """Put the one switch in the picked view's corner or, with no room there, above the view."""
        view = self._views.get(self._switch.picked)
        if view:
            place = self._top_line if self.is_narrow else view.corner
            if place.indexOf(self._switch) < 0:
                place.insertWidget(0, self._switch)

    def show_only(self, parts: Parts) -> None:
        self.parts = parts
        for view in self._views.values():
            view.show_only(parts)
        self.outdate()

    @property
    def view(self) -> str:
        return self._switch.picked

    def show_view(self, key: str) -> None:
        self._switch.pick(key or "numbers")

    def figure(self) -> Plotter:
        return self._picked_view().figure()

    def figure_name(self) -> str:
        return self._picked_view().figure_name()

    def _picked_view(self) -> DescentView:
        key = self._switch.picked
        if key not in self._views:
            view = VIEWS[key](self.work, self._actions)
            self._views[key] = view
            self._pages.addWidget(view)
            if self.parts is not None:
                view.show_only(self.parts)
        return self._views[key]
