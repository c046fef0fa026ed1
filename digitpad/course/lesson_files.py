"""Lessons: a TOML file of a few steps each. A step only names things, so it can run no code."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from digitpad.course.attached_keys import missing_files
from digitpad.course.lesson import Keys, Lesson, LessonStep
from digitpad.course.lesson_keys import Readers, about_key, at, read_line, readers_for
from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.course.question_keys import format_2_readers, read_list, read_markdown
from digitpad.course.step_checks import checked_step
from digitpad.course.unused_keys import unused_keys, unused_slips, unused_then
from digitpad.data.safety import reading
from digitpad.errors import InputError
from digitpad.places import RESOURCES, home
from digitpad.wording import counted

SUFFIX = ".toml"
SHIPPED_LESSONS = RESOURCES / "lessons"
MAX_SIZE = 1_000_000  # bytes
MAX_STEPS = 100  # in format 2
NEWEST_FORMAT = 2

LESSON_KEYS: dict[str, Callable[[Any], Any]] = {
    "section": read_line,
    "teaches": partial(read_list, read_line),
    "recap": partial(read_list, read_markdown),
}
"""The keys of format 2 that belong to the whole lesson, with the function that reads each."""


def shipped_lesson_paths() -> list[Path]:
    return sorted(SHIPPED_LESSONS.glob(f"*{SUFFIX}"))


def lesson_paths() -> list[Path]:
    """The shipped lessons, and then those in the user's data folder."""
    return [*shipped_lesson_paths(), *sorted(home().glob(f"lessons/*{SUFFIX}"))]


def read_lesson(path: Path) -> Lesson:
    """Read a lesson. Keys above its steps hold for them all, and a file with none is one step."""
    with reading(path, "a lesson"), path.open("rb") as file:
        return lesson_in(parse_toml(file.read(MAX_SIZE + 1)), path)


def read_title(path: Path) -> str:
    """Read only a lesson's title, which is quicker than checking all its steps."""
    with reading(path, "a lesson"), path.open("rb") as file:
        table = parse_toml(file.read(MAX_SIZE + 1))
        with at("the lesson", "title"):
            return read_line(table.get("title"))


def lesson_in(table: dict[str, Any], path: Path) -> Lesson:
    """The lesson of a file at this path, which has these keys."""
    with at("the lesson", "title"):
        title = read_line(table.pop("title", None))
    with at("the lesson", "summary"):
        summary = read_line(table.pop("summary", ""))
    with at("the lesson", "format"):
        version = take_format(table)
    if version == 1:
        return Lesson(path, title, summary, read_format_1_steps(table, path.parent))
    about = {key: table.pop(key) for key in LESSON_KEYS if key in table}
    about = read_keys(about, LESSON_KEYS, "the lesson")
    return Lesson(path, title, summary, read_format_2_steps(table, path.parent), **about)


def take_format(table: dict[str, Any]) -> int:
    """Take the format's number out of a file's keys. A file that states none is of format 1."""
    version = table.get("format", 1)
    if not isinstance(version, int) and "steps" not in table:
        return 1  # it is a stray key, which such a file is forgiven
    if not isinstance(version, int) or version < 1:
        raise InputError(f"write format = {NEWEST_FORMAT}.")
    if version > NEWEST_FORMAT:
        raise InputError("it was written for a newer digitpad; upgrade to open it.")
    table.pop("format", None)
    return int(version)


def read_format_1_steps(table: dict[str, Any], folder: Path) -> tuple[LessonStep, ...]:
    readers = readers_for(folder)
    if "steps" not in table:
        return (read_only_step(table, readers),)
    steps = take_steps(table)
    newer_keys = {*LESSON_KEYS, *format_2_readers(folder)} - readers.keys()
    for number, keys in enumerate([table, *steps]):
        where = f"step {number}" if number else "the lesson"
        for key in keys:
            if key in newer_keys:
                raise InputError(about_key(where, key, "it needs a line format = 2 at the top."))
    return read_steps(steps, read_keys(table, readers, "the lesson"), readers, version=1)


def read_format_2_steps(table: dict[str, Any], folder: Path) -> tuple[LessonStep, ...]:
    readers = format_2_readers(folder)
    tables: list[Keys] = take_steps(table) if "steps" in table else [{}]
    with at("the lesson", "steps"):
        if len(tables) > MAX_STEPS:
            raise InputError(f"there are more than {MAX_STEPS} of them.")
    # If a step stands alone, a missing file costs only that step's view, and not the whole lesson.
    missing_by_step = []
    for index, keys in enumerate(tables):
        missing = missing_files(keys, folder) if keys.get("alone") is True else []
        missing_by_step.append(missing)
        if missing:
            tables[index] = without_view(keys)
    steps = read_steps(tables, read_keys(table, readers, "the lesson"), readers, version=2)
    steps = tuple(map(with_remark_on_files, steps, missing_by_step))
    check_ids(steps)
    return steps


def check_ids(steps: Sequence[LessonStep]) -> None:
    ids = [step.id for step in steps]
    for index, step_id in enumerate(ids):
        with at(f"step {index + 1}", "id"):
            if step_id in ids[:index]:
                raise InputError(f"step {ids.index(step_id) + 1} has the same one.")


def without_view(step: Keys) -> Keys:
    """The keys of a step that says what this one says, and shows no view."""
    words = {key: step[key] for key in ("id", "alone", "title", "text", "formula") if key in step}
    return {"title": "A step without its files", **words, "show": []}


def with_remark_on_files(step: LessonStep, missing: Sequence[str]) -> LessonStep:
    if not missing:
        return step
    others = f", with {counted(len(missing) - 1, 'other')}" if len(missing) > 1 else ""
    remark = (
        f"This step’s view cannot be shown, since “{missing[0]}” is missing{others}. "
        "Put the lesson’s files beside it, and open it again."
    )
    return replace(step, remarks=(remark, *step.remarks))


def take_steps(table: dict[str, Any]) -> list[Keys]:
    steps: list[Keys] = table.pop("steps")
    if not is_list_of_tables(steps):
        raise InputError("the lesson, key “steps”: start each step with a line [[steps]].")
    return steps


def parse_toml(content: bytes) -> dict[str, Any]:
    import tomllib  # not at launch, when no lesson is read

    if len(content) > MAX_SIZE:
        raise InputError(f"it is larger than a lesson’s limit of {MAX_SIZE / 1e6:g} MB.")
    try:
        return tomllib.loads(StringIO(content.decode("utf-8-sig"), newline=None).read())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}.") from None


def is_list_of_tables(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, dict) for item in value)


def read_only_step(table: Keys, readers: Readers) -> LessonStep:
    """Read a file of format 1 that has no `[[steps]]`.

    The first lessons were of this kind, and were forgiven a stray key, an unknown tab or a
    `framing` that is not true or false. They must still open, so those only get a remark.
    """
    known = {key: value for key, value in table.items() if key in readers}
    forgiven = {key: "there is no such key." for key in table if key not in readers}
    if "tab" in known and str(known["tab"]).lower() not in TAB_TARGETS:
        del known["tab"]
        forgiven["tab"] = f"it is not one of: {', '.join(TAB_TARGETS)}."
    if "framing" in known and not isinstance(known["framing"], bool):
        known["framing"] = bool(known["framing"])
        forgiven["framing"] = f"it is taken as {str(known['framing']).lower()}."
    (step,) = read_steps([known], {}, readers, version=1)
    remarks = [about_key("Step 1", key, reason) for key, reason in forgiven.items()]
    return replace(step, remarks=(*remarks, *step.remarks))


def read_steps(
    tables: Sequence[Keys], shared: Keys, readers: Readers, version: int
) -> tuple[LessonStep, ...]:
    """Read each step, and remark on its unused keys. A shared key need only serve one step."""
    steps = []
    unused_by_step = []
    for number, table in enumerate(tables, start=1):
        values = read_keys(table, readers, f"step {number}")
        if not values.get("alone"):
            values = {**shared, **values}
        stated = {"id": str(number), "format": version, **values}
        step = checked_step(stated, f"step {number}")
        steps.append(step)
        unused_by_step.append([*unused_keys(values), *unused_slips(step), *unused_then(step)])

    unused_everywhere = set(unused_by_step[0]).intersection(*unused_by_step)
    for index, table in enumerate(tables):
        remarks = tuple(
            about_key(f"Step {index + 1}", key, reason)
            for key, reason in unused_by_step[index]
            if key in table or (key, reason) in unused_everywhere
        )
        steps[index] = replace(steps[index], remarks=remarks)
    return tuple(steps)


def read_keys(table: Keys, readers: Readers, where: str) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        with at(where, key):
            if key not in readers:
                raise InputError(f"there is no such key; there are {', '.join(readers)}.")
            values[key] = readers[key](value)
    return values
