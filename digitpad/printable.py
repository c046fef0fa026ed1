"""Text from a file must not be able to give orders to the terminal that shows it."""

import re

# Control characters, other line breaks, and the marks that reverse the direction of what follows.
ORDERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    r"""The text on one line, with each such character spelt out, as in \x1b."""
    return ORDERS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
