"""Give up spare memory once the whole process has grown large."""

import psutil

from digitpad.heap import give_back_freed_memory
from digitpad.training.prepare import kept_rows

# These are in bytes.
LARGE = 6.5e8  # this leaves room below 1 GB for a run on all of MNIST
WORTH_ANOTHER_TRY = 3e7  # a process that stays large is tidied again only after growing this much


def resident_bytes() -> int:
    return int(psutil.Process().memory_info().rss)


class SizeWatch:
    """Call `check` every second or so. It costs almost nothing unless the process has grown."""

    def __init__(self) -> None:
        self._least_since_tidying = 0

    def check(self) -> None:
        size = resident_bytes()
        self._least_since_tidying = min(self._least_since_tidying, size)
        if size < max(LARGE, self._least_since_tidying + WORTH_ANOTHER_TRY):
            return
        give_back_freed_memory()
        excess = resident_bytes() - LARGE
        if excess > 0:
            kept_rows.give_up(excess)
            give_back_freed_memory()
        self._least_since_tidying = resident_bytes()
