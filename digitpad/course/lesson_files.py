"""Lessons: a TOML file of a few steps each. A step only names things, so it can run no code."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from digitpad.course.unused_keys import unused_keys
from digitpad.data.formats.drawing_files import parse_strokes
from digitpad.data.safety import reading
from digitpad.errors import InputError
from digitpad.ink.examples import EXAMPLES, example
from digitpad.ink.strokes import Strokes
from digitpad.places import RESOURCES, home
from digitpad.scenes import controls_of_scenes
from digitpad.store.library import SHIPPED
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import Choices
from digitpad.training.setting import Setting
from digitpad.training.sweep_plans import SweepPlan, setting_named

SUFFIX = ".toml"
MAX_SIZE, MAX_FORMULA = 1_000_000, 300
MAX_CHOICES = 250  # as many as a model can have classes

Readers = Mapping[str, Callable[[Any], Any]]

# Each tab's views, and what a step can point at there.
VIEWS = {
    "why": ("flow", "features", "numbers"),
    "train": ("curves", "log", "seconds", "settings"),
    "descent": ("numbers", "drawing"),
    "weights": ("classes", "features", "units"),
    "mistakes": (),
    "boundary": (),
    "data": ("picture", "pixels", "scaled"),
}
ON_THE_PAD = "canvas", "seen", "verdict", "probabilities", "model", "teach"
POINTS = {
    "why": (
        "flow.image",
        "flow.weights",
        "flow.evidence",
        "flow.scores",
        "flow.probabilities",
        "contrast",
        "shift",
        "feature_pictures",
        "arithmetic",
        "loss_of_drawing",
    ),
    "train": (
        "start",
        "step",
        "loss",
        "accuracy",
        "sweep_loss",
        "sweep_accuracy",
        "live_weights",
        "runs",
    ),
    "descent": (
        "fitted_curve",
        "landscape",
        "parabola",
        "step_arithmetic",
        "distances",
        "descent_step",
        "descent_rate",
        "descent_l2",
        "worked_step.error",
        "worked_step.gradient",
        "worked_step.weights",
        "practice_step",
        "test_accuracy",
    ),
    "weights": ("weights", "enlarged", "replay"),
    "mistakes": ("confusion_matrix", "mistakes"),
    "boundary": ("decision_regions", "degree", "boundary_hidden", "boundary_l2"),
    "data": ("images", "class_means", "row", "row_values", "one_hot"),
}


@dataclass(frozen=True, eq=False)
class LessonStep:
    """Each is whole by itself, so that it can be come to from either side."""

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
    descent: Choices | None = None
    practice: Choices | None = None
    boundary: Choices | None = None
    question: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""
    because: str = ""
    remarks: tuple[str, ...] = ()
    """On what the file states for this step, and that has no effect. No key sets it."""


@dataclass(frozen=True, eq=False)
class Lesson:
    path: Path
    title: str
    summary: str
    steps: tuple[LessonStep, ...]


def lesson_paths() -> list[Path]:
    return [
        path for root in (RESOURCES, home()) for path in sorted(root.glob(f"lessons/*{SUFFIX}"))
    ]


def read_lesson(path: Path) -> Lesson:
    """Keys outside the steps hold for them all. A file with no steps is itself one step."""
    with reading(path, "a lesson"):
        if path.stat().st_size > MAX_SIZE:
            raise InputError(f"it is larger than a lesson’s limit of {MAX_SIZE / 1e6:g} MB.")
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"it is not valid TOML: {error}.") from None
        with at("the lesson", "title"):
            title = line(table.pop("title", None))
        with at("the lesson", "summary"):
            summary = line(table.pop("summary", ""))
        readers = readers_for(path.parent)
        steps = table.pop("steps", None)
        if steps is None:
            return Lesson(path, title, summary, (one_page(table, readers),))
        if not (isinstance(steps, list) and steps and all(isinstance(s, dict) for s in steps)):
            raise InputError("the lesson, key “steps”: start each step with a line [[steps]].")
        shared = read_keys(table, readers, "the lesson")
        return Lesson(path, title, summary, read_steps(steps, shared, readers))


def one_page(table: Mapping[str, Any], readers: Readers) -> LessonStep:
    """Such files have always been forgiven a stray key, or a tab that there is not."""
    kept = {key: value for key, value in table.items() if key in readers}
    forgiven = {key: "there is no such key." for key in table if key not in readers}
    if str(kept.get("tab", LessonStep.tab)).lower() not in VIEWS:
        del kept["tab"]
        forgiven["tab"] = f"it is not one of: {', '.join(VIEWS)}."
    if not isinstance(kept.get("framing", True), bool):
        kept["framing"] = bool(kept["framing"])
        forgiven["framing"] = f"it is taken as {str(kept['framing']).lower()}."
    (step,) = read_steps([kept], {}, readers)
    remarks = [about_key("Step 1", key, reason) for key, reason in forgiven.items()]
    return replace(step, remarks=(*remarks, *step.remarks))


def read_steps(
    tables: Sequence[Mapping[str, Any]], shared: Choices, readers: Readers
) -> tuple[LessonStep, ...]:
    """Each step, with remarks on its own keys. A shared key need only be of use to one step."""
    steps, unused = [], []
    for number, table in enumerate(tables, start=1):
        values = {**shared, **read_keys(table, readers, f"step {number}")}
        steps.append(checked(LessonStep(**values), f"step {number}"))
        unused.append(list(unused_keys(values)))
    of_no_use = set(unused[0]).intersection(*unused)
    for index, table in enumerate(tables):
        remarks = [
            about_key(f"Step {index + 1}", key, reason)
            for key, reason in unused[index]
            if key in table or (key, reason) in of_no_use
        ]
        steps[index] = replace(steps[index], remarks=tuple(remarks))
    return tuple(steps)


def about_key(where: str, key: str, sentence: str) -> str:
    return f"{where}, key “{key}”: {sentence}"


@contextmanager
def at(where: str, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(about_key(where, key, str(error))) from None


def read_keys(table: Mapping[str, Any], readers: Readers, where: str) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        with at(where, key):
            if key not in readers:
                raise InputError(f"there is no such key; there are {', '.join(readers)}.")
            values[key] = readers[key](value)
    return values


def checked(step: LessonStep, where: str) -> LessonStep:
    """Refuse a step whose keys do not agree with one another."""
    options: dict[str, Collection[str]] = {
        "view": ("", *VIEWS[step.tab]),
        "point": ("", *ON_THE_PAD, *POINTS[step.tab]),
        "model": ("", *SHIPPED, *step.runs),
        "answer": step.choices if step.question else ("",),
    }
    for key, allowed in options.items():
        with at(where, key):
            one_of(allowed, getattr(step, key))
    with at(where, "text"):
        if not (step.text or step.question):
            raise InputError("a step needs some text, or a question.")
    return step


def readers_for(folder: Path) -> Readers:
    return {
        **dict.fromkeys(("title", "view", "point", "model", "answer"), line),
        **dict.fromkeys(("text", "question", "because"), paragraphs),
        "formula": formula,
        "tab": lambda value: one_of(VIEWS, line(value).lower()),
        "draw": drawing,
        "shift": Setting("It", "", 0, float, -0.5, 0.5).checked,
        "framing": lambda value: of_kind(bool, "true or false", value),
        "data": lambda value: inside(folder, line(value)),
        "form": recipe,
        "runs": lambda runs: {
            name: named_recipe(name, own) for name, own in table_of(runs).items()
        },
        "sweep": swept,
        "descent": lambda value: controls_of_scenes.with_two_digits(
            scene(controls_of_scenes.DESCENT, value)
        ),
        "practice": lambda value: scene(controls_of_scenes.PRACTICE, value),
        "boundary": lambda value: scene(controls_of_scenes.BOUNDARY, value),
        "choices": choices_offered,
    }


def of_kind(kind: type, name: str, value: Any) -> Any:
    if not isinstance(value, kind):
        raise InputError("it is missing." if value is None else f"it must be {name}.")
    return value


def one_of(options: Collection[str], value: str) -> str:
    if value not in options:
        allowed = ", ".join(filter(None, options))
        raise InputError(
            f"“{value[:40]}” is not one of: {allowed}."
            if allowed
            else "it has nothing to name here."
        )
    return value


def table_of(value: Any) -> dict[str, Any]:
    return dict(of_kind(dict, "a table, as in { l2 = 0.01 }", value))


def line(value: Any) -> str:
    return " ".join(of_kind(str, "text between quotes", value).split())


def paragraphs(value: Any) -> str:
    line(value)
    return "\n".join(line(part) for part in re.split(r"\n\s*\n", value.strip()))


def choices_offered(value: Any) -> tuple[str, ...]:
    if len(of_kind(list, "a list", value)) > MAX_CHOICES:
        raise InputError(f"there are more than {MAX_CHOICES} of them.")
    return tuple(map(line, value))


def formula(value: Any) -> str:
    if is_typeset(text := line(value)) and len(text) > MAX_FORMULA:
        raise InputError(f"it is longer than {MAX_FORMULA} characters.")
    return text


def is_typeset(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == "$"


def drawing(value: Any) -> Strokes:
    if isinstance(value, list):
        return parse_strokes(value)
    return example(digit) if (digit := one_of(("", *EXAMPLES), str(value))) else []


def recipe(value: Any) -> Choices:
    choices = table_of(value)
    BUILT_IN.recipe(None, **choices)
    return choices


def named_recipe(name: str, value: Any) -> Choices:
    try:
        return recipe(value)
    except InputError as error:
        raise InputError(f"in “{name}”: {error}") from None


def swept(value: Any) -> Choices:
    choices = table_of(value)
    setting = setting_named(line(choices.pop("over", None)))
    values = choices.pop("values", None)
    plan = SweepPlan(setting, recipe(choices), BUILT_IN)
    values = values or plan.suggested()
    plan.recipes(of_kind(list, "a list of values", values))
    return {"setting": setting, "values": values, "choices": choices}


def scene(settings: Mapping[str, Setting], value: Any) -> Choices:
    return {
        name: settings[one_of(settings, name)].checked(own) for name, own in table_of(value).items()
    }


def inside(folder: Path, name: str) -> Path:
    """With all that reading it could touch: a link could lead anywhere."""
    from digitpad.data.folders import mapping_of, twin_of

    root, path = folder.resolve(), folder / name

    def check(each: Path) -> None:
        if root not in each.resolve().parents:
            raise InputError(f"“{name}” leads outside the lesson’s own folder.")

    if "\0" in name:
        raise InputError("it is not a file’s name.")
    check(path)
    if not path.exists():
        raise InputError(f"there is no “{name}” beside the lesson.")
    nearby = path.rglob("*") if path.is_dir() else filter(None, [twin_of(path), mapping_of(path)])
    for each in nearby:
        check(each)
    return path
