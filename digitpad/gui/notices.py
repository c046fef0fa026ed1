"""Errors, remarks and a file's progress. They float over the window, so that nothing jumps."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.workspace import Workspace
from digitpad.workspace.job import FileJob
from digitpad.workspace.messages import Message, Messages

REMARK_MS = 5000
REMARK_WITH_BUTTONS_MS = 10_000
MS_PER_CHARACTER = 60  # a long remark stays until it can be read to its end
PATIENCE_MS = 200  # work that is done sooner is not worth a notice
MAX_CHARACTERS = 600
PROGRESS_STEPS = 1000

PADDING = (14, 7, 7, 7)
MAX_WIDTH = 760
PROGRESS_WIDTH = 480
TRIM_WIDTH = 84  # a notice's padding, its gaps and its Dismiss button
DISTANCE_FROM_CORNER = 22


class Notice(Card):
    """A message, with a button for each thing that can be done about it."""

    def __init__(self, key: str, look: str, messages: Messages) -> None:
        self._text = named(Label().wrapped(), key)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._button_row = row()
        dismiss = Button(
            f"dismiss_{key}", "Dismiss", "Hide this.", None, "quiet", "x", is_bare=True
        )
        super().__init__(row((self._text, 1), self._button_row, dismiss), look=look)
        self.box.padded(*PADDING)
        self._key = key
        self._messages = messages
        self._buttons: list[Button] = []
        dismiss.clicked.connect(self.hide)

    def wanted_width(self) -> float:
        buttons_width = self._button_row.sizeHint().width() / theme.now.scale
        return theme.width_of(self._text.text()) + buttons_width + TRIM_WIDTH

    def tell(self, message: Message) -> None:
        self._remove_buttons()
        for index, (label, way) in enumerate(message.ways.items()):
            button = Button(f"{self._key}_way_{index}", label, label, partial(self._take, way))
            self._buttons.append(button)
            self._button_row.addWidget(button)
            button.show()
        text = message.text
        if len(text) > MAX_CHARACTERS:
            text = text[:MAX_CHARACTERS] + "…"
        self._text.setText(text)
        self.show()
        QAccessible.updateAccessibility(QAccessibleEvent(self._text, QAccessible.Event.Alert))

    def withdraw(self) -> None:
        """Hide the notice, and let go of the workspace that its buttons act on."""
        self.hide()
        self._remove_buttons()

    def _remove_buttons(self) -> None:
        for button in self._buttons:
            button.setParent(None)
            button.deleteLater()
        self._buttons = []

    def _take(self, way: Do) -> None:
        self.hide()
        with self._messages.catching():
            way()


class ProgressNotice(Card):
    """How far the reading or writing of a file has come, with a button to cancel it."""

    def __init__(self, files: FileJob) -> None:
        self._stage = TextLine()
        self._bar = named(QProgressBar(textVisible=False), "file_progress", "Progress")
        hint = "Stop this, and leave everything as it was."
        cancel = Button("cancel", "Cancel", hint, lambda: self._files.cancel_current())
        super().__init__(row((self._stage, 2), (self._bar, 1), cancel), look="remark")
        self.box.padded(*PADDING)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self.show)
        self._files: FileJob = files

    def follow(self, files: FileJob) -> None:
        self._files.busy_changed.disconnect(self._show_busy)
        self._files.progressed.disconnect(self._show_progress)
        self._files = files
        files.busy_changed.connect(self._show_busy)
        files.progressed.connect(self._show_progress)
        self._show_busy(files.busy)

    def wanted_width(self) -> float:
        return PROGRESS_WIDTH

    def _show_busy(self, busy: bool) -> None:
        self._show_progress("Working", None)
        self.hide()
        if busy:
            self._patience.start()
        else:
            self._patience.stop()

    def _show_progress(self, stage: str, fraction: float | None) -> None:
        self._stage.setText(f"{stage}…")
        show_fraction(self._bar, fraction)


def show_fraction(bar: QProgressBar, fraction: float | None) -> None:
    if fraction is None:
        bar.setRange(0, 0)  # Qt then shows a bar that moves to and fro
    else:
        bar.setRange(0, PROGRESS_STEPS)
        bar.setValue(round(PROGRESS_STEPS * fraction))


class Notices(QObject):
    """The window's three notices. All its workspaces share one stream of messages."""

    def __init__(self, window: QWidget, work: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._messages = work.messages
        self._error = Notice("error", "alarm", work.messages)
        self._remark = Notice("remark", "remark", work.messages)
        self._progress = ProgressNotice(work.files)
        self._cards = (self._error, self._remark, self._progress)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._remark.hide)
        for card in self._cards:
            card.setParent(window)
            card.installEventFilter(self)
        window.installEventFilter(self)
        work.messages.told.connect(self._tell)
        self.follow(work)

    def follow(self, work: Workspace) -> None:
        """Turn to another workspace. What was said about the last one no longer applies."""
        self._error.withdraw()
        self._remark.withdraw()
        self._progress.follow(work.files)
        work.drawings.job.progressed.connect(self._tell_stage, unique=True)
        signs_of_success = (
            work.trainer.began,
            work.sources.opened_file,
            work.plugged_in,
            work.runs.kept_after_all,
        )
        for signal in signs_of_success:
            signal.connect(self._hide_error, unique=True)

    def _hide_error(self) -> None:
        self._error.hide()

    def _tell_stage(self, stage: str) -> None:
        self._messages.remark(f"{stage}…")

    def _tell(self, message: Message) -> None:
        if message.is_error:
            self._error.tell(message)
        else:
            self._remark.tell(message)
            least_ms = REMARK_WITH_BUTTONS_MS if message.ways else REMARK_MS
            self._fading.start(max(least_ms, MS_PER_CHARACTER * len(message.text)))
        self.restyle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_resized = watched is self._window and event.type() == QEvent.Type.Resize
        is_shown_or_hidden = event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent)
        if is_resized or is_shown_or_hidden:
            self.restyle()
        return False

    def restyle(self) -> None:
        """Stack the notices in the bottom right corner, away from the pad."""
        margin = theme.px(DISTANCE_FROM_CORNER)
        right = self._window.width() - margin
        bottom = self._window.height() - margin
        for card in self._cards:
            if card.isHidden():
                continue
            wanted_width = theme.px(min(card.wanted_width(), MAX_WIDTH))
            width = min(wanted_width, right - margin)
            card.box.activate()
            height = max(card.heightForWidth(width), card.minimumSizeHint().height())
            card.setGeometry(right - width, bottom - height, width, height)
            card.raise_()
            bottom -= height + theme.px(theme.GAP)
