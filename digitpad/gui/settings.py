"""What the window remembers of its own looks. The user's work is the workspace's to keep."""

from typing import TypeVar

from PySide6.QtCore import QObject, QSettings

from digitpad.places import home
from digitpad.store.migrations import memory_from_settings

T = TypeVar("T")


class Settings(QSettings):
    """The file settings.ini in the user's data folder."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(str(home() / "settings.ini"), QSettings.Format.IniFormat, parent)

    def get(self, key: str, default: T) -> T:
        """Read a setting. The file may be damaged, so a value of another type counts as missing."""
        value = self.value(key)
        return value if isinstance(value, type(default)) else default

    def hand_over(self) -> dict[str, list[str]]:
        """Remove what version 0.1 kept here, and return it by its keys in the memory."""
        return memory_from_settings(self._take_texts)

    def _take_texts(self, key: str) -> list[str]:
        stored = self.value(key)
        self.remove(key)
        values = stored if isinstance(stored, list) else [stored]  # Qt stores a list of one as text
        return [value for value in values if value and isinstance(value, str)]
