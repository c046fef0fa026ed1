"""A reading as text for a person to read or paste, with the value of each sum in it."""

from fractions import Fraction

import numpy as np

from digitpad.model.trained import Reading
from digitpad.reader.arithmetic import value_of

ROUNDED_DIGITS = 3  # decimals; below 1, significant digits


def rows_with_values(reading: Reading) -> list[str]:
    """Write each row as it was read, followed by its value if it is a sum."""
    rows = (reading.label or "").splitlines()
    if len(rows) == 1:
        return [rows[0] + value_ending(rows[0], reading.value)]
    return [row + value_ending(row, value_of(row)) for row in rows]


def value_ending(text: str, value: str | None) -> str:
    """Write what follows a text to give its value, such as " = 4" or " = 4/3 ≈ 1.333"."""
    if value is None:
        return ""
    if text.endswith("="):
        ending = f" {value}"
    elif text == value:  # a fraction that cannot be made simpler
        ending = ""
    else:
        ending = f" = {value}"
    if "/" in value:
        ending += f" ≈ {as_decimal(Fraction(value))}"
    return ending


def as_decimal(fraction: Fraction) -> str:
    counts_decimals = abs(fraction) >= 1
    return np.format_float_positional(
        float(fraction), ROUNDED_DIGITS, fractional=counts_decimals, trim="-"
    )
