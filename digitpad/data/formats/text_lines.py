"""The lines of a text file, plain or compressed."""

import io
import json
from collections.abc import Generator
from pathlib import Path

from digitpad import progress
from digitpad.data.refusals import unpacked
from digitpad.data.safety import check_rows, check_size
from digitpad.errors import InputError

MAX_LINE = 2_000_000  # characters

NumberedLine = tuple[int, str]
NumberedLines = Generator[NumberedLine, None, None]


def numbered_lines(path: Path) -> NumberedLines:
    """Each line that is not blank, with its number in the file, counted from 1."""
    size = path.stat().st_size
    characters = 0
    check_size(size)
    with path.open("rb") as stored:
        stream = unpacked(stored)
        encoding = json.detect_encoding(stream.peek(4)[:4])  # tells the Unicode encodings apart
        with io.TextIOWrapper(stream, encoding) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), start=1):
                characters += len(line)
                if len(line) == MAX_LINE:
                    raise InputError(f"row {number:,} is longer than {MAX_LINE:,} characters.")
                if number % 128 == 0:
                    check_size(characters)
                    check_rows(number // 2)  # some programs follow every row with a blank line
                    progress.report(f"Reading {path.name}", stored.tell() / size)
                if not line.isspace():
                    yield number, line
