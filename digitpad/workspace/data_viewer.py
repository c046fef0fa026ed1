"""The scene of Data: its state, applied to the data sets on offer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from digitpad.scenes.data_view.data_state import PAGE_CAPTIONS, SPLIT_CAPTIONS, DataState
from digitpad.scenes.scene import Remembering, Scene
from digitpad.workspace.data_source import Source
from digitpad.workspace.sources import Sources


class DataViewer(Scene[DataState]):
    """Which data set, split and page the Data tab shows. It turns to any file that is opened."""

    def __init__(self, memory: Remembering, sources: Sources) -> None:
        super().__init__(DataState, memory)
        self._sources = sources
        sources.opened_file.connect(self._turn_to_file)

    @property
    def source(self) -> Source:
        """The state's data set or, failing that, the open file, or MNIST."""
        sources = self._sources.all()
        stated = [source for source in sources if source.kind == self.state.data]
        return stated[0] if stated else self._sources.opened or sources[0]

    @property
    def splits(self) -> list[str]:
        """The splits that the data set has. It may have none."""
        return [split for split in SPLIT_CAPTIONS if split in self.source.parts]

    @property
    def in_effect(self) -> DataState:
        source = self.source
        if self.state.data in (None, source.kind):
            state = replace(self.state, data=source.kind)
        else:  # its class and its row were of a file that is not open
            state = DataState(data=source.kind, view=self.state.view)
        splits = self.splits
        if splits and state.split not in splits:
            state = replace(state, split=splits[0])
        if state.page not in self.pages:
            state = replace(state, page="images")
        return state

    @property
    def pages(self) -> dict[str, str]:
        """The title of each page that the data set has."""
        pages = dict(PAGE_CAPTIONS)
        if not has_writers(self.source):
            del pages["writers"]
        return pages

    def offered(self, name: str) -> Mapping[str, str]:
        if name == "data":
            return {source.kind: source.name for source in self._sources.all()}
        return super().offered(name)

    def change(self, **values: Any) -> None:
        self.show(self.in_effect.changed(**values))

    def _turn_to_file(self) -> None:
        opened = self._sources.opened
        page = "writers" if opened and is_classwork(opened) else "images"
        self.change(data="file", row=1, writer="", page=page)


def has_writers(source: Source) -> bool:
    """Whether a source gets a Writers page. One writer is enough, since more can be added."""
    if source.kind != "file":
        return False
    data = source.unedited(source.first_split)
    return data.writers is not None or bool(data.sole_writer or data.strokes)


def is_classwork(source: Source) -> bool:
    """Whether it has the labelled rows of several writers."""
    data = source.unedited(source.first_split)
    return data.writers is not None and bool(data.classes)
