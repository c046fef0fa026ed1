"""Save a data set as it is after its edits, in one new file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from digitpad import progress
from digitpad.data.editing import NO_EDITS, Edits
from digitpad.data.folders import Folder
from digitpad.data.formats import cleaned_files
from digitpad.data.formats.drawing_files import CHECKED_KEY, CLEANED_KEY, HAND_KEY, MENDED_KEY
from digitpad.data.opening import Source
from digitpad.data.safety import FileError
from digitpad.dataset import Dataset, Split
from digitpad.ink.strokes import Drawing
from digitpad.store.export.drawings_export import line_of
from digitpad.store.writing import Kind, writing

CLEANED_DRAWINGS = Kind("cleaned drawings", (".jsonl",), cleaned_files.is_cleaned)
CLEANED_IMAGES = Kind("cleaned data", (".npz",), cleaned_files.is_cleaned)


def cleaned_kind(source: Source) -> Kind:
    """Drawings are saved as drawings. Only an archive can also hold images, or several splits."""
    if list(source) != [None]:
        return CLEANED_IMAGES
    strokes = source[None]().strokes
    are_all_strokes = strokes and all(drawing is not None for drawing in strokes)
    return CLEANED_DRAWINGS if are_all_strokes else CLEANED_IMAGES


def note_on_strokes(source: Source) -> str:
    """A sentence for whoever opened drawings, and may fear that an archive loses their strokes."""
    has_strokes = any(read().strokes for read in source.values())
    if has_strokes and cleaned_kind(source) is CLEANED_IMAGES:
        return "It is an .npz, since a .jsonl holds no photos or splits. The strokes are kept."
    return ""


def cleaned_name(source_name: str, source: Source) -> str:
    """A name to offer for the new file."""
    stem = source_name.partition(".")[0] or "data"
    return f"{stem} cleaned{cleaned_kind(source).endings[0]}"


def write_cleaned(
    source: Source, path: Path, read_from: Sequence[Path] = (), edits: Edits = NO_EDITS
) -> None:
    """`read_from` are the files and folders that the source was opened from.

    `edits` are those that the source's rows have had. The file notes which rows were checked.
    """
    kind = cleaned_kind(source)
    (ending,) = kind.endings
    if path.suffix.lower() != ending:  # it is opened again by its ending
        raise FileError(path, f"this data is saved as {ending}; end the name in {ending}.")
    parts = {split: edits.noted_in(read()) for split, read in source.items()}
    if is_read_from(path, parts, read_from):
        raise FileError(path, "the data was read from that file; choose another name.")
    progress.report("Saving the cleaned data")
    with writing(path, kind) as file:
        if kind is CLEANED_DRAWINGS:
            write_lines(parts[None], file)
        else:
            arrays: dict[str, Any] = cleaned_files.arrays_of(parts)
            np.savez_compressed(file, allow_pickle=False, **arrays)


def is_read_from(
    path: Path, parts: Mapping[Split | None, Dataset], read_from: Sequence[Path]
) -> bool:
    """An earlier cleaned file that lies among the data, and was skipped, may be replaced."""
    if not path.exists():
        return False
    row_files = {source for data in parts.values() for source in data.unedited.sources}
    files = list(map(Path, row_files))
    may_have_been_skipped = len(read_from) > 1 and cleaned_files.is_cleaned(path)
    if not may_have_been_skipped:
        files += read_from
    is_in_opened_folder = any(path.resolve().is_relative_to(top.resolve()) for top in read_from)
    if is_in_opened_folder and not row_files:
        files += Folder(path.parent).data_files().values()
    return any(file.exists() and file.samefile(path) for file in files)


def write_lines(data: Dataset, file: BinaryIO) -> None:
    for row, (strokes, writer) in enumerate(zip(data.strokes, data.writer_names(), strict=True)):
        progress.report("Saving the cleaned data", row / len(data))
        marks: dict[str, Any] = {CLEANED_KEY: True}
        if writer in data.namesakes:
            marks[HAND_KEY] = data.namesakes[writer]
        if data.was_checked[row]:
            marks[CHECKED_KEY] = True
        if data.mended_count:
            marks[MENDED_KEY] = data.mended_count
        file.write(line_of(Drawing(strokes or [], data.label(row), writer), marks))
