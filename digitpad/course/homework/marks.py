"""What the checker says of one function."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from digitpad.engine.arrays import Array


class Grade(Enum):
    RIGHT = "right"
    NEARLY = "nearly"
    """It has a slip that the checker can name."""
    WRONG = "wrong"
    NOT_WRITTEN = "not written"


class Tick(NamedTuple):
    """One thing that was tested, such as "both shapes are right"."""

    claim: str
    holds: bool


class Table(NamedTuple):
    """A few numbers to show: one number, a row or a matrix."""

    caption: str
    values: Array


@dataclass(frozen=True)
class Mark:
    """In its sentences, code stands between backticks, and nothing else is markup."""

    function: str
    grade: Grade
    message: str
    """What is right, or what is wrong and why."""
    ticks: tuple[Tick, ...] = ()
    given: tuple[Table, ...] = ()
    """The inputs of the example that is shown."""
    theirs: Table | None = None
    truth: Table | None = None
    line: int | None = None
    """The line of the student's own code, if one is to blame."""

    @property
    def passed(self) -> bool:
        return self.grade is Grade.RIGHT
