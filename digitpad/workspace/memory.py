"""What comes back at the next start: a small JSON file for each thing, written as it changes."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from digitpad.places import home
from digitpad.store.writing import changing, writing
from digitpad.workspace.job import Inbox, Job
from digitpad.workspace.messages import Messages

T = TypeVar("T")


class Memory:
    def __init__(self, inbox: Inbox, messages: Messages) -> None:
        self._folder, self._messages = home() / "workspace", messages
        self._job, self._has_failed = Job(inbox, self._warn), False
        self._known: dict[str, Any] = {}
        self._edits: SimpleQueue[tuple[str, Callable[[Any], Any]]] = SimpleQueue()

    def get(self, key: str, default: T) -> T:
        """The file can be damaged or edited, so a value of another type counts as missing."""
        value = self._value(key)
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str) -> list[str]:
        return texts_in(self._value(key))

    def set(self, key: str, value: object) -> None:
        if value != self._value(key):
            self._edit(key, lambda _: value)

    def change_texts(self, key: str, edit: Callable[[list[str]], list[str]]) -> None:
        """The edit is made again on what the file holds by then, which keeps another window's."""
        self._edit(key, lambda old: list(dict.fromkeys(edit(texts_in(old)))))

    def _value(self, key: str) -> Any:
        if key not in self._known:
            self._known[key] = self._read(key)
        return self._known[key]

    def _edit(self, key: str, edit: Callable[[Any], Any]) -> None:
        self._known[key] = edit(self._value(key))
        self._edits.put((key, edit))
        self._job.queue(self._write)

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def _read(self, key: str) -> Any:
        with suppress(OSError, ValueError, RecursionError):
            return json.loads(self._path(key).read_bytes())
        return None

    def _write(self) -> None:
        """A burst of edits is written once."""
        values: dict[str, Any] = {}
        while not self._edits.empty():
            key, edit = self._edits.get()
            values[key] = edit(values[key] if key in values else self._read(key))
        for key, value in values.items():
            with changing(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
            with writing(self._path(key), None) as file:
                file.write(json.dumps(value).encode())

    def _warn(self, problem: str) -> None:
        if not self._has_failed:
            self._has_failed = True
            self._messages.error(f"Your drawing and settings will not be kept. {problem}")


def texts_in(value: object) -> list[str]:
    return [text for text in value if isinstance(text, str)] if isinstance(value, list) else []
