"""The three kinds of question, what waits for them, and the facts that they can use."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from digitpad.course.attempt import NEARLY, NOT_A_NUMBER, NOT_READY, Verdict
from digitpad.course.bookmarks import Outcome
from digitpad.course.facts import fact_names
from digitpad.places import DOCS
from digitpad.scenes.by_hand.number_names import Number
from tests.support.drawings import DIGITS
from tests.support.lessons import play_out, right_answer

RUN = '{ features = "pixels", limit = 50, epochs = 2, optimizer = "gd" }'
CHOICE = 'question = "Q"\nchoices = ["a", "b"]\nanswer = "a"\n'


def outcome(course):
    return course.outcomes()[course.step_index]


def test_a_wrong_choice_gets_its_reply_and_another_try(course, two_scores):
    course.open(two_scores)
    course.answer("It rises")
    attempt = course.attempt
    assert (attempt.verdict, attempt.reply) == (Verdict.WRONG, "The total rises too.")
    assert (attempt.is_open, attempt.answer, attempt.because) == (True, "", "")
    assert course.names["hand.z1"] == 1

    course.answer("It stays")
    attempt = course.attempt
    assert (attempt.verdict, attempt.reply) == (Verdict.RIGHT, "")
    assert (attempt.wrong_choices, attempt.because) == (("It rises",), "It is still 0.73.")
    assert (course.names["hand.z1"], course.step.by_hand.classes) == (3, 2)
    assert outcome(course) is Outcome.MISSED


def test_a_right_number_lets_then_happen_with_the_same_values(course, two_scores):
    course.open(two_scores, "number")
    values = course.attempt.values
    assert course.step.show == ()
    assert "«" not in course.attempt.question
    course.answer(f"{expit(values['a'] - values['b']):.0%}")
    assert (course.attempt.verdict, outcome(course)) == (Verdict.RIGHT, Outcome.RIGHT)
    assert course.step.show == ("hand.softmax",)
    assert course.names["hand.p1"] == pytest.approx(float(course.attempt.answer), abs=5e-4)


def test_a_slip_gets_its_reply_and_the_next_try_has_fresh_values(course, two_scores):
    course.open(two_scores, "number")
    for _ in range(60):
        asked = course.attempt
        a, b = asked.values.values()
        typed = f"{a}/{a + b}" if a + b else "9"
        course.answer(typed)
        wrong = course.attempt
        assert (wrong.verdict, wrong.given) == (Verdict.WRONG, typed)
        assert wrong.question == asked.question
        assert wrong.reply.startswith("Take exp of" if a + b else "Not quite")
        course.answer(right_answer(course))
        assert course.attempt == wrong
        course.try_again()
        assert course.attempt.values != asked.values
        assert (course.attempt.is_open, course.attempt.given) == (True, "")
    course.answer(right_answer(course))
    assert (course.attempt.verdict, outcome(course)) == (Verdict.RIGHT, Outcome.MISSED)


def test_what_is_no_number_is_no_try(course, write):
    course.open(write('question = "Q"\nnumber = 0.25'))
    course.answer("a quarter")
    assert (course.attempt.reply, outcome(course)) == (NOT_A_NUMBER, Outcome.UNANSWERED)
    course.answer("0.27")
    assert (course.attempt.reply, course.attempt.is_open) == (NEARLY, True)
    course.answer("0.26")
    assert course.attempt.verdict is Verdict.RIGHT


def test_values_are_drawn_so_that_slips_show_even_in_by_hands_facts(course, write):
    path = write(
        'question = "Q"\nvalues.a = [0, 1, 1]\nby_hand.scores = ["«a»", 0, 0]\n'
        'number = "hand.p1"\nslips = [{ number = "hand.p7", reply = "No." }]'
    )
    for _ in range(8):
        course.open(path)
        assert course.attempt.values == {"a": 1}


def test_a_goal_is_seen_being_met(course, two_scores):
    course.open(two_scores, "goal")
    heard = []
    course.changed.connect(lambda: heard.append("verdict"))
    course.status_changed.connect(lambda: heard.append(course.attempt.status))
    assert course.attempt.status == "The loss is 0.693."
    descent = course.work.descent
    while course.is_asking:
        assert course.names["descent.loss"] >= 0.45
        descent.step()
    assert len(set(heard)) == len(heard) > 1
    assert heard[-1] == "verdict"
    assert (outcome(course), descent.is_playing) == (Outcome.RIGHT, False)


def test_show_me_meets_a_goal_but_earns_nothing(course, two_scores):
    course.open(two_scores, "goal")
    course.show_me()
    assert play_out(course).step.goal.holds(course.names)
    assert (course.attempt.verdict, outcome(course)) == (Verdict.SHOWN, Outcome.MISSED)
    course.try_again()
    assert (course.is_asking, course.names["descent.steps"]) == (True, 0)


def test_a_drawing_is_judged_when_the_pen_lifts(course, write):
    course.open(write('draw = "3"\nquestion = "Q"\ngoal = "pad.is_own"\nthen.draw = "7"'))
    pad = course.work.pad
    pad.begin(0.5, 0.2)
    pad.extend(0.5, 0.8)
    assert course.is_asking
    pad.end()
    assert course.attempt.verdict is Verdict.RIGHT


def test_a_run_from_another_step_meets_no_goal(work, course, write):
    goal = f'question = "Q"\ngoal = "run.is_own and run.epochs >= 2"\nthen.runs.B = {RUN}'
    course.open(write('text = "A"', goal, goal))
    work.in_hand.run()
    course.next()
    assert play_out(course).is_asking
    work.in_hand.run()
    assert course.attempt.verdict is Verdict.RIGHT
    course.next()
    course.show_me()
    assert play_out(course).step.goal.holds(course.names)


def test_then_leaves_alone_what_it_does_not_name(course, write):
    course.open(write(f'{CHOICE}by_hand = {{}}\nthen = {{ tab = "weights", show = ["weights"] }}'))
    tabs = []
    course.work.tab_wanted.connect(lambda tab: tabs.append(tab))
    course.work.by_hand.move(Number("score", 0), 4)
    course.answer("a")
    assert (tabs, course.names["hand.z1"]) == (["weights"], 4)


def test_a_step_waits_visibly_for_its_runs(course, write):
    runs = f"runs.A = {RUN}\nruns.B = {RUN}\nthen.runs.C = {RUN}"
    course.open(write(f'question = "Q"\nnumber = "run.accuracy"\n{runs}'))
    seen = [course.waiting]
    course.status_changed.connect(lambda: seen.append(course.waiting))
    course.answer("1")
    assert course.attempt.reply == NOT_READY
    play_out(course)
    *waits, last = seen
    assert {wait.sentence for wait in waits} == {"Training run 1 of 2…", "Training run 2 of 2…"}
    assert [wait.fraction for wait in waits] == sorted(wait.fraction for wait in waits)
    assert last is None

    course.answer(right_answer(course))
    assert course.waiting.sentence == "Training the model…"
    assert [run.name for run in play_out(course).work.runs.shown] == ["A", "B", "C"]


def test_a_step_waits_for_its_data_and_can_be_answered_meanwhile(course, write, tmp_path):
    (tmp_path / "a.csv").write_text("".join(f"{n}.5,{n % 7}.5,{n % 2}\n" for n in range(30)))
    course.open(write(f'{CHOICE}data = "a.csv"\nthen.boundary.degree = 2'))
    assert course.waiting.sentence == "Opening the lesson’s data…"
    course.answer("a")
    names = play_out(course).names
    assert (course.waiting, names["boundary.points"], names["boundary.degree"]) == (
        None,
        "table",
        2,
    )


def test_there_is_a_way_back_after_wandering_off(course, two_scores):
    course.open(two_scores)
    course.answer("It stays")
    answered = course.attempt
    course.work.by_hand.move(Number("score", 0), -3)
    views = []
    course.work.view_wanted.connect(lambda view: views.append(view))
    course.restore_step()
    assert (views, course.names["hand.z1"], course.attempt) == (["hand"], 3, answered)


def test_every_fact_has_a_value_and_is_documented(work, course, write):
    scenes = 'descent = { l2 = 0.1, steps = 3 }\nboundary.points = "xor"\npractice.label = "3"'
    run = RUN.replace('"gd"', '"sgd"')
    course.open(write(f'text = "A"\ndraw = "3"\n{scenes}\nruns.A = {run}'))
    assert "run.loss" not in course.names
    names = play_out(course).names
    of_their_run = {"code.accuracy", "code.diverged"}  # no lesson can train their code
    assert set(names) == set(fact_names()) - of_their_run

    table = (DOCS / "formats.md").read_text("utf-8")
    for fact in fact_names():
        subject, name = fact.split(".")
        (row,) = (line for line in table.splitlines() if line.startswith(f"| `{subject}.` "))
        assert f"`{name}`" in row

    points = course.work.descent.landscape
    p = expit(names["descent.w"] * points.x + names["descent.b"])
    assert names["descent.loss"] == pytest.approx(log_loss(points.targets, p))
    assert names["descent.objective"] > names["descent.loss"] > names["descent.gap"] > 0
    assert names["boundary.loss"] == pytest.approx(np.log(2), abs=0.03)

    work.in_hand.draw(DIGITS["7"])
    for label in "773":
        course.work.practice.change(label=label)
        course.work.practice.step()
    assert (course.names["practice.steps"], course.names["practice.classes_taught"]) == (3, 2)
