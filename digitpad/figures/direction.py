"""Keeping a sentence in order when names in it run from right to left, as Arabic and Hebrew do."""

import re
import unicodedata

LEFT_TO_RIGHT_MARK = "\N{LEFT-TO-RIGHT MARK}"
RIGHT_TO_LEFT_CLASSES = "R", "AL"

ENGLISH_WORD = re.compile(r"\b[a-z]{2,}\b")
SEPARATOR = re.compile(r"[,:;.] |”| ?→| [·−(]| [\d.]+%")
"""What digitpad writes between a name and the next thing that it says."""


def in_reading_order(text: str) -> str:
    """Add unseen marks, so that names and numbers stay in the order in which we wrote them.

    Without them, "A → B" would show as "B → A" for two Arabic names. A name alone is left as it is.
    """
    has_such_a_name = any(map(is_right_to_left, text))
    is_our_sentence = ENGLISH_WORD.search(text) or SEPARATOR.search(text)
    if LEFT_TO_RIGHT_MARK in text or not (has_such_a_name and is_our_sentence):
        return text
    marked = SEPARATOR.sub(lambda separator: LEFT_TO_RIGHT_MARK + separator[0], text)
    return "\n".join(LEFT_TO_RIGHT_MARK + line for line in marked.split("\n"))


def is_right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in RIGHT_TO_LEFT_CLASSES


def begins_right_to_left(text: str) -> bool:
    first_letter = next(filter(str.isalpha, text), " ")
    return is_right_to_left(first_letter)
