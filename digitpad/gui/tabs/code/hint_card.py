"""A function's hints, one at a time, so that they leave the editor its room."""

from collections.abc import Sequence
from functools import partial

from digitpad.gui.look import theme
from digitpad.gui.tabs.code.sentences import Sentence
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.text import named


class HintCard(Card):
    """The newest hint, with two arrows that go through the earlier ones."""

    def __init__(self) -> None:
        self._hints: Sequence[str] = ()
        self._total = 0
        self._index = 0
        self._words = named(Sentence("reply"), "hint_text")
        self._earlier = self._arrow("earlier_hint", "The hint before", "chevron-left", -1)
        self._later = self._arrow("later_hint", "The hint after", "chevron-right", 1)
        super().__init__(row((self._words, 1), self._earlier, self._later, gap=2), look="tint")
        self.box.padded(theme.ROOM, 6, 6, 6)
        self.hide()

    def show_hints(self, hints: Sequence[str], total: int) -> None:
        """Show the last of the hints that have been given, out of `total` in all."""
        if hints == self._hints:
            return
        self._hints = hints
        self._total = total
        self._index = len(hints) - 1
        self.setVisible(bool(hints))
        if hints:
            self._turn(0)

    def _arrow(self, key: str, name: str, icon: str, steps: int) -> Button:
        return Button(key, name, f"{name}.", partial(self._turn, steps), "link", icon, is_bare=True)

    def _turn(self, steps: int) -> None:
        self._index += steps
        self._words.say(self._hints[self._index], f"Hint {self._index + 1} of {self._total}.")
        self._words.announce()
        self._earlier.setEnabled(self._index > 0)
        self._later.setEnabled(self._index < len(self._hints) - 1)
        for arrow in (self._earlier, self._later):
            arrow.setVisible(len(self._hints) > 1)
