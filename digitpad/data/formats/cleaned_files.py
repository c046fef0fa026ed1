"""The archive that Save cleaned data writes. Its rows are finished, so nothing is guessed again."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import numpy as np

from digitpad.data.formats.csv_files import first_lines
from digitpad.data.formats.drawing_files import CLEANED_KEY, parse_json, parse_strokes
from digitpad.data.formats.numpy_files import read_npz
from digitpad.data.formats.raw import Bundle, Raw
from digitpad.data.labels import label_text
from digitpad.data.safety import check_rows, decoding, reading
from digitpad.dataset import Dataset, Split
from digitpad.engine.arrays import SIDE, Array, Images
from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN, FINE_PEN, nearest_drawn, render_drawings
from digitpad.ink.strokes import Strokes
from digitpad.treatments import Background, ReadAs, check_picture_kind

FORMAT_VERSION = 1
META = "digitpad_cleaned"
UNSPLIT = "all"
NO_STROKES = -1  # the count of strokes of a row that is only an image
DAMAGED = "its arrays do not fit together, so it is damaged."


def is_cleaned(path: Path) -> bool:
    """Whether Save cleaned data wrote this file, as an archive or as drawings."""
    with suppress(InputError), reading(path):
        if path.suffix.lower() == ".npz":
            return META in read_npz(path)
        if path.suffix.lower() == ".jsonl":
            records = [parse_json(line) for _, line in first_lines(path)[:1]]
            return any(isinstance(one, dict) and one.get(CLEANED_KEY) is True for one in records)
    return False


# Writing


def arrays_of(parts: Mapping[Split | None, Dataset]) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    about_parts = {}
    for split, data in parts.items():
        prefix = split or UNSPLIT
        arrays |= {f"{prefix}_{name}": array for name, array in arrays_of_part(data).items()}
        about_parts[prefix] = {
            "pictures": data.read_as.pictures,
            "background": data.read_as.background,
            "namesakes": dict(data.namesakes),
            "mended_rows": data.mended_count,
        }
    meta = {"format_version": FORMAT_VERSION, "parts": about_parts}
    return {META: np.array(json.dumps(meta)), **arrays}


def arrays_of_part(data: Dataset) -> dict[str, Array]:
    arrays = {"images": data.drawn_with(FINE_PEN).images}
    if data.classes:
        # UNLABELLED is −1, so as an index it picks the last entry.
        arrays["labels"] = np.array([*data.classes, ""])[data.targets]
    if data.writers is not None or data.sole_writer:
        arrays["writers"] = np.array(data.writer_names())
    if any(data.was_checked):
        arrays["checked"] = np.array(data.was_checked)
    if data.redraw:
        arrays["broad_images"] = data.redraw(BROAD_PEN)
    if data.strokes:
        strokes = [stroke for drawing in data.strokes for stroke in drawing or ()]
        counts = [NO_STROKES if drawing is None else len(drawing) for drawing in data.strokes]
        arrays["stroke_counts"] = np.array(counts, int)
        arrays["point_counts"] = np.array([len(stroke) for stroke in strokes], int)
        arrays["points"] = np.concatenate([np.empty((0, 2)), *strokes])
    return arrays


# Reading


def parts_of_cleaned(bundle: Bundle) -> dict[Split | None, Callable[[], Raw]]:
    splits: dict[str, Split | None] = {UNSPLIT: None} | {split: split for split in get_args(Split)}
    with decoding():
        meta = json.loads(str(bundle[META].load()))
        if meta["format_version"] > FORMAT_VERSION:
            raise InputError("a newer digitpad saved it; update this one to open it.")
        if not meta["parts"]:
            raise InputError(DAMAGED)
        return {
            splits[prefix]: cache(partial(read_part, bundle, prefix, about))
            for prefix, about in meta["parts"].items()
        }


def read_part(bundle: Bundle, prefix: str, about: Mapping[str, Any]) -> Raw:
    own_names = [name for name in bundle if name.startswith(f"{prefix}_")]
    # The arrays come from outside, so any failure to put them together is the file's.
    with decoding():
        check_rows(bundle[f"{prefix}_images"].shape[0])
        arrays = {name.removeprefix(f"{prefix}_"): bundle[name].load() for name in own_names}
        check_arrays(arrays)
        if about["background"] not in get_args(Background):
            raise InputError(DAMAGED)
        images = arrays["images"]
        labels = texts_of(arrays["labels"]) if "labels" in arrays else None
        data = Dataset.of("", images, labels)
        if "writers" in arrays:
            data = data.written_by([writer or "" for writer in texts_of(arrays["writers"])])
        strokes = strokes_of(arrays) if "points" in arrays else []
        if "broad_images" in arrays:
            redraw = cache(partial(drawn_with, images, arrays["broad_images"], strokes))
            data = replace(data, redraw=redraw)
        check_picture_kind(about["pictures"])
        data = replace(
            data,
            strokes=strokes,
            was_checked=arrays.get("checked", np.zeros(len(images))).astype(bool).tolist(),
            mended_count=max(int(about.get("mended_rows", 0)), 0),
            namesakes={str(writer): str(name) for writer, name in about["namesakes"].items()},
            read_as=ReadAs(pictures=about["pictures"] or "ink", background=about["background"]),
        )
    return Raw(images, lambda: labels or [], finished=data)


def check_arrays(arrays: Mapping[str, Array]) -> None:
    count = len(arrays["images"])
    for name in arrays.keys() & {"images", "broad_images"}:
        if arrays[name].shape != (count, SIDE, SIDE) or arrays[name].dtype != np.uint8:
            raise InputError(DAMAGED)
    for name in arrays.keys() & {"labels", "writers", "checked", "stroke_counts"}:
        if arrays[name].shape != (count,):
            raise InputError(DAMAGED)


def texts_of(array: Array) -> list[str | None]:
    stored = array.tolist()
    checked = {text: label_text(text) for text in set(stored)}
    return [checked[text] for text in stored]


def strokes_of(arrays: Mapping[str, Array]) -> list[Strokes | None]:
    stroke_counts = arrays["stroke_counts"]
    point_counts = arrays["point_counts"]
    has_every_stroke = stroke_counts.clip(min=0).sum() == len(point_counts)
    if not has_every_stroke or point_counts.sum() != len(arrays["points"]):
        raise InputError(DAMAGED)
    strokes = iter(np.split(arrays["points"], point_counts.cumsum()))

    def next_drawing(count: int) -> Strokes:
        return parse_strokes([stroke.tolist() for stroke in islice(strokes, count)])

    return [None if count < 0 else next_drawing(count) for count in stroke_counts.tolist()]


def drawn_with(
    fine_images: Images, broad_images: Images, strokes: Sequence[Strokes | None], pen: float
) -> Images:
    """The images with any pen. A row without strokes has only the two that were saved."""
    images = nearest_drawn(pen, fine_images, broad_images)
    drawings = {row: drawing for row, drawing in enumerate(strokes) if drawing is not None}
    if pen not in (FINE_PEN, BROAD_PEN) and drawings:
        images = images.copy()
        images[list(drawings)] = render_drawings(list(drawings.values()), pen)
    return images
