"""The checker's sentences. Code stands between backticks in them, and nothing else is markup."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QSizePolicy

from digitpad.course.homework.checker.marks import Grade, Mark
from digitpad.gui.look import theme
from digitpad.gui.look.style_sheet import quoted_list, set_style_property
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.text import Label, named

CODE = re.compile(r"`([^`]+)`")
SPACING = "white-space: pre-wrap; line-height: 115%"
# The colour of a banner's words, for each of its looks.
BANNER_COLOURS: dict[str, theme.Colour] = {"cheer": "good", "hint": "warning", "tint": "ink"}
# The first words of a verdict, and the look of its banner.
VERDICTS = {
    Grade.RIGHT: ("Right.", "cheer"),
    Grade.NEARLY: ("Nearly.", "hint"),
    Grade.WRONG: ("Not yet.", "hint"),
    Grade.NOT_WRITTEN: ("", "tint"),
}


def verdict_on(mark: Mark) -> tuple[str, str, str]:
    """Give what a banner says of a mark: its sentence, its lead and its look."""
    lead, look = VERDICTS[mark.grade]
    place = f" See line {mark.line}." if mark.line else ""
    return mark.message + place, lead, look


class Sentence(Label):
    """Wrapped words, with their code in the code's font. `words` has them without any markup."""

    def __init__(self, style: theme.Type = "body") -> None:
        super().__init__(style=style)
        self.words = ""
        self._markup = ""
        self._colour: theme.Colour = "ink"
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def say(self, sentence: str, lead: str = "", colour: theme.Colour = "ink") -> None:
        """Show a sentence, after a few bold words if there is a `lead`."""
        plain = CODE.sub(r"\1", sentence)
        self.words = f"{lead} {plain}".strip()
        families = html.escape(quoted_list(theme.CODE_FAMILIES))
        self._markup = CODE.sub(
            rf'<span style="font-family: {families}">\1</span>', html.escape(sentence)
        )
        if lead:
            self._markup = f"<b>{html.escape(lead)}</b> {self._markup}"
        self._colour = colour
        self.setAccessibleName(self.words)
        self.restyle()

    def announce(self) -> None:
        """Have a screen reader say the words now."""
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def restyle(self) -> None:
        style = f"color: {theme.colour(self._colour).name()}; {SPACING}"
        self.setText(f'<div style="{style}">{self._markup}</div>')


class Banner(Card):
    """A sentence on a coloured ground. A screen reader says each new one."""

    def __init__(self, key: str) -> None:
        self.sentence = named(Sentence("prose"), key)
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        super().__init__(self.sentence, look="tint")
        self.box.padded(theme.ROOM, 10, theme.ROOM, 10)

    def say(self, sentence: str, lead: str = "", look: str = "tint") -> None:
        """Show a sentence, or hide if there is none. `look` is one of `BANNER_COLOURS`."""
        earlier_words = self.sentence.words
        self.sentence.say(sentence, lead, BANNER_COLOURS[look])
        self.setVisible(bool(self.sentence.words))
        set_style_property(self, "look", look)
        if self.sentence.words != earlier_words:
            self.sentence.announce()
