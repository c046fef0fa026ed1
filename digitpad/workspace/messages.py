"""What the workspace has to tell the user."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from psygnal import Signal

from digitpad.errors import DigitpadError

Ways = Mapping[str, Callable[[], object]]
"""What can be done about a message: each button's text, and what the button does."""


@dataclass(frozen=True)
class Message:
    """An error or a remark, with what can be done about it."""

    text: str
    ways: Ways
    is_error: bool


class Messages:
    """The stream of messages, which the window shows as notices."""

    told = Signal(Message)

    def error(self, text: str, ways: Ways | None = None) -> None:
        self.told.emit(Message(text, ways or {}, is_error=True))

    def remark(self, text: str, ways: Ways | None = None) -> None:
        self.told.emit(Message(text, ways or {}, is_error=False))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Tell the user of a DigitpadError in the block, and do not raise it."""
        try:
            yield
        except DigitpadError as error:
            self.error(str(error))
