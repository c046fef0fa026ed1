"""A choice among the data sets on offer. It moves to a file when one is opened."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from digitpad.gui.widgets.controls import Combo
from digitpad.workspace.sources import Source, Sources


class SourcePicker(Combo):
    changed = Signal()
    """Another data set was picked, or the picked one has new content."""

    def __init__(
        self, sources: Sources, key: str, name: str, hint: str, extras: Sequence[str] = ()
    ) -> None:
        super().__init__(key, name, hint, lambda: self._announce(), least=110)
        self._sources, self._extras = sources, extras
        self._shown: tuple[Source | None, str] | None = None
        self._list()
        self._go_to_file()
        sources.changed.connect(self._list)
        sources.opened_file.connect(self._go_to_file)

    @property
    def source(self) -> Source | None:
        """None while one of the extras is picked."""
        sources = self._sources.all()
        return sources[self.currentIndex()] if self.currentIndex() < len(sources) else None

    def pick(self, source: Source) -> None:
        self.setCurrentIndex(self._sources.all().index(source))
        self._announce()

    def _list(self) -> None:
        names = [*(source.name for source in self._sources.all()), *self._extras]
        self.offer(names, max(self.currentIndex(), 0))
        self._announce()

    def _go_to_file(self) -> None:
        if self._sources.opened:
            self.pick(self._sources.opened)

    def _announce(self) -> None:
        if self._shown != (now := (self.source, self.currentText())):
            self._shown = now
            self.changed.emit()
