"""A folder's pictures, labelled by the subfolders that they are in or by a table of their names."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from digitpad.data import names
from digitpad.data.folders import Folder, holds_images
from digitpad.data.formats import TABLE, csv_files, format_of
from digitpad.data.formats.picture_files import read_pictures
from digitpad.data.formats.raw import Listing, Raw
from digitpad.data.labels import label_text
from digitpad.data.safety import check_rows, reading
from digitpad.errors import InputError

NOT_LABELS = "readme|licen[cs]e|submission|mapping|predictions?"


def classed_pictures(classes: Mapping[str, Sequence[Path]], loose: Sequence[Path] = ()) -> Raw:
    """The pictures of each class's folder. The loose ones, which are in none, have no label."""
    paths = [path for pictures in classes.values() for path in pictures]
    check_rows(len(paths))
    raw = read_pictures(*paths, *loose)

    def labels() -> list[str | None]:
        label_of: dict[str, str] = {}
        for name, pictures in classes.items():
            label_of |= dict.fromkeys(map(str, pictures), label_text(name) or name)
        return [label_of.get(source) for source in raw.sources]

    return replace(raw, labels=labels)


def tables_near(folder: Folder, above: Sequence[Path]) -> list[Path]:
    """The tables that may label a folder's pictures: its own, and those above of its split."""
    split = names.split_of(folder.path.name)
    fitting = [path for path in above if not split or names.split_of(path.name) in (split, None)]
    return [
        path
        for path in (*folder.files, *fitting)
        if format_of(path.name) is TABLE and not names.has_word(path.name, NOT_LABELS)
        if not holds_images(path)
        if not is_our_own_output(path)
    ]


def is_our_own_output(table: Path) -> bool:
    with suppress(InputError), reading(table):  # what is wrong with it is told if it is used
        return csv_files.holds_predictions(table)
    return False


def listed_pictures(
    pictures: Sequence[Path], tables_nearby: Sequence[Path], note_read: Callable[[Path], None]
) -> Raw:
    """Pictures in no class's folder, with the labels of the table that names the most of them."""
    check_rows(len(pictures))
    stems = {names.as_packed(path.stem).lower() for path in pictures}

    def labels() -> Listing | None:
        candidates = []
        for path in tables_nearby:
            says_labels = names.names_labels(path.name)
            # What is wrong with a table matters only if it is meant as the labels.
            ignored = () if says_labels else (InputError,)
            with suppress(*ignored), reading(path):
                rows = rows_about(csv_files.read_listing(path), pictures[0])
                named = len(stems & {stem_of(cell) for row in rows for cell in row})
                has_two_columns = any(len(row) > 1 for row in rows)
                if rows and (says_labels or (has_two_columns and named > len(stems) / 2)):
                    candidates.append((named, path, rows))
        if not candidates:
            return None
        _, path, rows = max(candidates, key=lambda candidate: candidate[0])
        note_read(path)
        return Listing(path.name, rows, must_name=True)

    return replace(read_pictures(*pictures), labels=labels)


def tables_naming(pictures: Sequence[Path], tables_nearby: Sequence[Path]) -> list[Path]:
    """The tables that are called labels, and that name most of these pictures beyond doubt."""
    stems = {names.as_packed(path.stem).lower() for path in pictures}
    if len(stems) < len(pictures):  # a list's names could not tell them apart
        return []
    naming = []
    for path in tables_nearby:
        if names.names_labels(path.name):
            with suppress(InputError), reading(path):  # it is then named as skipped
                cells = {stem_of(cell) for row in csv_files.read_listing(path).rows for cell in row}
                if len(stems & cells) > len(stems) / 2:
                    naming.append(path)
    return naming


def stem_of(cell: str) -> str:
    """The name of the file that a cell names, without its folders and its ending."""
    return re.split(r"[/\\]", cell)[-1].lower().rsplit(".", 1)[0]


def rows_about(listing: Listing, picture: Path) -> list[list[str]]:
    """The rows for this picture's split. One table may serve splits whose names are the same."""
    split = names.split_of(picture.parent.name)
    if not split or names.split_of(listing.name):
        return listing.rows
    splits_said = [{names.split_of(cell) for cell in row} - {None} for row in listing.rows]
    if any(splits_said):
        rows = zip(listing.rows, splits_said, strict=True)
        return [row for row, said in rows if said <= {split}]
    namesakes = [folder / picture.name for folder in Folder(picture.parents[1]).folders]
    has_namesake = sum(path.exists() for path in namesakes) > 1
    is_own_table = (picture.parent / listing.name).exists()
    return [] if has_namesake and split != "training" and not is_own_table else listing.rows
