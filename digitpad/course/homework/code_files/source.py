"""A student's code as text: read from a file, shared among the five editors, and joined again."""

import io
import json
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.code_files.notebooks import code_of_notebook
from digitpad.course.homework.code_files.statements import Statement, statements
from digitpad.errors import InputError

SUFFIXES = (".py", ".ipynb")
NOT_CODE = "it is not a Python file (.py) or a notebook (.ipynb)."
MOST_CHARACTERS = 500_000
MOST_LINES = 10_000
MOST_BYTES = 50_000_000  # A notebook holds its pictures too.

IMPORT = "import numpy as np"
ADDED_IMPORT = f"{IMPORT}  # In digitpad's editors, np is there already."


class CodePiece(NamedTuple):
    """Some code to run: an editor's text, or a whole file."""

    name: str
    """The function whose editor it is, or the name of the file."""
    text: str

    @property
    def is_notebook(self) -> bool:
        """Whether it is a notebook, in which a line's number would mean nothing to the student."""
        return self.name.lower().endswith(".ipynb")


def is_code(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_file(path: Path) -> str:
    """The code of a Python file or a notebook. Nothing is run."""
    try:
        return code_in(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def code_in(path: Path) -> str:
    """As `read_file`, but its errors leave out the file's name."""
    try:
        size = path.stat().st_size
        if not path.is_file() or not is_code(path):
            raise InputError(NOT_CODE)
        if size > MOST_BYTES:
            raise InputError(f"it is larger than the limit of {MOST_BYTES // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}).") from None
    code = code_of_notebook(content) if path.suffix.lower() == ".ipynb" else decoded(content)
    if len(code) > MOST_CHARACTERS:
        raise InputError(f"its code is longer than the limit of {MOST_CHARACTERS:,} characters.")
    if code.count("\n") > MOST_LINES:
        raise InputError(f"its code is longer than the limit of {MOST_LINES:,} lines.")
    return code


def decoded(content: bytes) -> str:
    """The text of a file. A letter in an old encoding becomes �, so a comment costs no mark."""
    encoding = json.detect_encoding(content)  # tells the Unicode encodings apart
    text = io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()
    if "\0" in text:
        raise InputError("it is not a text file, so it holds no Python.")
    return text


def joined(texts: Mapping[str, str]) -> str:
    """The editors' texts as one file, which runs in any Python that has NumPy."""
    parts = [trimmed(texts.get(name, "")) for name in EXERCISES]
    if IMPORT not in parts[0].splitlines():
        parts.insert(0, f"{ADDED_IMPORT}\n")
    return "\n\n".join(part for part in parts if part)


def split(text: str) -> dict[str, str]:
    """The text for each function's editor. A function that is not there gets its stub.

    Everything else goes with a function near it, in an order in which it still runs.
    """
    # The first round may move functions and add stubs, which gives the rest new neighbours.
    return shared_out(joined(shared_out(text)))


def shared_out(text: str) -> dict[str, str]:
    """Give each statement to one function's editor, and add a stub for each missing function."""
    text = text.removeprefix(f"{ADDED_IMPORT}\n")
    found = in_the_assignments_order(statements(text))
    places = places_of_functions(found)
    texts = dict.fromkeys(EXERCISES, "")
    if places:
        cuts = [cut_between(found, *neighbours) for neighbours in pairwise(places.values())]
        stretches = pairwise([0, *cuts, len(found)])
        for name, (start, end) in zip(places, stretches, strict=True):
            texts[name] = "".join(statement.text for statement in found[start:end])
    else:
        texts["scores"] = text

    defined = {name for statement in found for name in statement.defines}
    for name in EXERCISES.keys() - places.keys() - defined:
        texts[name] = f"{trimmed(texts[name])}\n\n{EXERCISES[name].stub}"
    return {name: trimmed(own_text) for name, own_text in texts.items()}


def places_of_functions(found: list[Statement]) -> dict[str, int]:
    """Which statement makes each function, in the assignment's order. The last one counts."""
    assigned = {name: index for index, each in enumerate(found) for name in each.assigns}
    defined = {name: index for index, each in enumerate(found) for name in each.defines}
    places: dict[str, int] = {}
    for name in EXERCISES:
        index = defined.get(name, assigned.get(name))
        if index is not None and index not in places.values():
            places[name] = index
    return places


def in_the_assignments_order(found: list[Statement]) -> list[Statement]:
    """Put the functions in the assignment's order, if they are in another.

    The statements that use a function then follow all five, and all others come before them.
    """
    places = list(places_of_functions(found).values())
    if places == sorted(places):
        return found
    before = []
    after = []
    made_later = set(EXERCISES)
    for index, statement in enumerate(found):
        if index in places:
            continue
        is_earlier_attempt = statement.defines & EXERCISES.keys()
        if statement.reads & made_later and not is_earlier_attempt:
            after.append(statement)
            made_later |= statement.binds
        else:
            before.append(statement)
    return [*before, *(found[index] for index in places), *after]


def cut_between(found: list[Statement], upper: int, lower: int) -> int:
    """Find the statement at which the lower function's editor starts.

    The upper function keeps the helpers that only it needs, and the statements that try it out.
    """
    only_upper_needs = found[upper].reads - found[lower].reads
    made_by_upper = found[upper].binds
    cut = upper + 1
    for index in range(upper + 1, lower):
        statement = found[index]
        is_trial = statement.reads & made_by_upper and not statement.defines
        if is_trial:
            made_by_upper |= statement.assigns
        if is_trial or statement.binds & only_upper_needs:
            cut = index + 1
    return cut


def trimmed(text: str) -> str:
    """The text without blank lines above and below."""
    lines = text.rstrip().split("\n")
    while lines and not lines[0].strip():
        del lines[0]
    return "".join(f"{line}\n" for line in lines)
