"""What to tell a student of a run that their code has trained. Code stands between backticks."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from digitpad.course.homework.epoch import Halt
from digitpad.course.homework.own_loop import OwnLoop
from digitpad.workspace.kept_run import Run

# Their loss is a mean over an epoch of moving weights, so even a right one differs a little.
LOSS_TOLERANCE = 0.1
GOOD_ACCURACY = 0.88
OFTEN_RIGHT = 0.5
TOO_SURE = "The loss is high all the same, because the wrong answers are far too sure."


class Report(NamedTuple):
    text: str = ""
    went_well: bool = False


def report_of(run: Run, loop: OwnLoop, not_passed: Sequence[str]) -> Report:
    """`not_passed` names the functions that had not passed a check when the run began."""
    is_whole = run.has_ended and not (run.was_stopped or run.record.diverged)
    sentences = how_it_ended(run, loop)
    if is_whole:
        sentences.append(losses_compared(run, loop))
    if not_passed:
        names = ", ".join(f"`{name}`" for name in not_passed)
        sentences.append(f"Not passed by Check: {names}.")
    has_learnt = is_whole and run.results["validation_accuracy"] >= GOOD_ACCURACY
    return Report(" ".join(filter(None, sentences)), went_well=has_learnt and not not_passed)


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
    accuracy = run.results["validation_accuracy"]
    return f"Your code’s weights read {accuracy:.1%} of the validation rows rightly."


def where_it_halted(halt: Halt) -> str:
    line = f", at line {halt.failure.line}" if halt.failure.line else ""
    return f"Training stopped in `{halt.function}`{line}. {halt.failure.message}"


def losses_compared(run: Run, loop: OwnLoop) -> str:
    assert loop.own_loss is not None
    theirs = f"Your `loss` gave {loop.own_loss:.3g} in the last epoch"
    true_loss = run.results["loss"]
    if isclose(loop.own_loss, true_loss, rel_tol=LOSS_TOLERANCE):
        return f"{theirs}, close to the {true_loss:.3g} that digitpad measures."
    return f"{theirs}, but digitpad measures {true_loss:.3g}. The curves show digitpad’s."
