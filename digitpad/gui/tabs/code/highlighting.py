"""Colours for Python code. Pygments finds the tokens, and the theme gives their colours."""

from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token
from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat

from digitpad.gui.look import theme

TOKEN_COLOURS: dict[Any, theme.Colour] = {
    Token.Keyword: "accent",
    Token.Operator.Word: "accent",
    Token.Name.Builtin: "good",
    Token.Number: "warning",
    Token.String: "muted",
    Token.Comment: "muted",
}
OPEN_QUOTES = "", '"""', "'''"
"""The quotes that a line may leave open. Qt keeps their index here as that line's state."""
# Colouring a whole table of data, pasted or in an opened file, would hold up the window.
LONGEST_COLOURED_LINE = 1000  # characters
MOST_COLOURED_CHARACTERS = 20_000
LEXER = PythonLexer()


class PythonHighlighter(QSyntaxHighlighter):
    """Lines are coloured one at a time, so typing is as quick in a long text as in a short one."""

    def highlightBlock(self, text: str) -> None:
        if self.currentBlock().position() > MOST_COLOURED_CHARACTERS:
            return
        # A line in the middle of a long string is read as if the string began on it.
        opening = OPEN_QUOTES[max(self.previousBlockState(), 0)]
        line = text if len(text) <= LONGEST_COLOURED_LINE else ""
        place = -len(opening)
        for _, token, word in LEXER.get_tokens_unprocessed(f"{opening}{line}\n"):
            end = place + length_in_qt(word)
            start = max(place, 0)
            self.setFormat(start, end - start, format_of(token))
            place = end
        self.setCurrentBlockState(OPEN_QUOTES.index(quotes_left_open(opening + line)))

    def restyle(self) -> None:
        self.rehighlight()


def quotes_left_open(line: str) -> str:
    """Give the triple quotes of a string that goes on after this line, or "" if there is none."""
    open_quotes = ""
    for _, token, word in LEXER.get_tokens_unprocessed(f"{line}\n"):
        if token in Token.String and word in OPEN_QUOTES:
            open_quotes = "" if open_quotes else word
    return open_quotes


def format_of(token: Any) -> QTextCharFormat:
    look = QTextCharFormat()
    for kind, colour in TOKEN_COLOURS.items():
        if token in kind:
            look.setForeground(theme.colour(colour))
    if token in Token.Name.Function:
        look.setFontWeight(QFont.Weight.Bold)
    return look


def length_in_qt(text: str) -> int:
    """Count a text's characters as Qt does, for which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
