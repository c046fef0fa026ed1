"""What every part of a workspace shares."""

from digitpad.store.trash import Trash
from digitpad.training.catalogue import BUILT_IN
from digitpad.workspace.history import History
from digitpad.workspace.job import FileJob, Inbox, Job
from digitpad.workspace.memory import Memory
from digitpad.workspace.messages import Messages


class Services:
    def __init__(self) -> None:
        self.inbox, self.messages, self.trash = Inbox(), Messages(), Trash()
        self.catalogue = BUILT_IN
        """The parts that can be named, which grow with each plug-in that is opened."""
        self.history = History(self.messages)
        self.files = FileJob(self.inbox, self.messages.error)
        self.files.remarked.connect(self.messages.remark)
        self.memory = Memory(self.inbox, self.messages)

    def job(self) -> Job:
        """One whose failures the user is told of."""
        return Job(self.inbox, self.messages.error)
