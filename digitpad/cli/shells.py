"""What a shell does on Linux and macOS, and Windows leaves to each program."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from digitpad.data.names import natural


def expanded(paths: Sequence[Path]) -> list[Path]:
    """The paths, with each pattern such as *.jpg replaced by its files."""
    return [match for path in paths for match in matches_of(path)]


def matches_of(path: Path) -> list[Path]:
    """A pattern's files in their natural order. A real name, or one that matches none, stays."""
    has_wildcard = "*" in str(path) or "?" in str(path)
    if not has_wildcard or os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # in Windows' names, brackets are only brackets
    names = sorted(glob.glob(pattern), key=natural)  # noqa: PTH207 (the pattern may be absolute)
    return [Path(name) for name in names] or [path]
