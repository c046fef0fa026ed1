"""Read the number that a student has typed, however they are used to writing one."""

import re

MAX_LENGTH = 60  # characters
DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def readings_of(typed: str) -> list[float]:
    """Each number that a text can mean: "0,5", "−1/2" and "50%" have one, and "7,840" has two."""
    text = re.sub("[−–]", "-", typed.strip().lower())
    if len(text) > MAX_LENGTH:
        return []
    if text.endswith("%"):
        return [number / 100 for number in decimals_of(text[:-1])]
    if "/" not in text:
        return decimals_of(text)
    above, _, below = text.partition("/")
    return [top / bottom for top in decimals_of(above) for bottom in decimals_of(below) if bottom]


def decimals_of(text: str) -> list[float]:
    text = re.sub(r"(?<=[+-])\s+|(?<=\d)\s(?=\d{3})", "", text.strip())  # as in "- 7 840"
    numbers = []
    if DECIMAL.fullmatch(text):
        numbers.append(float(text.replace(",", ".")))
    if THOUSANDS.fullmatch(text):
        numbers.append(float(text.replace(",", "")))
    return numbers
