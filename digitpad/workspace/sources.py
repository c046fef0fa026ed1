"""The data sets on offer: MNIST, the user's drawings, and the file that they opened last."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from psygnal import Signal

from digitpad.data import opening
from digitpad.data.editing import Edits
from digitpad.data.safety import UndecidedError
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.scenes.clouds import Cloud, read_cloud
from digitpad.store.export.cleaned_data import note_on_strokes, write_cleaned
from digitpad.treatments import Treatment
from digitpad.wording import counted
from digitpad.workspace.data_source import MNIST, Source, files_at
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.job import Job, nothing
from digitpad.workspace.kept_edits import KeptEdits
from digitpad.workspace.messages import Trouble, Ways
from digitpad.workspace.services import Services
from digitpad.workspace.watching import Watched

MAX_RECENT = 8
UNREADABLE = "The data has changed on disk, and can no longer be read."
# For each option that a refusal may ask for, the buttons that stand for its flags here.
WAYS_OUT: dict[str, dict[str, dict[str, Any]]] = {
    "invert": {"The ink is dark": {"invert": True}, "The ink is bright": {"invert": False}},
    "range": {"Cut to 0–255": {"range": (0, 255)}, "Cut to 0–1": {"range": (0, 1)}},
}


def watch(paths: tuple[Path, ...], told: Treatment) -> Watched[Source]:
    return Watched(paths, partial(Source.read, paths, told), Source.has_rows_of)


Opened = Watched[Source] | Cloud | InputError
"""What comes of opening files: images, a table of points, or a refusal."""


def read_files(paths: tuple[Path, ...], told: Treatment) -> Opened:
    try:
        cloud = read_cloud(paths[0]) if len(paths) == 1 else None
        return cloud or watch(paths, told)
    except InputError as error:
        return error


class Sources:
    """The sources on offer. The file among them is read again when it changes on disk."""

    changed = Signal()
    opened_file = Signal()
    opened_table = Signal()
    changed_on_disk = Signal()
    """A file that was read has other rows now, or can no longer be read, or can be again."""

    def __init__(self, services: Services, drawings: Drawings) -> None:
        self.mnist = MNIST
        self.opened: Source | None = None
        self.table: tuple[str, Cloud] | None = None
        """The name and the points of the last table of two features that was opened."""
        self.table_path: Path | None = None
        self._services = services
        self._drawings = drawings
        self._open_file: Watched[Source] | None = None
        self._other_file: Watched[Source] | None = None
        """The last file that a job read without opening it, such as a model's own data."""
        self._checking = Job(services.inbox)
        self._edits = KeptEdits(services)
        self._edits.changed.connect(self._take_edits)
        self._edits.reload()
        self._take_drawings()
        drawings.changed.connect(self._take_drawings)

    def all(self) -> list[Source]:
        sources = [self.mnist, self.drawings]
        if self.opened:
            sources.append(self.opened)
        return sources

    def at(self, place: Mapping[str, Any]) -> Source | None:
        return next((source for source in self.all() if source.place == place), None)

    def _take_drawings(self) -> None:
        data = self._drawings.data

        def load() -> Dataset:
            if not len(data):
                raise InputError("You have no drawings yet. Draw on the pad, and press Teach it.")
            return data

        paths = [self._drawings.gallery.path]
        self.drawings = Source(data.name, {None: load}, paths, kind="drawings")
        self.changed.emit()

    # Editing

    def can_edit(self, source: Source) -> bool:
        """Whether a source can have edits.

        My drawings cannot, since it is changed in its own store. Nor can MNIST during a lesson,
        whose claims rest on MNIST as it is.
        """
        return source.kind == "file" or (source.kind == "mnist" and not self._services.is_scratch)

    def edit(self, source: Source, change: Callable[[Edits], Edits]) -> Ways:
        """Change a source's edits, store them and announce it. Return a way to undo that."""
        if not self.can_edit(source):
            raise InputError(f"{source.name} cannot be edited here.")
        edits = change(self._edits.at_hand(source.data_set_id))
        if source.kind == "file":  # MNIST is too large to run out of rows, and slow to load
            data = source.unedited(source.first_split)
            edits.check_usable(data)
            self._edits.note_rows(source.data_set_id, data)
        return self._edits.change(source.data_set_id, edits)

    def save_cleaned(self, source: Source, path: Path) -> None:
        """Write a source's edited rows to a new file, in a job, and tell the user."""

        def save() -> str:
            latest = self.up_to_date(source)
            write_cleaned(latest.parts, path, latest.paths, latest.edits)
            saved = f"Saved {counted(latest.row_count, 'row')} to {path}."
            return f"{saved} {note_on_strokes(latest.parts)}".strip()

        self._services.files.queue(save, self._services.messages.remark)

    def _take_edits(self) -> None:
        before = (self.mnist, self.opened)
        self.mnist = self._edited(self.mnist)
        if self.opened:
            self.opened = self._edited(self.opened)
        if (self.mnist, self.opened) != before:
            self.changed.emit()

    def _edited(self, source: Source) -> Source:
        return source.with_edits(self._edits.at_hand(source.data_set_id))

    def _fetch_edited(self, original: Source) -> Source:
        """Return a source with its edits, in a job. One that is on offer is used again."""
        edits = self._edits.fetch(original.data_set_id)
        offered = [source for source in self.all() if source.original is original]
        return (offered[0] if offered else original).with_edits(edits)

    def _follow_move(self, source: Source) -> None:
        """Fetch a source's edits, and tell if they have followed it here. This is in a job."""
        earlier_path = self._edits.follow(source.data_set_id, source.unedited(source.first_split))
        if earlier_path:
            remark = f"This data was at {earlier_path}. Your edits of it have been carried over."
            self._services.inbox.post(partial(self._services.messages.remark, remark))

    # Recent files

    def recent(self) -> list[str]:
        return self._services.lasting_memory.texts("recent")

    def remember(self, path: Path) -> None:
        newest = str(path.absolute())

        def put_first(names: list[str]) -> list[str]:
            others = [name for name in names if name != newest]
            return [newest, *others][:MAX_RECENT]

        self._services.lasting_memory.change_texts("recent", put_first)

    # Opening

    def open(
        self,
        paths: tuple[Path, ...],
        told: Treatment = opening.UNTOLD,
        is_new: bool = True,
        then: Callable[[], object] = nothing,
    ) -> None:
        """Open files in a job. If that fails, or is cancelled, the open data stays as it was.

        Data that `is_new` to the user joins the recent files, and is brought into view.
        """

        def open_with(overrides: dict[str, Any]) -> None:
            self.open(paths, replace(told, **overrides), is_new, then)

        def take(result: Opened) -> None:
            if isinstance(result, InputError):
                self._refuse(result, open_with)
                return
            self._services.messages.settle(Trouble.OPENING)
            if isinstance(result, Watched):
                self._take_file(result)
            else:
                self.table = (paths[0].name, result)
                self.table_path = paths[0]
            self.changed.emit()
            if is_new:
                self._announce_opened(paths, is_table=isinstance(result, Cloud))
            then()

        def read() -> Opened:
            result = read_files(paths, told)
            if isinstance(result, Watched):
                self._follow_move(result.content)
            return result

        self._services.files.start(read, take)

    def reopen(self, place: Mapping[str, Any]) -> None:
        """Open the files of a stored place, unless they are open."""
        if self.at(place):
            return
        self.open(*files_at(place), is_new=False)

    def override(self, **told: Any) -> None:
        if self.opened:
            self.open(tuple(self.opened.paths), replace(self.opened.told, **told))

    def _refuse(self, error: InputError, open_with: Callable[[dict[str, Any]], None]) -> None:
        """Tell why files were not opened. If the user can settle it, offer each answer."""
        answers = WAYS_OUT.get(error.option, {}) if isinstance(error, UndecidedError) else {}
        ways = {label: partial(open_with, overrides) for label, overrides in answers.items()}
        self._services.messages.error(str(error), ways, Trouble.OPENING)

    def _take_file(self, file: Watched[Source]) -> None:
        self._checking.cancel()
        self._open_file = file
        self._other_file = None
        self.opened = self._edited(file.content)

    def _announce_opened(self, paths: tuple[Path, ...], is_table: bool) -> None:
        if len(paths) == 1:
            self.remember(paths[0])
        if is_table:
            self.opened_table.emit()
        else:
            self.opened_file.emit()

    # Keeping up with the disk

    def check_disk(self) -> None:
        """Read again, in the background, the files that have changed since they were read."""
        self._edits.reload()
        watched = self._watched_files()

        def check() -> None:
            for file in watched:
                with suppress(InputError):  # `_take_change` tells of it, and only once
                    self._latest(file)

        if watched and not self._checking.busy:
            self._checking.start(check)

    def up_to_date(self, source: Source) -> Source:
        """Return a source as it is on disk now, with its present edits. Call this in a job."""
        if source.kind == "mnist":
            return self._fetch_edited(MNIST)
        if source.kind != "file":
            return source
        return self.read(tuple(source.paths), source.told)

    def read(self, paths: tuple[Path, ...], told: Treatment) -> Source:
        """Return files as they are on disk now, without opening them. Call this in a job."""
        for file in self._watched_files():
            if file.content.paths == paths and file.content.told == told:
                return self._fetch_edited(self._latest(file))
        file = watch(paths, told)
        self._other_file = file
        return self._fetch_edited(file.content)

    def _watched_files(self) -> list[Watched[Source]]:
        return [file for file in (self._open_file, self._other_file) if file]

    def _latest(self, file: Watched[Source]) -> Source:
        """Read a file if it has changed. This is in a job, so the change is posted to the inbox."""
        before = (file.content, file.problem)
        try:
            return file.latest()
        except InputError as error:
            raise InputError(f"{UNREADABLE} {error}") from None
        finally:
            if (file.content, file.problem) != before:
                self._services.inbox.post(partial(self._take_change, file))

    def _take_change(self, file: Watched[Source]) -> None:
        if file is self._open_file:
            self._take_change_of_open_file(file)
        self.changed_on_disk.emit()

    def _take_change_of_open_file(self, file: Watched[Source]) -> None:
        messages = self._services.messages
        if file.problem:
            messages.lasting_error(f"{UNREADABLE} {file.problem}", Trouble.DATA_ON_DISK)
            return
        messages.settle(Trouble.DATA_ON_DISK)
        source = file.content
        is_newer = self.opened is None or source is not self.opened.original
        if is_newer:
            self.opened = self._edited(source)
            self.changed.emit()
            rows = counted(source.row_count, "row")
            messages.remark(
                f"{source.name} has changed on disk, so it was read again. It has {rows}."
            )
