"""What is on Train's plots: a sweep, or the curves of some runs. It can be made a figure."""

from dataclasses import dataclass

from digitpad.course.guide import Course
from digitpad.errors import InputError
from digitpad.figures.scales import RunCurves, ScoreKind
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.widgets.parts import Parts, is_among
from digitpad.model.earlier_scores import name_for_curves
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.training.differences import RecipeOnData
from digitpad.training.sweep import Sweep
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.plotted import names_side_by_side

CURVE_PARTS = "loss", "accuracy"
SWEEP_PARTS = "sweep_loss", "sweep_accuracy"


@dataclass(frozen=True)
class TrainPlots:
    """The content of the plots, for a tab that shows these `parts`."""

    work: Workspace
    course: Course
    parts: Parts = None

    @property
    def is_whole(self) -> bool:
        return self.parts is None

    def shows(self, *parts: str) -> bool:
        return is_among(self.parts, *parts)

    def sweep(self) -> Sweep | None:
        """The sweep that is plotted in place of the curves, if any is."""
        if not self.shows(*SWEEP_PARTS):
            return None
        return self.work.runs.sweep(self.work.runs.viewed_sweep)

    def lines(self) -> list[RunCurves]:
        """List the plotted runs' curves or, if there are none, those of the pad's saved model."""
        choice = self.work.models.choice
        lines = self.work.runs.plotted.lines
        awaits_runs = not self.is_whole and (self.shows("start") or self.work.trainer.active)
        if not (lines or choice.run or awaits_runs or self.course.is_asking):
            lines = [RunCurves(name_for_curves(choice.model, choice.name), 0, choice.model.curves)]
        return [line for line in lines if line.curves]

    def latest_run(self) -> Run | None:
        """The run that ended last, if it is on the plots."""
        latest = self.work.trainer.latest
        return latest if latest in self.work.runs.plotted.runs else None

    def figure(self) -> Plotter:
        sweep = self.sweep()
        if sweep:
            return self._figure_of_sweep(sweep)
        if self.shows("live_weights") and not self.shows(*CURVE_PARTS):
            models = self.work.models
            plot = "scenes.weights.weights_figure:plot_weights_view"
            return plotter(plot, WeightsState(), models.current, models.current_name)
        return self._figure_of_curves()

    def figure_name(self) -> str:
        sweep = self.sweep()
        if sweep:
            return f"sweep of {sweep.setting}"
        state = self.work.train_view.state
        return f"curves by {state.against} {state.scale}"

    def _figure_of_sweep(self, sweep: Sweep) -> Plotter:
        recipes = [run.recipe_on_data for run in self.work.runs.picked]
        scores = [kind for kind in ScoreKind if self.shows(f"sweep_{kind}")]
        return plotter("figures.charts:plot_sweep_of", sweep, recipes, scores)

    def _figure_of_curves(self) -> Plotter:
        lines = self.lines()
        scores = [kind for kind in ScoreKind if self.shows(kind)]
        if not (lines and scores):
            raise InputError("There are no curves to draw yet. Train a model first.")
        runs = [run for run in self.work.runs.plotted.runs if run.curves]
        if runs:
            names = names_side_by_side(runs)
            lines = [line._replace(name=name) for line, name in zip(lines, names, strict=True)]
            recipes = [run.recipe_on_data for run in runs]
        else:
            recipes = [RecipeOnData.of_model(self.work.models.choice.model)]
        state = self.work.train_view.state
        plot = "figures.charts:plot_lines"
        return plotter(plot, lines, state.against, state.is_log, recipes, scores)
