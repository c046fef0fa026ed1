"""How the keys that format 2 adds are read. A wrong value raises InputError."""

import keyword
import re
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from digitpad.course.attached_keys import attached_readers
from digitpad.course.blanks import with_expressions
from digitpad.course.expressions import CONSTANTS, FUNCTIONS, Expression
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.lesson import Keys, Slip, ValueRange
from digitpad.course.lesson_keys import (
    STATE_KEYS,
    Readers,
    inside,
    of_kind,
    one_of,
    read_items,
    read_line,
    read_state,
    read_switch,
    read_table,
    read_text,
    readers_for,
)
from digitpad.errors import InputError
from digitpad.scenes.view_state import number, row_of

MAX_ITEMS = 50  # parts to show, values, slips, terms or lines of a recap
MAX_TEXT = 20_000  # characters
LARGEST = 1e9
SMALLEST_STEP = 1e-6  # between a question's values
# Between double quotes, TOML reads \frac as a form feed and "rac", and \times as a tab and "imes".
LOST_BACKSLASH = re.compile(r"[\b\f]|\t(?=ext|imes|heta|op|o\b)")

VIEW_KEYS = "tab", "view", "show", "point"
THEN_KEYS = *VIEW_KEYS, "draw", "shift", "framing", "model", "runs", "sweep", *STATE_KEYS


def format_2_readers(folder: Path) -> Readers:
    """The function that reads each key of a step, for a lesson that lies in this folder."""
    readers: dict[str, Callable[[Any], Any]] = {
        **readers_for(folder),
        **dict.fromkeys(("text", "question", "because", "status"), read_markdown),
        "id": read_id,
        "show": partial(read_list, read_line),
        "function": lambda value: one_of(EXERCISES, read_line(value)),
        **attached_readers(folder),
        **{key: partial(read_state, kind) for key, kind in STATE_KEYS.items()},
        "by_hand": read_by_hand,
        "review": read_switch,
        "replies": read_replies,
        "values": read_values,
        "number": read_expression,
        "within": number(0, LARGEST),
        "slips": partial(read_list, read_slip),
        "goal": read_expression,
    }
    return {**readers, "then": partial(read_then, readers)}


def read_markdown(value: Any) -> str:
    text = read_text(value)
    if len(text) > MAX_TEXT:
        raise InputError(f"it is longer than {MAX_TEXT:,} characters.")
    if LOST_BACKSLASH.search(text):
        raise InputError("put text that has a backslash between single quotes: '…' or '''…'''.")
    return textwrap.dedent(text).strip()


def read_list(read_item: Callable[[Any], Any], value: Any) -> tuple[Any, ...]:
    return read_items(MAX_ITEMS, read_item, value)


def read_id(value: Any) -> str:
    """An id starts with a letter, so that it is never taken for a step's number."""
    name = read_line(value)
    if not re.fullmatch(r"[^\W\d][\w-]{0,59}", name):
        raise InputError("it must be one short word that starts with a letter, as in “nudge-2”.")
    return name


def read_expression(value: Any) -> Expression:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return Expression(str(value) if is_number else read_line(value))


def read_by_hand(value: Any) -> dict[str, Any]:
    """By hand's settings. They are checked later, once the values of their blanks are known."""
    return {name: with_expressions(stated) for name, stated in read_table(value).items()}


def read_replies(value: Any) -> dict[str, str]:
    replies = {}
    for choice, reply in read_table(value).items():
        with inside(choice):
            replies[read_line(choice)] = read_markdown(reply)
    return replies


def read_values(value: Any) -> dict[str, ValueRange]:
    table = read_table(value)
    if len(table) > MAX_ITEMS:
        raise InputError(f"there are more than {MAX_ITEMS} of them.")
    ranges = {}
    for name, stated in table.items():
        with inside(name):
            is_taken = keyword.iskeyword(name) or name in FUNCTIONS or name in CONSTANTS
            if is_taken or not (name.isidentifier() and name.isascii()):
                raise InputError("it cannot be a value’s name; try one such as a or x1.")
            ranges[name] = read_range(stated)
    return ranges


def read_range(value: Any) -> ValueRange:
    of_kind(list, "[low, high, step]", value)
    any_number = number(-LARGEST, LARGEST)
    stated = ValueRange(*row_of(any_number, any_number, any_number)(value))
    if stated.low > stated.high or stated.step < SMALLEST_STEP:
        raise InputError("in [low, high, step], low cannot be above high, and step is above 0.")
    return stated


def read_slip(value: Any) -> Slip:
    if not isinstance(value, dict) or value.keys() != {"number", "reply"}:
        raise InputError('each must be a table, as in { number = "a + b", reply = "…" }.')
    return Slip(read_expression(value["number"]), read_markdown(value["reply"]))


def read_then(readers: Readers, value: Any) -> Keys:
    keys = {}
    for key, stated in read_table(value).items():
        one_of(THEN_KEYS, key)
        with inside(key):
            keys[key] = readers[key](stated)
    return keys
