"""The mixed review: a few questions from all over the core lessons."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from random import Random

from digitpad.course.bookmarks import Bookmarks, Outcome
from digitpad.course.lesson import Lesson, LessonStep, QuestionKind, StepPlace
from digitpad.course.lesson_files import SHIPPED_LESSONS, read_lesson, shipped_lesson_paths

REVIEW_LENGTH = 12  # questions
FIRST_MODEL = "Handwriting"  # every lesson starts with it on the pad


def core_lessons() -> list[Lesson]:
    """The shipped lessons, up to the first that heads another section."""
    lessons = [read_lesson(path) for path in shipped_lesson_paths()]
    return list(takewhile(lambda lesson: lesson.section in ("", lessons[0].section), lessons))


def review_questions(
    lessons: Sequence[Lesson], bookmarks: Bookmarks, random: Random
) -> list[StepPlace]:
    """Choose questions: earlier misses first, and then others from each lesson in turn."""
    by_lesson = [reviewable_steps(lesson) for lesson in lessons]
    for places in by_lesson:
        random.shuffle(places)
    random.shuffle(by_lesson)
    in_turn = [place for one_of_each in zip_longest(*by_lesson) for place in one_of_each if place]
    missed = [place for place in in_turn if bookmarks.outcome(place) is Outcome.MISSED]
    others = [place for place in in_turn if place not in missed]
    return [*missed, *others][:REVIEW_LENGTH]


def reviewable_steps(lesson: Lesson) -> list[StepPlace]:
    return [
        StepPlace(lesson, index)
        for index, step in enumerate(lesson.steps)
        if step.review and step.kind in (QuestionKind.CHOICE, QuestionKind.NUMBER)
    ]


def review_of(places: Sequence[StepPlace]) -> Lesson:
    """The questions as one lesson. It has no file, so its path is the lessons' folder."""
    steps = tuple(standing_alone(place.step) for place in places)
    return Lesson(SHIPPED_LESSONS, "Review", "Questions from all over the course.", steps)


def standing_alone(step: LessonStep) -> LessonStep:
    """A step that does not take over the model of the question before it, from another lesson."""
    if step.model or step.runs or "runs" in step.then:
        return step
    return replace(step, model=FIRST_MODEL, stated={**step.stated, "model": FIRST_MODEL})
