"""Keep what was costly to work out, for as long as there is memory to spare."""

import threading
from collections.abc import Hashable
from dataclasses import is_dataclass
from typing import Generic, TypeVar

import numpy as np

from digitpad.engine.fast.matrices import PixelRows
from digitpad.heap import give_back_freed_memory

T = TypeVar("T")

# These are all in bytes.
MAX_NEWEST = 5e8  # the newest value is kept if it is no larger
MAX_EARLIER = 2.5e8  # the earlier ones share this much, which is room for all of MNIST's features
MAX_WITH_WORK = 5.2e8  # they also give way to work that would take the total past this
LARGE_WORK = 1e8  # work that needs more is slow enough not to feel the heap being tidied


class Shelf(Generic[T]):
    """Values by their keys. Those that were used longest ago are the first to be dropped."""

    def __init__(self) -> None:
        self._values: dict[Hashable, T] = {}
        self._sizes: dict[Hashable, int] = {}  # the most recently used comes last
        self._lock = threading.RLock()

    def get(self, key: Hashable) -> T | None:
        """Find a value, which then counts as the newest."""
        with self._lock:
            if key in self._sizes:
                self._sizes[key] = self._sizes.pop(key)
            return self._values.get(key)

    def put(self, key: Hashable, value: T) -> None:
        size = bytes_in(key) + bytes_in(value)
        with self._lock:
            self._shrink_to(MAX_EARLIER)
            if size <= MAX_NEWEST:
                self._values[key] = value
                self._sizes[key] = size

    def make_room(self, needed: float) -> None:
        """Get ready for work that needs so many bytes."""
        self._shrink_to(min(MAX_EARLIER, MAX_WITH_WORK - needed))
        if needed > LARGE_WORK:
            give_back_freed_memory()

    def give_up(self, wanted: float) -> None:
        """Drop about so many bytes of the earlier values. The newest stays, for the next run."""
        with self._lock:
            sizes = list(self._sizes.values())
            if sizes:
                self._shrink_to(max(sum(sizes) - wanted, sizes[-1]))

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._sizes.clear()

    def _shrink_to(self, limit: float) -> None:
        with self._lock:
            while self._sizes and sum(self._sizes.values()) > limit:
                oldest = next(iter(self._sizes))
                del self._sizes[oldest]
                del self._values[oldest]


def bytes_in(value: object) -> int:
    """The bytes of all the arrays in a value, however deep in its fields and tuples they lie."""
    if isinstance(value, np.ndarray | PixelRows):
        return value.nbytes
    if isinstance(value, bytes):
        return len(value)
    if isinstance(value, tuple):
        return sum(map(bytes_in, value))
    if is_dataclass(value) and not isinstance(value, type):
        return sum(map(bytes_in, vars(value).values()))
    return 0
