"""The terms and symbols of docs/glossary.md, and where they occur in a lesson's words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from digitpad.places import DOCS

FORMULA = r"(?<!\\)\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$"
NOT_PROSE = r"`[^`]*`|«[^»]*»|\]\([^)]*\)"  # code, a blank, and a link's address
LETTER = r"[^\W_]"  # or a digit; an underscore is Markdown's emphasis
NO_MATCH = "(?!)"
# A piece of a formula: a word in upright letters, a command such as \sigma, or any one character.
FORMULA_PIECE = re.compile(r"\\(?:mathrm|text|operatorname)\{[^}]*\}|\\[A-Za-z]+|\S")


class Term(NamedTuple):
    """A row of the glossary."""

    forms: tuple[str, ...]
    """The ways in which it is written. A symbol's are formulas, between dollar signs."""
    meaning: str
    """In Markdown."""

    @property
    def name(self) -> str:
        return self.forms[0]

    @property
    def is_symbol(self) -> bool:
        return self.name.startswith("$")


class Occurrence(NamedTuple):
    """A term that is written at `text[start:end]`. For a symbol, that is the whole formula."""

    start: int
    end: int
    term: Term


class Glossary:
    """Terms are matched as whole words, in either case and in the plural. The longest wins."""

    def __init__(self, rows: Sequence[Term]) -> None:
        self.terms = [term for term in rows if not term.is_symbol]
        self.symbols = [term for term in rows if term.is_symbol]
        plurals = {plural_of(plain(form)): term for term in self.terms for form in term.forms}
        self._by_form = plurals | {plain(form): term for term in self.terms for form in term.forms}
        longest_first = sorted(self._by_form, key=len, reverse=True)
        words = "|".join(map(pattern_of, longest_first)) or NO_MATCH
        self._pattern = re.compile(
            rf"(?P<formula>{FORMULA})|{NOT_PROSE}|(?<!{LETTER})(?P<word>{words})(?!{LETTER})",
            re.IGNORECASE | re.DOTALL,
        )

    def term(self, written: str) -> Term | None:
        """Look up a term by any of its forms, or a symbol by its formula."""
        symbols = (symbol for symbol in self.symbols if written in symbol.forms)
        return self._by_form.get(plain(written)) or next(symbols, None)

    def occurrences(self, text: str) -> Iterator[Occurrence]:
        """Yield each term in a Markdown text, and each symbol in its formulas, in order."""
        for match in self._pattern.finditer(text):
            if match["formula"]:
                terms = self.symbols_in(match["formula"])
            else:
                term = self.term(match["word"] or "")
                terms = [term] if term else []
            for term in terms:
                yield Occurrence(match.start(), match.end(), term)

    def symbols_in(self, formula: str) -> list[Term]:
        """List the symbols that a formula uses, in the glossary's order."""
        pieces = pieces_of(formula)
        return [
            symbol
            for symbol in self.symbols
            if any(pieces_of(form) in pieces for form in symbol.forms)
        ]


@cache
def shipped_glossary() -> Glossary:
    return read_glossary((DOCS / "glossary.md").read_text("utf-8"))


def read_glossary(markdown: str) -> Glossary:
    """Read the rows of every table of two columns."""
    rows = []
    for table in re.findall(r"^\|[-:| ]+\|\n((?:\|.*\n?)+)", markdown, re.MULTILINE):
        for line in table.splitlines():
            _, names, meaning, *_ = re.split(r"(?<!\\)\|", line)
            forms = re.findall(r"\$[^$]+\$|[^,\s][^,]*", names)
            rows.append(Term(tuple(form.strip() for form in forms), meaning.strip()))
    return Glossary(rows)


def plain(words: str) -> str:
    """Words in lower case, with single spaces and straight apostrophes."""
    return " ".join(words.lower().replace("’", "'").split())


def pattern_of(form: str) -> str:
    return r"\s+".join(re.escape(word).replace("'", "['’]") for word in form.split())


def plural_of(form: str) -> str:
    if form.endswith("trix"):
        return form.removesuffix("x") + "ces"
    if re.search("[^aeiou]y$", form):
        return form.removesuffix("y") + "ies"
    takes_es = form.endswith(("s", "x", "sh", "tch"))
    return form + ("es" if takes_es else "s")


def pieces_of(formula: str) -> str:
    r"""A formula with spaces around each piece, so that " p " is not found in " \exp "."""
    return f" {' '.join(FORMULA_PIECE.findall(formula.strip('$')))} "
