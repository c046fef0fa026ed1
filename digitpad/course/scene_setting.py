"""Put the scenes into the states that a lesson's step gives them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from digitpad.course.lesson_files import LessonStep
from digitpad.training.recipe import Choices

if TYPE_CHECKING:
    from digitpad.workspace.whole import Workspace

GIVE_AWAYS = "steps", "feed", "outlier"  # settings that wait until a question is answered


def set_up_scenes(work: Workspace, step: LessonStep, is_asking: bool, has_images: bool) -> None:
    """`has_images` is whether the step's data is images of its own, and not MNIST or points."""

    def shown(scene: Choices) -> dict[str, Any]:
        return {n: v for n, v in scene.items() if not (is_asking and n in GIVE_AWAYS)}

    if step.descent is not None:
        work.descent.set_up(**shown(step.descent))
    if step.practice is not None:
        work.practice.set_up(**shown(step.practice))
    if step.boundary is not None or (step.data and not has_images):
        points = {"points": "file" if has_images else "table"} if step.data else {}
        work.plane.set_up(not is_asking, **{**points, **(step.boundary or {})})
