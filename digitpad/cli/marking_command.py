"""The command that marks students' files: check."""

import os
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from digitpad.cli.terminal import flush, result, say
from digitpad.cli.using_arguments import check_place
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.code_files.source import NOT_CODE, is_code
from digitpad.course.homework.submissions import (
    MarkedFile,
    advice_on,
    files_in,
    mark_files,
    not_marked,
    of_another_kind,
)
from digitpad.data.passing_over import listed
from digitpad.errors import InputError
from digitpad.printable import printable
from digitpad.store.export.results import table_kind, write_csv
from digitpad.wording import counted

HEADER = ("source", "passed", *EXERCISES, "feedback")
MARKS = table_kind("marks", ",".join(HEADER) + "\n")
NO_CODE_IN_FOLDER = "it holds no Python file (.py) or notebook (.ipynb)."
NO_MARK = "  -   "  # as wide as "4 of 5"


@dataclass
class HandedIn:
    """What the command was given, sorted by what can be done with it."""

    code_files: list[Path] = field(default_factory=list)
    others: list[MarkedFile] = field(default_factory=list)
    """What cannot be marked. The table lists it, so that no student is missing there."""
    refusals: list[str] = field(default_factory=list)

    def add(self, path: Path) -> None:
        if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises for some names)
            self.refusals.append(f"{path}: there is no such file or folder.")
        elif path.is_dir():
            try:
                self._add_folder(path)
            except InputError as refusal:
                self.refusals.append(str(refusal))
        elif is_code(path):
            self.code_files.append(path)
        else:
            self.refusals.append(f"{path}: {NOT_CODE}")
            self.others.append(of_another_kind(path))

    def _add_folder(self, folder: Path) -> None:
        found = list(files_in(folder))
        code_files = [file for file in found if is_code(file)]
        if not code_files:
            self.refusals.append(f"{folder}: {NO_CODE_IN_FOLDER}")
            self.others.append(not_marked(folder, NO_CODE_IN_FOLDER))
            return
        self.code_files += code_files

        others = [file.relative_to(folder) for file in found if not is_code(file)]
        if others:
            names = [other.as_posix() for other in others]
            say(f"{folder}: skipped what is not .py or .ipynb: {listed(names)}.")
        # A file gets a row if it may be a student's work: it may hold code, or has none beside it.
        with_code = {file.relative_to(folder).parts[0] for file in code_files}
        for other in others:
            if advice_on(other) or other.parts[0] not in with_code:
                self.others.append(of_another_kind(folder / other))


def check(arguments: Namespace) -> None:
    handed_in = HandedIn()
    for path in dict.fromkeys(arguments.files):
        handed_in.add(path)
    files = list(dict.fromkeys(handed_in.code_files))
    if arguments.csv:
        check_place(arguments.csv, MARKS, *files)

    marked = []
    name_width = max((len(printable(str(file))) for file in files), default=0)
    with closing(mark_files(files)) as marking:
        for file in marking:
            marked.append(file)
            print_mark(file, name_width, arguments)
    if arguments.csv and marked:
        table = arguments.csv.resolve()  # an earlier table may lie among the students' files
        marked += [other for other in handed_in.others if other.source.resolve() != table]
        write_marks(marked, arguments.csv)
        say(f"Wrote the marks of {counted(len(marked), 'file')} to {arguments.csv}.")
    if handed_in.refusals:
        raise InputError(listed(handed_in.refusals, between=" "))


def print_mark(file: MarkedFile, name_width: int, arguments: Namespace) -> None:
    if arguments.json or not arguments.csv:
        record = vars(file) | {"source": str(file.source)}
        name = printable(str(file.source)).ljust(name_width)
        mark = NO_MARK if file.error else f"{len(file.passed)} of {len(EXERCISES)}"
        result(record, f"{name}  {mark}  {in_words(file)}".rstrip(), arguments.json)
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
        numbers = [len(file.passed), *ticks]
        cells = ["" if file.error else number for number in numbers]  # a 0 would be a mark
        rows.append([str(file.source), *cells, in_words(file)])
    write_csv(HEADER, rows, path, MARKS, names=[str(cell) for row in rows for cell in row])
