"""A lesson's words, with their formulas and with their terms underlined."""

from collections.abc import Collection
from math import ceil

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from digitpad.course.glossary import Term, shipped_glossary
from digitpad.gui.course.markdown import Passage
from digitpad.gui.course.prose_document import ProseDocument
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.keyboard import is_by_tab_key
from digitpad.gui.widgets.painting import in_units, painting
from digitpad.gui.widgets.text import Label

PATIENCE_MS = 150  # after this, the words are shown with gaps for the formulas that are not ready
BELOW_LAST_LINE = 4  # room for a subscript or an underline


class Prose(Label):
    """A passage, as tall as its width makes it. Its `text` is what a screen reader says."""

    laid_out = Signal()

    def __init__(self, typesetter: Typesetter, style: theme.Type = "prose") -> None:
        super().__init__()
        self._typesetter = typesetter
        self._style = style
        self._colour: theme.Colour = "ink"
        self._is_waiting = False
        self._shows_focus = False
        self.plain_terms: Collection[Term] | None = None
        """The terms that were underlined further up the page. With None, no term is underlined."""
        self.passage = Passage()
        self.document = ProseDocument(self.passage, style, typesetter)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self.lay_out)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setWordWrap(True)
        self.setSizePolicy(policy)
        typesetter.progressed.connect(self._lay_out_if_ready)

    @property
    def faults(self) -> list[str]:
        """A sentence for each formula that cannot be typeset."""
        return [
            f"The formula {formula.tex} is shown as written, as {typeset.fault}"
            for formula in self.passage.formulas
            if (typeset := self._typesetter.get(formula.tex)) and typeset.fault
        ]

    def show_passage(self, passage: Passage, colour: theme.Colour = "ink") -> None:
        """Show a passage once its formulas are ready. An empty one hides the widget."""
        self._colour = colour
        self.setVisible(bool(passage.markdown))
        self.update()
        if passage != self.passage:
            self.passage = passage
            self.setText(ProseDocument(passage, self._style, self._typesetter).spoken())
            self._is_waiting = True
            self._patience.start()
            self._typesetter.hurry(formula.tex for formula in passage.formulas)
            self._lay_out_if_ready()

    def lay_out(self) -> None:
        self.document = ProseDocument(self.passage, self._style, self._typesetter)
        if self.plain_terms is not None:
            self.document.mark_terms(shipped_glossary(), self.plain_terms)
        self.updateGeometry()
        self.update()
        self.laid_out.emit()

    def restyle(self) -> None:
        self.lay_out()

    def heightForWidth(self, width: int) -> int:
        self.document.fit(width / theme.now.scale)
        return ceil((self.document.size().height() + BELOW_LAST_LINE) * theme.now.scale)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = is_by_tab_key(event)  # each page opens with the focus on its words
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.fit(in_units(self.rect()).width())
        with painting(self) as brush:
            self.document.paint(brush.painter, self._colour)
            if self._shows_focus and self.hasFocus():
                brush.box(in_units(self.rect()), fill=None, edge="accent", radius=theme.TIGHT)

    def _lay_out_if_ready(self) -> None:
        formulas = self.passage.formulas
        if self._is_waiting and all(self._typesetter.get(formula.tex) for formula in formulas):
            self._is_waiting = False
            self._patience.stop()
            self.lay_out()
