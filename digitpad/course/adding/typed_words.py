"""Turn what a teacher has typed into a step's Markdown, which shows it just as it was typed."""

import re
import unicodedata

BULLET = "- "
# A formula has no space just inside its dollar signs, and no digit after it. So "$5 or $6" is none.
FORMULA = re.compile(r"(\$\$[^$«»]+\$\$|\$(?!\s)[^$«»]+(?<![\s\\])\$(?![\d$]))")
MARKUP = re.compile(r"[\\`*_&$|~]")
LINE_MARKUP = re.compile(r"^(\d*)([-+=#>]|(?<=\d)[.)](?=\s|$))")
NOT_BLANKS = str.maketrans({"«": "&laquo;", "»": "&raquo;"})


def as_markdown(typed: str) -> str:
    """Each line becomes a paragraph. Only $formulas$ and a leading "- " keep a meaning."""
    lines = filter(None, map(one_line, typed.splitlines()))
    return "\n\n".join(map(paragraph_of, lines))


def one_line(typed: str) -> str:
    """The text with single spaces, and without the characters that cannot be shown or stored."""
    spaced = " ".join(typed.split())
    return "".join(sign for sign in spaced if unicodedata.category(sign) not in ("Cc", "Cs"))


def paragraph_of(line: str) -> str:
    bullet = BULLET if line.startswith(BULLET) else ""
    pieces = FORMULA.split(line.removeprefix(bullet))  # words and formulas, in turn
    pieces[::2] = map(escaped, pieces[::2])
    return bullet + LINE_MARKUP.sub(r"\1\\\2", "".join(pieces))


def escaped(words: str) -> str:
    return MARKUP.sub(r"\\\g<0>", words).translate(NOT_BLANKS)
