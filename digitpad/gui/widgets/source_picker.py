"""A choice among the data sets on offer."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from digitpad.gui.widgets.controls import Combo
from digitpad.workspace.sources import Source, Sources


class SourcePicker(Combo):
    """A list of the workspace's data sets, which moves to a file when one is opened.

    `extras` are further items after them, which the picker's owner gives a meaning.
    """

    changed = Signal()
    """Another data set was picked, or the picked one has new content."""

    def __init__(
        self, sources: Sources, key: str, name: str, hint: str, extras: Sequence[str] = ()
    ) -> None:
        super().__init__(key, name, hint, self._tell_if_changed, least=110)
        self._sources = sources
        self._extras = extras
        self._last_told: tuple[Source | None, str] | None = None
        self._list_sources()
        self._pick_open_file()
        sources.changed.connect(self._list_sources)
        sources.opened_file.connect(self._pick_open_file)

    @property
    def source(self) -> Source | None:
        """The picked data set, or None while one of the extras is picked."""
        sources = self._sources.all()
        index = self.currentIndex()
        return sources[index] if index < len(sources) else None

    def pick(self, source: Source) -> None:
        self.setCurrentIndex(self._sources.all().index(source))
        self._tell_if_changed()

    def _list_sources(self) -> None:
        names = [source.name for source in self._sources.all()]
        index = max(self.currentIndex(), 0)  # an empty list's index is -1
        self.offer([*names, *self._extras], index)
        self._tell_if_changed()

    def _pick_open_file(self) -> None:
        if self._sources.opened:
            self.pick(self._sources.opened)

    def _tell_if_changed(self) -> None:
        picked = (self.source, self.currentText())
        if picked != self._last_told:
            self._last_told = picked
            self.changed.emit()
