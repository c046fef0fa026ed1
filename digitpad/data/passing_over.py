"""Nothing vanishes in silence: which files of a folder went unread, and how to say so."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from digitpad.data import names
from digitpad.dataset import Split
from digitpad.errors import InputError

MOST_NAMED = 50
# What systems and publishers put beside data, and nobody takes for data.
CHAFF = re.compile(
    r"\..*|__MACOSX|~\$.*|README|LICEN[CS]E"
    r"|(?i:Thumbs\.db|desktop\.ini|(readme|licen[cs]e)\.(md|txt|rst))"
)


def is_chaff(name: str) -> bool:
    return bool(CHAFF.fullmatch(name))


def unread_in(root: Path, read: Collection[str]) -> list[str]:
    """The files under `root` that were not read.

    A folder from which nothing was read is named once, in place of all that it holds.
    """
    names_read: dict[str, set[str]] = defaultdict(set)
    for folder, name in map(os.path.split, read):
        names_read[folder].add(name)
    read_in = {Path(folder): found for folder, found in names_read.items()}
    folders_read = {above for folder in read_in for above in (folder, *folder.parents)}

    def unread(folder: Path) -> Iterator[str]:
        left = {path.name for path in folder.iterdir()} - read_in.get(folder, set())
        for name in sorted(left, key=names.natural):
            path = folder / name
            if path in folders_read:
                yield from unread(path)
            elif not is_chaff(name):
                yield path.relative_to(root).as_posix() + ("/" if path.is_dir() else "")

    return list(unread(root))


def split_owning(name: str, splits: Collection[Split | None]) -> Split | None:
    """Which of a source's splits a file in it would be for: the one it names, else the first."""
    named = [names.split_of(part) for part in name.split("/")]
    likeliest_first = [*filter(None, named), "training", *splits]
    return min(splits, key=likeliest_first.index)


def listed(items: Sequence[str], between: str = ", ") -> str:
    """The items in a row. A very long list is cut, and then says how many more there are."""
    text = between.join(items[:MOST_NAMED])
    more = len(items) - MOST_NAMED
    return f"{text} and {more:,} more" if more > 0 else text


def pass_over(failures: Sequence[InputError], total: int) -> tuple[str, ...]:
    """The change that names the files that could not be read, out of so many.

    If most could not, the source is refused instead.
    """
    if not failures:
        return ()
    if total == 1:
        raise failures[0]
    if len(failures) > total / 2:
        raise InputError(
            f"{len(failures):,} of its {total:,} files cannot be read. The first is {failures[0]}"
        )
    causes = [str(error).removesuffix(".") for error in failures]
    return (f"skipped {listed(causes, '; ')}",)
