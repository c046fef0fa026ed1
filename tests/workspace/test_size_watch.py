"""A process that has grown large gives up earlier prepared rows, and no more than it must."""

import numpy as np
import pytest

from digitpad.training.shelf import Shelf
from digitpad.workspace import size_watch

MEGABYTE = 1_000_000


class PretendProcess:
    """It holds three values of 50 MB on a shelf, beside the megabytes that a test gives it."""

    def __init__(self):
        self.used = 0
        self.freed = 0
        self.tidyings = 0
        self.shelf = Shelf()
        for name in "abc":
            self.shelf.put(name, np.broadcast_to(np.uint8(0), 50 * MEGABYTE))

    @property
    def kept(self):
        return "".join(name for name in "abc" if self.shelf.get(name) is not None)

    def resident_bytes(self):
        return (self.used + self.freed + 50 * len(self.kept)) * MEGABYTE

    def give_back_freed_memory(self):
        self.freed = 0
        self.tidyings += 1


@pytest.fixture
def process(monkeypatch):
    process = PretendProcess()
    monkeypatch.setattr(size_watch, "kept_rows", process.shelf)
    monkeypatch.setattr(size_watch, "resident_bytes", process.resident_bytes)
    monkeypatch.setattr(size_watch, "give_back_freed_memory", process.give_back_freed_memory)
    return process


@pytest.mark.parametrize(
    ("used", "freed", "kept"), [(300, 0, "abc"), (300, 900, "abc"), (520, 0, "bc"), (5000, 0, "c")]
)
def test_it_drops_the_oldest_rows_as_needed_and_never_the_newest(used, freed, kept, process):
    process.used = used
    process.freed = freed
    size_watch.SizeWatch().check()
    assert (process.kept, process.freed) == (kept, 0)


def test_a_process_that_must_stay_large_is_left_alone_until_it_grows(process):
    watch = size_watch.SizeWatch()
    process.used = 3000
    watch.check()
    tidyings = process.tidyings
    watch.check()
    assert process.tidyings == tidyings

    process.used = 1000
    watch.check()
    process.freed = 100
    watch.check()
    assert process.freed == 0
