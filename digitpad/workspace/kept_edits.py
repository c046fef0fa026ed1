"""Each data set's edits as they now are. The database is only touched in a job."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from psygnal import Signal

from digitpad.data.editing import NO_EDITS, Edits
from digitpad.data.editing.samples import sample_of
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.store.edit_store import MNIST_ID, EditEntry, EditStore, changed_entries, with_entries
from digitpad.workspace.job import Job
from digitpad.workspace.messages import Ways
from digitpad.workspace.services import Services


class KeptEdits:
    """The edits of every data set. A scratch workspace starts with none, and stores none."""

    changed = Signal()

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = None if services.is_scratch else EditStore()
        self._edits: dict[str, Edits] = {}
        self._unwritten: list[tuple[str, Sequence[EditEntry]]] = []
        """The changes still to be written, oldest first. One that fails goes with the next."""
        self._unsampled: dict[str, Dataset] = {}
        """The rows of the data sets whose samples are still to be written."""
        self._job = Job(services.inbox, self._warn)
        self._job.recovered.connect(lambda: services.messages.settle(self._job))

    def at_hand(self, data_set: str) -> Edits:
        """The edits that have been read, which are none until `fetch` or `reload` has run."""
        return self._edits.get(data_set, NO_EDITS)

    def fetch(self, data_set: str) -> Edits:
        """Return a data set's edits, read from the database the first time. Call this in a job."""
        if self._store and data_set not in self._edits:
            try:
                self._edits.setdefault(data_set, self._store.read(data_set))
            except InputError as error:  # the data itself can still be used
                self._services.inbox.post(partial(self._warn, str(error)))
        return self.at_hand(data_set)

    def follow(self, data_set: str, data: Dataset) -> Path | None:
        """Fetch edits, which may be from before the data moved. If so, return where it was.

        Call this in a job.
        """
        if self.fetch(data_set) or not self._store or not self._store.path.exists():
            return None
        try:
            earlier_path = self._store.carry_over(data_set, sample_of(data))
            if earlier_path:
                self._edits[data_set] = self._store.read(data_set)
                self._services.inbox.post(self.reload)  # the earlier path has none now
        except InputError as error:
            self._services.inbox.post(partial(self._warn, str(error)))
            return None
        return earlier_path

    def note_rows(self, data_set: str, data: Dataset) -> None:
        """Store a sample of a data set's unedited rows with its next change."""
        if self._store:
            self._unsampled[data_set] = data

    def change(self, data_set: str, edits: Edits) -> Ways:
        """Put new edits in the place of a data set's, and return the way to undo that."""
        before = self.at_hand(data_set)
        # Only these entries are flipped, so whatever else has been edited since stays.
        to_flip = changed_entries(edits, before)

        def flip() -> None:
            now = self.at_hand(data_set)
            flipped = with_entries(now, to_flip)
            to_flip[:] = changed_entries(flipped, now)
            self._take(data_set, flipped)

        if not to_flip:
            return {}
        self._take(data_set, edits)
        return self._services.history.add(flip)

    def reload(self) -> None:
        """Read the database again, since another window may have changed it."""
        store = self._store
        if not store or not store.path.exists():
            return
        data_sets = {MNIST_ID, *self._edits}

        def read_all() -> dict[str, Edits]:
            self._write(store)
            return {data_set: store.read(data_set) for data_set in data_sets}

        self._job.start(read_all, self._take_stored)

    def _take_stored(self, stored: dict[str, Edits]) -> None:
        newer = {key: edits for key, edits in stored.items() if edits != self.at_hand(key)}
        self._edits.update(newer)
        self.changed.emit()

    def _take(self, data_set: str, edits: Edits) -> None:
        entries = changed_entries(self.at_hand(data_set), edits)
        self._edits[data_set] = edits
        if self._store:
            self._job.cancel()  # what is being read lacks this change
            self._unwritten.append((data_set, entries))
            self._job.queue(partial(self._write, self._store))
            self.reload()
        self.changed.emit()

    def _write(self, store: EditStore) -> None:
        while self._unwritten:
            store.write(*self._unwritten[0])
            del self._unwritten[0]
        while self._unsampled:
            data_set, data = self._unsampled.popitem()
            store.write_sample(data_set, sample_of(data))

    def _warn(self, problem: str) -> None:
        warning = f"Your edits of data cannot be read or kept. {problem}"
        self._services.messages.error(warning, cause=self._job)
