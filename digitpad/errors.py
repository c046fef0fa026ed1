"""What can go wrong for a user. Each message is a plain sentence, ready to show."""

from typing import Any

from digitpad.printable import printable


class DigitpadError(Exception):
    """A problem that the user can fix, as opposed to a bug."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))  # it may quote a file, and a traceback will print it

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the error, so that it can leave a worker process, whatever `__init__` takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class InputError(DigitpadError):
    """A file or a setting that cannot be used."""


class DivergedError(DigitpadError):
    """A training run whose loss grew instead of falling."""

    def __init__(self, message: str, history: dict[str, list[float]] | None = None) -> None:
        super().__init__(message)
        self.history = history or {}
        """Its losses and accuracies at each epoch, as a model has them, including the rise."""
