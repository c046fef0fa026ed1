"""Put the scenes into the states that a lesson's step gives them."""

from collections.abc import Collection
from dataclasses import replace

from digitpad.course.lesson import LessonStep
from digitpad.course.lesson_keys import STATE_KEYS
from digitpad.course.step_making import TABS_WITH_A_STATE
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.data_view.data_state import DataState
from digitpad.workspace import Workspace

REVEALING_KEYS = {"nudged", "locked", "chain_lines"}  # of By hand. They change none of its numbers.


def set_up_scenes(
    work: Workspace,
    step: LessonStep,
    is_asking: bool,
    has_images: bool,
    keys: Collection[str] = STATE_KEYS,
) -> None:
    """Set up each scene that a step states, among those with these keys.

    While a step of format 1 `is_asking`, what would give its answer away waits. `has_images` is
    whether the step's data is images of its own, and not MNIST or a table.
    """
    if step.why and "why" in keys:
        work.why.show(step.why)
    if step.mistakes and "mistakes" in keys:
        work.mistakes.show(step.mistakes)
    if "data_view" in keys:
        work.data_view.show(data_view_of(step, has_images))
    if step.train and "train" in keys:
        work.train_view.show(step.train)
    if step.descent and "descent" in keys:
        still = replace(step.descent, steps=0, outlier=0.0)
        work.descent.set_up(still if is_asking else step.descent)
    if step.practice and "practice" in keys:
        untaught = replace(step.practice, steps=0, feed=0)
        work.practice.set_up(untaught if is_asking else step.practice)
    boundary = boundary_of(step, has_table=step.data is not None and not has_images)
    if boundary and "boundary" in keys:
        work.plane.set_up(boundary, plays=not is_asking)
    if step.weights and "weights" in keys:
        work.weights.show(step.weights)
    if step.compare and "compare" in keys:
        work.compare.show(step.compare)
    if step.by_hand and "by_hand" in keys:
        work.by_hand.set_up(step.by_hand)


def go_on_in_scenes(work: Workspace, step: LessonStep, has_images: bool) -> None:
    """Set up the scenes in a step's `then`. If it only reveals more, By hand keeps its numbers."""
    keys = set(step.then)
    if keys & {"tab", "view"}:  # a view of Train stands for a state
        keys.add("train")
    if "tab" in keys and step.tab in TABS_WITH_A_STATE:
        keys.add(step.tab)
    stated = step.then.get("by_hand")
    if stated and stated.keys() <= REVEALING_KEYS:
        keys.remove("by_hand")
        work.by_hand.change(**{key: getattr(step.by_hand, key) for key in stated})
    set_up_scenes(work, step, False, has_images, keys)


def data_view_of(step: LessonStep, has_images: bool) -> DataState:
    """The state of a step's Data. Unless it names other data, it shows the step's own."""
    state = step.data_view or DataState()
    return replace(state, data=state.data or ("file" if has_images else "mnist"))


def boundary_of(step: LessonStep, has_table: bool) -> BoundaryState | None:
    """The state of a step's Boundary. A table is plotted even if the step states none."""
    if not has_table:
        return step.boundary
    if step.boundary is None:
        return BoundaryState(points="table")
    if step.boundary.points == "file":  # only now is the step's file known to be a table
        return replace(step.boundary, points="table")
    return step.boundary
