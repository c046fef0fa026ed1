"""A student's code as it runs: its statements, its five functions, and where it has got to."""

import __future__

import io
import re
import sys
import traceback
import warnings
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

import numpy as np

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import (
    Answer,
    Arguments,
    CallTrouble,
    Failure,
    call_directly,
    on_one_line,
)
from digitpad.course.homework.running.protocol import MOST_NUMBERS, Done, RunStatement

# Type hints are never worked out, so a name that is missing from one costs nothing.
LAZY_HINTS = __future__.annotations.compiler_flag


class AskedForInput(BaseException):
    """Not an Exception, so that a loop which asks again after an error does not catch it."""


class NoKeyboard(io.TextIOBase):
    """It stands in for `sys.stdin`."""

    def read(self, size: int | None = -1) -> NoReturn:
        raise AskedForInput

    def readline(self, size: int | None = -1) -> NoReturn:
        raise AskedForInput


class Namespace:
    """The module in which all the pieces run. It is not `__main__`, and already has `np`."""

    def __init__(self) -> None:
        module = ModuleType("assignment")
        sys.modules["assignment"] = module
        module.__file__ = str(Path.cwd() / "assignment.py")
        self.variables = vars(module)
        self.variables["np"] = np
        self.functions: dict[str, Any] = {}
        self.files: set[str] = set()
        """The names under which the pieces are compiled."""

    def run(self, statement: RunStatement) -> Done | Failure:
        file = f"<{statement.piece}>"
        self.files.add(file)
        text = "\n" * (statement.first_line - 1) + statement.text
        try:
            with warnings.catch_warnings(action="ignore"):
                code = compile(text, file, "exec", LAZY_HINTS)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return failure_to_compile(error, text)
        try:
            exec(code, self.variables)
        except BaseException as error:
            return self.failure_of(error)
        finally:
            # A script may go on to say `loss = loss(P, Y)`. The function is still the one to mark.
            for name in EXERCISES.keys() & statement.binds:
                if callable(self.variables.get(name)):
                    self.functions[name] = self.variables[name]
        return Done()

    def call(self, name: str, arguments: Arguments) -> Answer | Failure:
        if name not in self.functions:
            return Failure(CallTrouble.MISSING, f"There is no function called `{name}`.")
        self.variables.update(self.functions)
        try:
            outcome = call_directly(self.functions[name], arguments)
        except BaseException as error:
            return self.failure_of(error)
        if isinstance(outcome, Answer) and sum(map(np.size, outcome.values)) > MOST_NUMBERS:
            return Failure(CallTrouble.NOT_NUMBERS, f"It gives back over {MOST_NUMBERS:,} numbers.")
        return outcome

    def failure_of(self, error: BaseException) -> Failure:
        line = self.own_line(list(traceback.walk_tb(error.__traceback__)))
        match error:
            case AskedForInput():
                message = "It waits for something to be typed, but nobody can type to it here."
                return Failure(CallTrouble.STOPPED, message, line)
            case SystemExit():
                return Failure(CallTrouble.STOPPED, "It calls `exit`.", line)
        words = traceback.format_exception_only(error)[-1]
        return Failure(CallTrouble.RAISED, f"It stops with `{on_one_line(words)}`.", line)

    def own_line(self, stack: list[tuple[FrameType, int]]) -> int | None:
        """The innermost line of the piece that was entered first. The stack starts outermost."""
        places = [(frame.f_code.co_filename, line) for frame, line in stack]
        own_places = [(file, line) for file, line in places if file in self.files]
        lines = [line for file, line in own_places if file == own_places[0][0]]
        return lines[-1] if lines else None


def failure_to_compile(error: Exception, text: str) -> Failure:
    if not isinstance(error, SyntaxError):
        return Failure(CallTrouble.SYNTAX, "Python cannot read it.")
    lines = dict(enumerate(text.split("\n"), start=1))
    message = f"Python cannot read it: `{on_one_line(error.msg)}`."
    if re.match(r"return\b", lines.get(error.lineno or 0, "")):
        message += " Indent the `return`, like every line that belongs to the function."
    elif isinstance(error, IndentationError):
        message += " Indent all the lines under `def` alike, by four spaces."
    return Failure(CallTrouble.SYNTAX, message, error.lineno)
