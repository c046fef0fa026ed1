"""The tab of the student's own code: the editor, the findings, the training and the reading."""

from functools import cached_property

from PySide6.QtGui import QKeySequence, QShortcut

from digitpad.gui.actions import Actions
from digitpad.gui.tabs.code.editor_card import CHECK_KEYS, EditorCard
from digitpad.gui.tabs.code.findings_card import FindingsCard
from digitpad.gui.tabs.code.reading_card import ReadingCard
from digitpad.gui.tabs.code.training_cards import TrainingCards
from digitpad.gui.tabs.tab import SPACING, Tab
from digitpad.gui.widgets.layout import column
from digitpad.gui.widgets.parts import Parts, in_part, only_in_part
from digitpad.workspace import Workspace


class CodeTab(Tab):
    """The whole tab is the editor and the findings. A step must name the other two parts."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(work, actions)
        self._actions = actions
        self._desk = actions.course.desk
        self._editor = in_part(EditorCard(self._desk), "code.editor")
        self._findings = in_part(FindingsCard(self._desk), "code.findings")
        self._reading = only_in_part(ReadingCard(self._desk), "code.reading")
        self._cards = column(
            (self._editor, 6), (self._findings, 5), (self._reading, 6), gap=SPACING
        )
        self.setLayout(self._cards)

        check = QShortcut(self)
        check.setKeys([QKeySequence(keys) for keys in CHECK_KEYS])
        check.activated.connect(self._press_check)
        work.trainer.changed.connect(self.outdate)
        work.pad.changed.connect(self.outdate)
        self._editor.refresh()

    @cached_property
    def _training(self) -> TrainingCards:
        """These are built when first needed, as loading their plots would hold up the editor."""
        cards = TrainingCards(self._desk, self._actions)
        self._cards.addWidget(cards, 12)
        return only_in_part(cards, "code.training")

    @property
    def _shows_training(self) -> bool:
        return not self.is_whole and self.shows("code.training")

    def show_only(self, parts: Parts) -> None:
        self.parts = parts
        if self._shows_training:
            self._training.show_weights(not self.shows("code.editor"))
        self._editor.has_findings_below = self.shows("code.findings")
        self._editor.refresh()
        self._editor.check.set_look("plain" if self._shows_training else "primary")
        super().show_only(parts)

    def follow_course(self) -> None:
        self._editor.refresh()  # at once, or a key could be typed into an outdated text
        super().follow_course()

    def refresh(self) -> None:
        self._findings.refresh()
        self._reading.refresh()
        if self._shows_training:
            self._training.refresh()

    def _press_check(self) -> None:
        if self._editor.isVisible():
            self._editor.check.click()
        elif self._reading.isVisible():
            self._reading.check.click()
