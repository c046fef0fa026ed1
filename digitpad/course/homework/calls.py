"""What comes of calling one of a student's functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from digitpad.engine.arrays import Array

Arguments = Sequence[Array | float]


@dataclass(frozen=True)
class Answer:
    """The function returned numbers."""

    values: tuple[Array, ...]
    """An array for each thing that it returned."""
    changed_inputs: tuple[int, ...] = ()
    """The positions of the arguments that it changed in place."""


class Trouble(Enum):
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

    trouble: Trouble
    message: str
    """A plain sentence for the student."""
    line: int | None = None
    """The line of the student's own code, if one is to blame."""


Caller = Callable[[str, Arguments], Answer | Failure]
"""It calls the student's function of that name, wherever that function lives."""
