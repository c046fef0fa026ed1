"""Call one of a student's functions, and say what came of it.

The process that runs a student's code imports this, so it loads nothing slower than NumPy.
"""

import dis
import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from itertools import islice
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array

Arguments = Sequence[Array | float]

LONGEST_ERROR = 300  # characters; an error may quote a whole array
MOST_GENERATED = 1000  # things to take from a generator, which may have no end
EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}  # bytecode


@dataclass(frozen=True)
class Answer:
    """The function returned numbers."""

    values: tuple[Array, ...]
    """An array for each thing that it returned."""
    changed_inputs: tuple[int, ...] = ()
    """The positions of the arguments that it changed in place."""


class CallTrouble(Enum):
    """Why a call gave no numbers."""

    MISSING = "missing"
    NOT_WRITTEN = "not written"
    SYNTAX = "syntax"
    SIGNATURE = "signature"
    RAISED = "raised"
    NOT_NUMBERS = "not numbers"
    STOPPED = "stopped"
    """It passed a limit, asked for input, exited or crashed. Calling it again would waste time."""


@dataclass(frozen=True)
class Failure:
    """The function gave no numbers."""

    trouble: CallTrouble
    message: str
    """A plain sentence for the student."""
    line: int | None = None
    """The line of the student's own code, if one is to blame."""


Caller = Callable[[str, Arguments], Answer | Failure]
"""It calls the student's function of that name, wherever that function lives."""


def call_directly(function: Any, arguments: Arguments) -> Answer | Failure:
    """Call the function in this process, on copies of the arguments."""
    if not callable(function):
        return Failure(
            CallTrouble.MISSING,
            "Its name no longer stands for a function. Look for a variable with the same name.",
        )
    if not accepts(function, len(arguments)):
        return failure_to_accept(len(arguments))

    copies = deepcopy(list(arguments))
    try:
        # An overflow shows in the answer, where the checker can explain it.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            returned = function(*copies)
            if inspect.isgenerator(returned):  # `W, b = step(…)` could unpack it
                returned = list(islice(returned, MOST_GENERATED))
    except (Exception, SystemExit) as error:
        return failure_of(error, function)

    changed = tuple(
        position
        for position, (argument, copy) in enumerate(zip(arguments, copies, strict=True))
        # Allowing for NaN is slow, and training calls this for every batch.
        if not (np.array_equal(argument, copy) or np.array_equal(argument, copy, equal_nan=True))
    )
    if returned is None and changed:
        return Failure(
            CallTrouble.NOT_NUMBERS,
            "It changes its arguments in place, and gives back `None`. Leave them as they are, "
            "and `return` new arrays.",
        )
    values = numbers_in(returned, function)
    return values if isinstance(values, Failure) else Answer(values, changed)


def failure_to_accept(count: int) -> Failure:
    if count > 1:
        message = f"It is given {count} arguments, and cannot take that many."
    else:
        message = "It is given one argument, and cannot work with just that."
    return Failure(CallTrouble.SIGNATURE, message)


def accepts(function: Callable[..., Any], count: int) -> bool:
    """Whether the function can be called with this many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a function written in C may not say what it takes
        return True
    return True


def failure_of(error: BaseException, function: Any) -> Failure:
    """An error that the function raised, with the last of the student's lines that it came by."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if code and frame.f_code.co_filename == code.co_filename
    ]
    line = lines[-1] if lines else None
    match error:
        case NotImplementedError():
            return Failure(
                CallTrouble.NOT_WRITTEN, "It is not written yet: it raises `NotImplementedError`."
            )
        case SystemExit():
            return Failure(CallTrouble.STOPPED, "It calls `exit`, where it should `return`.", line)
        case MemoryError():
            return Failure(CallTrouble.STOPPED, "It asks for more memory than there is.", line)
        case RecursionError():
            return Failure(CallTrouble.RAISED, "It calls itself, over and over without end.", line)
        case NameError(name=str(name)):
            return Failure(CallTrouble.RAISED, unknown_name(name, code), line)
    report = " ".join(traceback.format_exception_only(error))
    return Failure(CallTrouble.RAISED, f"It stops with `{on_one_line(report)}`.", line)


def on_one_line(words: str) -> str:
    """Make an error's words fit to stand between backticks."""
    return " ".join(words.split())[:LONGEST_ERROR].replace("`", "'")


def unknown_name(name: str, code: CodeType | None) -> str:
    """Tell of a name that does not exist, and of what may have been meant."""
    advice = advice_on_name(name, code.co_varnames if code else ())
    return f"It stops with a `NameError`: nothing here is named `{name}`. {advice}"


def advice_on_name(name: str, own_names: Sequence[str]) -> str:
    """Guess what an unknown name stands for. `own_names` are the function's own variables."""
    known = {each.lower(): each for each in own_names}
    if name.lower() in known:
        return f"Did you mean `{known[name.lower()]}`?"
    if name in ("np", "numpy"):
        return "Import NumPy with `import numpy as np`, and call it `np`."
    if name in sys.stdlib_module_names:
        return f"Import it first, with `import {name}`."
    for left in own_names:  # the name may be two that have run together, such as XW or XT
        right = name.removeprefix(left)
        if right in own_names:
            return (
                f"A product needs its sign: `{left} @ {right}` is the matrix product, "
                f"and `{left} * {right}` goes number by number."
            )
        if right == "T" and name != "T":
            return f"The transpose is written `{left}.T`."
    in_numpy = "log" if name == "ln" else name
    if in_numpy in np.__all__:
        return f"Did you mean `np.{in_numpy}`?"
    alike = get_close_matches(name.lower(), known, n=1)
    return f"Did you mean `{known[alike[0]]}`?" if alike else "Is it misspelt, or not imported?"


def numbers_in(returned: object, function: Any) -> tuple[Array, ...] | Failure:
    """An array for each thing that was returned. A list may be one table, or several things."""
    is_one_table = isinstance(returned, list) and as_array(returned) is not None
    things = returned if isinstance(returned, tuple | list) and not is_one_table else [returned]
    arrays = []
    for thing in things:
        array = as_array(thing)
        if array is None:
            return failure_to_give_numbers(thing, function)
        arrays.append(array)
    return tuple(arrays)


def as_array(thing: object) -> Array | None:
    """The thing as a new array of floats, or None if it is not real numbers in a regular shape."""
    try:
        array = np.asarray(thing)
        is_real = array.dtype.kind in "biuf" or all(isinstance(item, Real) for item in array.flat)
        return array.astype(float) if is_real else None
    except Exception:  # another library's array may refuse in a way of its own
        return None


def failure_to_give_numbers(thing: object, function: Any) -> Failure:
    if thing is ...:
        return Failure(
            CallTrouble.NOT_WRITTEN, "It is not written yet: put your answer in place of the `...`."
        )
    if thing is None and has_empty_body(function):
        return Failure(
            CallTrouble.NOT_WRITTEN, "It is not written yet: work out the answer, and `return` it."
        )
    if thing is None:
        return Failure(
            CallTrouble.NOT_NUMBERS,
            "It gives back `None`. Does it work out each result, and `return` it?",
        )
    if callable(thing):
        return Failure(
            CallTrouble.NOT_NUMBERS,
            "It gives back a function, and not its result. Are the brackets missing, as in "
            "`.mean` for `.mean()`?",
        )
    return Failure(
        CallTrouble.NOT_NUMBERS,
        f"It gives back something of the type `{type(thing).__name__}`, where plain numbers or "
        "arrays of them are needed.",
    )


def has_empty_body(function: Any) -> bool:
    """Whether the function does nothing at all, as when its body is `pass`."""
    return inspect.isfunction(function) and all(
        instruction.opname in EMPTY_BODY for instruction in dis.get_instructions(function)
    )
