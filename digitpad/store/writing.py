"""Writing that loses nothing: an output replaces only an earlier one of its own kind, whole."""

import codecs
import mimetypes
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from digitpad.data.safety import FileError

PARTIALS = f".{'[0-9a-f]' * 16}.partial"
# Formats of this field that Python's own table of endings lacks.
OTHER_ENDINGS = """
    .onnx .pt .pth .pkl .pickle .joblib .safetensors .keras .ckpt .pb .tflite .mlmodel .hdf5 .npy
    .npz .mat .parquet .arff .jsonl .ndjson .sqlite .db .xlsx .ods .docx .pptx .toml .yaml .yml
    .ipynb .md .webp .jfif .gz .tgz .bz2 .xz .7z
"""


class WriteError(FileError):
    """The system refused to write a file, as it does when the disk is full."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, f"it cannot be written ({reason}).")
        self.reason = reason


@dataclass(frozen=True)
class Kind:
    """A kind of file that digitpad writes."""

    title: str
    endings: tuple[str, ...]
    recognise: Callable[[Path], bool]
    """Whether an existing file is of this kind, and so may be replaced."""


def begins(path: Path, start: bytes) -> bool:
    """Whether a text file starts so, even if a spreadsheet has saved it again."""
    with path.open("rb") as file:
        first_bytes = file.read(200)
    return first_bytes.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"").startswith(start)


def endings_of_formats() -> set[str]:
    """The endings that promise some format. Any file may end in .bin."""
    standard = mimetypes.MimeTypes().types_map[True]
    return {*standard, *OTHER_ENDINGS.split()} - {".bin"}


def check_output(path: Path, kind: Kind) -> None:
    """Refuse a place where writing would fail, mislead or destroy something."""
    ending = path.suffix.lower()
    if ending in endings_of_formats() and ending not in kind.endings:
        raise FileError(
            path,
            f"digitpad writes {kind.title} as {kind.endings[0]}, not as {ending}; "
            f"end the name in {kind.endings[0]}.",
        )
    with changing(path):
        if is_stream(path):
            return
        folder = destination(path).parent
        if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise FileError(path, "it cannot be written; name a file in a writable folder.")
        check_writable(path)
        if path.exists() and path.stat().st_size and not kind.recognise(path):
            raise FileError(
                path,
                f"that would overwrite a file that does not hold {kind.title}; "
                "choose another name.",
            )


def check_writable(path: Path) -> None:
    # Renaming over a file ignores its permissions, and so does root.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise FileError(path, "it is read-only; choose another name.")


@contextmanager
def writing(path: Path, kind: Kind | None) -> Iterator[BinaryIO]:
    """Write beside `path`, and replace it only once all is on the disk.

    Without a kind, the path is digitpad's own, and whatever is there may go.
    """
    if kind:
        check_output(path, kind)
    with changing(path):
        if is_stream(path):
            with path.open("wb") as stream:
                yield stream
            return
        check_writable(path)
        target = destination(path)
        clear_partials(target.parent)
        partial = target.with_name(f".{secrets.token_hex(8)}.partial")
        try:
            with partial.open("xb") as file:
                with suppress(OSError):  # some disks have neither locks nor permissions
                    claim(file)
                with suppress(OSError):
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
                if sys.platform == "win32":
                    file.close()
                replace(target, partial)
        finally:
            with suppress(OSError):
                partial.unlink()


def replace(target: Path, new: Path) -> None:
    try:
        new.replace(target)
    except PermissionError:
        if sys.platform != "win32":
            raise
        raise FileError(
            target,
            "another program, such as a spreadsheet, has it open. Close it there, or "
            "choose another name.",
        ) from None


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Turn the system's refusal into one message that names the file."""
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from None


def destination(path: Path) -> Path:
    """Where a symlink leads, even if nothing is there yet."""
    try:
        return Path(os.path.realpath(path, strict=True))
    except FileNotFoundError:
        return Path(os.path.realpath(path))


def is_stream(path: Path) -> bool:
    """Whether a path is a stream such as /dev/stdout, which is written to and never replaced."""
    return path.is_char_device() or path.is_fifo()


def claim(file: BinaryIO) -> None:
    """Lock a file until it is closed, or its process is killed. Windows does so by itself."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def clear_partials(folder: Path) -> None:
    """Remove what killed writers left, and nothing that a living one holds."""
    for partial in folder.glob(PARTIALS):
        with suppress(OSError):
            status = partial.stat()
            may_be_unclaimed_yet = not status.st_size and time.time() - status.st_mtime <= 1
            if not may_be_unclaimed_yet:
                with partial.open("rb") as file:
                    claim(file)
                partial.unlink()
