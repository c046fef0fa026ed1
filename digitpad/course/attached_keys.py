"""Read the keys by which a step brings things along: the pad's content, models, runs and data."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from digitpad.course.lesson import Keys, PadContent, Practised
from digitpad.course.lesson_keys import (
    inside,
    one_of,
    path_inside,
    read_switch,
    read_table,
    read_text,
)
from digitpad.data.formats.drawing_files import parse_strokes
from digitpad.dataset import MAX_CLASSES
from digitpad.engine.arrays import SIDE
from digitpad.errors import InputError
from digitpad.scenes.view_state import by_name, list_of, number, row_of
from digitpad.treatments import Renumbering, Treatment, checked_range
from digitpad.workspace.sheet import Sheet

MODEL_FILE = "model.npz"
RECORD_FILE = "record.json"
FRAMES_FILE = "frames.npz"
"""A kept run is a folder with these files. It may lack the last, which is for Replay."""
MAX_FILES = 250  # of runs or models, in one step
CURVE_NAMES = {"epochs", "seconds", "loss", "accuracy", "test_accuracy"}

COUNT = number(0, 10**9, int)
PIXEL = number(0, 255, int)
PIXEL_ROW = row_of(*[PIXEL] * SIDE)
PICTURE = row_of(*[PIXEL_ROW] * SIDE)


def attached_readers(folder: Path) -> dict[str, Callable[[Any], Any]]:
    def read_path(value: Any) -> Path:
        return path_inside(folder, read_text(value))

    return {
        "alone": read_switch,
        "data": read_path,
        "read_as": read_treatment,
        "pad": partial(read_pad, read_path),
        "model": read_text,
        "epoch": COUNT,
        "models": partial(read_named_paths, read_path),
        "kept_runs": partial(read_named_paths, read_path),
        "unticked": list_of(read_text),
        "practised": partial(read_practised, read_path),
    }


def missing_files(step: Keys, folder: Path) -> list[str]:
    """The files that a step names and that are not there, given its keys as they are written."""

    def table(key: str) -> Keys:
        stated = step.get(key)
        return stated if isinstance(stated, dict) else {}

    names = [step.get("data"), table("pad").get("photo"), table("practised").get("model")]
    names += [*table("models").values(), *table("kept_runs").values()]
    return [name for name in names if isinstance(name, str) and not (folder / name).exists()]


def read_entries(readers: dict[str, Callable[[Any], Any]], value: Any) -> dict[str, Any]:
    """A table whose entries each have a reader."""
    entries = {}
    for name, stated in read_table(value).items():
        read = readers[one_of(readers, name)]
        with inside(name):
            entries[name] = read(stated)
    return entries


def read_named_paths(read_path: Callable[[Any], Path], value: Any) -> dict[str, Path]:
    table = read_table(value)
    if len(table) > MAX_FILES:
        raise InputError(f"there are more than {MAX_FILES} of them.")
    return read_entries(dict.fromkeys(table, read_path), table)


def read_treatment(value: Any) -> Treatment:
    readers: dict[str, Callable[[Any], Any]] = {
        **dict.fromkeys(("transpose", "invert", "keep_labels"), read_switch),
        "range": checked_range,
        "pictures": read_text,
        "renumbering": lambda name: one_of(tuple(Renumbering), read_text(name)),
    }
    return Treatment(**read_entries(readers, value))


def read_pad(read_path: Callable[[Any], Path], value: Any) -> PadContent:
    readers: dict[str, Callable[[Any], Any]] = {
        "strokes": parse_strokes,
        "groups": list_of(list_of(COUNT)),
        "picture": PICTURE,
        "photo": read_path,
        "caption": read_text,
        "truth": read_text,
        "picked": COUNT,
    }
    stated = read_entries(readers, value)
    if len(stated.keys() & {"strokes", "picture", "photo"}) != 1:
        raise InputError("it needs exactly one of “strokes”, “picture” and “photo”.")
    if "photo" in stated:
        sheet = Sheet(caption=stated.get("caption", ""))
        return PadContent(sheet, stated.get("picked"), stated["photo"])

    groups = stated.get("groups", ())
    grouped = [index for group in groups for index in group]
    are_strokes = set(grouped) <= set(range(len(stated.get("strokes", ()))))
    has_empty_group = not all(groups)
    has_repeats = len(set(grouped)) < len(grouped)
    if not are_strokes or has_empty_group or has_repeats:
        raise InputError("each of its “groups” lists strokes of its own, counted from 0.")
    sheet = Sheet.from_json({"groups": [], "caption": "", "truth": None, **value})
    return PadContent(sheet, stated.get("picked"))


def read_practised(read_path: Callable[[Any], Path], value: Any) -> Practised:
    readers: dict[str, Callable[[Any], Any]] = {
        "model": read_path,
        "steps": COUNT,
        "fed": COUNT,
        "taught": list_of(number(0, MAX_CLASSES - 1, int)),
        "curves": by_name(list_of(number(0, 1e300))),
    }
    stated = read_entries(readers, value)
    if stated.keys() != readers.keys():
        raise InputError(f"it needs all of: {', '.join(readers)}.")
    curves = stated["curves"]
    lengths = {len(curve) for curve in curves.values()}
    if curves and (curves.keys() != CURVE_NAMES or len(lengths) > 1):
        raise InputError(f"its “curves” are lists of one length: {', '.join(sorted(CURVE_NAMES))}.")
    return Practised(**stated)
