"""Many people's files of drawings, as one data set."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from digitpad import progress
from digitpad.errors import InputError
from digitpad.files import names
from digitpad.files.bundles import Parts
from digitpad.files.folders import Folder
from digitpad.files.formats import DRAWINGS, format_of
from digitpad.files.formats.drawings import stand_in
from digitpad.files.formats.raw import Drawings, Raw
from digitpad.files.safety import check_rows, reading
from digitpad.ink.strokes import Strokes

SUFFIXES = ".jsonl", ".ndjson"


def are_drawings(paths: Sequence[Path]) -> bool:
    return all(format_of(path.name) is DRAWINGS for path in paths)


def files_in(folder: Folder) -> list[Path]:
    """Loose, or each in a folder of its writer's, as a school's site hands them back."""

    def below(one: Folder) -> Iterator[Path]:
        yield from (
            path for path in one.files if set(SUFFIXES) & set(map(str.lower, path.suffixes))
        )
        for inner in one.folders:
            if not inner.is_symlink() and names.split_of(inner.name) != "training":
                yield from below(Folder(inner))

    has_splits = any(names.split_of(path.name) == "training" for path in folder.folders)
    return [] if has_splits else [path for path in below(folder) if "metadata" not in path.name]


def parts_of(paths: Sequence[Path]) -> Parts:
    """Val and Dev are people's names too, so names tell splits only beside a training one."""
    if not any(names.split_of(path.name) == "training" for path in paths):
        return {None: partial(together, paths)}
    splits = {names.split_of(path.name) or "training" for path in paths}
    return {
        split: partial(
            together, [p for p in paths if (names.split_of(p.name) or "training") == split]
        )
        for split in splits
    }


def together(paths: Sequence[Path]) -> Raw:
    read = cast(Callable[[Path], Raw], DRAWINGS.read)
    repeats, raws = Counter(map(stand_in, paths)), []
    strokes, writers, sources = list[Strokes](), list[str](), list[str]()
    for done, path in enumerate(paths):
        progress.report("Reading drawings", done / len(paths))
        raws.append(raw := read(path))
        drawings = cast(Drawings, raw.values)
        own = (
            f"{path.parent.name}/{stand_in(path)}"
            if repeats[stand_in(path)] > 1
            else stand_in(path)
        )
        strokes += drawings.strokes
        writers += [own if writer == stand_in(path) else writer for writer in drawings.writers]
        sources += [str(path)] * len(drawings.strokes)
        check_rows(len(strokes))

    def labels() -> list[str | None]:
        found = [labels_of(path, raw) for path, raw in zip(paths, raws, strict=True)]
        for path, own in zip(paths, found, strict=True):
            if None in own and any(any(other) for other in found):
                with reading(path):
                    raise InputError(f"drawing {own.index(None) + 1:,} has no label.")
        return [label for own in found for label in own]

    return Raw(Drawings(strokes, writers), labels, sources=sources)


def labels_of(path: Path, raw: Raw) -> list[str | None]:
    with reading(path):
        return list(cast(Sequence[str | None], raw.labels()))
