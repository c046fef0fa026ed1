"""Open the files of one source: unpack its archives, and note which files have been read."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from digitpad.data import names
from digitpad.data.folders import Folder
from digitpad.data.formats import (
    COMPRESSED,
    FORMATS,
    Format,
    drawings_database,
    format_by_content,
    format_of,
)
from digitpad.data.formats.raw import Bundle, Raw
from digitpad.data.passing_over import unread_in
from digitpad.data.refusals import why_refused
from digitpad.data.safety import FileError, reading
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

MAX_UNPACKINGS = 8  # archives within archives, and sheets of labels beside them
GALLERY = Format("a database of drawings", (drawings_database.SUFFIX,), drawings_database.read_raw)


class SourceFiles(ExitStack):
    """The files of one source. Archives are unpacked into folders that last until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._unpacked: dict[Path, Path] = {}
        """The temporary folder of each archive."""
        self._read: set[str] = set()

    def content(self, path: Path) -> Array | Raw | Bundle | Folder:
        """What a file holds. An archive gives its one file's content, or else a folder."""
        self.note_read(path)
        found = format_of_file(path)
        if found.read:
            return found.read(path)
        inside = Folder(self._unpack(path, found))
        while len(inside.folders) == 1 and not inside.files and not inside.pictures:
            if names.split_of(inside.folders[0].name):
                break
            inside = Folder(inside.folders[0])  # the folder that was packed
        if len(inside.files) == 1 and not inside.folders and not inside.pictures:
            with self.reading(inside.files[0]):
                return self.content(inside.files[0])
        return inside

    def _unpack(self, path: Path, found: Format) -> Path:
        assert found.unpack
        if path not in self._unpacked:
            if len(self._unpacked) == MAX_UNPACKINGS:
                raise InputError("it is an archive of archives; unpack it, and open the folder.")
            temporary = TemporaryDirectory(prefix="digitpad-", ignore_cleanup_errors=True)
            self._unpacked[path] = Path(self.enter_context(temporary))
            found.unpack(path, self._unpacked[path])
        return self._unpacked[path]

    def unread(self, path: Path) -> list[str]:
        """The files in the source at this path, and in its archives, that nothing has read."""
        roots = [path] if path.is_dir() else []
        roots += self._unpacked.values()
        return [name for root in roots for name in unread_in(root, self._read)]

    def note_read(self, *paths: Path | str) -> None:
        self._read.update(map(str, paths))

    def shown(self, text: str) -> str:
        """The text with each temporary folder called by the name of its archive."""
        for archive, folder in reversed(self._unpacked.items()):
            text = text.replace(str(folder / "arrays.npz"), str(archive))
            text = text.replace(str(folder), str(archive))
        return names.as_packed(text) if self._unpacked else text

    def with_names_shown(self, data: Dataset) -> Dataset:
        """The data set with no temporary folder in any of its texts."""
        return replace(
            data,
            sources=[self.shown(source) for source in data.sources],
            changes=tuple(self.shown(change) for change in data.changes),
            unused_files={self.shown(name): why for name, why in data.unused_files.items()},
            label_problem=self.shown(data.label_problem),
        )

    @contextmanager
    def reading(self, path: Path) -> Iterator[None]:
        """As `safety.reading`, with the names that the user knows in the message."""
        found = format_of(path.name)
        try:
            with reading(path, found.kind if found else "data"):
                yield
        except FileError as error:
            error.args = (self.shown(str(error)),)
            error.cause = self.shown(error.cause)
            raise


def format_of_file(path: Path) -> Format:
    """The format that a file's name or its first bytes tell. Any other file is refused."""
    if path.stat().st_size == 0:
        raise InputError("it is empty.")
    why = why_refused(path)
    if why:
        raise InputError(why)
    found = GALLERY if path.suffix.lower() == drawings_database.SUFFIX else format_of(path.name)
    if found is None or found.endings == COMPRESSED:
        found = format_by_content(path) or found
    if found is None:
        endings = ", ".join(known.endings[0] for known in FORMATS).replace("ubyte", "-ubyte")
        raise InputError(f"its name does not end like data that can be read ({endings}).")
    return found
