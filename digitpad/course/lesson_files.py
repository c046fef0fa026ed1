"""Lessons: a TOML file of a few steps each. A step only names things, so it can run no code."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from digitpad.course.lesson_keys import STATE_KEYS, Readers, one_of, read_line, readers_for
from digitpad.course.lesson_targets import ON_THE_PAD, TAB_TARGETS
from digitpad.course.unused_keys import unused_keys
from digitpad.data.safety import reading
from digitpad.errors import InputError
from digitpad.ink.strokes import Strokes
from digitpad.places import RESOURCES, home
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.store.library import SHIPPED
from digitpad.training.recipe import Choices

SUFFIX = ".toml"
MAX_SIZE = 1_000_000  # bytes

Keys = Mapping[str, Any]
"""Some keys of a lesson file, with their values."""


@dataclass(frozen=True, eq=False)
class LessonStep:
    """A step of a lesson. It is whole by itself, so that it can be come to from either side."""

    text: str = ""
    title: str = ""
    formula: str = ""
    tab: str = "train"
    view: str = ""
    point: str = ""
    draw: Strokes | None = None
    shift: float = 0
    framing: bool = True
    model: str = ""
    data: Path | None = None
    form: Choices | None = None
    runs: Mapping[str, Choices] = field(default_factory=dict)
    sweep: Choices | None = None
    descent: TwoNumbersState | None = None
    practice: YourDrawingState | None = None
    boundary: BoundaryState | None = None
    question: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""
    because: str = ""
    remarks: tuple[str, ...] = ()
    """A sentence for each thing that the file states here to no effect. No key sets this."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson file, read and checked."""

    path: Path
    title: str
    summary: str
    steps: tuple[LessonStep, ...]


def lesson_paths() -> list[Path]:
    """The shipped lessons, and then those in the user's data folder."""
    roots = RESOURCES, home()
    return [path for root in roots for path in sorted(root.glob(f"lessons/*{SUFFIX}"))]


def read_lesson(path: Path) -> Lesson:
    """Read a lesson. Keys above its steps hold for them all, and a file with none is one step."""
    with reading(path, "a lesson"):
        table = read_toml(path)
        with at("the lesson", "title"):
            title = read_line(table.pop("title", None))
        with at("the lesson", "summary"):
            summary = read_line(table.pop("summary", ""))
        readers = readers_for(path.parent)
        steps = table.pop("steps", None)
        if steps is None:
            return Lesson(path, title, summary, (read_only_step(table, readers),))
        if not is_list_of_tables(steps):
            raise InputError("the lesson, key “steps”: start each step with a line [[steps]].")
        shared = read_keys(table, readers, "the lesson")
        return Lesson(path, title, summary, read_steps(steps, shared, readers))


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib  # not at launch, when no lesson is read

    if path.stat().st_size > MAX_SIZE:
        raise InputError(f"it is larger than a lesson’s limit of {MAX_SIZE / 1e6:g} MB.")
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"it is not valid TOML: {error}.") from None


def is_list_of_tables(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, dict) for item in value)


def read_only_step(table: Keys, readers: Readers) -> LessonStep:
    """Read a file that has no `[[steps]]`.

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
    (step,) = read_steps([known], {}, readers)
    remarks = [about_key("Step 1", key, reason) for key, reason in forgiven.items()]
    return replace(step, remarks=(*remarks, *step.remarks))


def read_steps(tables: Sequence[Keys], shared: Keys, readers: Readers) -> tuple[LessonStep, ...]:
    """Read each step, and remark on its unused keys. A shared key need only serve one step."""
    steps = []
    unused_by_step = []
    for number, table in enumerate(tables, start=1):
        values = {**shared, **read_keys(table, readers, f"step {number}")}
        step = step_of(values)
        check_agreement(step, f"step {number}")
        steps.append(step)
        unused_by_step.append(list(unused_keys(values)))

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


def step_of(stated: Keys) -> LessonStep:
    """The step that has these values, with each view's settings made into its state."""
    values = dict(stated)
    if "boundary" in values and "data" in values:  # it plots the step's data, unless it says not
        values["boundary"] = {"points": "file", **values["boundary"]}
    for key, kind in STATE_KEYS.items():
        if key in values:
            values[key] = kind(**values[key])
    return LessonStep(**values)


def check_agreement(step: LessonStep, where: str) -> None:
    """Refuse a step whose keys do not agree with one another."""
    targets = TAB_TARGETS[step.tab]
    options: dict[str, Collection[str]] = {
        "view": ("", *targets.views),
        "point": ("", *ON_THE_PAD, *targets.points),
        "model": ("", *SHIPPED, *step.runs),
        "answer": step.choices if step.question else ("",),
    }
    for key, allowed in options.items():
        with at(where, key):
            one_of(allowed, getattr(step, key))
    with at(where, "text"):
        if not (step.text or step.question):
            raise InputError("a step needs some text, or a question.")


def about_key(where: str, key: str, sentence: str) -> str:
    return f"{where}, key “{key}”: {sentence}"


@contextmanager
def at(where: str, key: str) -> Iterator[None]:
    """Put the step and the key in front of any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(about_key(where, key, str(error))) from None
