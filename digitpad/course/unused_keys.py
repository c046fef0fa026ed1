"""The keys of a lesson's step that are valid, but that cannot have their effect in that step."""

from collections.abc import Iterator, Mapping
from typing import Any

from digitpad.scenes.clouds import TOYS
from digitpad.scenes.controls_of_scenes import MAX_BOUNDARY_CLASSES

# The first does nothing without the second.
NEEDS = {"choices": "question", "because": "question", "shift": "draw"}


def unused_keys(step: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each such key, with what becomes of it. `step` holds the values that the file states."""
    for key, needed in NEEDS.items():
        if step.get(key) and not step.get(needed):
            yield key, f"it is not used, since there is no “{needed}”."

    if any(stroke.min() < 0 or stroke.max() > 1 for stroke in step.get("draw", ())):
        yield "draw", "part of it lies off the pad, which goes from 0 to 1."

    sweep = step.get("sweep")
    if sweep and sweep["setting"] in sweep["choices"]:
        yield "sweep", f"its “{sweep['setting']}” is not used, since the sweep varies that."

    descent = step.get("descent", {})
    if "rate" in descent and descent.get("optimizer") == "newton":
        yield "descent", "its “rate” is not used, since Newton’s method takes none."
    if "rate" in descent and descent.get("optimizer") == "all":
        yield "descent", "its “rate” is used by gradient descent alone."
    if descent.get("outlier") and descent.get("start") == "far":
        yield "descent", "its “start” is not used, since an outlier moves the dot to the bottom."

    boundary = step.get("boundary", {})
    if "classes" in boundary and boundary.get("points") in (*TOYS, "table"):
        yield "boundary", "its “classes” are not used, since these points have their own."
    elif len(boundary.get("classes", ())) > MAX_BOUNDARY_CLASSES:
        yield "boundary", f"only {MAX_BOUNDARY_CLASSES} of its “classes” can be plotted."
