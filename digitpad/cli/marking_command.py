"""The command that marks students' files: check."""

import os
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from digitpad.cli.shared import check_place
from digitpad.cli.terminal import flush, result, say
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.source import NOT_CODE, is_code
from digitpad.course.homework.submissions import MarkedFile, files_in, mark_files
from digitpad.data.passing_over import listed
from digitpad.errors import InputError
from digitpad.store.export.results import table_kind, write_csv
from digitpad.wording import counted

HEADER = ("source", "passed", *EXERCISES, "feedback")
MARKS = table_kind("marks", ",".join(HEADER) + "\n")


def check(arguments: Namespace) -> None:
    files = []
    refusals = []
    for path in arguments.files:
        try:
            files += files_to_mark(path)
        except InputError as refusal:
            refusals.append(str(refusal))
    if arguments.csv:
        check_place(arguments.csv, MARKS, *files)

    marked = []
    with closing(mark_files(list(dict.fromkeys(files)))) as marking:
        for file in marking:
            marked.append(file)
            tell(file, arguments)
    if arguments.csv and marked:
        write_marks(marked, arguments.csv)
        say(f"Wrote the marks of {counted(len(marked), 'file')} to {arguments.csv}.")
    if refusals:
        raise InputError(listed(refusals, between=" "))


def files_to_mark(path: Path) -> list[Path]:
    """The file itself, or those in a folder."""
    if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises for some names)
        raise InputError(f"{path}: there is no such file or folder.")
    if not path.is_dir():
        if not is_code(path):
            raise InputError(f"{path}: {NOT_CODE}")
        return [path]

    found = list(files_in(path))
    code_files = [file for file in found if is_code(file)]
    if not code_files:
        raise InputError(f"{path}: it holds no Python file (.py) or notebook (.ipynb).")
    others = [file.relative_to(path).as_posix() for file in found if not is_code(file)]
    if others:
        say(f"{path}: passed over what is not .py or .ipynb: {listed(others)}.")
    return code_files


def tell(file: MarkedFile, arguments: Namespace) -> None:
    if arguments.json or not arguments.csv:
        record = vars(file) | {"source": str(file.source)}
        line = f"{file.source}  {len(file.passed)} of {len(EXERCISES)}  {in_words(file)}"
        result(record, line.rstrip(), arguments.json)
        flush()
    if file.error and (arguments.json or arguments.csv):
        say(f"{file.source}: {file.error}")


def in_words(file: MarkedFile) -> str:
    """All that there is to say of a file. Functions with the same feedback share it."""
    if file.error:
        return f"Not marked: {file.error}"
    names_by_feedback = defaultdict(list)
    for name, feedback in file.feedback.items():
        names_by_feedback[feedback].append(name)
    parts = [f"{', '.join(names)}: {feedback}" for feedback, names in names_by_feedback.items()]
    if file.remarks:
        parts.append(f"Elsewhere: {' '.join(file.remarks)}")
    return " | ".join(parts)


def write_marks(marked: Sequence[MarkedFile], path: Path) -> None:
    rows = []
    for file in marked:
        ticks = [int(name in file.passed) for name in EXERCISES]
        rows.append([str(file.source), len(file.passed), *ticks, in_words(file)])
    write_csv(HEADER, rows, path, MARKS, names=[str(cell) for row in rows for cell in row])
