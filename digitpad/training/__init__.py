"""From a recipe and a data set to a model: prepare once, then fit as often as wanted."""

from digitpad.training.run import Snapshot, train

__all__ = ["Snapshot", "train"]
