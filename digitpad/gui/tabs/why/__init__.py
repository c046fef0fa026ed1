"""The Why tab: from the drawing to its probabilities, one stage at a time."""

from digitpad.gui.tabs.why.view import View

__all__ = ["View"]
