"""The tabs. To add one, subclass Tab and give it a line in TABS."""

from digitpad.gui.tabs.boundary import BoundaryTab
from digitpad.gui.tabs.data import DataTab
from digitpad.gui.tabs.mistakes import MistakesTab
from digitpad.gui.tabs.tab import Tab
from digitpad.gui.tabs.train import TrainTab
from digitpad.gui.tabs.weights import WeightsTab
from digitpad.gui.tabs.why import WhyTab

TABS: dict[str, type[Tab]] = {
    "Train": TrainTab,
    "Weights": WeightsTab,
    "Why": WhyTab,
    "Mistakes": MistakesTab,
    "Boundary": BoundaryTab,
    "Data": DataTab,
}
