"""The data sets on offer: MNIST, the user's drawings, and the file that they opened last."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from digitpad.engine.dataset import Dataset, Split
from digitpad.engine.model import Model
from digitpad.errors import InputError
from digitpad.files.data import read_data, read_mnist
from digitpad.gui.state.drawings import Drawings
from digitpad.gui.state.job import Job


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    load: Callable[[Split], Dataset]
    """A source without splits gives all its rows for either. Only MNIST takes time to load."""
    path: Path | None = None
    transposed: bool = False


MNIST = Source("MNIST", read_mnist)


class Sources(QObject):
    changed = Signal()
    opened_file = Signal(object)

    def __init__(self, parent: QObject, drawings: Drawings, files: Job) -> None:
        super().__init__(parent)
        self.opened: Source | None = None
        self._drawings, self._files = drawings, files
        self._take_drawings()
        drawings.changed.connect(self._take_drawings)

    def all(self) -> list[Source]:
        return [MNIST, self.drawings, *([self.opened] if self.opened else [])]

    def open(self, path: Path) -> None:
        """If that fails, or is cancelled, the open data set stays as it was."""

        def read() -> Source:
            training = read_data(path, "training")
            test = read_data(path, "test") if training.split else training
            return Source(path.name, loader(training, test), path)

        self._files.start(read, self._open)

    def transpose(self) -> None:
        if source := self.opened:

            def flip() -> Source:
                training = source.load("training").transposed()
                test = source.load("test").transposed() if training.split else training
                return replace(
                    source, load=loader(training, test), transposed=not source.transposed
                )

            self._files.start(flip, self._replace)

    def _open(self, source: Source) -> None:
        self._replace(source)
        self.opened_file.emit(source.path)

    def _replace(self, source: Source) -> None:
        self.opened = source
        self.changed.emit()

    def _take_drawings(self) -> None:
        data = self._drawings.data

        def load(split: Split) -> Dataset:
            if not len(data):
                raise InputError("You have no drawings yet. Draw on the pad, and press Teach it.")
            return data

        self.drawings = Source(data.name, load, self._drawings.gallery.path)
        self.changed.emit()


def loader(training: Dataset, test: Dataset) -> Callable[[Split], Dataset]:
    _ = training.is_mnist, training.brightness  # worked out here, off the GUI thread, and cached
    return lambda split: training if split == "training" else test


def origin_of(model: Model, sources: list[Source]) -> Source | None:
    """The source that holds the rows the model was trained on, if it is at hand."""
    if model.trained_on.is_mnist:
        return MNIST
    for source in sources:
        with suppress(InputError):  # an empty gallery
            if (
                source is not MNIST
                and source.load("training").fingerprint == model.trained_on.fingerprint
            ):
                return source
    return None
