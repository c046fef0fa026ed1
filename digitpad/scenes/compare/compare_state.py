"""The state of Compare."""

import sys
from dataclasses import dataclass
from typing import Any, Self

from digitpad.errors import InputError
from digitpad.scenes.view_state import ViewState, list_of, number, recorded

POSITION = number(0, sys.maxsize, int)


def checked_name(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError("A model’s name must be in quotes.")
    return value


def checked_pair(value: Any) -> tuple[int, ...]:
    pair: tuple[int, ...] = list_of(POSITION)(value)
    if len(pair) > 2 or len(set(pair)) < len(pair):
        raise InputError("It must be a list of at most two different models, counted from 0.")
    return pair


@dataclass(frozen=True)
class CompareState(ViewState):
    """What Compare shows, besides the runs that are picked on the Train tab."""

    id = "compare"

    models: tuple[str, ...] = recorded((), list_of(checked_name))
    """The names of the saved models whose rows come after the runs'."""
    pair: tuple[int, ...] = recorded((), checked_pair)
    """The rows that are picked, counted from 0, in the order in which they were picked."""
    first_class: int = recorded(0, POSITION)
    """The first column in view, counted from 0, where there are more classes than fit."""

    def with_row_clicked(self, row: int) -> Self:
        """Pick a row, or let go of one that is picked. A third row replaces the second."""
        if row in self.pair:
            return self.changed(pair=tuple(other for other in self.pair if other != row))
        return self.changed(pair=(*self.pair[:1], row))
