"""Adding several files to a folder, all or none, even if the program is killed on the way.

The files are written into a hidden folder, which their writer locks. A marker then says that they
are all there, and they are moved out. Whoever finds such a folder unlocked finishes the move if it
has the marker, and removes the folder.
"""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from digitpad.store.writing import WriteError, changing, claim

STAGINGS = ".*.staging"
LOCK = ".lock"
COMPLETE = ".complete"
TIME_TO_LOCK = 1  # seconds that a writer may take between making its folder and locking it


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Give a place to write files. They reach `folder` if the block ends without an error."""
    staging = folder / f".{secrets.token_hex(8)}.staging"
    is_moving = False
    try:
        with changing(folder):
            staging.mkdir(parents=True)
            with (staging / LOCK).open("xb") as lock:
                with suppress(OSError):  # some disks have no locks
                    claim(lock)
                yield staging
                (staging / COMPLETE).touch()
                is_moving = True
                move_out(staging)
                is_moving = False
    except WriteError as error:
        raise WriteError(folder, error.reason) from None  # the hidden name would tell users nothing
    finally:
        if not is_moving:  # a move that broke off is left for `settle_abandoned` to finish
            shutil.rmtree(staging, ignore_errors=True)


def settle_abandoned(folder: Path) -> None:
    """Finish or remove what killed writers left in a folder."""
    for staging in folder.glob(STAGINGS):
        with suppress(OSError):  # its writer is alive, or another window is settling it
            is_new = time.time() - staging.stat().st_mtime < TIME_TO_LOCK
            if is_new and not files_in(staging):
                continue
            take_over(staging)
            if (staging / COMPLETE).exists():
                move_out(staging)
            shutil.rmtree(staging)


def take_over(staging: Path) -> None:
    """Raise OSError if the folder's writer is still alive."""
    with (staging / LOCK).open("ab") as lock:
        claim(lock)
    (staging / LOCK).unlink()  # this is what Windows refuses while the writer has it open


def files_in(staging: Path) -> list[Path]:
    return [path for path in staging.glob("*") if path.name not in (LOCK, COMPLETE)]


def move_out(staging: Path) -> None:
    """JSON records go last, so that none is ever seen without the file that it describes."""
    for path in sorted(files_in(staging), key=lambda path: path.suffix == ".json"):
        path.replace(staging.parent / path.name)
