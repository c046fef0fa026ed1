"""Deleting that can be taken back: a file is hidden where it lies, until the trash is emptied."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from digitpad.errors import InputError
from digitpad.store.writing import changing

ABANDONED = 30 * 24 * 3600  # seconds, after which no living window can still want a file back


class Trash:
    """The files that one window has deleted. Another window's are not its to remove."""

    def __init__(self) -> None:
        self._hidden: set[Path] = set()

    @property
    def is_empty(self) -> bool:
        return not self._hidden

    def put(self, path: Path) -> Path:
        """Hide a file, and say where it now is."""
        hidden = path.with_name(f".{int(time.time())}-{secrets.token_hex(8)}.deleted")
        with changing(path):
            path.rename(hidden)
        self._hidden.add(hidden)
        return hidden

    def take_back(self, hidden: Path, path: Path) -> None:
        if hidden not in self._hidden:
            raise InputError("That was erased to make room, so it cannot be brought back.")
        with changing(path):
            hidden.rename(path)
        self._hidden.discard(hidden)

    def empty(self, folders: Iterable[Path]) -> None:
        """Remove this trash's files, and those that a killed window left there long ago."""
        for folder in folders:
            for hidden in folder.glob(".*-*.deleted"):
                with suppress(OSError, ValueError):
                    deleted_at, _, _ = hidden.name.removeprefix(".").partition("-")
                    if hidden in self._hidden or time.time() - int(deleted_at) > ABANDONED:
                        hidden.unlink()
        self._hidden.clear()
