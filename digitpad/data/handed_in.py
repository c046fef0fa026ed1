"""Files of drawings that were handed in together: which are copies, and who wrote each row."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from digitpad.data.formats.cleaned_files import is_cleaned
from digitpad.data.formats.drawing_files import stand_in
from digitpad.data.formats.raw import StoredDrawings
from digitpad.engine.arrays import Array
from digitpad.ink.strokes import Strokes

ROUNDING_SHARE = 2e-4  # of a drawing's extent: how far saving a file again may move its points


@dataclass(frozen=True, eq=False)
class DrawingsFile:
    """One file that could be read."""

    path: Path
    drawings: StoredDrawings
    labels: Sequence[str | None]

    @cached_property
    def outline(self) -> Hashable:
        """Each drawing's label and counts of points, in no order. Copies have equal outlines."""
        counts = [tuple(map(len, strokes)) for strokes in self.drawings.strokes]
        return frozenset(Counter(zip(self.labels, counts, strict=True)).items())

    @cached_property
    def measures(self) -> Array:
        """Some measures of each drawing. Each column is sorted, within each class."""
        table = np.array([measures_of(strokes) for strokes in self.drawings.strokes])
        labels = np.array([label or "" for label in self.labels])
        return np.transpose([column[np.lexsort((column, labels))] for column in table.T])

    def is_copy_of(self, other: "DrawingsFile") -> bool:
        """Whether it has the same drawings and labels, in any order and under any name."""
        if self.outline != other.outline:
            return False
        extents = self.measures[:, -1:]
        return bool((np.abs(self.measures - other.measures) <= ROUNDING_SHARE * extents).all())

    @cached_property
    def contents(self) -> set[bytes]:
        return {b"".join(map(np.ndarray.tobytes, strokes)) for strokes in self.drawings.strokes}


def measures_of(strokes: Strokes) -> list[float]:
    """Where a drawing starts and ends, its middle, its spread and, last, its extent."""
    points = np.concatenate(strokes) if strokes else np.zeros((1, 2))
    extent = np.ptp(points, axis=0).max()
    return [*points[0], *points[-1], *points.mean(axis=0), *points.std(axis=0), extent]


def without_repeats(files: Sequence[DrawingsFile]) -> tuple[list[DrawingsFile], dict[str, str]]:
    """The files that count and, by name, a few words on each that only repeats others."""
    names = shown_names(files)
    cleaned = [file for file in files if is_cleaned(file.path)]
    reasons = {}

    # A copy's name tends to be the longer one, as in "Ann (1).jsonl".
    originals: dict[Hashable, list[DrawingsFile]] = defaultdict(list)
    for file in sorted(files, key=lambda file: len(names[file])):
        if file in cleaned:
            continue
        original = next(filter(file.is_copy_of, originals[file.outline]), None)
        if original:
            reasons[file] = f"is a copy of {names[original]}"
        else:
            originals[file.outline].append(file)

    if cleaned:
        counted = set().union(*(file.contents for file in files if file not in cleaned))
        for file in sorted(cleaned, key=lambda file: file.path.stat().st_mtime, reverse=True):
            if len(file.contents & counted) > len(file.contents) / 2:
                reasons[file] = "was cleaned from these drawings"
            else:
                counted |= file.contents
    repeats = {names[file]: reason for file, reason in reasons.items()}
    return [file for file in files if file not in reasons], repeats


def shown_names(files: Sequence[DrawingsFile]) -> dict[DrawingsFile, str]:
    """Each file's name, with as many of its folders as it takes to tell it from the others."""
    names = {file: file.path.name for file in files}
    for depth in range(2, max(len(file.path.parts) for file in files) + 1):
        uses = Counter(names.values())
        for file in files:
            if uses[names[file]] > 1:
                names[file] = "/".join(file.path.parts[-depth:])
    return names


def joined(files: Sequence[DrawingsFile]) -> StoredDrawings:
    """All the drawings. Where files state one name, each file's writer is listed apart."""
    writers_in = writers_by_file(files)
    uses: dict[str, list[tuple[DrawingsFile, str]]] = defaultdict(list)
    for file in files:
        for writer in dict.fromkeys(writers_in[file]):
            uses[writer.casefold()].append((file, writer))

    file_names = shown_names(files)
    namesakes = {}
    listed_as = {}
    for shared in uses.values():
        sharing_files = {file for file, _ in shared}
        if len(sharing_files) == 1 or all(len(set(file.labels)) == 1 for file in sharing_files):
            continue  # with a file for each class, one writer is meant to be in them all
        shared_name = min(writer for _, writer in shared)
        for file, writer in shared:
            own_name = f"{writer} ({file_names[file]})"
            listed_as[file, writer] = own_name
            namesakes[own_name] = shared_name

    strokes: list[Strokes] = []
    writers = []
    was_checked: list[bool] = []
    for file in files:
        was_checked += file.drawings.was_checked or [False] * len(file.labels)
        strokes += file.drawings.strokes
        writers += [listed_as.get((file, writer), writer) for writer in writers_in[file]]
        for writer, name in file.drawings.namesakes.items():
            namesakes[listed_as.get((file, writer), writer)] = name
    is_any_cleaned = any(file.drawings.was_checked for file in files)
    return StoredDrawings(
        strokes,
        writers,
        namesakes,
        was_checked=was_checked if is_any_cleaned else (),
        mended_count=sum(file.drawings.mended_count for file in files),
    )


def writers_by_file(files: Sequence[DrawingsFile]) -> dict[DrawingsFile, list[str]]:
    """Each row's writer. Everyone's file may be called drawings.jsonl, in a folder of their own."""
    stand_ins = Counter(stand_in(file.path) for file in files)
    writers_in = {}
    for file in files:
        name = stand_in(file.path)
        needs_folder = stand_ins[name] > 1 and name not in file.drawings.stated_writers
        own_name = f"{file.path.parent.name}/{name}" if needs_folder else name
        writers = file.drawings.writers
        writers_in[file] = [own_name if writer == name else writer for writer in writers]
    return writers_in
