"""The editors' texts as a Python file: saving them, and taking a file's functions in."""

import re
from collections.abc import Mapping
from pathlib import Path

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.code_files.source import joined, read_file, split
from digitpad.errors import InputError
from digitpad.store.writing import Kind, writing


def holds_homework(path: Path) -> bool:
    definition = rf"^def ({'|'.join(EXERCISES)})\("
    return bool(re.search(definition, path.read_text("utf-8-sig", "replace"), re.MULTILINE))


HOMEWORK = Kind("the lesson’s functions", (".py",), holds_homework)


def write_drafts(texts: Mapping[str, str], path: Path) -> None:
    with writing(path, HOMEWORK) as file:
        file.write(joined(texts).encode(errors="replace"))


def read_drafts(path: Path) -> dict[str, str]:
    """The text for each editor. A file in which none of the functions is written is refused."""
    texts = split(read_file(path))
    if all(EXERCISES[name].stub in text for name, text in texts.items()):
        raise InputError(
            f"{path.name} was not opened, since none of these functions is written in it: "
            f"{', '.join(EXERCISES)}."
        )
    return texts


def merged(name: str, opened: str, typed: str) -> str:
    """A function's text from a file. If the file leaves it unwritten, what was typed stays."""
    above, stub, below = opened.partition(EXERCISES[name].stub)
    if not stub:
        return opened
    # The file's other functions may need the imports and helpers that lie round the stub.
    if above.strip() in typed:
        above = ""
    if below.strip() in typed:
        below = ""
    return above + typed + below
