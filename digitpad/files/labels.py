"""A label as text, from the many ways in which files spell it."""

import re

from digitpad.errors import InputError

MAX_LABEL = 100
NUMBER = re.compile(r"-?\d+([.,]\d+(e[-+]?\d\d?)?|e[-+]\d\d)", re.ASCII | re.IGNORECASE)
NO_VALUE = re.compile(r"|nan|NaN|-?inf|NA|n/a|N/A|NULL|#N/A|#[A-Z/0]+[!?]")  # as programs write it
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．", "0123456789.")  # noqa: RUF001


def label_text(value: object) -> str | None:
    """A label as text, with 7.0 as "7". None for one that is missing."""
    text = "" if value is None else str(value).strip()
    if (narrow := text.translate(WIDE_DIGITS)).replace(".", "", 1).isdecimal():
        text = narrow
    if NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    if len(text) > MAX_LABEL:
        raise InputError(f"the label “{text[:20]}…” is longer than {MAX_LABEL} characters.")
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise InputError(f"the label {text!a} holds a control character.")
    return None if NO_VALUE.fullmatch(text) else text
