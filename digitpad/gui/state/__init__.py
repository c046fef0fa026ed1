"""What the window is showing. Panels change it through its methods, and watch its signals."""

from digitpad.gui.state.state import State

__all__ = ["State"]
