"""Make a step from its keys: as it first appears, once it is answered, and with blanks filled."""

from dataclasses import replace

from digitpad.course.blanks import filled, with_numbers
from digitpad.course.expressions import Names
from digitpad.course.lesson import Keys, LessonStep
from digitpad.course.lesson_keys import STATE_KEYS, at, inside
from digitpad.scenes.train.train_state import NAMED_VIEWS
from digitpad.scenes.view_state import ViewState

SCENE_IN_VIEW = {
    ("descent", "numbers"): "descent",
    ("descent", "drawing"): "practice",
    ("descent", "hand"): "by_hand",
    ("weights", "compare"): "compare",
}
"""The key of the state that a tab's view draws."""
TABS_WITH_A_STATE = "why", "mistakes"
"""These tabs always start from a fresh state, whose key is the tab's name."""


def step_of(stated: Keys, values: Names, where: str = "the step") -> LessonStep:
    """The step that has these keys, with each view's settings made into its state."""
    fields = dict(stated)
    scene = SCENE_IN_VIEW.get((fields.get("tab", ""), fields.get("view", "")))
    if scene and fields["format"] >= 2:  # it starts afresh, whatever the step before did to it
        fields.setdefault(scene, {})
    if fields.get("tab") in TABS_WITH_A_STATE:
        fields.setdefault(fields["tab"], {})
    if "boundary" in fields and "data" in fields:  # it plots the step's data, unless it says not
        fields["boundary"] = {"points": "file", **fields["boundary"]}
    if fields.get("tab", LessonStep.tab) == "train":
        of_the_view = NAMED_VIEWS.get(fields.get("view", ""), {})
        fields["train"] = {**of_the_view, **fields.get("train", {})}
    for key, kind in STATE_KEYS.items():
        if key in fields:
            with at(where, key):
                fields[key] = state_of(kind, fields[key], values)
    return LessonStep(**fields, stated=stated, sample_values=values)


def state_of(kind: type[ViewState], settings: Keys, values: Names) -> ViewState:
    """A view's state. Each setting is checked alone first, so that a refusal can name it."""
    table = {}
    for name, stated in settings.items():
        with inside(name):
            table[name] = with_numbers(stated, values)
            kind.from_table({name: table[name]})
    return kind.from_table(table)


def keys_once_answered(stated: Keys) -> Keys:
    """A step's keys with its `then` applied. Runs and views' settings join the step's own."""
    keys = dict(stated)
    if "tab" in stated.get("then", {}):  # the step's view and ring were of its own tab
        keys |= {"view": "", "point": ""}
    for key, value in stated.get("then", {}).items():
        is_merged = key == "runs" or key in STATE_KEYS
        keys[key] = {**keys.get(key, {}), **value} if is_merged else value
    return keys


def step_for(step: LessonStep, values: Names, is_answered: bool) -> LessonStep:
    """A lesson's step as it is to be set up, for the values that were drawn."""
    keys = keys_once_answered(step.stated) if is_answered else step.stated
    return replace(step_of(keys, values), remarks=step.remarks)


def with_blanks_filled(step: LessonStep, names: Names) -> LessonStep:
    if not step.is_markdown:  # in a plain text, « and » are quotation marks
        return step

    def fill(text: str) -> str:
        return filled(text, names)

    return replace(
        step,
        text=fill(step.text),
        question=fill(step.question),
        because=fill(step.because),
        status=fill(step.status),
        choices=tuple(map(fill, step.choices)),
        answer=fill(step.answer),
    )
