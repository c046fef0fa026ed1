"""The Descent tab: learning, one step at a time."""

from digitpad.gui.tabs.descent.view import View

__all__ = ["View"]
