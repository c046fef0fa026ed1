"""Paths as a shell hands them over: split at spaces, and on Windows with patterns left in."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from digitpad.data.names import natural
from digitpad.data.passing_over import listed
from digitpad.errors import InputError


def refuse_forgotten_quotes(paths: Sequence[Path]) -> None:
    """Tell someone who typed my pics for "my pics" that the shell has made two names of it."""
    missing = [f"“{path}”" for path in paths if not os.path.lexists(path)]
    joined = " ".join(map(str, paths))
    if missing and os.path.lexists(joined):
        raise InputError(
            f"There is no such file or folder: {listed(missing)}. "
            f'Put a name that has a space in quotes: "{joined}"'
        )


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
