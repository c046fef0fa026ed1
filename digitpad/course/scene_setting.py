"""Put the scenes into the states that a lesson's step gives them."""

from dataclasses import replace
from typing import Protocol

from digitpad.course.lesson_files import LessonStep
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.two_numbers.two_numbers_scene import Descent
from digitpad.workspace.plane import Plane
from digitpad.workspace.practice import OnlineLearner


class HasScenes(Protocol):
    descent: Descent
    practice: OnlineLearner
    plane: Plane


def set_up_scenes(work: HasScenes, step: LessonStep, is_asking: bool, has_images: bool) -> None:
    """Set up each scene that a step states. What would give a question's answer away waits.

    `has_images` is whether the step's data is images of its own, and not MNIST or a table.
    """
    if step.descent:
        still = replace(step.descent, steps=0, outlier=0.0)
        work.descent.set_up(still if is_asking else step.descent)
    if step.practice:
        untaught = replace(step.practice, steps=0, feed=0)
        work.practice.set_up(untaught if is_asking else step.practice)
    boundary = boundary_of(step, has_table=step.data is not None and not has_images)
    if boundary:
        work.plane.set_up(boundary, plays=not is_asking)


def boundary_of(step: LessonStep, has_table: bool) -> BoundaryState | None:
    """The state of a step's Boundary. A table is plotted even if the step states none."""
    if not has_table:
        return step.boundary
    if step.boundary is None:
        return BoundaryState(points="table")
    if step.boundary.points == "file":  # only now is the step's file known to be a table
        return replace(step.boundary, points="table")
    return step.boundary
