"""How long jobs tell whoever is waiting what they are doing, and get cancelled by them.

The listener is per thread, so the mathematics needs no extra argument. It cancels a job by raising.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(BaseException):
    """Not an Exception, for the same reason as KeyboardInterrupt: no handler should swallow it."""


def report(stage: str = "", fraction: float | None = None) -> None:
    """Announce a stage and how far it is. With no arguments, only give the chance to cancel."""
    listener = _listener.get()
    if listener:
        listener(stage, fraction)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
