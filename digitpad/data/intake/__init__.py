"""The one place that makes a data set of what a reader found, whatever its format.

It has one rule. What the user stated wins, and otherwise data stays as stored unless there is
proof. `part` lays a split out, `deciding` weighs the evidence, and `converting` acts on it.
"""

from digitpad.data.intake.splits import Intake

__all__ = ["Intake"]
