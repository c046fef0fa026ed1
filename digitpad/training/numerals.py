"""Reading the numbers that people type, and those that digitpad prints.

A comma can be a decimal mark (0,5), part the thousands (1,000) or part a list (2,4,8). A meaning is
ruled out if the setting could not take it. If two meanings remain, the text is refused.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, product
from math import inf
from typing import TypeVar

from digitpad.errors import InputError

PLAIN_SIGNS = str.maketrans("−–⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "---+0123456789")
POWER_OF_TEN = re.compile(r"(?:(?P<factor>.+?)\s*[×x*]\s*)?10(?:\^|(?=[⁻⁺⁰¹²³⁴-⁹]))(?P<power>.+)")
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
ROUND_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},000")
DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+([eE][+-]?\d+)?")
PADDED = re.compile(r"0\d")  # nobody lists 000 or 01, so that is the end of a longer number

SPACED_TIMES = re.compile(r"\s*×\s*")
SPACED_COMMA = re.compile(r"\s*,\s+|\s+,\s*")
BETWEEN_GROUPS = re.compile(r";|(?<![,\s])\s+(?![,\s])")  # a semicolon, or a space with no comma
MOST_PIECES = 5  # between the commas of one number, as in 1,000,000,000,000
MOST_MEANINGS = 3  # that a refusal offers

T = TypeVar("T")
Values = tuple[float, ...]


@dataclass(frozen=True)
class Quantity:
    """What a typed number stands for, which decides the meanings that it can have."""

    title: str
    is_whole: bool = False
    low: float = -inf
    high: float = inf

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and not (self.is_whole and value % 1)

    def refusal(self, given: object) -> InputError:
        kind = "a whole number" if self.is_whole else "a number"
        bounds = f" from {self.low:,} to {self.high:,}" if self.high < inf else ""
        return InputError(f"{self.title} must be {kind}{bounds}, not {given}.")

    def read(self, text: str) -> float:
        """The one number that a text stands for."""
        text = text.strip()
        meanings: list[Values] = [(value,) for value in self._meanings(text)]
        if not meanings:
            raise self.refusal(text or "nothing")
        return self._only_meaning(text, meanings)[0]

    def read_list(self, text: str) -> list[float]:
        """The numbers in a text, between semicolons, spaces or commas."""
        text = SPACED_TIMES.sub("×", text.strip())
        groups = BETWEEN_GROUPS.split(text)
        values: list[float] = []
        for group in groups:
            # Whoever parts a list with semicolons or spaces keeps commas for the numbers.
            is_one_number = len(groups) > 1 and self._meanings_in_a_list(group.strip())
            values += [self.read(group)] if is_one_number else self._read_between_commas(group)
        return values

    def _read_between_commas(self, text: str) -> Values:
        text = text.strip()
        words = [word for word in SPACED_COMMA.split(text) if word]
        pieces = pieces_of(",".join(words))
        is_repeating = len(set(pieces)) < len(pieces)
        looks_like_a_list = not (is_repeating or any(map(PADDED.match, pieces)))

        # Either each word is one number, or every comma parts two numbers.
        meanings = self._one_number_each(words)
        if looks_like_a_list:
            meanings += self._one_number_each(pieces)
        elif not meanings:
            ways = first_choices(map(self._with_commas_of_both_kinds, words))
            meanings = [tuple(chain.from_iterable(way)) for way in ways]
        if not meanings:
            raise self.refusal(next(p for p in pieces if not self._meanings_in_a_list(p)))
        return self._only_meaning(text, meanings)

    def _one_number_each(self, texts: list[str]) -> list[Values]:
        return first_choices(map(self._meanings_in_a_list, texts))

    def _with_commas_of_both_kinds(self, word: str) -> list[Values]:
        """The ways to join neighbouring pieces into numbers, as 0,001,0,01 needs."""
        pieces = pieces_of(word)
        ways_from: dict[int, list[Values]] = {len(pieces): [()]}
        for start in reversed(range(len(pieces))):
            ways: list[Values] = []
            for end in range(min(start + MOST_PIECES, len(pieces)), start, -1):
                for value in self._meanings_in_a_list(",".join(pieces[start:end])):
                    ways += [(value, *rest) for rest in ways_from[end]]
            ways_from[start] = ways[:MOST_MEANINGS]
        return ways_from[0]

    def _meanings_in_a_list(self, text: str) -> list[float]:
        return [] if PADDED.match(text) else self._meanings(text)

    def _meanings(self, text: str) -> list[float]:
        """Every value that the text could stand for as one number, and that is allowed."""
        text = with_plain_signs(text)
        if self.is_whole and DOTTED_THOUSANDS.fullmatch(text):
            return []  # whoever types 1.000 rows does not mean one row
        spellings = [text]
        may_be_decimal = not (self.is_whole or ROUND_THOUSANDS.fullmatch(text))
        if may_be_decimal and DECIMAL_COMMA.fullmatch(text):
            spellings.append(text.replace(",", "."))
        if THOUSANDS.fullmatch(text):
            spellings.append(text.replace(",", ""))
        values = [float(spelling) for spelling in spellings if is_float(spelling)]
        return [int(value) if self.is_whole else value for value in values if self.allows(value)]

    def _only_meaning(self, text: str, meanings: list[Values]) -> Values:
        distinct = list(dict.fromkeys(meanings))
        if len(distinct) > 1:
            ways = " or ".join(f"“{written(values)}”" for values in distinct)
            raise InputError(f"{self.title}: “{text}” has more than one meaning. Write {ways}.")
        return distinct[0]


def pieces_of(text: str) -> list[str]:
    return [piece for piece in text.split(",") if piece]


def first_choices(options: Iterable[list[T]]) -> list[tuple[T, ...]]:
    """The first few ways to pick one item from each list."""
    return list(islice(product(*options), MOST_MEANINGS))


def with_plain_signs(text: str) -> str:
    """The text with −1 as -1, and 7×10⁻⁶ as 7e-6."""
    match = POWER_OF_TEN.fullmatch(text)
    if match:
        return f"{match['factor'] or 1}e{match['power']}".translate(PLAIN_SIGNS)
    return re.sub("[−–]", "-", text)


def is_float(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def written(values: Values) -> str:
    """The values in a spelling that has only one meaning."""
    return ", ".join(str(value).removesuffix(".0") for value in values)
