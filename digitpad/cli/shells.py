"""What a shell does on Linux and macOS, and Windows leaves to each program."""

import glob
from collections.abc import Sequence
from pathlib import Path

from digitpad.data.names import natural


def expanded(paths: Sequence[Path]) -> list[Path]:
    """With each pattern, such as *.jpg, replaced by its files. One that has none stays as it is."""

    def matches(path: Path) -> list[Path]:
        pattern = str(path).replace("[", "[[]")  # in Windows' names, brackets are only brackets
        is_pattern = set("*?") & set(pattern) and not glob.glob(glob.escape(str(path)))  # noqa: PTH207
        found = sorted(glob.glob(pattern), key=natural) if is_pattern else []  # noqa: PTH207
        return [*map(Path, found)] or [path]

    return [each for path in paths for each in matches(path)]
