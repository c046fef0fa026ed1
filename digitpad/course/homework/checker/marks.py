"""What the checker says of one function."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from digitpad.course.homework.calls import Arguments
from digitpad.engine.arrays import Array


class Grade(Enum):
    RIGHT = "right"
    NEARLY = "nearly"
    """It has a slip that the checker can name."""
    WRONG = "wrong"
    NOT_WRITTEN = "not written"


class Cause(Enum):
    """The kinds of slip that the checker can name."""

    AXIS = auto()
    KEEPDIMS = auto()
    NOT_NORMALISED = auto()
    BIAS = auto()
    SIGMOID = auto()
    EXPONENTIAL = auto()
    OVERFLOW = auto()
    SHIFT = auto()
    """What softmax subtracts before exp is not each row's own largest score."""
    LOGARITHM = auto()
    SUM_FOR_MEAN = auto()
    DIVISOR = auto()
    SIGN = auto()
    RATE = auto()
    PENALTY = auto()
    FORMULA = auto()
    """It computes another well-known quantity, or has a term too many or too few."""
    FACTOR = auto()
    ROUNDED = auto()
    TRANSPOSE = auto()
    SHAPE = auto()
    NOT_FINITE = auto()
    IN_PLACE = auto()
    ORDER = auto()
    """Its arguments, its results or the factors of a product have changed places."""
    COUNT = auto()
    """It returns too many things, or too few."""
    CLASS_NUMBERS = auto()
    ONE_ROW = auto()
    FIXED_SIZE = auto()
    MIXED_SIZES = auto()
    UNSTEADY = auto()


class Finding(NamedTuple):
    """One thing that is wrong."""

    cause: Cause | None
    """None, if the checker cannot tell why."""
    words: str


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
    arguments: Arguments = ()
    """Those of the call that the mark is about, even if they are too large to show."""
    theirs: Table | None = None
    truth: Table | None = None
    line: int | None = None
    """The line of the student's own code, if one is to blame."""
    causes: tuple[Cause, ...] = ()
    """The slips that the message names."""
    remark: str = ""
    """Advice on a function that passes. The message ends with it."""

    @property
    def feedback(self) -> str:
        """What to tell someone who sees only text. It is empty if there is nothing to improve."""
        if self.passed:
            return self.remark
        return f"Line {self.line}: {self.message}" if self.line else self.message

    @property
    def passed(self) -> bool:
        return self.grade is Grade.RIGHT
