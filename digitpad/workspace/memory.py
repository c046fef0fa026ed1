"""What comes back at the next start: a small JSON file for each thing, written as it changes."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from time import monotonic, sleep
from typing import Any, TypeVar

from digitpad.store.writing import changing, writing
from digitpad.workspace.job import Inbox, Job
from digitpad.workspace.messages import Messages, Trouble

T = TypeVar("T")

SECONDS_BETWEEN_WRITES = 0.1  # a drag makes an edit for every frame, and writing each slows it down

Edit = Callable[[Any], Any]
"""A function that is given a remembered value, and returns the value to remember in its place."""


class Memory:
    """JSON values by key. Without a folder, they last only as long as this object does."""

    def __init__(self, inbox: Inbox, messages: Messages, folder: Path | None) -> None:
        self._folder = folder
        self._messages = messages
        self._job = Job(inbox, self._warn_once)
        self._job.recovered.connect(self._take_warning_back)
        self._has_warned = False
        self._owed: dict[str, Any] = {}
        """The values that are still to be written. Only the job's thread uses them."""
        self._values: dict[str, Any] = {}
        self._unwritten: SimpleQueue[tuple[str, Edit]] = SimpleQueue()
        self._next_write_time = monotonic()

    def get(self, key: str, default: T) -> T:
        """Return a key's value, or the default if the value is missing or of another type."""
        value = self._value(key)
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str) -> list[str]:
        return texts_in(self._value(key))

    def set(self, key: str, value: object) -> None:
        if value != self._value(key):
            self._edit(key, lambda _: value)

    def change_texts(self, key: str, edit: Callable[[list[str]], list[str]]) -> None:
        """Edit a list of texts, and leave no text in it twice.

        The edit is made again on what the file holds when it is written, so that another window's
        changes are kept.
        """
        self._edit(key, lambda old: list(dict.fromkeys(edit(texts_in(old)))))

    def _value(self, key: str) -> Any:
        if key not in self._values:
            self._values[key] = read_value(self._folder, key) if self._folder else None
        return self._values[key]

    def _edit(self, key: str, edit: Edit) -> None:
        self._values[key] = edit(self._value(key))
        if not self._folder:
            return
        self._unwritten.put((key, edit))
        if self._unwritten.qsize() == 1:  # otherwise it goes with the edits that are waiting
            self._job.queue(partial(self._write_edits, self._folder))

    def _write_edits(self, folder: Path) -> None:
        """Write each file once, however many edits of it are waiting."""
        sleep(max(self._next_write_time - monotonic(), 0))
        self._next_write_time = monotonic() + SECONDS_BETWEEN_WRITES
        values = self._owed
        while not self._unwritten.empty():
            key, edit = self._unwritten.get()
            if key not in values:
                values[key] = read_value(folder, key)
            values[key] = edit(values[key])
        for key, value in list(values.items()):
            write_value(folder, key, value)
            del values[key]  # one that fails stays, and is written with the next edit

    def _warn_once(self, problem: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            warning = f"Your drawing, code and settings will not be kept. {problem}"
            self._messages.error(warning, cause=Trouble.MEMORY)

    def _take_warning_back(self) -> None:
        self._has_warned = False
        self._messages.settle(Trouble.MEMORY)


def read_value(folder: Path, key: str) -> Any:
    """Return None if the key's file is missing or damaged."""
    with suppress(OSError, ValueError, RecursionError):
        return json.loads((folder / f"{key}.json").read_bytes())
    return None


def write_value(folder: Path, key: str, value: object) -> None:
    with changing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with writing(folder / f"{key}.json", None) as file:
        file.write(json.dumps(value).encode())


def texts_in(value: object) -> list[str]:
    """Return the texts in a list that was read from a file. Anything but a list has none."""
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, str)]
