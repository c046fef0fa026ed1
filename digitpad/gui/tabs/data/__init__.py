"""The Data tab, which is also the gallery of the user's drawings."""

from digitpad.gui.tabs.data.tab import DataTab

__all__ = ["DataTab"]
