"""Keep what was read from some files in step with the disk."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from digitpad import progress
from digitpad.data.stamps import stamp_of
from digitpad.errors import InputError

T = TypeVar("T")

SECONDS_BETWEEN_TRIES = 0.02


class Watched(Generic[T]):
    """What `read` makes of some files. Making one, and `latest`, take time: call them in a job."""

    def __init__(
        self, paths: Sequence[Path], read: Callable[[], T], is_same: Callable[[T, T], bool]
    ) -> None:
        self._paths = paths
        self._read = read
        self._is_same = is_same
        self._turn = threading.Lock()
        self._stamp = stamp_of(paths)  # taken first, so that a change during reading is noticed
        self.content = read()
        """What the files held when they could last be read."""
        self.problem = ""
        """Why the files could not be read at the last try, if they could not."""

    def latest(self) -> T:
        """Read the files again if they have changed. Unchanged content stays the same object."""
        # Another job may be reading the files. Reporting lets this one be cancelled meanwhile.
        while not self._turn.acquire(timeout=SECONDS_BETWEEN_TRIES):
            progress.report()
        try:
            self._catch_up()
            self.problem = ""
            return self.content
        except InputError as error:
            self.problem = str(error)
            raise
        finally:
            self._turn.release()

    def _catch_up(self) -> None:
        stamp = stamp_of(self._paths)
        if stamp == self._stamp:
            return
        newer = self._read()
        if not self._is_same(self.content, newer):
            self.content = newer
        self._stamp = stamp
