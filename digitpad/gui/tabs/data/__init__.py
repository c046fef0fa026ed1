"""The Data tab, which is also the gallery of the user's drawings."""

from digitpad.gui.tabs.data.view import View

__all__ = ["View"]
