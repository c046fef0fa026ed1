"""The lines of a text file, plain, gzipped or zipped."""

import gzip
import io
import json
import zipfile
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from digitpad import progress
from digitpad.errors import InputError
from digitpad.files.safety import check_rows, check_size

MAX_LINE = 2_000_000  # characters

Line = tuple[int, str]
Lines = Generator[Line, None, None]


def numbered_lines(path: Path, member: str | None = None) -> Lines:
    """Each line that is not blank, with its number. `member` names a file in a zip archive."""
    with ExitStack() as stack:
        stored = stack.enter_context(path.open("rb"))
        stream: Any = stored
        if member:
            archive = stack.enter_context(zipfile.ZipFile(stored))
            check_size(archive.getinfo(member).file_size)
            stream = archive.open(member)
        elif path.suffix.lower() == ".gz":
            stream = gzip.GzipFile(fileobj=stored)
        else:
            check_size(path.stat().st_size)
        encoding = json.detect_encoding(stream.peek(4)[:4])  # tells the Unicode encodings apart
        text = stack.enter_context(io.TextIOWrapper(stream, encoding))
        size, unpacked = path.stat().st_size, 0
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), start=1):
            unpacked += len(line)
            if len(line) == MAX_LINE:
                raise InputError(f"row {number:,} is longer than {MAX_LINE:,} characters.")
            if number % 128 == 0:
                check_size(unpacked)
                check_rows(number // 2)  # some programs follow every row with a blank line
                progress.report(f"Reading {path.name}", stored.tell() / size)
            if not line.isspace():
                yield number, line
