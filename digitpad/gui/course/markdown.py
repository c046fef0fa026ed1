"""A lesson's text, taken apart into the words that Qt lays out and the formulas that it cannot."""

import re
from dataclasses import dataclass

FIRST_MARK = 0xF0000
"""The character that stands for a text's first formula. It begins a private range of Unicode."""
MARK = re.compile("[\U000f0000-\U000ffffd]")

ESCAPED = r"\\."
CODE = r"(?P<ticks>`+).*?(?P=ticks)"
DISPLAY = r"\$\$(?P<display>.+?)\$\$"
INLINE = r"\$(?P<inline>(?:\\.|[^$\\])+)\$"
LINK_OR_TAG = r"(?P<opening>[\[<])"
SPECIAL = re.compile("|".join((ESCAPED, CODE, DISPLAY, INLINE, LINK_OR_TAG)), re.DOTALL)
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


@dataclass(frozen=True)
class PassageFormula:
    tex: str
    """What mathtext is given, with its dollar signs."""
    is_display: bool = False
    """Whether the formula has a line of its own."""


@dataclass(frozen=True)
class Passage:
    """Markdown in which a mark stands for each formula, and no link, picture or HTML can occur."""

    markdown: str = ""
    formulas: tuple[PassageFormula, ...] = ()

    def formula_at(self, mark: str) -> PassageFormula:
        return self.formulas[ord(mark) - FIRST_MARK]


def from_markdown(text: str) -> Passage:
    formulas: list[PassageFormula] = []

    def mark_for(tex: str, is_display: bool) -> str:
        one_line = " ".join(tex.split())
        formulas.append(PassageFormula(f"${one_line}$", is_display))
        return chr(FIRST_MARK + len(formulas) - 1)

    def replace(match: re.Match[str]) -> str:
        if match["display"]:
            roomy = match["display"].replace(r"\frac", r"\dfrac")
            return f"\n\n{mark_for(roomy, is_display=True)}\n\n"
        if match["inline"]:
            return mark_for(match["inline"], is_display=False)
        if match["opening"]:
            return "\\" + match["opening"]
        return match[0]

    markdown = SPECIAL.sub(replace, MARK.sub("", text))
    return Passage(markdown, tuple(formulas))


def from_plain(text: str) -> Passage:
    """Take a text just as it is written, with a paragraph for each of its lines."""
    escaped = PUNCTUATION.sub(r"\\\g<0>", MARK.sub("", text))
    return Passage("\n\n".join(line.strip() for line in escaped.splitlines()))


def from_formula(tex: str) -> Passage:
    """Make a passage of one formula, on a line of its own."""
    return Passage(chr(FIRST_MARK), (PassageFormula(tex, is_display=True),))


def passage_of(text: str, is_markdown: bool) -> Passage:
    return from_markdown(text) if is_markdown else from_plain(text)
