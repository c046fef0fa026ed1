"""What to tell a student of a run that their code has trained. Code stands between backticks."""

from collections.abc import Sequence
from math import isclose, isfinite
from typing import NamedTuple

from digitpad.course.homework.desk.own_loop import OwnLoop
from digitpad.course.homework.running.epoch import Halt
from digitpad.score import validation_score
from digitpad.wording import score_in_words
from digitpad.workspace.kept_run import Run

# Their loss is a mean over an epoch of moving weights, so even a right one differs a little.
LOSS_TOLERANCE = 0.1
GOOD_ACCURACY = 0.88
OFTEN_RIGHT = 0.5
HUGE_LOSS = 15  # −ln p for a p below what the usual guards against ln 0 let through
TOO_SMALL = "The probabilities are too tiny for `loss` to see; digitpad works from the scores."
STILL_MOVING = "Yours is a mean over an epoch in which the weights were still moving."
TOO_SURE = "The loss is high all the same, because the wrong answers are far too sure."


class TrainingReport(NamedTuple):
    text: str = ""
    went_well: bool = False


def report_of(run: Run, loop: OwnLoop, failing: Sequence[str]) -> TrainingReport:
    """Say how a run went. `failing` names the functions that failed the check before it."""
    is_whole = run.has_ended and not (run.was_stopped or run.record.diverged)
    sentences = how_it_ended(run, loop)
    if is_whole or (run.record.diverged and loop.own_loss is not None):
        sentences.append(losses_compared(run, loop, failing))
    if failing:
        sentences.append(f"The check found a slip in {code_names(failing)}.")
    has_learnt = is_whole and run.results["validation_accuracy"] >= GOOD_ACCURACY
    return TrainingReport(" ".join(filter(None, sentences)), went_well=has_learnt and not failing)


def code_names(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def how_it_ended(run: Run, loop: OwnLoop) -> list[str]:
    if loop.halt:
        return [where_it_halted(loop.halt), run.record.ending]
    if run.record.diverged:
        has_risen = run.results["loss"] > run.curves["loss"][0]
        if has_risen and run.results["validation_accuracy"] > OFTEN_RIGHT:
            return [run.record.ending, accuracy_of(run), TOO_SURE]
        return [run.record.ending]
    if not run.has_ended:
        return ["Training stopped before the end of the first epoch, so nothing was kept."]
    if run.was_stopped:
        return [run.record.ending, accuracy_of(run)]
    return [accuracy_of(run)]


def accuracy_of(run: Run) -> str:
    score = validation_score(run.results)
    assert score  # the lesson's recipe holds rows out
    share = score_in_words(score, "of the validation rows rightly", decimals=1)
    return f"Your code’s weights read {share}."


def where_it_halted(halt: Halt) -> str:
    line = f", at line {halt.failure.line}" if halt.failure.line else ""
    return f"Training stopped in `{halt.function}`{line}. {halt.failure.message}"


def losses_compared(run: Run, loop: OwnLoop, failing: Sequence[str]) -> str:
    assert loop.own_loss is not None
    theirs = f"Your `loss` gave {rounded(loop.own_loss)} in the last epoch"
    true_loss = run.results["loss"]
    if isclose(loop.own_loss, true_loss, rel_tol=LOSS_TOLERANCE):
        return f"{theirs}, close to the {rounded(true_loss)} that digitpad measures."
    compared = f"{theirs}, but digitpad measures {rounded(true_loss)}, as the curve shows."
    if {"scores", "softmax", "loss"} & set(failing):
        return compared
    is_out_of_range = not isfinite(loop.own_loss) or true_loss > max(loop.own_loss, HUGE_LOSS)
    return f"{compared} {TOO_SMALL if is_out_of_range else STILL_MOVING}"


def rounded(loss: float) -> str:
    is_best_written_whole = 100 <= abs(loss) < 1e9
    return f"{loss:,.0f}" if is_best_written_whole else f"{loss:.3g}"
