"""The keys of a lesson's step that are valid, but that cannot have their effect in that step."""

from collections.abc import Iterator, Mapping
from typing import Any

from digitpad.course.fresh_values import hidden_slips, names_known_ahead
from digitpad.course.lesson import LessonStep
from digitpad.scenes.boundary.boundary_state import MAX_CLASSES
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.two_numbers.two_numbers_state import ALL_TOGETHER

# Each of these keys does nothing without the key that it is paired with.
NEEDS = {
    **dict.fromkeys(("choices", "because", "number", "goal", "status", "then"), "question"),
    "replies": "choices",
    "within": "number",
    "slips": "number",
    "shift": "draw",
}


def unused_keys(step: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield each unused key and what becomes of it, given the values that the file states."""
    for key, needed in NEEDS.items():
        if step.get(key) and not step.get(needed):
            yield key, f"it is not used, since there is no “{needed}”."

    if step.get("answer") in step.get("replies", {}):
        yield "replies", "that of the right answer is not used, since “because” is shown for it."

    then = step.get("then", {})
    if then.get("shift") and not (step.get("draw") or then.get("draw")):
        yield "then", "its “shift” is not used, since there is no “draw”."

    if any(stroke.min() < 0 or stroke.max() > 1 for stroke in step.get("draw", ())):
        yield "draw", "part of it lies off the pad, which goes from 0 to 1."

    if step.get("function") and "code" not in (step.get("tab"), then.get("tab")):
        yield "function", 'it is not used, since the step has no tab = "code".'

    sweep = step.get("sweep")
    if sweep and sweep["setting"] in sweep["choices"]:
        yield "sweep", f"its “{sweep['setting']}” is not used, since the sweep varies that."

    for remark in unused_in_descent(step.get("descent", {})):
        yield "descent", remark
    for remark in unused_in_boundary(step.get("boundary", {})):
        yield "boundary", remark


def unused_then(step: LessonStep) -> Iterator[tuple[str, str]]:
    if step.then and step.is_about_code:
        yield "then", "it is not used, since a goal on the student’s code has no Show me."


def unused_slips(step: LessonStep) -> Iterator[tuple[str, str]]:
    """Yield the slips that pass for the answer, even with the best values that could be drawn."""
    if step.slips:
        for slip in hidden_slips(step, names_known_ahead(step, step.sample_values)):
            yield "slips", f"“{slip.number.text}” is too near to the answer to be told from it."


def unused_in_descent(stated: Mapping[str, Any]) -> Iterator[str]:
    if "rate" in stated and stated.get("optimizer") == "newton":
        yield "its “rate” is not used, since Newton’s method takes none."
    if "rate" in stated and stated.get("optimizer") == ALL_TOGETHER:
        yield "its “rate” is used by gradient descent alone."
    if stated.get("outlier") and stated.get("start") == "far":
        yield "its “start” is not used, since an outlier moves the dot to the bottom."


def unused_in_boundary(stated: Mapping[str, Any]) -> Iterator[str]:
    if "classes" not in stated:
        return
    if stated.get("points") in (*TOYS, "table"):
        yield "its “classes” are not used, since these points have their own."
    elif len(stated["classes"]) > MAX_CLASSES:
        yield f"only {MAX_CLASSES} of its “classes” can be plotted."
