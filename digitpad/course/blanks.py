"""Blanks in a lesson's words: «a», or «exp(a):.2f», is filled in with that expression's value."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from digitpad.course.expressions import Expression, Names, Value
from digitpad.errors import InputError

BLANK = re.compile(r"«([^«»]*)»")
NUMBER_FORMAT = re.compile(r"\+?,?(\.\d)?[feg%]|\+?,?")
MARKUP = re.compile(r"[\\`*_\[\]<>&$#|~!]")
MAX_BLANKS = 100  # in one text
SIGNIFICANT_DIGITS = 6  # of a number with no format
NO_VALUE = "…"


class Blank(NamedTuple):
    expression: Expression
    number_format: str


@lru_cache(maxsize=1000)
def read_blank(inside: str) -> Blank:
    """Read what stands between « and »."""
    expression, _, number_format = inside.partition(":")
    number_format = number_format.strip()
    if not NUMBER_FORMAT.fullmatch(number_format):
        raise InputError("after the colon of a «blank» comes a format, such as .2f, +.1f or .0%.")
    return Blank(Expression(expression), number_format)


def expressions_in(text: str) -> list[Expression]:
    """The expressions of a text's blanks. A wrong one raises InputError."""
    if re.search("[«»]", BLANK.sub("", text)):
        raise InputError("each « needs its ».")
    insides = BLANK.findall(text)
    if len(insides) > MAX_BLANKS:
        raise InputError(f"it has more than {MAX_BLANKS} «blanks».")
    return [read_blank(inside).expression for inside in insides]


def filled(text: str, names: Names) -> str:
    """Markdown with each blank filled in. One that has no value yet shows as an ellipsis."""

    def fill(match: re.Match[str]) -> str:
        blank = read_blank(match[1])
        return written(blank.expression.value(names), blank.number_format)

    return BLANK.sub(fill, text)


def written(value: Value | None, number_format: str = "") -> str:
    """A value as Markdown. A label may come from the user's data, so it cannot be markup."""
    if value is None:
        return NO_VALUE
    if isinstance(value, str):
        return MARKUP.sub(r"\\\g<0>", value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if math.isnan(value):
        return "not a number"
    return digits_of(float(value), number_format).replace("-", "−").replace("inf", "∞")


def digits_of(number: float, number_format: str) -> str:
    sign = "+" if number_format.startswith("+") else ""
    rest = number_format.removeprefix("+")
    if rest.removeprefix(","):
        return f"{number:{sign}z{rest}}"  # z keeps a minus off zero
    if number.is_integer():
        return f"{number:{sign}z{rest}.0f}"
    return np.format_float_positional(
        number, SIGNIFICANT_DIGITS, fractional=False, trim="-", sign=bool(sign)
    )


def with_expressions(stated: Any) -> Any:
    """A view's setting, in which each text that is one whole blank has become its expression."""
    if isinstance(stated, list):
        return [with_expressions(item) for item in stated]
    match = BLANK.fullmatch(stated) if isinstance(stated, str) else None
    return Expression(match[1]) if match else stated


def with_numbers(setting: Any, values: Names) -> Any:
    """A view's setting, with each of its expressions worked out from a question's values."""
    if isinstance(setting, list):
        return [with_numbers(item, values) for item in setting]
    if not isinstance(setting, Expression):
        return setting
    unknown = setting.names - values.keys()
    if unknown:
        raise InputError(f"“{min(unknown)}” is not one of the step’s “values”.")
    number = setting.number(values)
    if number is None:
        raise InputError(f"“{setting.text}” has no value.")
    return int(number) if number.is_integer() else number
