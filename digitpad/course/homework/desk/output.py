"""What a student's code printed, told apart by the call that printed it."""

from operator import is_
from typing import NamedTuple

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Answer, Arguments, Failure
from digitpad.course.homework.checker.checking import check_all
from digitpad.course.homework.checker.examples import FIRST
from digitpad.course.homework.checker.marks import Mark
from digitpad.course.homework.checker.trial import Trial
from digitpad.course.homework.running.process import StudentProcess


class Output(NamedTuple):
    printed: str = ""
    remarks: tuple[str, ...] = ()
    """A sentence for each statement outside the functions that failed."""


class Checked(NamedTuple):
    """Each function's mark, and the output to show with it."""

    marks: dict[str, Mark]
    outputs: dict[str, Output]


class Listener:
    """A `Caller` that notes what each call prints."""

    def __init__(self, process: StudentProcess) -> None:
        self._process = process
        self._calls: list[tuple[str, Arguments, str]] = []
        process("", ())  # no function has this name, so only the top-level statements run
        self.at_top_level = process.printed
        # Only so much printing is kept, so the example that is usually shown goes first.
        self._first_outcomes = {
            name: self._call(name, Trial(name, process).arguments(FIRST)) for name in EXERCISES
        }

    def __call__(self, name: str, arguments: Arguments) -> Answer | Failure:
        """Call a function. Its first call, which is on the first example, has been made already."""
        return self._first_outcomes.pop(name, None) or self._call(name, arguments)

    def _call(self, name: str, arguments: Arguments) -> Answer | Failure:
        before = self._process.printed
        outcome = self._process(name, arguments)
        self._calls.append((name, arguments, self._process.printed[len(before) :]))
        return outcome

    def printed_for(self, mark: Mark) -> str:
        """What was printed by the call that a mark is about."""
        for name, arguments, printed in self._calls:
            has_same_arguments = all(map(is_, arguments, mark.arguments))
            if name == mark.function and has_same_arguments:
                return printed
        return ""


def check_and_listen(process: StudentProcess) -> Checked:
    listener = Listener(process)
    marks = check_all(listener)
    outputs = {
        name: Output(listener.at_top_level + listener.printed_for(mark), tuple(process.remarks))
        for name, mark in marks.items()
    }
    return Checked(marks, outputs)
