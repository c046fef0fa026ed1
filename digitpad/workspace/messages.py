"""What the workspace has to tell the user, and when an error no longer applies."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from psygnal import Signal

from digitpad.errors import DigitpadError
from digitpad.workspace.job import Job

Ways = Mapping[str, Callable[[], object]]
"""What can be done about a message: each button's text, and what the button does."""


class Trouble(Enum):
    """What an error is about. The error goes when that is settled."""

    REQUEST = auto()
    """Something that the user asked for was refused. Their next request or edit settles it."""
    PAD = auto()
    """The model cannot read what is on the pad."""
    VIEW = auto()
    """The open tab cannot be drawn."""
    MODEL = auto()
    """A model cannot be opened."""
    OPENING = auto()
    """A data file could not be opened as it is."""
    BUSY = auto()
    """Another file is being opened."""
    DATA_ON_DISK = auto()
    """The open data's file can no longer be read."""
    UNKEPT_RUNS = auto()
    MEMORY = auto()
    """What should come back at the next start cannot be written."""


Cause = Trouble | Job
"""A job is the cause of its own failures."""


@dataclass(frozen=True)
class Message:
    """An error or a remark, with what can be done about it."""

    text: str
    ways: Ways
    cause: Cause | None = None
    """Only an error has one."""
    is_aside: bool = False
    """It is said on the way to a result, and stays beside the remark that tells the result."""

    @property
    def is_error(self) -> bool:
        return self.cause is not None


class Messages:
    """The stream of messages, which the window shows as notices."""

    told = Signal(Message)
    settled = Signal(object)
    """The errors of this cause no longer apply."""
    outdated = Signal(str)
    """The remark with this text is out of date."""
    history_moved = Signal()
    """A change is being undone or made again, so a remark's offer to undo it may be out of date."""

    def __init__(self) -> None:
        self._lasting_errors: dict[Cause, str] = {}

    def error(self, text: str, ways: Ways | None = None, cause: Cause = Trouble.REQUEST) -> None:
        self.told.emit(Message(text, ways or {}, cause))

    def lasting_error(self, text: str, cause: Cause) -> None:
        """Tell of an error that is met again and again, only once while it lasts."""
        is_known = text in self._lasting_errors.values()
        self._lasting_errors[cause] = text
        if not is_known:
            self.error(text, cause=cause)

    def settle(self, cause: Cause) -> None:
        """Take back the errors of a cause that has gone."""
        self._lasting_errors.pop(cause, None)
        self.settled.emit(cause)

    def remark(self, text: str, ways: Ways | None = None) -> None:
        self.told.emit(Message(text, ways or {}))

    def aside(self, text: str) -> None:
        self.told.emit(Message(text, {}, is_aside=True))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Tell the user of a DigitpadError in the block, and do not raise it."""
        try:
            yield
        except DigitpadError as error:
            self.error(str(error))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Do what the user has asked for. A refusal is told, and the one before it goes."""
        self.settle(Trouble.REQUEST)
        with self.reporting():
            yield

    @contextmanager
    def watching(self, cause: Cause) -> Iterator[None]:
        """Do work that is done over and over. Its error is told once, and goes when it works."""
        try:
            yield
        except DigitpadError as error:
            self.lasting_error(str(error), cause)
        else:
            self.settle(cause)
