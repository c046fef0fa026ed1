"""Finding things in a folder: its splits, its classes, and the files that go with a data file."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from digitpad import progress
from digitpad.errors import InputError
from digitpad.files import names
from digitpad.files.bundles import characters
from digitpad.files.export.results import PREDICTIONS
from digitpad.files.formats import DRAWINGS, IDX, PICTURE, TABLE, format_of, pictures, tables
from digitpad.files.formats.raw import Listing, Raw
from digitpad.files.intake.layout import MIN_SIDE
from digitpad.files.labels import label_text
from digitpad.files.safety import check_rows, reading
from digitpad.files.store.models import is_model

NOT_DATA = "readme|licen[cs]e|submission|mapping|metadata|info|infos|state|classmap"
NOT_LABELS = "readme|licen[cs]e|submission|mapping|predictions?"


class Folder:
    """A folder's visible entries, sorted by what they are."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folders: list[Path] = []
        self.pictures: list[Path] = []
        self.files: list[Path] = []
        progress.report()
        with os.scandir(path) as entries:
            visible = [e for e in entries if not e.name.startswith((".", "__MACOSX", "~$"))]
        for entry in sorted(visible, key=lambda entry: names.natural(entry.name)):
            found, kind = path / entry.name, format_of(entry.name)
            if entry.is_dir():
                inside = lone_file(found) if kind and kind is not PICTURE else None
                (self.files if inside else self.folders).append(inside or found)
            elif kind and entry.is_file():
                (self.pictures if kind is PICTURE else self.files).append(found)

    def data_files(self) -> dict[str, Path]:
        """Those that hold images. Of one set in several forms, such as plain and gzipped, one."""
        found: dict[tuple[str, ...], Path] = {}
        # Beside IDX files, a table is most likely the same rows again.
        for path in [path for path in self.files if format_of(path.name) is IDX] or self.files:
            if holds_images(path):
                found.setdefault(names.stem(path.name), path)
        whole = [path for path in found.values() if not names.has_word(path.name, "sample")]
        return {path.name: path for path in whole or found.values()}

    def split_folders(self) -> dict[str, Path]:
        found = {path.name: path for path in self.folders if names.split_of(path.name)}
        found = {n: p for n, p in found.items() if not names.has_word(n, "sample")} or found
        found = {n: p for n, p in found.items() if not names.names_labels(n)}
        # Beside other folders of pictures, a lone "train" is a class, like "bus" and "car".
        are_splits = (
            len(set(map(names.split_of, found))) > 1
            or len(self.folders) == 1
            or any(Folder(path).folders or Folder(path).data_files() for path in found.values())
        )
        return found if are_splits else {}

    def all_pictures(self) -> Iterator[Path]:
        yield from self.pictures
        for path in self.folders:
            if not path.is_symlink():
                yield from Folder(path).all_pictures()


def lone_file(folder: Path) -> Path | None:
    """Unzippers put each file in a folder of its own name."""
    entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    is_lone = len(entries) == 1 and entries[0].is_file() and format_of(entries[0].name)
    return entries[0] if is_lone else None


def holds_images(path: Path) -> bool:
    if names.names_labels(path.name) or names.has_word(path.name, NOT_DATA):
        return False
    with suppress(InputError), reading(path):
        if format_of(path.name) is TABLE:
            return tables.width_of(path) >= MIN_SIDE**2 and not PREDICTIONS.recognise(path)
        if format_of(path.name) is DRAWINGS:
            return any("strokes" in line for _, line in tables.first_lines(path)[:1])
        return not is_model(path)
    return names.split_of(path.name) is not None  # reading it will say what is wrong


def neighbours(path: Path) -> list[Path]:
    """The files beside this one, even if each is in a folder of its own name."""
    is_wrapped = format_of(path.parent.name) and lone_file(path.parent) == path
    with suppress(OSError):
        return Folder(path.absolute().parents[1] if is_wrapped else path.parent).files
    return []


def twins(path: Path, of_labels: bool) -> list[Path]:
    """The files of labels that go with one of images, or the reverse; the most alike first."""
    found = [
        other
        for other in neighbours(path)
        if names.names_labels(other.name) == of_labels and other.name != path.name
        if names.stem(other.name) == names.stem(path.name)
    ]
    return sorted(found, key=lambda other: format_of(other.name) is not format_of(path.name))


def class_names(path: Path) -> dict[str, str]:
    """From a file such as emnist-letters-mapping.txt, beside emnist-letters-test.csv."""
    own = names.words(path.name)
    for other in neighbours(path):
        about = names.stem(other.name)[:-1]
        if (
            about[-1:] == ("mapping",)
            and set(about[:-1]) <= set(own)
            and format_of(other.name) is TABLE
        ):
            with reading(other):
                return characters(tables.read_listing(other).rows)
    is_letters = {"emnist", "letters"} <= set(own)
    return {str(n): letter for n, letter in enumerate(ascii_uppercase, 1) if is_letters}


def lists_near(folder: Folder, above: Sequence[Path]) -> list[Path]:
    """Tables that may label a folder's pictures: its own, then those above that fit its split."""
    split = names.split_of(folder.path.name)
    near = [
        *folder.files,
        *(p for p in above if names.split_of(p.name) in (split, None) or not split),
    ]
    near = [
        p for p in near if format_of(p.name) is TABLE and not names.has_word(p.name, NOT_LABELS)
    ]
    return [path for path in near if not holds_images(path) and not PREDICTIONS.recognise(path)]


def listed_pictures(paths: Sequence[Path], lists: Sequence[Path]) -> Raw:
    """Pictures in no class's folder, with the labels of the table that names them."""
    check_rows(len(paths))
    stems = {path.stem.lower() for path in paths}

    def labels() -> Listing | None:
        naming = []
        for path in lists:
            others_errors = () if names.names_labels(path.name) else (InputError,)
            with suppress(*others_errors), reading(path):
                listing = tables.read_listing(path)
                listing = replace(listing, rows=rows_about(listing, paths[0]), must_name=True)
                cells = (re.split(r"[/\\]", cell)[-1] for row in listing.rows for cell in row)
                named = stems & {cell.lower().rsplit(".", 1)[0] for cell in cells}
                is_wide = max(map(len, listing.rows), default=0) > 1
                if (listing.rows and names.names_labels(path.name)) or (
                    is_wide and 2 * len(named) > len(stems)
                ):
                    naming.append((len(named), listing))
        return max(naming, key=lambda pair: pair[0])[1] if naming else None

    return replace(pictures.read_pictures(*paths), labels=labels)


def rows_about(listing: Listing, picture: Path) -> list[list[str]]:
    """One table may serve several splits, whose pictures may have the same names."""
    if not (split := names.split_of(picture.parent.name)) or names.split_of(listing.name):
        return listing.rows
    said = [{names.split_of(cell) for cell in row} - {None} for row in listing.rows]
    if any(said):
        return [row for row, own in zip(listing.rows, said, strict=True) if own <= {split}]
    twins = [folder / picture.name for folder in Folder(picture.parents[1]).folders]
    is_ambiguous = sum(twin.exists() for twin in twins) > 1 and split != "training"
    return [] if is_ambiguous and not (picture.parent / listing.name).exists() else listing.rows


def classed_pictures(classes: dict[str, list[Path]], loose: Sequence[Path]) -> Raw:
    paths = [path for found in classes.values() for path in found]
    check_rows(len(paths))

    def labels() -> list[str]:
        if loose:
            raise InputError(f"{loose[0].name} is in no class’s folder; move it into one, or out.")
        return [label_text(name) or name for name, found in classes.items() for _ in found]

    return replace(pictures.read_pictures(*paths, *loose), labels=labels)
