"""Facts: what a lesson's expressions can ask about the workspace, as in `descent.loss`.

docs/formats.md has the table of them. A fact that does not exist yet has no value.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from digitpad.course.expressions import Value
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.desk.desk import Desk
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run

T = TypeVar("T")

ROUNDING = 1e-12  # a smaller rise in the objective is no rise

Table = Mapping[str, Value | None]
"""The facts about one subject, by the part of their names that follows the dot."""


class Situation(NamedTuple):
    """All that facts are read from."""

    work: Workspace
    desk: Desk
    newest_run: Run | None
    """The last run to end among the step's own, and those that the user has started in it."""
    acts_for_user: bool
    """Whether Show me is meeting a goal, so that what it draws and trains counts as the user's."""


def hand_facts(now: Situation) -> Table:
    return now.work.by_hand.facts()


def descent_facts(now: Situation) -> Table:
    descent = now.work.descent
    if descent.followed not in descent.walks:
        return {}
    landscape = descent.landscape
    walk = descent.walks[descent.followed]
    heights = landscape.heights(walk.path)
    weight, bias = walk.here
    rises = int((np.diff(heights) > ROUNDING).sum())
    return {
        "loss": heights[-1] - landscape.l2 / 2 * weight**2,
        "objective": heights[-1],
        "w": weight,
        "b": bias,
        "steps": len(walk.taken),
        "rate": descent.rate(descent.followed),
        "l2": landscape.l2,
        "gap": heights[-1] - landscape.heights(landscape.bottom),
        "diverged": bool(heights[-1] > heights[0] + ROUNDING),
        "rose": rises > 0,
        "rises": rises,
        "optimizer": descent.state.optimizer,
    }


def practice_facts(now: Situation) -> Table:
    practice = now.work.practice
    (reading,) = practice.model.read(now.work.pad.image[None])
    accuracies = practice.curves.get("test_accuracy")
    return {
        "steps": practice.now.steps,
        "label": practice.label,
        "probability": reading.probabilities.get(practice.label),
        "classes_taught": len(practice.now.taught),
        "accuracy": accuracies[-1] if accuracies else None,
    }


def boundary_facts(now: Situation) -> Table:
    plane = now.work.plane
    boundary = plane.boundary
    if boundary is None:
        return {}
    return {
        "accuracy": boundary.accuracies()[0],
        "loss": boundary.loss,
        "degree": plane.state.degree,
        "hidden": plane.state.hidden,
        "l2": plane.state.l2,
        "added": len(plane.state.added),
        "points": plane.state.points,
        "fitted": plane.is_settled,
    }


def pad_facts(now: Situation) -> Table:
    pad = now.work.pad
    character = pad.character
    probabilities = character.probabilities if character and not pad.sign else {}
    ranked = sorted(probabilities, key=lambda label: -probabilities[label])
    has_strokes = bool(pad.sheet.strokes)
    return {
        "label": character.label if character else None,
        "probability": probabilities[ranked[0]] if ranked else None,
        "runner_up": ranked[1] if len(ranked) > 1 else None,
        "is_own": pad.has_own_strokes or (has_strokes and now.acts_for_user),
        "strokes": len(pad.sheet.strokes),
        "ink": int(np.count_nonzero(pad.image)),
    }


def weights_facts(now: Situation) -> Table:
    state = now.work.weights.in_effect
    return {"enlarged": state.enlarged, "minus": state.minus}


def run_facts(now: Situation) -> Table:
    run = now.newest_run
    if run is None:
        return {}
    recipe = run.record.recipe
    scores = {} if run.record.diverged else run.record.results
    return {
        **scores,
        "epochs": run.epoch,
        "l2": recipe.get("l2"),
        "rate": recipe.get("learning_rate"),
        "batch_size": recipe.get("batch_size"),
        "limit": recipe.get("limit"),
        "diverged": run.record.diverged,
        "is_own": not run.is_temporary or now.acts_for_user,
    }


def code_facts(now: Situation) -> Table:
    desk = now.desk
    passes = {name: desk.has_passed(name) for name in EXERCISES}
    scores = desk.run.record.results if desk.run else {}  # a record has them once its run ends
    return {
        **passes,
        "passed": sum(passes.values()),
        "accuracy": scores.get("validation_accuracy"),
        "diverged": desk.run.record.diverged if desk.run else None,
        "has_read": desk.has_read,
    }


SUBJECTS: dict[str, Callable[[Situation], Table]] = {
    "hand": hand_facts,
    "descent": descent_facts,
    "practice": practice_facts,
    "boundary": boundary_facts,
    "pad": pad_facts,
    "weights": weights_facts,
    "run": run_facts,
    "code": code_facts,
}

# A lesson is checked against these names before there is a workspace. By hand lists its own.
NAMES = {
    "descent": "loss objective w b steps rate l2 gap diverged rose rises optimizer",
    "practice": "steps label probability classes_taught accuracy",
    "boundary": "accuracy loss degree hidden l2 added points fitted",
    "pad": "label probability runner_up is_own strokes ink",
    "weights": "enlarged minus",
    "run": "loss accuracy validation_loss validation_accuracy epochs l2 rate batch_size limit "
    "diverged is_own",
    "code": " ".join([*EXERCISES, "passed accuracy diverged has_read"]),
}


@cache
def fact_names() -> tuple[str, ...]:
    others = [f"{subject}.{name}" for subject, names in NAMES.items() for name in names.split()]
    return (*facts_of_hand(ByHandState()), *others)


class Facts(Mapping[str, Value]):
    """The facts at one moment. A subject's are worked out when the first of them is asked for."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        self._tables: dict[str, Table] = {}

    def __getitem__(self, full_name: str) -> Value:
        subject, _, name = full_name.partition(".")
        if subject not in self._tables:
            self._tables[subject] = SUBJECTS[subject](self._now)
        value = self._tables[subject].get(name)
        if value is None:
            raise KeyError(full_name)
        return value

    def __iter__(self) -> Iterator[str]:
        return (name for name in fact_names() if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Forgetful:
    """The memory of a scene that is only asked a question."""

    def get(self, key: str, default: T) -> T:
        return default

    def set(self, key: str, value: object) -> None:
        pass


def facts_of_hand(state: ByHandState) -> dict[str, Value]:
    """The facts that By hand would have, once it was set up from this state."""
    scene = ByHand(Forgetful())
    scene.set_up(state)
    return {f"hand.{name}": value for name, value in scene.facts().items()}
