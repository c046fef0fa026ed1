"""What must hold for every shipped lesson, whatever it teaches."""

import re
from random import Random

import pytest

from digitpad.course.attempt import Verdict
from digitpad.course.bookmarks import Outcome
from digitpad.course.fresh_values import draw_values, faults_of
from digitpad.course.glossary import shipped_glossary
from digitpad.course.lesson import QuestionKind
from digitpad.course.lesson_files import read_lesson, shipped_lesson_paths
from digitpad.course.review import REVIEW_LENGTH
from digitpad.course.step_checks import words_of
from digitpad.course.visit import Page
from tests.support.drawings import DIGITS
from tests.support.lessons import open_step, play_out, right_answer

LESSONS = [read_lesson(path) for path in shipped_lesson_paths()]
DRAWS = 100

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path.stem)


def each_step(*kinds):
    cases = [
        pytest.param(lesson.path.stem, step, id=f"{lesson.path.stem}-{step.id}")
        for lesson in LESSONS
        for step in lesson.steps
        if step.kind in kinds and not step.is_about_code  # test_desk.py meets those goals
    ]
    return pytest.mark.parametrize(("stem", "step"), cases)


def all_words(lesson):
    """Yield each text that a student sees, with where it is."""
    for text in (lesson.title, lesson.summary, *lesson.recap):
        yield "the lesson", text
    for step in lesson.steps:
        run_names = [*step.runs, *step.then.get("runs", ())]
        for text in (step.title, step.formula, *run_names, *(text for _, text in words_of(step))):
            yield f"step {step.id}", text


@each_lesson
def test_every_step_has_something_to_do_and_no_unused_key(lesson):
    assert lesson.is_markdown
    assert lesson.recap
    assert [step.id for step in lesson.steps if not step.question] == []
    assert [remark for step in lesson.steps for remark in step.remarks] == []


@each_step(QuestionKind.CHOICE)
def test_every_wrong_choice_has_a_reply(stem, step):
    assert set(step.replies) == set(step.choices) - {step.answer}


@each_step(QuestionKind.NUMBER)
def test_every_slip_can_be_told_from_its_answer(stem, step):
    random = Random(0)
    for _ in range(DRAWS):
        values = draw_values(step, random)
        assert not any(faults_of(step, values)), values


@each_step(QuestionKind.NUMBER)
def test_every_slip_can_get_its_own_reply(work, stem, step):
    work.course.random.seed(0)
    course = open_step(work, stem, step.id)
    for slip in step.slips:
        for _ in range(DRAWS):
            course.answer(str(slip.number.number(course.names)))
            assert course.attempt.verdict is not Verdict.RIGHT
            reply = course.attempt.reply
            if course.attempt.is_open:
                course.answer("1e9")
            course.try_again()
            if re.fullmatch(".*".join(map(re.escape, re.split("«.*?»", slip.reply))), reply):
                break
        else:
            pytest.fail(f"“{slip.number.text}” never gets its reply")


@each_step(QuestionKind.CHOICE, QuestionKind.NUMBER)
def test_the_right_answer_is_taken_and_every_blank_is_filled(work, stem, step):
    course = open_step(work, stem, step.id)
    course.answer(right_answer(course))
    attempt = play_out(course).attempt
    assert (attempt.verdict, course.waiting, work.said) == (Verdict.RIGHT, None, [])
    for key in ("text", "question", "because"):
        assert getattr(course.step, key).count("…") == getattr(step, key).count("…")


@each_step(QuestionKind.GOAL)
def test_a_goal_is_unmet_as_its_step_opens_and_show_me_meets_it(work, stem, step):
    work.draw(DIGITS["7"])  # a lesson begins with whatever the user had drawn
    course = open_step(work, stem, step.id)
    assert course.is_asking
    assert not step.goal.holds(course.names)
    course.show_me()
    play_out(course)
    facts = {name: course.names.get(name) for name in step.goal.names}
    assert step.goal.holds(course.names), facts
    assert work.said == []


def test_the_review_covers_the_core_lessons_and_each_question_stands_alone(work, course):
    course.open_review()
    while course.page is Page.STEP:
        course.answer(right_answer(play_out(course)))
        course.next()
    assert (course.outcomes(), work.said) == ([Outcome.RIGHT] * REVIEW_LENGTH, [])
    reviewed = {result.place.lesson.path for result in course.results()}
    assert reviewed == {lesson.path for lesson in LESSONS[:10]}


def test_every_taught_term_is_in_the_glossary_and_is_taught_once():
    taught = [name for lesson in LESSONS for name in lesson.teaches]
    terms = [shipped_glossary().term(name) for name in taught]
    assert [name for name, term in zip(taught, terms, strict=True) if term is None] == []
    assert len(set(terms)) == len(terms)


@each_lesson
def test_no_term_is_used_before_its_lesson(lesson):
    glossary = shipped_glossary()
    later_lessons = LESSONS[LESSONS.index(lesson) + 1 :]
    untaught = {glossary.term(name) for later in later_lessons for name in later.teaches}
    too_soon = []
    for where, text in all_words(lesson):
        words_in_formulas = re.findall(r"\\(?:mathrm|text)\{([^}]*)\}", text)
        for found in glossary.occurrences(" . ".join([text, *words_in_formulas])):
            if found.term in untaught:
                too_soon.append(f"{where}: {found.term.name}")
    assert too_soon == []
