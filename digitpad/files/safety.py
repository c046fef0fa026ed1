"""What every reader and writer shares: limits, errors that name the file, and atomic writes."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from digitpad.errors import InputError

MAX_ROWS = 1_000_000
MAX_UNPACKED = 4_000_000_000  # bytes


class FileError(InputError):
    """An InputError that already names its file."""


@contextmanager
def reading(path: Path | str, kind: str) -> Iterator[None]:
    """Turn whatever goes wrong into one message that names the file."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        raise FileError(f"{path}: {error}") from None
    except MemoryError:
        raise FileError(f"{path}: there is not enough memory to read it.") from None
    except EOFError:
        raise FileError(f"{path}: it is cut short; copy or download it again.") from None
    except UnicodeError:
        raise FileError(f"{path}: it is not Unicode text; save it as UTF-8.") from None
    except Exception as error:  # libraries report a damaged file with almost any exception
        if isinstance(error, OSError) and error.strerror:
            raise FileError(f"{path}: it cannot be read ({error.strerror}).") from None
        raise FileError(f"{path}: it is damaged, cut short or not {kind}.") from error


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Turn the system's refusal into one message that names the file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"{path}: it cannot be written ({error.strerror}).") from None


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and replace it only once all is on the disk."""
    partial = path.parent / f".{secrets.token_hex(8)}.partial"
    try:
        with changing(path):
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"it has more rows than the limit of {MAX_ROWS:,}.")


def check_size(size: int, limit: int = MAX_UNPACKED) -> None:
    if size > limit:
        raise InputError(f"it unpacks to more than the limit of {limit / 1e9:g} GB.")
