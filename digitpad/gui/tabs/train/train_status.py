"""The line under Train's plots, which says how training is going or how it went."""

from digitpad.gui.tabs.train.train_plots import CURVE_PARTS, TrainPlots
from digitpad.training.sweep import Sweep
from digitpad.wording import OUR_LBFGS, outcome_in_brief
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run


def status_text(plots: TrainPlots) -> str:
    work = plots.work
    if work.trainer.active:
        return progress_text(work, work.trainer.active)
    if not plots.is_whole:
        return status_in_a_lesson(plots)
    sweep = plots.sweep()
    if sweep:
        return sweep_text(sweep)
    if plots.course.is_asking:
        return "Make your guess above, and the training starts."
    latest = plots.latest_run()
    if latest and latest.record.diverged:  # a notice has said why
        return f"{latest.name} diverged. Point at it in the list to see why."
    if latest:
        return f"{latest.name}. {latest.record.ending}"
    if work.runs.shown:
        return "Training rows are learnt from. Validation rows are held out, to compare runs."
    return "This is how the pad’s model learnt. Press Train to make your own."


def progress_text(work: Workspace, run: Run) -> str:
    if not run.frames:
        return f"{work.trainer.stage}…"
    text = f"Epoch {run.epoch:,} of at most {run.record.recipe['epochs']:,}"
    return f"{text}, paused: {run.name}." if work.trainer.paused else f"{text}: {run.name}."


def status_in_a_lesson(plots: TrainPlots) -> str:
    """Tell only how the student's own run ended. Any more might answer the step's question."""
    latest = plots.latest_run()
    if latest and plots.shows("start"):
        return f"{latest.name}: {outcome_in_brief(latest.record.outcome)}."
    return "Point at a line to read its numbers." if plots.shows(*CURVE_PARTS) else ""


def sweep_text(sweep: Sweep) -> str:
    text = f"{sweep.verdict} Click a point to put it on the pad."
    if any(point.diverged for point in sweep):
        text += " Click a × to see how that run diverged."
    if sweep.setting == "optimizer":
        text += f" {OUR_LBFGS}"
    return text
