"""Train the runs of a lesson's later steps in the background, so that no class waits for them."""

from collections.abc import Iterable
from functools import cached_property

from digitpad.course.lesson import LessonStep
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import Recipe
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.messages import Messages
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.trainer import Order, Trainer

MAX_RUNS = 60  # that are held at once, each with its frames


class TrainingAhead:
    """Trains later steps' runs on MNIST while the workspace's trainer is idle, and holds them."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._ended: dict[Recipe, Run] = {}
        self._wanted: list[Recipe] = []
        self._in_training: Recipe | None = None
        self._has_given_way = False
        work.trainer.changed.connect(self.go_on)
        work.stopping.connect(self._stop)

    @property
    def is_busy(self) -> bool:
        return self._in_training is not None

    def run_of(self, recipe: Recipe) -> Run | None:
        return self._ended.get(recipe)

    def hold(self, run: Run) -> None:
        """Keep a run that a step has trained to its end, in case the lesson comes back to it."""
        recipe = BUILT_IN.recipe(None, **run.record.recipe)
        if recipe in self._wanted:
            self._ended[recipe] = run

    def plan(self, steps: Iterable[LessonStep]) -> None:
        """Get ready for these steps, the most urgent first. The runs of any others are let go."""
        recipes = dict.fromkeys(recipe for step in steps for recipe in recipes_of(step))
        self._wanted = list(recipes)[:MAX_RUNS]
        self._ended = {each: run for each, run in self._ended.items() if each in self._wanted}

    @cached_property
    def _trainer(self) -> Trainer:
        """A trainer with a list of runs of its own, which no view shows."""
        services = Services(self._work)
        services.messages = Messages()  # a failure is told when its step is reached, and not before
        self._runs = Runs(services, self._work.runs)
        trainer = Trainer(services, self._runs, self._work.sources)
        trainer.ended.connect(self._take)
        return trainer

    def go_on(self) -> None:
        if self._work.trainer.active:
            self._give_way()
            return
        missing = [recipe for recipe in self._wanted if recipe not in self._ended]
        if missing and not self.is_busy:
            self._in_training = missing[0]
            self._has_given_way = False
            self._trainer.start(Order(missing[0], is_temporary=True))

    def _give_way(self) -> None:
        if self.is_busy:
            self._has_given_way = True
            self._trainer.stop()

    def _stop(self) -> None:
        self._wanted = []
        self._give_way()

    def _take(self, run: Run) -> None:
        recipe = self._in_training
        self._in_training = None
        self._runs.discard([run])
        if run.has_ended and not run.was_stopped:
            self.hold(run)
        elif recipe in self._wanted and not self._has_given_way:  # it failed, and would again
            self._wanted.remove(recipe)
        self.go_on()


def recipes_of(step: LessonStep) -> list[Recipe]:
    """List a step's recipes on MNIST. A question has none here, since its runs are for watching."""
    if step.data or step.question:
        return []
    recipes = [BUILT_IN.recipe(None, **choices) for choices in step.runs.values()]
    if step.sweep:
        plan = SweepPlan(step.sweep["setting"], step.sweep["choices"], BUILT_IN)
        recipes += plan.recipes(step.sweep["values"])
    return recipes
