"""What every part of a workspace shares."""

from __future__ import annotations

from digitpad.places import home
from digitpad.store.trash import Trash
from digitpad.training.catalogue import BUILT_IN, Catalogue
from digitpad.workspace.history import History
from digitpad.workspace.job import FileJob, Inbox, Job
from digitpad.workspace.memory import Memory
from digitpad.workspace.messages import Messages


class Services:
    """A workspace's means to work in threads, to tell the user, to undo and to remember.

    A scratch workspace is given the `main` one. It shares that one's messages, trash and plug-ins,
    and its own memory is never written to the disk.
    """

    def __init__(self, main: Services | None = None) -> None:
        self._main = main
        self._catalogue = BUILT_IN
        self.inbox: Inbox = Inbox(main.inbox if main else None)
        self.messages: Messages = main.messages if main else Messages()
        self.trash: Trash = main.trash if main else Trash()
        self.history = History(self.messages)
        self.files = FileJob(self.inbox)
        self._tell_failures_of(self.files)
        self.files.remarked.connect(self.messages.aside)
        self.memory = Memory(self.inbox, self.messages, None if main else home() / "workspace")
        self.lasting_memory: Memory = main.memory if main else self.memory
        """The memory for what outlives a scratch workspace, such as the list of recent files."""

    @property
    def is_scratch(self) -> bool:
        return self._main is not None

    @property
    def catalogue(self) -> Catalogue:
        """The parts that can be named, which grow with each plug-in that is opened."""
        return self._main.catalogue if self._main else self._catalogue

    @catalogue.setter
    def catalogue(self, catalogue: Catalogue) -> None:
        owner = self._main or self
        owner._catalogue = catalogue

    def job(self) -> Job:
        """Make a job whose failures the user is told of."""
        job = Job(self.inbox)
        self._tell_failures_of(job)
        return job

    def _tell_failures_of(self, job: Job) -> None:
        messages = self.messages
        job.failed.connect(lambda problem: messages.error(problem, cause=job))
        job.recovered.connect(lambda: messages.settle(job))
