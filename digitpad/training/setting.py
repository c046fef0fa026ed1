"""One thing that a user can set: its title, its default, and the values that it takes."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from math import log10
from typing import Any

import numpy as np

from digitpad.data.labels import label_text
from digitpad.errors import InputError
from digitpad.training.numerals import Quantity


def split_labels(text: str) -> tuple[str, ...]:
    """The labels in a text, between commas, and quoted as in CSV where they hold one."""
    one_line = " ".join(text.splitlines())
    cells = next(csv.reader([one_line], skipinitialspace=True), [])
    return tuple(cell.strip() for cell in cells if cell.strip())


def join_labels(labels: tuple[str, ...]) -> str:
    """The text that `split_labels` reads as these labels."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(labels)
    return text.getvalue()


def ladder(low: float, high: float, digits: Collection[int] = (1, 3)) -> tuple[float, ...]:
    """Round values from one power of ten to another: `ladder(1, 100)` is 1, 3, 10, 30, 100.

    The values are whole numbers if `low` is one.
    """
    powers = range(round(log10(low)), round(log10(high)))
    # Reading "3e-4" gives exactly the number that a user would type; 3 * 10**-4 does not.
    rungs = [float(f"{digit}e{power}") for power in powers for digit in digits]
    kind = int if low >= 1 else float
    return tuple(kind(rung) for rung in (*rungs, high))


@dataclass(frozen=True)
class Setting:
    title: str
    hint: str
    default: Any
    """A value, or a function of the choices so far and of the data, where None is MNIST."""
    parse: Callable[[str], Any] = str
    """Its kind: `int`, `float`, `str` or `split_labels`."""
    low: float = 0
    high: float = 0
    options: Collection[str] = ()
    """The names that it takes, if it is a choice among some."""
    shapes_rows: bool = False
    """Whether it changes the rows that are prepared, and not only how they are fitted."""
    caption: str = ""
    """What a form calls it, in plainer words than its title. Empty if the title will do."""
    stops: tuple[Any, ...] = ()
    """The values that its slider stops at, from left to right. Empty if it has no slider."""

    @property
    def quantity(self) -> Quantity | None:
        """The numbers that it takes; None if it takes names."""
        if self.parse not in (int, float):
            return None
        return Quantity(self.title, self.parse is int, self.low, self.high)

    def read(self, text: str) -> Any:
        """The value that a user typed; None if they typed nothing."""
        if not text.strip():
            return None
        return self.checked(self.quantity.read(text) if self.quantity else text)

    def read_list(self, text: str) -> list[Any]:
        """The numbers or names that a user typed, between commas, semicolons or spaces."""
        if self.quantity:
            return self.quantity.read_list(text)
        return re.findall(r"[^,;\s]+", text)

    def checked(self, value: Any) -> Any:
        """The value as plain Python, which can be compared and saved. A wrong one is refused."""
        if isinstance(value, np.generic | np.ndarray):
            value = value.tolist()
        if self.options and not (isinstance(value, str) and value in self.options):
            raise InputError(f"{self.title} must be one of {', '.join(self.options)}.")
        if self.parse is split_labels:
            return as_labels(value)
        if not self.quantity:
            return value
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and self.quantity.allows(value)):
            raise self.quantity.refusal(value)
        return self.parse(value)


def as_labels(value: Any) -> tuple[str, ...]:
    """Labels from a text that lists them, from a list, or from one alone."""
    if isinstance(value, str):
        value = split_labels(value)
    elif not isinstance(value, Iterable):
        value = [value]
    return tuple(label_text(label) or str(label) for label in value)
