"""The lesson in which the student writes the five functions, without a window."""

import numpy as np
import psutil
import pytest

from digitpad.course.attempt import Verdict
from digitpad.course.bookmarks import Outcome
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Failure
from digitpad.course.homework.desk import own_training
from digitpad.course.lesson_files import read_lesson
from digitpad.errors import InputError
from tests.support.drawings import DIGITS
from tests.support.lessons import open_step
from tests.support.submissions import RIGHT, with_body

LESSON = "11-write-it-yourself"

HANGS_ON_A_BATCH = RIGHT["scores"].replace("return", "while len(X) == 500: pass\n    return")
UPHILL = RIGHT["step"].replace("-", "+")


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "limit", 1000)
    monkeypatch.setitem(own_training.CHOICES, "epochs", 3)


def desk_at(work, step_id, **changes):
    """Open a step, with the solution in the editors, apart from the changes."""
    desk = open_step(work, LESSON, step_id).desk
    for name, text in (RIGHT | changes).items():
        desk.write(name, text)
    return desk


def do(work, action, *arguments):
    action(*arguments)
    work.inbox.wait()


def texts_of(desk):
    return {name: desk.text(name) for name in EXERCISES}


def test_the_whole_lesson(work, start):
    course = work.course
    desk = open_step(work, LESSON, "scores").desk
    desk.write("scores", "def scores(X, W, b):\n    print('hello')\n    return X @ W\n")
    do(work, desk.check)
    assert course.is_asking
    assert not desk.marks["scores"].passed
    assert "hello" in desk.outputs["scores"].printed

    for name, text in RIGHT.items():
        desk.write(name, text)
    do(work, desk.check)
    assert course.outcomes()[:6] == [Outcome.RIGHT] * 5 + [Outcome.UNANSWERED]
    for name in EXERCISES:  # each goal is met as its step opens
        assert (desk.current, course.attempt.verdict) == (name, Verdict.RIGHT)
        course.next()

    assert course.is_asking
    do(work, desk.train)
    run = desk.run
    assert course.attempt.verdict is Verdict.RIGHT
    assert desk.training_went_well
    assert (run.name, run.record.outcome, len(run.frames)) == ("My code 1", "own_code", 21)
    assert desk.own_loss == pytest.approx(run.results["loss"], rel=0.05)

    course.next()
    work.in_hand.draw(DIGITS["7"])
    assert course.is_asking
    do(work, desk.check_drawing)
    on_pad = list(course.work.pad.character.probabilities.values())
    assert course.work.models.choice.run is run
    assert desk.own_reading == pytest.approx(on_pad, abs=1e-4)
    assert course.attempt.verdict is Verdict.RIGHT
    work.in_hand.draw(DIGITS["1"])
    assert desk.own_reading is None
    assert work.said == []

    work.close()
    later = start()
    assert later.names == ["My code 1"]
    assert b"def " not in later.runs.store.record_path(run.id).read_bytes()
    course = open_step(later, LESSON, "read")
    assert course.work.models.choice.run.id == run.id
    assert all(map(course.desk.has_passed, EXERCISES))
    assert course.attempt.verdict is Verdict.RIGHT
    assert course.desk.model.layers[0].weights.any()


def test_the_weights_are_those_of_their_own_steps(work, short_runs):
    counting = "def step(W, b, dW, db, rate):\n    return W, b + np.arange(10) / 1000\n"
    desk = desk_at(work, "train", step=counting, loss="def loss(P, Y):\n    return 7\n")
    do(work, desk.train)
    (layer,) = desk.run.model().layers
    assert not layer.weights.any()
    assert layer.bias == pytest.approx(6 * np.arange(10) / 1000)  # 3 epochs of 2 batches
    assert desk.run.results["loss"] == pytest.approx(np.log(10), abs=0.01)
    assert "gave 7 in the last epoch, but digitpad measures 2.3" in desk.training_report
    assert work.course.is_asking
    assert not desk.training_went_well


def test_steps_uphill_are_shown_to_the_end_and_the_good_run_stays(work, short_runs):
    desk = desk_at(work, "break")
    do(work, desk.train)
    good = desk.run
    desk.write("step", UPHILL)
    do(work, desk.train)
    losses = desk.run.curves["loss"]
    assert len(losses) == 4
    assert (np.diff(losses) > 0).all()
    assert desk.run.record.diverged
    assert "loss higher than it began" in desk.training_report
    assert desk.run.name == "My code 2 (slip in step)"
    assert open_step(work, LESSON, "read").work.models.choice.run.id == good.id
    assert desk.whose_weights == "The weights are those of “My code 1”. Your last run diverged."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"gradient": EXERCISES["gradient"].stub}, "stopped in `gradient`"),
        ({"softmax": "def softmax(Z):\n    return Z / Z\n"}, "gave NaN"),
        ({"loss": "def loss(P, Y):\n    print('here')\n    return q\n"}, "in `loss`, at line 3"),
    ],
)
def test_code_that_cannot_train_is_named_and_leaves_no_run(work, short_runs, changes, words):
    desk = desk_at(work, "train", **changes)
    do(work, desk.train)
    assert words in desk.training_report
    assert ("here" in desk.training_output.printed) == ("loss" in changes)
    assert (desk.run, desk.is_training, work.in_hand.names, work.said) == (None, False, [], [])
    assert work.in_hand.on_pad == "Handwriting"


def test_a_sum_for_the_mean_is_often_right_but_too_sure(work, short_runs, monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "epochs", 15)
    summing = "def gradient(X, Y, P):\n    return X.T @ (P - Y), (P - Y).sum(axis=0)\n"
    desk = desk_at(work, "train", gradient=summing)
    do(work, desk.train)
    assert "far too sure" in desk.training_report


def test_a_later_error_keeps_the_epochs_before_it(work, short_runs):
    tiring = "left = [1] * 4\n" + RIGHT["step"].replace("return", "left.pop(); return")
    desk = desk_at(work, "train", step=tiring)
    do(work, desk.train)
    assert "in `step`, at line 3" in desk.training_report
    assert (desk.run.epoch, desk.has_weights) == (2, True)


def test_weights_too_large_to_keep_end_the_run(work, short_runs):
    desk = desk_at(work, "train", step="def step(W, b, dW, db, rate):\n    return W + 1e60, b\n")
    do(work, desk.train)
    assert "too large" in desk.training_report
    assert not desk.has_weights


def test_stop_keeps_the_whole_epochs(work, short_runs, monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "epochs", 10_000)
    desk = desk_at(work, "train")
    desk.train()
    desk.train()
    assert not work.course.work.trainer.waiting
    work.inbox.wait(until=lambda: desk.run and desk.run.epoch >= 2)
    do(work, desk.stop)
    assert (desk.run.record.outcome, desk.is_training, desk.has_weights) == ("stopped", False, True)


def test_leaving_the_lesson_ends_code_that_hangs(work, short_runs):
    desk = desk_at(work, "train", scores=HANGS_ON_A_BATCH)
    others = psutil.Process().children()
    desk.train()
    work.inbox.wait(until=lambda: desk.run and desk.run.frames)
    desk.check()
    do(work, work.course.close)
    work.close()
    assert set(psutil.Process().children()) <= set(others)
    assert (desk.is_checking, desk.is_training) == (False, False)
    assert (work.names, work.said) == ([], [])


def test_a_deleted_run_is_not_read_with(work, short_runs):
    desk = desk_at(work, "train")
    do(work, desk.train)
    work.course.work.runs.delete([desk.run])
    assert (desk.run, desk.has_weights, desk.training_report) == (None, False, "")


def test_a_wrong_reading_does_not_meet_the_goal(work, short_runs):
    desk = desk_at(work, "read")
    work.in_hand.draw(DIGITS["7"])
    desk.check_drawing()
    assert "press Train" in desk.own_reading.message
    do(work, desk.train)
    desk.write("softmax", "def softmax(Z):\n    return 1 / (1 + np.exp(-Z))\n")
    do(work, desk.check_drawing)
    assert len(desk.own_reading) == 10
    assert work.course.is_asking

    desk.write("scores", "def scores(X, W, b):\n    return W @ X\n")
    do(work, desk.check_drawing)
    assert isinstance(desk.own_reading, Failure)
    assert "`scores`" in desk.own_reading.message


def test_an_edit_outdates_a_mark_even_during_the_check(work):
    desk = desk_at(work, "scores")
    desk.check()
    desk.write("step", UPHILL)
    work.inbox.wait()
    assert desk.is_outdated("step")
    assert not desk.has_passed("step")
    assert not work.course.is_asking

    desk.write("scores", "def scores(X, W, b): pass")
    assert work.course.is_asking
    desk.write("scores", RIGHT["scores"])
    assert not work.course.is_asking
    assert not desk.is_outdated("scores")


def test_only_check_and_train_run_the_code(work, start, tmp_path, short_runs):
    trace = tmp_path / "it ran"
    telltale = f"open({str(trace)!r}, 'w').close()\n{RIGHT['scores']}"
    desk = desk_at(work, "train", scores=telltale)
    do(work, desk.train)
    trace.unlink()

    do(work, desk.save_file, tmp_path / "mine.py")
    do(work, desk.open_file, tmp_path / "mine.py")
    work.close()
    later = start()
    course = open_step(later, LESSON, "scores")
    for step in course.lesson.steps:
        later.in_hand.draw(DIGITS["7"])
        was_asking = course.is_asking
        course.show_me()
        assert course.is_asking == (was_asking and step.is_about_code)
        course.restore_step()
        do(later, course.next)
    course.close()
    (run,) = later.runs.all
    assert later.run(**run.record.recipe).record.outcome != "own_code"
    assert not trace.exists()
    assert course.desk.text("scores") == telltale


def test_typing_is_on_the_disk_at_once_and_two_windows_keep_each_others(start):
    first = start()
    second = start()
    do(first, open_step(first, LESSON, "loss").desk.write, "loss", "def loss(P, Y):  # π\n\tret")
    do(second, second.course.desk.write, "step", "")
    desk = start().course.desk  # neither has closed
    assert (desk.text("loss"), desk.text("step")) == ("def loss(P, Y):  # π\n\tret", "")


def test_a_saved_file_opens_as_it_was_and_opening_can_be_undone(work, tmp_path):
    desk = desk_at(work, "scores")
    path = tmp_path / "mine.py"
    for _ in range(2):
        do(work, desk.save_file, path)
    desk.write("step", UPHILL)
    do(work, desk.open_file, path)
    assert texts_of(desk) == RIGHT
    work.said[-1].ways["Undo"]()
    assert desk.text("step") == UPHILL

    desk.reset("step")
    assert desk.text("step") == EXERCISES["step"].stub
    work.said[-1].ways["Undo"]()
    assert desk.text("step") == UPHILL
    assert not any(message.is_error for message in work.said)


def test_a_file_replaces_only_the_functions_that_are_written_in_it(work, tmp_path):
    desk = desk_at(work, "scores")
    path = tmp_path / "part.py"
    path.write_text(f"import math\n\n\n{EXERCISES['scores'].stub}\n\n{UPHILL}", "utf-8")
    for _ in range(2):
        do(work, desk.open_file, path)
    expected = {"scores": f"import math\n\n\n{RIGHT['scores']}", "step": UPHILL}
    assert texts_of(desk) == RIGHT | expected


def test_another_program_is_neither_opened_nor_overwritten(work, tmp_path):
    desk = desk_at(work, "scores")
    path = tmp_path / "thesis.py"
    path.write_text("print('years of work')\n")
    do(work, desk.open_file, path)
    do(work, desk.save_file, path)
    assert [message.is_error for message in work.said] == [True, True]
    assert (texts_of(desk), path.read_text()) == (RIGHT, "print('years of work')\n")


def test_hints_come_one_at_a_time(course):
    desk = course.desk
    hints = EXERCISES["step"].hints
    for count in range(len(hints)):
        assert (desk.hints_shown("step"), desk.has_more_hints("step")) == (hints[:count], True)
        desk.next_hint("step")
    assert (desk.hints_shown("step"), desk.has_more_hints("step")) == (hints, False)
    assert desk.hints_shown("loss") == ()


def test_a_teachers_keys_for_code_are_checked(write):
    with pytest.raises(InputError, match="is not one of: scores"):
        read_lesson(write('text = "t"\ntab = "code"\nfunction = "def f(): pass"'))
    stray = 'function = "loss"\nquestion = "q"\ngoal = "code.loss"\nthen = { draw = "7" }'
    (step,) = read_lesson(write(stray)).steps
    assert len(step.remarks) == 2


def test_train_checks_first_and_a_stopped_run_leaves_the_finished_one(
    work, short_runs, monkeypatch
):
    desk = desk_at(work, "train")
    do(work, desk.train)
    finished = desk.run
    assert all(map(desk.has_passed, EXERCISES))
    assert "slip" not in desk.training_report

    monkeypatch.setitem(own_training.CHOICES, "epochs", 10_000)
    desk.train()
    work.inbox.wait(until=lambda: desk.run.epoch >= 1)
    do(work, desk.stop)
    assert desk.run is not finished
    assert work.course.work.models.choice.run is finished
    work.course.next()
    work.course.back()
    assert desk.run is finished


def test_a_loss_that_cannot_follow_the_curve_is_explained(work, short_runs, monkeypatch):
    monkeypatch.setitem(own_training.CHOICES, "epochs", 8)
    guarded = RIGHT["loss"].replace("axis=1)", "axis=1) + 1e-12")
    desk = desk_at(work, "train", loss=guarded, step=UPHILL)
    do(work, desk.train)
    assert "too tiny for `loss`" in desk.training_report


def test_only_the_shown_example_and_the_top_level_are_heard(work):
    desk = desk_at(
        work,
        "scores",
        scores="print('top')\n" + RIGHT["scores"].replace("ret", "print('x' * X.size**2); ret"),
        softmax=with_body(
            "softmax", "print(Z.max()); return np.exp(Z) / np.exp(Z).sum(1)[:, None]"
        ),
        loss=RIGHT["loss"].replace("return", "print(P.shape); return"),
    )
    do(work, desk.check)
    assert desk.outputs["scores"].printed == f"top\n{'x' * 64}\n"
    assert desk.outputs["loss"].printed == "top\n(4, 3)\n"

    desk.write("scores", RIGHT["scores"])
    do(work, desk.check)
    assert desk.outputs["softmax"].printed == "1003.0\n"


def test_a_line_that_lost_its_indent_is_marked(work):
    desk = desk_at(
        work,
        "scores",
        scores='def scores(X, W, b):\n    """Z."""\nprint(X)    return X @ W\n',
        softmax='def softmax(Z):\n    """P."""\nreturn Z\n',
        loss='def loss(P, Y):\n    """L."""\nL = P * Y\n',
        step="def step(W, b, dW, db, rate):\n\nreturn W, b\n",
    )
    do(work, desk.check)
    for name in ("scores", "softmax", "loss", "step"):
        assert desk.marks[name].line == 3
        assert "Indent" in desk.marks[name].message
        assert desk.outputs[name].remarks == ()
