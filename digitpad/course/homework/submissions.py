"""Find the files that a class has handed in, and mark each in a process of its own."""

import os
import re
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path

from digitpad import progress
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.checker.checking import check_all
from digitpad.course.homework.checker.marks import Grade, Mark
from digitpad.course.homework.code_files.source import NOT_CODE, SUFFIXES, CodePiece, code_in
from digitpad.course.homework.code_files.statements import quoted_line
from digitpad.course.homework.running.process import StudentProcess
from digitpad.data.names import natural
from digitpad.data.passing_over import is_chaff
from digitpad.engine.fast.blocks import threads
from digitpad.errors import InputError

LIBRARY_FOLDERS = {"__pycache__", "site-packages"}
SIGNS_OF_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}
ARCHIVES = {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz"}
AN_ATTEMPT = re.compile(rf"(def\s+\w*|^)({'|'.join(EXERCISES)})", re.IGNORECASE | re.MULTILINE)
NO_ATTEMPT = "The file has none of these functions."


@dataclass(frozen=True)
class MarkedFile:
    source: Path
    passed: list[str]
    """The names of the functions that are right."""
    feedback: dict[str, str]
    """What there is to say of each function, if anything."""
    remarks: list[str] = field(default_factory=list)
    """Sentences on the rest of the file."""
    error: str | None = None
    """Why the file could not be read."""


def files_in(folder: Path) -> Iterator[Path]:
    """Every file in a folder and below it, without hidden ones and installed libraries."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: it cannot be read ({error.strerror}).")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        if SIGNS_OF_AN_ENVIRONMENT & {*folders, *files}:
            folders.clear()
            continue
        kept = (name for name in folders if not is_chaff(name) and name not in LIBRARY_FOLDERS)
        folders[:] = sorted(kept, key=natural)
        yield from (Path(parent, name) for name in sorted(files, key=natural) if not is_chaff(name))


def advice_on(path: Path) -> str:
    """What to do with a file that is not code, if it may well hold some."""
    if path.suffix.lower() in ARCHIVES:
        return "it is an archive; unpack it, and check again."
    if any(suffix.lower() in SUFFIXES for suffix in path.suffixes):
        return f"its name ends in {path.suffix}; if it is code, take that off, and check again."
    return ""


def not_marked(path: Path, reason: str) -> MarkedFile:
    feedback = dict.fromkeys(EXERCISES, f"The file was not marked: {reason}")
    return MarkedFile(path, [], feedback, error=reason)


def of_another_kind(path: Path) -> MarkedFile:
    return not_marked(path, advice_on(path) or NOT_CODE)


def mark_file(path: Path) -> MarkedFile:
    try:
        piece = CodePiece(path.name, code_in(path))
    except InputError as error:
        return not_marked(path, str(error))
    with StudentProcess([piece]) as process:
        marks = check_all(process)
    passed = [name for name, mark in marks.items() if mark.passed]
    feedback = {name: feedback_on(mark, piece) for name, mark in marks.items() if mark.feedback}
    is_unwritten = all(mark.grade is Grade.NOT_WRITTEN for mark in marks.values())
    if is_unwritten and not AN_ATTEMPT.search(piece.text):
        feedback = dict.fromkeys(EXERCISES, NO_ATTEMPT)
    return MarkedFile(path, passed, feedback, process.remarks)


def feedback_on(mark: Mark, piece: CodePiece) -> str:
    """A notebook's line is quoted, since its number would mean nothing."""
    if piece.is_notebook and mark.line and not mark.passed:
        return f"At {quoted_line(piece.text, mark.line)}: {mark.message}"
    return mark.feedback


def mark_files(paths: Sequence[Path]) -> Generator[MarkedFile, None, None]:
    """Mark a file on each core, and give the results in order. Closing this stops the work."""
    is_abandoned = threading.Event()

    def cancel_if_abandoned(*_: object) -> None:
        if is_abandoned.is_set():
            raise progress.Cancelled

    def mark(path: Path) -> MarkedFile:
        with progress.listening(cancel_if_abandoned):
            return mark_file(path)

    pool = ThreadPoolExecutor(threads())
    try:
        futures = [pool.submit(mark, path) for path in paths]
        for done, future in enumerate(futures):
            while not future.done():  # On Windows, Ctrl-C cannot break into a wait without end.
                progress.report(f"Marking {paths[done].name}", done / len(paths))
                wait([future], timeout=0.1)
            yield future.result()
    finally:
        is_abandoned.set()
        pool.shutdown(cancel_futures=True)
