"""What a term means, or a formula's symbols, on a card that floats beside the mouse pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from digitpad.course.glossary import Term
from digitpad.gui.course.markdown import from_markdown
from digitpad.gui.course.prose import Prose
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.painting import place_of
from digitpad.gui.widgets.text import named

WIDTH = 340
DISTANCE = 18  # from the mouse pointer, so that the line being read stays in view
ENDING_EVENTS = QEvent.Type.Leave, QEvent.Type.Hide, QEvent.Type.Wheel


class Explainer(Card):
    """A card that floats over `holder`. A tooltip would not do, as a meaning may have formulas."""

    def __init__(self, holder: QWidget, typesetter: Typesetter) -> None:
        self._meaning = named(Prose(typesetter, "body"), "meaning")
        super().__init__(self._meaning, look="floating")
        self._holder = holder
        self._terms: Sequence[Term] = ()
        self._place = QPoint()
        self.box.padded(theme.ROOM, theme.GAP, theme.ROOM, theme.GAP)
        self.setParent(holder)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._meaning.laid_out.connect(self._float)

    def watch(self, prose: Prose) -> Prose:
        """Have a passage's terms underlined and explained, and return it."""
        prose.plain_terms = ()
        prose.setMouseTracking(True)
        prose.installEventFilter(self)
        return prose

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in ENDING_EVENTS:
            self.explain(())
        elif isinstance(event, QMouseEvent) and isinstance(watched, Prose):
            self._place = watched.mapTo(self._holder, event.position().toPoint())
            self.explain(watched.document.terms_at(place_of(event)))
        return False

    def explain(self, terms: Sequence[Term]) -> None:
        """Show what these terms mean. With none, hide the card."""
        if terms != self._terms:
            self._terms = terms
            self.hide()
            self._meaning.show_passage(from_markdown("\n\n".join(map(entry_for, terms))))

    def _float(self) -> None:
        if not self._terms:
            return
        width = min(theme.px(WIDTH), self._holder.width())
        self.box.invalidate()
        height = self.heightForWidth(width)
        left = min(self._place.x() - width // 4, self._holder.width() - width)
        top = self._place.y() + theme.px(DISTANCE)
        if top + height > self._holder.height():
            top = self._place.y() - theme.px(DISTANCE) - height
        self.setGeometry(max(left, 0), max(top, 0), width, height)
        self.show()
        self.raise_()


def entry_for(term: Term) -> str:
    name = term.name if term.is_symbol else f"**{term.name}**"
    return f"{name}: {term.meaning}"
