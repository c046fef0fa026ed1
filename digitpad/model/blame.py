"""An error in a user's code, told by the line of theirs that it came from."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from digitpad.errors import InputError


class OwnCodeError(InputError):
    """It keeps the original as its cause, so that a notebook shows the whole traceback."""


def file_of(code: Any) -> str:
    function = getattr(code, "step", code)
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))


def name_of(code: Any) -> str:
    return str(getattr(code, "__name__", type(code).__name__)).strip("<>")


@contextmanager
def blaming(name: str, file: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        said = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == file:
            lines, said = [error.lineno], f"SyntaxError: {error.msg}"
        where = f"{Path(file).name}, line {lines[-1]}" if lines else name
        raise OwnCodeError(f"{where}: {said}") from error
