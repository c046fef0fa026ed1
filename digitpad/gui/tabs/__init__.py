"""The table of tabs, by id. A tab's module is imported when the tab is first opened."""

from typing import NamedTuple


class TabEntry(NamedTuple):
    title: str
    view: str
    """Its subclass of `Tab`, as "module:class" within this package."""


TABS = {
    "why": TabEntry("Why", "why.why_tab:WhyTab"),
    "train": TabEntry("Train", "train.train_tab:TrainTab"),
    "descent": TabEntry("Descent", "descent.descent_tab:DescentTab"),
    "weights": TabEntry("Weights", "weights.weights_tab:WeightsTab"),
    "mistakes": TabEntry("Mistakes", "mistakes.mistakes_tab:MistakesTab"),
    "boundary": TabEntry("Boundary", "boundary_tab:BoundaryTab"),
    "data": TabEntry("Data", "data.data_tab:DataTab"),
}
