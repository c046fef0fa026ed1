"""What the window remembers of its own looks. The user's work is the workspace's to keep."""

from typing import TypeVar

from PySide6.QtCore import QObject, QSettings

from digitpad.places import home
from digitpad.workspace.models import SAVED

T = TypeVar("T")


class Settings(QSettings):
    def __init__(self, parent: QObject) -> None:
        super().__init__(str(home() / "settings.ini"), QSettings.Format.IniFormat, parent)

    def get(self, key: str, default: T) -> T:
        """The file can be damaged or edited, so a value of another type counts as missing."""
        value = self.value(key)
        return value if isinstance(value, type(default)) else default

    def hand_over(self) -> dict[str, list[str]]:
        """Version 0.1 kept these here. They move to the workspace's memory."""
        moves = {"model": ("models", SAVED), "taught": ("taught", SAVED), "recent": ("recent", "")}
        moved = {}
        for old, (new, prefix) in moves.items():
            values: list[object] = self.get(old, []) or [self.get(old, "")]  # one is stored as text
            moved[new] = [prefix + value for value in values if value and isinstance(value, str)]
            self.remove(old)
        return moved
