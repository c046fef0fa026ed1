"""`digitpad.check`: mark functions that live in this process, as a notebook's do."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from textwrap import indent
from types import ModuleType
from typing import Any

import numpy as np

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Answer, Arguments, CallTrouble, Failure, call_directly
from digitpad.course.homework.checker.checking import check_function
from digitpad.course.homework.checker.marks import Mark
from digitpad.errors import InputError
from digitpad.model.blame import name_of

NAMES = ", ".join(EXERCISES)


@dataclass(frozen=True)
class Report:
    """The marks of some functions. It counts as true if all of them pass."""

    marks: Mapping[str, Mark]

    @property
    def passed(self) -> list[str]:
        """The names of the functions that pass."""
        return [name for name, mark in self.marks.items() if mark.passed]

    @property
    def feedback(self) -> dict[str, str]:
        """What there is to say, by the name of the function."""
        return {name: mark.feedback for name, mark in self.marks.items() if mark.feedback}

    def __bool__(self) -> bool:
        return all(mark.passed for mark in self.marks.values())

    def __repr__(self) -> str:
        return "\n".join(line for mark in self.marks.values() for line in lines_of(mark))


def check(*functions: Callable[..., Any] | ModuleType, **by_name: Callable[..., Any]) -> Report:
    """Mark your own `scores`, `softmax`, `loss`, `gradient` and `step` functions.

        print(digitpad.check(softmax, loss))

    Pass any of the five functions, or a module that should have them all. If a function has another
    name, say which one it is with a keyword, as in `check(softmax=mine)`. Each function is tried by
    itself, so a mistake in one does not fail the others.

    Print the result to see each mark, with the likely cause of any mistake. The result counts as
    true if every function passes. Its `passed` lists the names of the functions that do.
    """
    given: dict[str, Any] = {}
    for function in functions:
        if isinstance(function, ModuleType):
            given |= {name: getattr(function, name, None) for name in EXERCISES}
        else:
            given[exercise_of(function)] = function
    for name in by_name:
        if name not in EXERCISES:
            raise InputError(f"“{name}” is not in the assignment, whose functions are {NAMES}.")
    given |= by_name
    if not given:
        raise InputError(f"Give the functions to check, such as digitpad.check({NAMES}).")

    def call(name: str, arguments: Arguments) -> Answer | Failure:
        if given[name] is None:
            return Failure(CallTrouble.MISSING, f"There is no function named `{name}`.")
        return call_directly(given[name], arguments)

    return Report({name: check_function(name, call) for name in EXERCISES if name in given})


def exercise_of(function: object) -> str:
    """The name of the exercise that a function answers."""
    name = name_of(function)
    if not callable(function):
        raise InputError(
            f"digitpad.check takes functions or a module, and was given a value of the type "
            f"{type(function).__name__}. Give each function by its name, with no brackets after "
            "it, and use that name for nothing else. To mark a file, run: digitpad check FILE"
        )
    if name not in EXERCISES:
        raise InputError(
            f"“{name}” is not one of {NAMES}. Say which it is with a keyword, as in "
            "digitpad.check(softmax=…)."
        )
    return name


def lines_of(mark: Mark) -> Iterator[str]:
    """The verdict, and under a wrong answer the example that shows it."""
    words = mark.message if mark.passed else mark.feedback
    yield f"{mark.function}: {mark.grade.value}. {words}"
    if mark.passed or not (mark.theirs and mark.truth):
        return
    if np.array_equal(mark.theirs.values.round(4), mark.truth.values.round(4)):
        return
    for table in (*mark.given, mark.theirs, mark.truth):
        numbers = np.array2string(table.values, precision=4, suppress_small=True)
        yield indent(f"{table.caption}:\n{indent(numbers, '  ')}", "    ")
