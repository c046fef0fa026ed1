"""Put a light cost on signs in an unlikely order, such as "3+×" or a bracket that is never closed.

Costs are in the unit of −ln p, so a cost of 3 makes a reading about 20 times less likely.
"""

from functools import cache
from typing import NamedTuple

from digitpad.reader.kinds import SIGNS, SPELLINGS

START = "^"
END = "\n"
DIGIT = "0"  # it stands for any character that is no sign

UNUSUAL = 2.5
WRONG = 6
UNMATCHED = 5  # for each bracket without a partner
DEEPEST = 6  # brackets that are nested more deeply are not counted

# What usually follows each symbol, and what follows it now and then. Anything else is wrong.
OPERATORS = "+-×÷/="
FOLLOWERS = {
    START: ("0-(\n", ".+×"),
    DIGIT: ("0.,)\n" + OPERATORS, "("),
    ".": ("0", "\n-"),
    ",": ("0", "\n"),
    "+": ("0(", "\n-."),
    "-": ("0(", "\n-."),
    "×": ("0(", "\n-."),
    "÷": ("0(", "\n-."),
    "/": ("0(", ""),
    "=": ("0-(\n", "."),
    "(": ("0-(", "."),
    ")": (")\n" + OPERATORS, "(0"),
}


class TextState(NamedTuple):
    """What must be known of a text so far, to tell which characters may follow it."""

    last: str = START
    open_brackets: int = 0


def symbol_of(label: str) -> str:
    label = SPELLINGS.get(label, label)
    return label if label in SIGNS or label == END else DIGIT


@cache
def after(state: TextState, label: str) -> tuple[TextState, float]:
    """Return where a text stands after one more label, or its END, and what that costs."""
    symbol = symbol_of(label)
    usual, unusual = FOLLOWERS[state.last]
    cost: float = 0
    if symbol not in usual:
        cost = UNUSUAL if symbol in unusual else WRONG

    open_brackets = state.open_brackets
    if symbol == "(":
        open_brackets = min(open_brackets + 1, DEEPEST)
    elif symbol == ")" and open_brackets:
        open_brackets -= 1
    elif symbol == ")":
        cost += UNMATCHED
    elif symbol in ("=", END):
        cost += UNMATCHED * open_brackets
        open_brackets = 0
    return TextState(symbol, open_brackets), cost
