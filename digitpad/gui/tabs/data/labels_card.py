"""The card on which the user settles the labels that a model disagrees with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from digitpad.gui.look import theme
from digitpad.gui.tabs.data.checking_status import CheckingStatus
from digitpad.gui.tabs.data.edits_dialog import EditsDialog
from digitpad.gui.tabs.data.label_pictures import Claim, LargeImage, NextImages
from digitpad.gui.tabs.data.label_words import about_reading, on_button
from digitpad.gui.tabs.data.typed_class import TypedClass
from digitpad.gui.widgets.controls import Button, Segments
from digitpad.gui.widgets.keyboard import ENTER_KEYS, is_delete, keep_from_shortcuts
from digitpad.gui.widgets.layout import STRETCH, Card, LayoutBox, column, keep_room_of, panel, row
from digitpad.gui.widgets.painting import CENTRE
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.workspace import Workspace
from digitpad.workspace.edit_list import EditList, list_edits
from digitpad.workspace.lab_scores import LabelCheck
from digitpad.workspace.label_checks import LabelChecks

KEYS = "Enter, Space, Delete; or type the right class"
KEYS_ELSEWHERE = "Click the picture to answer with keys"


class LabelsCard(Card):
    """The labels to check, one at a time. It keeps itself up to date while it is in view."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._lab = work.lab
        self._listing = work.job()
        self._place = named(Label(tone="muted"), "label_place")
        self._about = named(note(), "labels_note")
        hint = "Check the labels of every writer."
        self._everyone = Button("all_labels", "Show all", hint, self._show_all, "link")
        self._question = panel(self._question_column())
        self._waiting = CheckingStatus(work, self._begin)
        hint = "Take back your last answer."
        self._undo = Button("undo_label", "Undo", hint, self._take_back, "link")
        hint = "See what you have changed in this data, and take it back."
        self._edits = Button("show_edits", "Your edits", hint, self._show_edits, "link")
        hint = "Train again with your edits, and list the labels afresh."
        self._again = Button("check_again", "Check again", hint, self._begin, "link")
        heading = row(Label("Labels to check", "title"), self._place, STRETCH, self._everyone)
        super().__init__(
            column(heading, self._about, gap=2),
            (self._question, 1),
            (self._waiting, 1),
            row(self._undo, STRETCH, self._again, self._edits),
        )
        named(self, "labels_to_check", "Labels to check")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._question.hide()
        for widget in (self._coming, self._coming_title, self._undo):
            keep_room_of(widget)  # so that the buttons stay under the pointer
        self._page = work.data_view.state.page
        work.data_view.changed.connect(self._follow_page)
        self._lab.changed.connect(self._refresh)
        work.history.changed.connect(self._refresh)

    @property
    def _checks(self) -> LabelChecks:
        return self._lab.checks

    @property
    def _current(self) -> LabelCheck | None:
        """The label in view. There is none while the card shows progress in its place."""
        return None if self._lab.is_starting_over else self._checks.current

    def _question_column(self) -> LayoutBox:
        self._image = LargeImage()
        self._claim = Claim()
        self._sureness = named(note(), "label_sureness")
        self._sureness.setAlignment(CENTRE)
        hint = "Give it the class that the model read. (Enter)"
        accept = partial(self._answer, LabelChecks.accept)
        self._accept = Button("accept_label", "", hint, accept, "primary")
        hint = "The label is right, so do not ask again. (Space)"
        self._keep = Button("keep_label", "", hint, partial(self._answer, LabelChecks.keep))
        hint = "Leave this image out of the data. (Delete)"
        drop = Button("drop_row", "Drop it", hint, partial(self._answer, LabelChecks.drop))
        self._keys = named(TextLine(KEYS, "small", "muted"), "label_keys")
        self._keys.setAlignment(CENTRE)
        self._typed = TypedClass(self._relabel_as_typed, self._stop_typing)
        self._typed.hide()
        self._coming = NextImages(self._jump_to)
        self._coming_title = Label("Next", "small", "muted")
        return column(
            (self._image, 16),
            column(self._claim, self._sureness, gap=0).padded(0, 0, 0, theme.GAP),
            row(STRETCH, self._accept, self._keep, drop, STRETCH, gap=theme.TIGHT),
            self._keys,
            row(STRETCH, self._typed, STRETCH),
            STRETCH,
            column(self._coming_title, self._coming, gap=theme.TIGHT),
        ).padded(0, theme.TIGHT, 0, 0)

    # Showing

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._take_keys()

    def _follow_page(self) -> None:
        page = self._work.data_view.state.page
        if page != self._page and self.isVisible():
            self._take_keys()
        self._page = page

    def _take_keys(self) -> None:
        """Take the focus, unless the user is typing, or is going through pages with the arrows."""
        if not isinstance(QApplication.focusWidget(), QLineEdit | Segments):
            self.setFocus()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._lab.follow()
        checks = self._checks
        current = self._current
        self._place.setText(f"{checks.settled_count + 1:,} of {checks.count:,}" if current else "")
        self._everyone.setVisible(bool(checks.writer))
        self._about.setText(self._words_on_list())
        self._undo.setVisible(checks.can_undo)
        self._again.setVisible(bool(current) and self._lab.is_outdated and not self._lab.is_running)
        self._edits.setVisible(bool(self._lab.source.edits))
        if current:
            self._waiting.hide()
            self._show_check(current)
            self._question.show()
        else:
            self._stop_typing()
            self._question.hide()
            self._waiting.refresh()
            self._waiting.show()

    def _words_on_list(self) -> str:
        is_mine = self._lab.source.kind == "drawings"
        order = f"Only those by {self._checks.writer}." if self._checks.writer else "Surest first."
        effect = "Answers change My drawings." if is_mine else "Your files are not changed."
        return f"{order} {effect}"

    def _show_check(self, check: LabelCheck) -> None:
        if not self._claim.check or check.row_id != self._claim.check.row_id:
            self._stop_typing()  # what was typed was meant for another image
        self._image.show_image(check.image)
        self._claim.show_check(check)
        self._sureness.setText(about_reading(check))
        self._accept.show_as(f"It is {on_button(check.read_as)}")
        self._keep.show_as(f"Keep {on_button(check.label)}")
        coming = self._checks.coming
        self._coming.show_checks(coming)
        self._coming.setVisible(bool(coming))
        self._coming_title.setVisible(bool(coming))
        self._show_keys()

    def _show_keys(self) -> None:
        self._keys.set_tone("muted")
        self._keys.setText(KEYS if self.hasFocus() else KEYS_ELSEWHERE)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_keys()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_keys()

    # Answering

    def event(self, event: QEvent) -> bool:
        """Here Delete drops the image, and does not clear the pad."""
        return keep_from_shortcuts(event, is_delete) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # In a small window the card lies below the page, and may be scrolled out of sight.
        is_in_sight = not self._image.visibleRegion().isEmpty()
        answer = self._answer_to(event) if is_in_sight else None
        if answer is None:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # a key that is held down would answer for unseen images
            answer()

    def _answer_to(self, event: QKeyEvent) -> Callable[[], object] | None:
        text = event.text()
        if event.key() in ENTER_KEYS:
            return partial(self._answer, LabelChecks.accept)
        if event.key() == Qt.Key.Key_Space:
            return partial(self._answer, LabelChecks.keep)
        if is_delete(event):
            return partial(self._answer, LabelChecks.drop)
        if text and text.isprintable() and not is_shortcut(event):
            return partial(self._type, text)
        return None

    def _answer(self, answer: Callable[[LabelChecks], object]) -> None:
        self.setFocus()
        with self._work.messages.catching():
            answer(self._checks)

    def _type(self, character: str) -> None:
        """Where every class is one character, its key is a whole answer. Longer ones need Enter."""
        classes = self._checks.classes
        if all(len(label) == 1 for label in classes) and self._checks.class_meant_by(character):
            self._relabel_as_typed(character)
        else:
            self._keys.hide()
            self._typed.begin(character, classes)

    def _relabel_as_typed(self, text: str) -> None:
        label = self._checks.class_meant_by(text)
        self._stop_typing()
        if label:
            self._answer(lambda checks: checks.relabel(label))
        elif text:
            self._keys.set_tone("warning")
            self._keys.setText(f"No class is called “{text}”")

    def _stop_typing(self) -> None:
        if self._typed.hasFocus():
            self.setFocus()
        self._typed.hide()
        self._keys.show()

    def _jump_to(self, check: LabelCheck) -> None:
        self._answer(lambda checks: checks.bring_forward(check))

    def _begin(self) -> None:
        self.setFocus()
        self._lab.start()

    def _take_back(self) -> None:
        self._answer(LabelChecks.undo)

    def _show_all(self) -> None:
        self._answer(lambda checks: checks.narrow_to(""))

    def _show_edits(self) -> None:
        source = self._lab.source
        split = self._lab.split

        def show(edits: EditList) -> None:
            EditsDialog(self.window(), self._work, source, edits).open()

        self._listing.start(lambda: list_edits(source.edits, source.load(split)), show)


def is_shortcut(event: QKeyEvent) -> bool:
    """Whether Ctrl or Alt is held. Both at once are AltGr, which types a character."""
    has_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    has_alt = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
    return has_control != has_alt
