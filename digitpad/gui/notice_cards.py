"""The cards that show an error, a remark and a file's progress."""

from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QProgressBar

from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button, Do
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named
from digitpad.workspace.job import FileJob
from digitpad.workspace.messages import Message, Messages

PATIENCE_MS = 200  # work that is done sooner is not worth a notice
MAX_CHARACTERS = 600
PROGRESS_STEPS = 1000

PADDING = (12, 0, 2, 0)  # a card of one line is as low as the menu bar
AROUND_LINES = 6  # above and below a text of several lines
PROGRESS_WIDTH = 400
SMALLEST_TEXT_SHARE = 0.55  # of a card's width; buttons that would leave less go under the text
SCROLL_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOn
NO_SCROLL_BAR = Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class NoticeCard(Card):
    """A card that can be given a single line, or a width and as many lines as it then needs."""

    changed = Signal()
    """The card has come, gone or been given other words, and so needs its place worked out."""

    is_wanted = False

    def line_width(self) -> int:
        """The pixels that it needs to say everything on one line."""
        raise NotImplementedError

    def fit(self, width: int) -> int:
        """Arrange the card for a width, and return the height that it then needs."""
        return self.minimumSizeHint().height()

    def put(self, place: QRect) -> None:
        self.setGeometry(place)
        self.show()
        self.raise_()

    def want(self, is_wanted: bool) -> None:
        if is_wanted or self.is_wanted:
            self.is_wanted = is_wanted
            self.changed.emit()


class Notice(NoticeCard):
    """A message, with a button for each thing that can be done about it."""

    def __init__(self, key: str, look: str, messages: Messages) -> None:
        self._text = named(Label().wrapped(), key)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._button_row = row(STRETCH, gap=theme.TIGHT)
        self._content = row((self._text, 1), self._button_row, gap=theme.TIGHT)
        self._dismiss = Button(
            f"dismiss_{key}", "Dismiss", "Hide this.", None, "quiet", "x", is_bare=True
        )
        self._scroller = Scroller(panel(self._content), least=(1, 1))
        self._scroller.setHorizontalScrollBarPolicy(NO_SCROLL_BAR)
        super().__init__(row((self._scroller, 1), self._dismiss, gap=0), look=look)
        self.box.padded(*PADDING)
        self.message: Message | None = None
        self._key = key
        self._messages = messages
        self._buttons: list[Button] = []
        self._dismiss.clicked.connect(self.withdraw)

    def tell(self, message: Message) -> None:
        self._remove_buttons()
        self.message = message
        for index, (label, way) in enumerate(message.ways.items()):
            take = partial(self._take, way)
            button = Button(f"{self._key}_way_{index}", label, label, take, "link")
            self._buttons.append(button)
            self._button_row.addWidget(button)
            button.show()
        text = message.text
        if len(text) > MAX_CHARACTERS:
            text = text[:MAX_CHARACTERS] + "…"
        self._text.setText(text)
        self.want(True)
        QAccessible.updateAccessibility(QAccessibleEvent(self._text, QAccessible.Event.Alert))

    def withdraw_if_it_says(self, text: str) -> None:
        if text == self._text.text():
            self.withdraw()

    def withdraw(self) -> None:
        """Hide the notice, and let go of the workspace that its buttons act on."""
        self.message = None
        self.want(False)
        self._remove_buttons()

    def line_width(self) -> int:
        self._text.ensurePolished()
        words = self._text.fontMetrics().horizontalAdvance(self._text.text())
        return words + self._buttons_width() + self._trim_width() + theme.px(theme.GAP)

    def fit(self, width: int) -> int:
        inside = width - self._trim_width()
        is_one_line = width >= self.line_width() and "\n" not in self._text.text()
        is_text_crowded = inside - self._buttons_width() < SMALLEST_TEXT_SHARE * inside
        around = 0 if is_one_line else AROUND_LINES
        self._content.padded(0, around, 0, around)
        self._content.stack(is_text_crowded and not is_one_line)
        self._button_row.stack(self._buttons_width() > inside)
        self._content.invalidate()
        content_height = self._content.totalHeightForWidth(inside) + 2 * self.frameWidth()
        return max(content_height, super().fit(width))

    def put(self, place: QRect) -> None:
        # Left to itself, a scroll bar would narrow the text, and so stay needed once it had come.
        must_scroll = self.fit(place.width()) > place.height()
        self._scroller.setVerticalScrollBarPolicy(SCROLL_BAR if must_scroll else NO_SCROLL_BAR)
        super().put(place)

    def _buttons_width(self) -> int:
        return sum(button.sizeHint().width() + theme.px(theme.TIGHT) for button in self._buttons)

    def _trim_width(self) -> int:
        """The width of all that is not the text or its buttons."""
        margins = self.box.contentsMargins()
        edges = margins.left() + margins.right() + 2 * self.frameWidth()
        return edges + self._dismiss.sizeHint().width()

    def _remove_buttons(self) -> None:
        for button in self._buttons:
            button.setParent(None)
            button.deleteLater()
        self._buttons = []

    def _take(self, way: Do) -> None:
        self.withdraw()
        with self._messages.catching():
            way()


class ProgressNotice(NoticeCard):
    """How far the reading or writing of a file has come, with a button to cancel it."""

    def __init__(self, files: FileJob) -> None:
        self._stage = TextLine()
        self._bar = named(QProgressBar(textVisible=False), "file_progress", "Progress")
        hint = "Stop this, and leave everything as it was."
        cancel = Button("cancel", "Cancel", hint, lambda: self._files.cancel_current(), "link")
        super().__init__(row((self._stage, 2), (self._bar, 1), cancel), look="remark")
        self.box.padded(*PADDING)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(partial(self.want, True))
        self._files: FileJob = files

    def follow(self, files: FileJob) -> None:
        self._files.busy_changed.disconnect(self._show_busy)
        self._files.progressed.disconnect(self._show_progress)
        self._files = files
        files.busy_changed.connect(self._show_busy)
        files.progressed.connect(self._show_progress)
        self._show_busy(files.busy)

    def line_width(self) -> int:
        return theme.px(PROGRESS_WIDTH)

    def _show_busy(self, busy: bool) -> None:
        self._show_progress("Working", None)
        if not busy:
            self._patience.stop()
            self.want(False)
        elif not self.is_wanted:
            self._patience.start()

    def _show_progress(self, stage: str, fraction: float | None) -> None:
        self._stage.setText(f"{stage}…")
        show_fraction(self._bar, fraction)


def show_fraction(bar: QProgressBar, fraction: float | None) -> None:
    if fraction is None:
        bar.setRange(0, 0)  # Qt then shows a bar that moves to and fro
    else:
        bar.setRange(0, PROGRESS_STEPS)
        bar.setValue(round(PROGRESS_STEPS * fraction))
