"""A label as text, from the many ways in which files spell it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from digitpad.errors import InputError

MAX_LABEL = 100
LABEL_NAMES = {"label", "labels", "class", "target", "digit", "y", "category"}

# How programs write a number: 7.0, 7,0 or 7e+00. But 1,000 may be a thousand, and stays text.
FRACTION = re.compile(
    r"-?\d+(\.\d+|,(?!\d{3}$)\d+)(e[-+]?\d\d?)?|-?\d+e[-+]\d\d", re.ASCII | re.IGNORECASE
)
# How programs write that there is no value.
NO_VALUE = re.compile(r"|nan|NaN|NA|<NA>|n/a|N/A|NULL|#N/A|#[A-Z/0]+[!?]")
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．", "0123456789.")  # noqa: RUF001
LOOK_ALIKES = str.maketrans("−–—‐×’", "----x'")  # noqa: RUF001


def label_text(value: object) -> str | None:
    """A label as text, with 7.0 as "7" and each accent joined to its letter. None if missing."""
    text = "" if value is None else unicodedata.normalize("NFC", str(value).strip())
    narrow = text.translate(WIDE_DIGITS)
    if narrow.replace(".", "", 1).isdecimal():
        text = narrow
    if FRACTION.fullmatch(text):
        number = float(text.replace(",", "."))
        if number.is_integer():
            return str(int(number))
    if len(text) > MAX_LABEL:
        raise InputError(f"the label “{text[:20]}…” is longer than {MAX_LABEL} characters.")
    if CONTROL_CHARACTER.search(text):
        raise InputError(f"the label {text!a} holds a control character.")
    return None if NO_VALUE.fullmatch(text) else text


def checked_label(label: str) -> str:
    text = label_text(label)
    if text is None:
        raise InputError("Give the class a name, such as + or A.")
    return text


def look_alikes(classes: Iterable[str]) -> list[list[str]]:
    """The groups of classes that differ only in letter case, or as - and − do."""
    groups = defaultdict(list)
    for label in classes:
        plainest = unicodedata.normalize("NFKC", label).casefold().translate(LOOK_ALIKES)
        groups[plainest].append(label)
    return [group for group in groups.values() if len(group) > 1]
