"""The Descent tab, which shows one of its two views at a time."""

from PySide6.QtWidgets import QStackedWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.tabs.descent.two_numbers_view import TwoNumbers
from digitpad.gui.tabs.descent.your_drawing_view import YourDrawing
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import column
from digitpad.workspace import Workspace

VIEW_CAPTIONS = {"numbers": "Two numbers", "drawing": "Your drawing"}


class DescentTab(Tab):
    """Each view is built when it is first picked."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._views: dict[str, TwoNumbers | YourDrawing] = {}
        self._pages = QStackedWidget()
        self._switch = Segments("descent_mode", "What to watch", VIEW_CAPTIONS, self.refresh)
        self.setLayout(column(self._pages))

    def refresh(self) -> None:
        view = self._picked_view()
        view.corner.addWidget(self._switch)  # there is one switch, which moves with the view
        self._pages.setCurrentWidget(view)
        self._switch.show()

    def show_view(self, key: str) -> None:
        self._switch.pick(key or "numbers")

    def figure(self) -> Plotter:
        return self._picked_view().figure()

    def _picked_view(self) -> TwoNumbers | YourDrawing:
        key = self._switch.picked
        if key not in self._views:
            kind = TwoNumbers if key == "numbers" else YourDrawing
            self._views[key] = kind(self.work, self._actions)
            self._pages.addWidget(self._views[key])
        return self._views[key]
