"""The card in which a function is written: the editor, its hints, and the Check button."""

from functools import partial

from PySide6.QtGui import QKeySequence

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.checker.marks import Mark
from digitpad.course.homework.desk.desk import Desk
from digitpad.gui.look import theme
from digitpad.gui.tabs.code.code_editor import CodeDocument, CodeEditor
from digitpad.gui.tabs.code.hint_card import HintCard
from digitpad.gui.tabs.code.sentences import BANNER_COLOURS, Sentence, verdict_on
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.text import TextLine, named

CHECK_KEYS = "Ctrl+Return", "Ctrl+Enter"
LEAST_EDITOR_HEIGHT = 120


def check_key_name() -> str:
    return QKeySequence("Ctrl+Enter").toString(QKeySequence.SequenceFormat.NativeText)


class EditorCard(Card):
    """The editor of the desk's current function. Each function has an undo of its own."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._editor = CodeEditor()
        self._hints = HintCard()
        hint = "Run your code on a few small examples."
        self.check = Button("check_code", "Check", hint, desk.check, "primary")
        self.check.setAutoDefault(True)  # so that Enter presses it
        self._hint = Button("hint", "Hint", "Get the next hint.", self._give_hint, "link")
        hint = "Start this function again. Undo brings your code back."
        self._reset = Button("reset_code", "Reset", hint, self._start_again, "link")
        self._note = named(Sentence("small"), "editor_note")
        self.has_findings_below = True
        """Whether the findings have a card below. Without one, the verdict goes beside Check."""
        super().__init__(
            row((TextLine("Your code", "title"), 1), self._hint, self._reset),
            (self._editor, 1),
            self._hints,
            row(self.check, (self._note, 1), gap=theme.ROOM),
        )

        self._documents = {name: CodeDocument(self, desk.text(name)) for name in EXERCISES}
        for name, document in self._documents.items():
            document.edited.connect(partial(desk.write, name))
        self._editor.escaped.connect(self.check.setFocus)
        self.restyle()

    def refresh(self) -> None:
        desk = self._desk
        for name, document in self._documents.items():
            document.show_text(desk.text(name))
        name = desk.current
        self._editor.show_document(self._documents[name])
        self._editor.setAccessibleName(f"Your code for {name}")
        mark = None if desk.is_outdated(name) else desk.marks.get(name)
        self._editor.mark_line(mark.line if mark else None)
        self._show_note(mark)
        self._hints.show_hints(desk.hints_shown(name), len(EXERCISES[name].hints))
        self._hint.show_as("Next hint" if desk.hints_shown(name) else "Hint")
        self._hint.setEnabled(desk.has_more_hints(name))
        self._reset.setEnabled(desk.text(name) != EXERCISES[name].stub)

    def restyle(self) -> None:
        self._editor.setMinimumHeight(theme.px(LEAST_EDITOR_HEIGHT))

    def _show_note(self, mark: Mark | None) -> None:
        tells_verdict = not self.has_findings_below
        if tells_verdict and self._desk.is_checking:
            self._note.say("Checking…", colour="muted")
        elif tells_verdict and mark:
            sentence, lead, look = verdict_on(mark)
            self._note.say(sentence, lead, BANNER_COLOURS[look])
        else:
            keys = f"{check_key_name()} · NumPy is `np` · Esc leaves the editor"
            self._note.say(keys, colour="muted")

    def _give_hint(self) -> None:
        self._desk.next_hint(self._desk.current)

    def _start_again(self) -> None:
        self._editor.setFocus()  # where Ctrl+Z brings the code back
        self._desk.reset(self._desk.current)
