"""What every part of a workspace shares."""

from digitpad.files.store.trash import Trash
from digitpad.workspace.history import History
from digitpad.workspace.job import FileJob, Inbox, Job
from digitpad.workspace.memory import Memory
from digitpad.workspace.messages import Messages


class Basics:
    def __init__(self) -> None:
        self.inbox, self.messages, self.trash = Inbox(), Messages(), Trash()
        self.history = History(self.messages)
        self.files = FileJob(self.inbox, self.messages.error)
        self.files.remarked.connect(self.messages.remark)
        self.memory = Memory(self.inbox, self.messages)

    def job(self) -> Job:
        """One whose failures the user is told of."""
        return Job(self.inbox, self.messages.error)
