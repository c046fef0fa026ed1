"""How a job tells the user something that is no error, such as that a file was skipped.

The command line listens, and prints each remark. With no listener, as in a notebook, a remark is a
Python warning.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from digitpad.printable import printable

Listener = Callable[[str], object]


class DigitpadWarning(UserWarning):
    """A remark on how digitpad read a file, or on what it left out."""


def warn(remark: str) -> None:
    # With a line's number, Python would print that line of our source under the remark.
    warnings.warn_explicit(printable(remark), DigitpadWarning, filename="digitpad", lineno=0)


_listener: ContextVar[Listener] = ContextVar("remarks", default=warn)


def say(remark: str) -> None:
    """Give one whole sentence to whoever listens on this thread."""
    _listener.get()(remark)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
