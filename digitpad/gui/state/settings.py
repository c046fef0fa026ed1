"""What the window remembers between starts, kept beside the user's models."""

from typing import TypeVar

from PySide6.QtCore import QObject, QSettings

from digitpad.files.places import home

T = TypeVar("T")


class Settings(QSettings):
    def __init__(self, parent: QObject) -> None:
        super().__init__(str(home() / "settings.ini"), QSettings.Format.IniFormat, parent)

    def get(self, key: str, default: T) -> T:
        """The file can be damaged or edited, so a value of another type counts as missing."""
        value = self.value(key)
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str) -> list[str]:
        values: list[object] = self.get(key, []) or [
            self.get(key, "")
        ]  # a list of one is stored as text
        return [value for value in values if value and isinstance(value, str)]
