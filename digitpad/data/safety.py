"""What every reader shares: limits, and errors that name the file and the true cause."""

import csv
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from digitpad.data.refusals import why_refused
from digitpad.errors import InputError
from digitpad.printable import printable

MAX_ROWS = 1_000_000
MAX_UNPACKED = 4_000_000_000  # bytes

BROKEN_STREAMS = (csv.Error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)
Option = Literal["invert", "range", "transpose"]
BUGS = (AssertionError, ImportError, NameError)


class FileError(InputError):
    """An InputError whose message is a file's name, and then what is wrong with that file."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = printable(cause)
        """The message without the file's name, such as “it is empty.”"""


class UndecidedError(InputError):
    """The data could be read in two ways. The user must say which, by one of the options."""

    def __init__(self, message: str, option: Option) -> None:
        super().__init__(message)
        self.option = option


class UndecidedFileError(UndecidedError, FileError):
    """An UndecidedError that already names its file."""

    def __init__(self, path: Path | str, cause: str, option: Option) -> None:
        FileError.__init__(self, path, cause)
        self.option = option


class DamagedError(Exception):
    """A library could not make sense of a file's bytes."""


@contextmanager
def reading(path: Path | str, kind: str = "data") -> Iterator[None]:
    """Turn what is wrong with a file into one message that names it. Bugs pass through."""

    def refusal(cause: str) -> FileError:
        return FileError(path, why_refused(Path(path)) or cause)

    damaged = f"it is damaged, cut short or not {kind}."
    try:
        yield
    except FileError:
        raise
    except UndecidedError as error:
        raise UndecidedFileError(path, str(error), error.option) from None
    except InputError as error:
        raise refusal(str(error)) from None
    except MemoryError:
        raise refusal("there is not enough memory to read it.") from None
    except EOFError:
        raise refusal("it is cut short; copy or download it again.") from None
    except UnicodeError:
        raise refusal("it is not Unicode text; save it as UTF-8.") from None
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})." if error.strerror else damaged
        raise refusal(cause) from None
    except (DamagedError, *BROKEN_STREAMS) as error:
        raise refusal(damaged) from error


@contextmanager
def decoding() -> Iterator[None]:
    """Around a library's call: most report a damaged file with almost any exception."""
    try:
        yield
    except (InputError, MemoryError, EOFError, OSError, *BUGS):
        raise
    except Exception as error:
        raise DamagedError from error


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"it has more rows than the limit of {MAX_ROWS:,}.")


def check_size(size: int, limit: int = MAX_UNPACKED) -> None:
    if size > limit:
        raise InputError(f"it unpacks to more than the limit of {limit / 1e9:g} GB.")
