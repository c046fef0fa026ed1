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
from digitpad.workspace.messages import Message, Messages

REMARK_MS, OFFER_MS = 5000, 10_000
MS_PER_CHARACTER = 60  # so that a long remark can be read to its end
PATIENCE_MS = 200  # work that is done sooner is not worth a notice
WIDEST = 760
LONGEST = 600  # characters


class Notice(Card):
    def __init__(self, key: str, look: str, messages: Messages) -> None:
        self._text, self._ways = named(Label().wrapped(), key), row()
        dismiss = Button(
            f"dismiss_{key}", "Dismiss", "Hide this.", None, "quiet", "x", is_bare=True
        )
        super().__init__(row((self._text, 1), self._ways, dismiss), look=look)
        self._key, self._messages = key, messages
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.box.padded(14, 7, 7, 7)
        dismiss.clicked.connect(self.hide)

    def wanted_width(self) -> float:
        ways = self._ways.sizeHint().width() / theme.now.scale
        return theme.width_of(self._text.text()) + ways + 84

    def tell(self, message: Message) -> None:
        while (item := self._ways.takeAt(0)) and (old := item.widget()):
            old.setParent(None)
            old.deleteLater()
        for at, (text, way) in enumerate(message.ways.items()):
            self._ways.addWidget(
                button := Button(f"{self._key}_way_{at}", text, text, partial(self._take, way))
            )
            button.show()
        self._text.setText(message.text[:LONGEST] + "…" * (len(message.text) > LONGEST))
        self.show()
        QAccessible.updateAccessibility(QAccessibleEvent(self._text, QAccessible.Event.Alert))

    def _take(self, way: Do) -> None:
        self.hide()
        with self._messages.catching():
            way()


class ProgressNotice(Card):
    def __init__(self, work: Workspace) -> None:
        self._stage, self._bar = (
            TextLine(),
            named(QProgressBar(textVisible=False), "file_progress", "Progress"),
        )
        cancel = Button(
            "cancel",
            "Cancel",
            "Stop this, and leave everything as it was.",
            work.files.cancel_current,
        )
        super().__init__(row((self._stage, 2), (self._bar, 1), cancel), look="remark")
        self.box.padded(14, 7, 7, 7)
        self._wait = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._wait.timeout.connect(self.show)
        work.files.busy_changed.connect(self._show_busy)
        work.files.progressed.connect(self._show_progress)

    def wanted_width(self) -> float:
        return 480

    def _show_busy(self, busy: bool) -> None:
        self._show_progress("Working", None)
        self.hide()
        self._wait.start() if busy else self._wait.stop()

    def _show_progress(self, stage: str, fraction: float | None) -> None:
        self._stage.setText(f"{stage}…")
        self._bar.setRange(0, 0 if fraction is None else 1000)
        self._bar.setValue(round(1000 * (fraction or 0)))


class Notices(QObject):
    def __init__(self, window: QWidget, work: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._error, self._remark = (
            Notice("error", "alarm", work.messages),
            Notice("remark", "remark", work.messages),
        )
        self._cards: list[Notice | ProgressNotice] = [
            self._error,
            self._remark,
            ProgressNotice(work),
        ]
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self._remark.hide)
        for card in self._cards:
            card.setParent(window)
            card.hide()
        for watched in (window, *self._cards):
            watched.installEventFilter(self)
        work.messages.told.connect(self._tell)
        work.drawings.job.progressed.connect(lambda stage: work.messages.remark(f"{stage}…"))
        for signal in (
            work.trainer.began,
            work.sources.opened_file,
            work.plugged_in,
            work.runs.kept_after_all,
        ):
            signal.connect(lambda: self._error.hide())

    def _tell(self, message: Message) -> None:
        (self._error if message.is_error else self._remark).tell(message)
        if not message.is_error:
            least_ms = OFFER_MS if message.ways else REMARK_MS
            self._fading.start(max(least_ms, MS_PER_CHARACTER * len(message.text)))
        self.restyle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_resized = watched is self._window and event.type() == QEvent.Type.Resize
        if is_resized or event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.restyle()
        return False

    def restyle(self) -> None:
        """Stack them in the bottom right corner, away from the pad."""
        margin = theme.px(22)
        bottom = self._window.height() - margin
        for card in (card for card in self._cards if not card.isHidden()):
            width = min(
                theme.px(min(card.wanted_width(), WIDEST)), self._window.width() - 2 * margin
            )
            card.box.activate()
            height = max(card.heightForWidth(width), card.minimumSizeHint().height())
            card.setGeometry(self._window.width() - margin - width, bottom - height, width, height)
            card.raise_()
            bottom -= height + theme.px(theme.GAP)
