"""Tell that a source has changed on disk, without reading any of its files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from digitpad import progress
from digitpad.data.companions import mapping_of, twin_of
from digitpad.data.formats import format_of


def stamp_of(paths: Sequence[Path]) -> int:
    """A number that differs once any file behind these paths is edited, added or removed.

    It can be compared only with another that the same process made.
    """
    states = set()
    for file in files_behind(paths):
        progress.report()
        with suppress(OSError):  # a file that has gone changes the stamp by its absence
            status = os.stat(file)  # noqa: PTH116, since a Path for each file is slow
            # A copy can keep the old file's size and time of modification, but not its ctime.
            states.add((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return hash(frozenset(states))


def files_behind(paths: Sequence[Path]) -> Iterator[str]:
    """Every file that reading these paths may depend on."""
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112, since Path.is_dir can raise
            yield from files_below(path)
            continue
        yield str(path)
        if len(paths) == 1:  # several paths are files of drawings, which hold their own labels
            yield from (str(file) for file in (twin_of(path), mapping_of(path)) if file)


def files_below(top: Path) -> Iterator[str]:
    """The files in a folder, at any depth, that are in a format that can be read."""
    visited = set()
    for folder, inner, files in os.walk(top, followlinks=True):
        visited.add(os.path.realpath(folder))
        inner[:] = [
            name
            for name in inner
            if not name.startswith(".") and os.path.realpath(Path(folder, name)) not in visited
        ]
        yield from (f"{folder}/{name}" for name in files if format_of(name))
