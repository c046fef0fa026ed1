"""What the window remembers between starts, kept beside the user's models."""

from typing import cast

from PySide6.QtCore import QObject, QSettings

from digitpad.files.places import home


class Settings(QSettings):
    def __init__(self, parent: QObject) -> None:
        super().__init__(str(home() / "settings.ini"), QSettings.Format.IniFormat, parent)

    def texts(self, key: str) -> list[str]:
        return [str(item) for item in cast(list[object], self.value(key, [], list))]
