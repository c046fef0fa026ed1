"""The user's work, with no Qt. Views change it through its methods, and watch its signals."""

from digitpad.workspace.whole import Workspace

__all__ = ["Workspace"]
