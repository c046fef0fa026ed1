"""The one place that makes a data set of what a reader found, whatever its format."""

from digitpad.files.intake.settling import read_picture, settle

__all__ = ["read_picture", "settle"]
