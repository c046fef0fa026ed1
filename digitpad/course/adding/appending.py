"""Put a step at the end of a lesson file, or take it off again. No other byte is changed."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from digitpad.course.lesson import Keys
from digitpad.course.lesson_files import (
    MAX_STEPS,
    NEWEST_FORMAT,
    SHIPPED_LESSONS,
    SUFFIX,
    lesson_in,
    parse_toml,
    read_lesson,
)
from digitpad.data.safety import reading
from digitpad.errors import InputError
from digitpad.store.writing import changing, check_writable, writing

STEP_HEADING = "\n[[steps]]\n"


class Appended(NamedTuple):
    """The bytes that were put at the end of a file, and the number of the step in them."""

    tail: bytes
    step_number: int


def is_new(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def check_can_take_a_step(path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"A lesson’s file name must end in {SUFFIX}.")
    if path.resolve().is_relative_to(SHIPPED_LESSONS.resolve()):
        raise InputError("digitpad’s own lessons cannot be added to. Choose another folder.")
    with changing(path):
        check_writable(path)
        if is_new(path):
            return
    lesson = read_lesson(path)
    if not lesson.is_markdown:
        raise InputError(f"{path.name} is of format 1, which cannot hold a view. Start a new one.")
    if len(lesson.steps) >= MAX_STEPS:
        raise InputError(f"{path.name} is full, with {MAX_STEPS} steps. Start a new lesson.")


def append_step(path: Path, keys: Keys) -> Appended:
    """Add a step to a file. Nothing is written unless the whole file then reads as a lesson."""
    with reading(path, "a lesson"):
        before = b"" if is_new(path) else path.read_bytes()
        text = opening_for(path, before) + STEP_HEADING + toml_of(keys)
        if b"\r\n" in before:
            text = text.replace("\n", "\r\n")
        tail = text.encode(errors="replace")
        try:
            lesson = lesson_in(parse_toml(before + tail), path)
        except InputError as error:
            raise InputError(f"nothing was added, since with this step, {error}") from None
    with writing(path, None) as file:
        file.write(before + tail)
    return Appended(tail, len(lesson.steps))


def opening_for(path: Path, content: bytes) -> str:
    """What must come between a file's content and a new step."""
    if not content:
        return toml_of({"format": NEWEST_FORMAT, "title": path.stem})
    opening = "" if content.endswith(b"\n") else "\n"
    if "steps" not in parse_toml(content):  # its one step needs a heading, now that it has company
        opening += STEP_HEADING
    return opening


def remove_step(path: Path, appended: Appended) -> None:
    """Take a step off again. Edits further up the file stay, and a file with nothing else goes."""
    with reading(path, "a lesson"):
        content = path.read_bytes()
    if not content.endswith(appended.tail):
        raise InputError(f"The end of {path.name} has been edited since, so the step stays in it.")
    rest = content.removesuffix(appended.tail)
    if rest:
        with writing(path, None) as file:
            file.write(rest)
    else:
        with changing(path):
            path.unlink()


def toml_of(keys: Keys) -> str:
    """A line for each key, so that a teacher can read the step and edit it."""
    import tomlkit

    def item_of(value: Any) -> Any:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update({name: item_of(inner) for name, inner in value.items()})
            return table
        return value

    plain = json.loads(json.dumps(keys))  # tuples become lists, and NumPy's floats Python's
    items = {key: item_of(value) for key, value in plain.items()}
    text = plain.get("text", "")
    # Between single quotes a backslash stands as it is, but no two quotes may be side by side.
    fits_single_quotes = "''" not in f"'{text}'"
    if text and fits_single_quotes:
        is_long = "\n" in text or "'" in text
        items["text"] = tomlkit.string(text, literal=True, multiline=is_long)
    return tomlkit.dumps(items)
