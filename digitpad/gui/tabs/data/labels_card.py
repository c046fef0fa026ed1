"""The card on which the user settles the labels that a model disagrees with."""

from digitpad.gui.widgets.layout import STRETCH, Card
from digitpad.gui.widgets.text import Label
from digitpad.workspace import Workspace


class LabelsCard(Card):
    """The labels to check, one at a time. It keeps itself up to date while it is in view."""

    def __init__(self, work: Workspace) -> None:
        super().__init__(Label("Labels to check", "title"), STRETCH, width=395)
