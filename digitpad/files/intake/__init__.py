"""The one place that makes a data set of what a reader found, whatever its format."""

from digitpad.files.intake.settling import settle

__all__ = ["settle"]
