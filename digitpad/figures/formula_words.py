"""Gaps in a formula for the words that mathtext cannot set, such as Chinese or Arabic.

mathtext has one font, and sets one letter after another from the left. So it is given a gap as wide
as the words, with a marker in it. Wherever it puts the marker, the words are drawn instead.
"""

import re
from collections.abc import Callable

from digitpad.figures.direction import begins_right_to_left
from digitpad.figures.fonts import lacking_in, needs_a_shape

FORMULA_FAMILY = "STIXGeneral"
MARKERS = "".join(map(chr, range(ord("Ⓐ"), ord("ⓩ") + 1)))
SIDE_BEARING = 0.05  # of the type's size
SPACE = r"\ "

MATHEMATICS = re.compile(r"((?<!\\)\$(?:\\.|[^$\\])*\$)")
TEXT_COMMAND = re.compile(r"(\\text\s*\{(?:\\.|[^{}\\])*\})")
ESCAPE = re.compile(r"\\([${}%_ ])")


class TooManyWordsError(Exception):
    """A formula has more gaps than there are markers."""


class Gaps:
    """The gaps of one formula. `width_of` measures words, in units of the type's size."""

    def __init__(self, width_of: Callable[[str], float]) -> None:
        self.words: dict[str, str] = {}
        """The words that each marker stands for."""
        self._width_of = width_of
        self._foreign: set[str] = set()

    def leave_in(self, formula: str) -> str:
        """Rewrite a text that has mathematics between dollar signs, with gaps for its words."""
        lacking = {letter for letter in lacking_in(FORMULA_FAMILY, formula) if not letter.isascii()}
        if not lacking:
            return formula
        unseen = {letter for letter in formula if not needs_a_shape(letter)}
        self._foreign = lacking | unseen | set(MARKERS)

        pieces = MATHEMATICS.split(formula)  # words and mathematics take turns
        is_right_to_left = begins_right_to_left("".join(pieces[::2]))
        parts = []
        for index, piece in enumerate(pieces):
            is_mathematics = index % 2 == 1
            if is_mathematics:
                parts.append(self._in_mathematics(piece[1:-1]))
            else:
                parts.append(self._for_phrase(piece))
        if is_right_to_left:
            parts.reverse()
        return "$" + "".join(parts) + "$"

    def _in_mathematics(self, tex: str) -> str:
        parts = []
        for index, piece in enumerate(TEXT_COMMAND.split(tex)):
            is_text_command = index % 2 == 1
            if not self._foreign.intersection(piece):
                parts.append(piece)
            elif is_text_command:
                _, _, after_brace = piece.partition("{")
                parts.append(self._for_phrase(after_brace.removesuffix("}")))
            else:
                parts.append(self._for_bare_words(piece))
        return "".join(parts)

    def _for_bare_words(self, tex: str) -> str:
        word = f"[{re.escape(''.join(self._foreign))}]+"
        return re.sub(rf"{word}(?:\\? {word})*", lambda words: self._for_phrase(words[0]), tex)

    def _for_phrase(self, phrase: str) -> str:
        """A gap for plain words, with the spaces that were typed at their ends."""
        phrase = ESCAPE.sub(r"\1", phrase)
        words = phrase.strip()
        if not words:
            return SPACE if phrase else ""
        before = SPACE if phrase[0].isspace() else ""
        after = SPACE if phrase[-1].isspace() else ""
        if begins_right_to_left(words) and (before or after):  # either end may face the formula
            before = SPACE
            after = SPACE
        return "{" + before + self._gap_for(words) + after + "}"

    def _gap_for(self, words: str) -> str:
        if len(self.words) == len(MARKERS):
            raise TooManyWordsError
        marker = MARKERS[len(self.words)]
        self.words[marker] = words
        width = self._width_of(words) + SIDE_BEARING
        # \rlap takes no width. An unseen bracket makes the gap as tall and as deep as words are.
        return rf"\rlap{{\text{{{marker}}}}}\rlap{{\phantom{{(}}}}\hspace{{{width:.3f}}}"
