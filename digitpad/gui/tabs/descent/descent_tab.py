"""The Descent tab's two modes."""

from PySide6.QtWidgets import QStackedWidget

from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter
from digitpad.gui.tabs.descent.two_numbers_view import TwoNumbers
from digitpad.gui.tabs.descent.your_drawing_view import YourDrawing
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import column
from digitpad.workspace import Workspace

MODES = {"numbers": "Two numbers", "drawing": "Your drawing"}


class DescentTab(Tab):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions, self._pages = actions, QStackedWidget()
        self._built: dict[str, TwoNumbers | YourDrawing] = {}
        self._mode = Segments("descent_mode", "What to watch", MODES, self.refresh)
        self.setLayout(column(self._pages))

    def refresh(self) -> None:
        if (key := self._mode.picked) not in self._built:
            kind = TwoNumbers if key == "numbers" else YourDrawing
            self._built[key] = kind(self.work, self._actions)
            self._pages.addWidget(self._built[key])
        self._built[key].corner.addWidget(self._mode)  # one switch, which moves with the page
        self._pages.setCurrentWidget(self._built[key])
        self._mode.show()

    def show_view(self, key: str) -> None:
        self._mode.pick(key or "numbers")

    def figure(self) -> Plotter:
        return self._built[self._mode.picked].figure()
