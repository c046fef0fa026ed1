"""How the value of each key in a lesson file is read. A wrong value raises InputError."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.data.formats.drawing_files import parse_strokes
from digitpad.errors import InputError
from digitpad.ink.examples import EXAMPLES, example
from digitpad.ink.strokes import Strokes
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.compare.compare_state import CompareState
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.scenes.train.train_state import TrainState
from digitpad.scenes.two_numbers.two_numbers_state import (
    TWO_NUMBERS,
    TwoNumbersState,
    checked_frame,
)
from digitpad.scenes.view_state import Check, ViewState, number
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.scenes.why.why_state import WhyState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import Choices
from digitpad.training.sweep_plans import SweepPlan, setting_named

MAX_FORMULA = 300  # characters
MAX_CHOICES = 250  # as many as a model can have classes
MAX_QUOTED = 40  # characters of a wrong value, that a refusal repeats
FARTHEST_SHIFT = 0.5  # of the pad's width

Readers = Mapping[str, Callable[[Any], Any]]

STATE_KEYS: dict[str, type[ViewState]] = {
    "why": WhyState,
    "mistakes": MistakesState,
    "data_view": DataState,
    "descent": TwoNumbersState,
    "practice": YourDrawingState,
    "boundary": BoundaryState,
    "train": TrainState,
    "weights": WeightsState,
    "compare": CompareState,
    "by_hand": ByHandState,
}
"""The keys whose value is a view's state. The keys inside are that state's settings."""
FIRST_STATE_KEYS = "descent", "practice", "boundary"  # those that format 1 has


def readers_for(folder: Path) -> Readers:
    """The function that reads each key of format 1, for a lesson that lies in this folder."""
    return {
        **dict.fromkeys(("title", "view", "point", "model", "answer"), read_line),
        **dict.fromkeys(("text", "question", "because"), read_paragraphs),
        "formula": read_formula,
        "tab": lambda value: one_of(TAB_TARGETS, read_line(value).lower()),
        "draw": read_drawing,
        "shift": number(-FARTHEST_SHIFT, FARTHEST_SHIFT),
        "framing": read_switch,
        "data": lambda value: path_inside(folder, read_line(value)),
        "form": read_recipe,
        "runs": read_runs,
        "sweep": read_sweep,
        **{key: partial(read_settings, STATE_KEYS[key]) for key in FIRST_STATE_KEYS},
        "choices": read_choices,
    }


def about_key(where: str, key: str, sentence: str) -> str:
    return f"{where}, key “{key}”: {sentence}"


@contextmanager
def at(where: str, key: str) -> Iterator[None]:
    """Put the step and the key in front of any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(about_key(where, key, str(error))) from None


@contextmanager
def inside(name: str) -> Iterator[None]:
    """Put the name of a table's entry in front of any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"in “{name[:MAX_QUOTED]}”: {error}") from None


def of_kind(kind: type, description: str, value: Any) -> Any:
    """The value, if it is of that type."""
    if value is None:
        raise InputError("it is missing.")
    if not isinstance(value, kind):
        raise InputError(f"it must be {description}.")
    return value


def one_of(options: Collection[str], value: str) -> str:
    """The value, if it is one of the options."""
    if value in options:
        return value
    listed = ", ".join(option for option in options if option)
    if not listed:
        raise InputError("it has nothing to name here.")
    raise InputError(f"“{value[:MAX_QUOTED]}” is not one of: {listed}.")


def read_table(value: Any) -> dict[str, Any]:
    return dict(of_kind(dict, "a table, as in { l2 = 0.01 }", value))


def read_switch(value: Any) -> bool:
    return bool(of_kind(bool, "true or false", value))


def read_text(value: Any) -> str:
    return str(of_kind(str, "text between quotes", value))


def read_line(value: Any) -> str:
    """Text with one space wherever the file has several, or a line break."""
    return " ".join(read_text(value).split())


def read_paragraphs(value: Any) -> str:
    """Text with a line for each of the file's paragraphs, which blank lines part."""
    text = read_text(value).strip()
    return "\n".join(read_line(paragraph) for paragraph in re.split(r"\n\s*\n", text))


def read_items(most: int, read_item: Callable[[Any], Any], value: Any) -> tuple[Any, ...]:
    """A list of at most `most` items, each of which is read with `read_item`."""
    items = of_kind(list, "a list", value)
    if len(items) > most:
        raise InputError(f"there are more than {most} of them.")
    return tuple(read_item(item) for item in items)


def read_choices(value: Any) -> tuple[str, ...]:
    return read_items(MAX_CHOICES, read_line, value)


def read_formula(value: Any) -> str:
    formula = read_line(value)
    if is_typeset(formula) and len(formula) > MAX_FORMULA:
        raise InputError(f"it is longer than {MAX_FORMULA} characters.")
    return formula


def is_typeset(formula: str) -> bool:
    """Whether a formula is mathtext between dollar signs, and not plain text."""
    return len(formula) > 2 and formula.startswith("$") and formula.endswith("$")


def read_drawing(value: Any) -> Strokes:
    """Strokes from a list of them, or from an example's digit. An empty text is a blank pad."""
    if isinstance(value, list):
        return parse_strokes(value)
    digit = one_of(("", *EXAMPLES), str(value))
    return example(digit) if digit else []


def read_recipe(value: Any) -> Choices:
    choices = read_table(value)
    BUILT_IN.recipe(None, **choices)  # which refuses a wrong one
    return choices


def read_runs(value: Any) -> dict[str, Choices]:
    runs = {}
    for name, recipe in read_table(value).items():
        with inside(name):
            runs[name] = read_recipe(recipe)
    return runs


def read_sweep(value: Any) -> Choices:
    """The `setting` that a sweep varies, its `values`, and the `choices` that its runs share."""
    choices = read_table(value)
    setting = setting_named(read_line(choices.pop("over", None)))
    stated_values = choices.pop("values", None)
    on_pad = choices.pop("on_pad", None)
    plan = SweepPlan(setting, read_recipe(choices), BUILT_IN)
    values = of_kind(list, "a list of values", stated_values or plan.suggested())
    plan.recipes(values)  # which refuses a wrong one
    if on_pad is not None and on_pad not in values:
        raise InputError("its “on_pad” must be one of its values.")
    return {"setting": setting, "values": values, "choices": choices, "on_pad": on_pad}


def read_settings(kind: type[ViewState], value: Any) -> dict[str, Any]:
    """The settings that a table gives a view's state. Those that it leaves out stay out."""
    settings = kind.settings()
    checks: dict[str, Check] = {name: settings[name].checked for name in settings}
    if kind is TwoNumbersState:
        checks["dot"] = TWO_NUMBERS
        checks["frame"] = checked_frame
    checked = {}
    for name, stated in read_table(value).items():
        check = checks[one_of(checks, name)]
        checked[name] = check(stated)
    return checked


def read_state(kind: type[ViewState], value: Any) -> dict[str, Any]:
    """As `read_settings`, with the fields that record what a user has done in the view."""
    table = read_table(value)
    if "table_path" in table:  # it could name any file of whoever opens the lesson
        raise InputError("give the table as the step’s “data”, and not as a “table_path”.")
    checked = {}
    for name, stated in table.items():
        state = kind.from_table({name: stated})  # which refuses a wrong value
        checked[name] = getattr(state, name)
    return checked


def path_inside(folder: Path, name: str) -> Path:
    """The path of a lesson's data. Links can lead anywhere, so all that is read is checked."""
    from digitpad.data.companions import mapping_of, twin_of

    root = folder.resolve()

    def refuse_if_outside(path: Path) -> None:
        if root not in path.resolve().parents:
            raise InputError(f"“{name}” leads outside the lesson’s own folder.")

    if "\0" in name:
        raise InputError("it is not a file’s name.")
    data = folder / name
    refuse_if_outside(data)
    if not data.exists():
        raise InputError(f"there is no “{name}” beside the lesson.")
    read_with_it = data.rglob("*") if data.is_dir() else [twin_of(data), mapping_of(data)]
    for path in read_with_it:
        if path:
            refuse_if_outside(path)
    return data
