"""Which error, remark and progress the window shows, and for how long."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMainWindow, QWidget

from digitpad.gui.notice_cards import Notice, ProgressNotice
from digitpad.gui.notice_places import NoticePlaces
from digitpad.workspace import Workspace
from digitpad.workspace.history import is_undone
from digitpad.workspace.messages import Cause, Message

REMARK_MS = 5000
REMARK_WITH_BUTTONS_MS = 10_000
MS_PER_CHARACTER = 60  # a long remark stays until it can be read to its end


class Notices(QObject):
    """The window's three notices. All its workspaces share one stream of messages."""

    def __init__(
        self, window: QMainWindow, work: Workspace, find_lender: Callable[[], QWidget]
    ) -> None:
        super().__init__(window)
        self._messages = work.messages
        self._error = Notice("error", "alarm", work.messages)
        self._remark = Notice("remark", "remark", work.messages)
        self._progress = ProgressNotice(work.files)
        cards = (self._error, self._remark, self._progress)
        self.places = NoticePlaces(window, cards, find_lender)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._fade)
        work.messages.told.connect(self._tell)
        work.messages.settled.connect(self._take_back)
        work.messages.outdated.connect(self._remark.withdraw_if_it_says)
        work.messages.history_moved.connect(self._withdraw_if_undone)
        self.follow(work)

    def follow(self, work: Workspace) -> None:
        """Turn to another workspace. What was said about the last one no longer applies."""
        self.dismiss()
        self._progress.follow(work.files)
        work.drawings.job.progressed.connect(self._tell_stage, unique=True)

    def dismiss(self) -> None:
        self._error.withdraw()
        self._remark.withdraw()

    def _take_back(self, cause: Cause) -> None:
        error = self._error.message
        if error and error.cause is cause:
            self._error.withdraw()

    def _withdraw_if_undone(self) -> None:
        remark = self._remark.message
        if remark and is_undone(remark):
            self._remark.withdraw()

    def _tell_stage(self, stage: str) -> None:
        self._messages.remark(f"{stage}…")

    def _tell(self, message: Message) -> None:
        if message.is_error:
            self._error.tell(message)
            return
        if is_undone(message):  # the user was quicker than the job that tells of the change
            return
        earlier = self._remark.message
        if earlier and earlier.is_aside and earlier.text != message.text:
            message = replace(message, text=f"{earlier.text} {message.text}")
        self._remark.tell(message)
        least_ms = REMARK_WITH_BUTTONS_MS if message.ways else REMARK_MS
        self._fading.start(max(least_ms, MS_PER_CHARACTER * len(message.text)))

    def _fade(self) -> None:
        if self._remark.underMouse():  # its button must not vanish as it is reached for
            self._fading.start(REMARK_MS)
        else:
            self._remark.withdraw()
