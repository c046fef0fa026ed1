"""Report an error in a user's code by the line of theirs that it came from."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from digitpad.errors import InputError


class OwnCodeError(InputError):
    """A user's code failed. Its own error is the cause, so a notebook shows the whole traceback."""


def file_of(code: Any) -> str:
    """Return the file that defines a function or an optimizer's `step`, or "" if there is none."""
    function = getattr(code, "step", code)
    compiled = getattr(function, "__code__", None)
    return str(getattr(compiled, "co_filename", ""))


def name_of(code: Any) -> str:
    """Return the name of a function, a class, or an object's class."""
    name = getattr(code, "__name__", type(code).__name__)
    return str(name).strip("<>")  # Python calls a lambda "<lambda>"


@contextmanager
def blaming(name: str, file: str) -> Iterator[None]:
    """Turn an error inside the block into an `OwnCodeError` that points at a line of `file`.

    If the error passed through no line of that file, the message gives `name` instead.
    """
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise OwnCodeError(blame_message(error, name, file)) from error


def blame_message(error: BaseException, name: str, file: str) -> str:
    file_name = Path(file).name
    # A file with bad syntax never ran, so the traceback has none of its lines.
    if isinstance(error, SyntaxError) and error.filename == file:
        return f"{file_name}, line {error.lineno}: SyntaxError: {error.msg}"

    frames = traceback.extract_tb(error.__traceback__)
    line_numbers = [frame.lineno for frame in frames if frame.filename == file]
    place = f"{file_name}, line {line_numbers[-1]}" if line_numbers else name
    return f"{place}: {type(error).__name__}: {error}"
