"""Progress tells done from got right, comes back after a restart, and feeds the review."""

import json

import pytest

from digitpad.course import review
from digitpad.course.attempt import Verdict
from digitpad.course.bookmarks import Outcome
from digitpad.course.lesson_files import read_lesson, shipped_lesson_paths
from digitpad.course.visit import Page
from digitpad.store.migrations import LESSONS_OF_FORMAT_1
from tests.support.lessons import right_answer

RIGHT, MISSED, UNANSWERED = Outcome.RIGHT, Outcome.MISSED, Outcome.UNANSWERED
CHOICE = 'question = "Q"\nchoices = ["a", "b"]\nanswer = "a"\n'
NUMBER = 'question = "«a»?"\nvalues.a = [1, 9999, 1]\nnumber = "a"\n'


def restart(desk, start):
    desk.course.close_for_exit()
    desk.inbox.wait()
    return start().course


def finish(course):
    while course.lesson:
        course.next()


def test_done_is_not_got_right(work, start, course, two_scores):
    course.add(two_scores)
    course.answer("It stays")
    course.next()
    course.show_me()
    for _ in range(3):
        course.next()
    assert (course.page, course.attempt) == (Page.RECAP, None)
    assert [result.outcome for result in course.results()] == [RIGHT, MISSED, UNANSWERED]
    course.next()
    assert course.lesson is None
    bookmark = restart(work, start).bookmarks.place_in(read_lesson(two_scores))
    assert bookmark == (0, True, (RIGHT, MISSED, UNANSWERED, None))
    assert (bookmark.right_count, bookmark.question_count, bookmark.is_mastered) == (1, 3, False)


def test_a_miss_is_mended_by_a_later_visit_but_not_by_going_back(course, write):
    course.open(write(CHOICE))
    course.answer("b")
    course.next()
    course.back()
    assert course.attempt.given == "b"
    course.answer("a")
    course.next()
    (result,) = course.results()
    assert result.outcome is MISSED
    course.revisit(result.place)
    course.answer("a")
    assert course.outcomes() == [RIGHT]


def test_a_restart_resumes_the_step_last_worked_on(work, start, course, two_scores):
    course.open(shipped_lesson_paths()[0])
    course.add(two_scores)
    course.go(2)
    again = restart(work, start)
    assert again.was_open_at_exit
    again.resume()
    assert (again.lesson.path, again.step.id) == (two_scores, "goal")

    again.close()
    third = restart(again.users_work, start)
    assert not third.was_open_at_exit
    third.resume()
    assert third.step.id == "goal"
    third.go(3)
    third.next()
    fourth = restart(third.users_work, start)
    fourth.resume()
    assert fourth.page is Page.RECAP


def test_continue_goes_on_from_a_finished_lesson_and_past_a_lost_one(course, two_scores):
    paths = shipped_lesson_paths()
    course.bookmarks.mark_done(paths[2])
    course.add(two_scores)
    two_scores.unlink()
    assert course.bookmarks.path_to_continue() == paths[3]
    for path in paths:
        course.bookmarks.mark_done(path)
    assert course.bookmarks.path_to_continue() is None


def test_progress_follows_a_steps_id_when_the_lesson_is_edited(course, write):
    asking = f'id = "asking"\n{CHOICE}'
    course.open(write(asking))
    course.answer("a")
    course.open(write(CHOICE, asking))
    assert (course.step_index, course.outcomes()) == (1, [UNANSWERED, RIGHT])


def test_two_windows_keep_each_others_progress(start, write):
    path = write(CHOICE, CHOICE)
    desks = start(), start()
    for desk in desks:
        assert not desk.course.is_begun
    for index, desk in enumerate(desks):
        desk.course.open(path, str(index + 1))
        desk.course.answer("ab"[index])
        desk.inbox.wait()
    assert start().course.bookmarks.place_in(read_lesson(path)).outcomes == (RIGHT, MISSED)


def remember(home, key, value):
    (home / "workspace").mkdir(parents=True, exist_ok=True)
    (home / "workspace" / f"{key}.json").write_text(json.dumps(value))


def test_released_progress_is_carried_over(home, start, fixture_lesson):
    teachers = fixture_lesson("v1-steps")
    released = ["done 01-numbers", "done 03-weights", f"4 {teachers}", "done 12-overfitting"]
    remember(home, "progress", [*released, "2 12-overfitting", "3 08-newton"])
    desk = start()
    course = desk.course

    def places(course):
        lessons = map(read_lesson, [*shipped_lesson_paths(), teachers])
        marks = {lesson.path.stem: course.bookmarks.place_in(lesson) for lesson in lessons}
        assert not any(mark.right_count for mark in marks.values())
        return {stem: mark[:2] for stem, mark in marks.items() if any(mark[:2])}

    expected = {
        "01-numbers": (1, False),
        "02-scores": (0, True),
        "09-overfitting": (1, True),
        "12-newton": (1, False),
        teachers.stem: (4, False),
    }
    assert places(course) == expected
    course.resume()
    assert (course.lesson.path.stem, course.step_index) == ("12-newton", 0)
    assert places(restart(desk, start)) == expected


def test_a_finished_released_course_leaves_only_the_new_lessons(home, start):
    remember(home, "progress", [f"done {name}" for name in LESSONS_OF_FORMAT_1])
    bookmarks = start().course.bookmarks
    left = [path.stem for path in shipped_lesson_paths() if not bookmarks.is_done(path)]
    assert left == ["06-gradient", "08-testing", "11-write-it-yourself"]
    assert bookmarks.path_to_continue().stem == "11-write-it-yourself"  # it follows the last done


@pytest.mark.parametrize("key", ["progress", "course"])
def test_damaged_progress_is_passed_over(home, start, key):
    remember(home, key, [3, "", "at", "at ² 01-numbers", f"at {'9' * 5000} 01-numbers", "? ? ?"])
    course = start().course
    course.resume()
    assert course.step_index == 0


@pytest.fixture
def core(write, monkeypatch):
    """Four core lessons with four questions each to review, and one that goes further."""
    goal = 'question = "Q"\ngoal = "pad.is_own"\nthen.draw = "3"'
    steps = CHOICE, NUMBER, f'{CHOICE}model = "Plain pixels"', NUMBER, f"{CHOICE}review = false"
    paths = [write(*steps, goal, name=name) for name in "abcd"]
    further = write(CHOICE, shared='section = "Going further"', name="e")
    monkeypatch.setattr(review, "shipped_lesson_paths", lambda: [*paths, further])
    return paths


def test_the_review_mixes_the_core_lessons_with_misses_first(work, course, core):
    course.open(core[2], "2")
    missed_values = course.attempt.values
    course.show_me()
    course.open_review()
    assert (course.place.lesson.path, course.place.step_index) == (core[2], 1)
    assert course.attempt.values != missed_values

    while course.page is Page.STEP:
        wanted = course.place.step.model or "Handwriting"
        assert work.in_hand.on_pad == wanted
        course.answer(right_answer(course))
        course.next()
    places = [result.place for result in course.results()]
    assert (course.page, course.outcomes()) == (Page.RESULT, [RIGHT] * 12)
    assert {place.lesson.path for place in places} == set(core)
    assert len(set(places)) == 12
    assert max(place.step_index for place in places) == 3
    assert course.bookmarks.outcome(places[0]) is RIGHT
    finish(course)
    assert not any(map(course.bookmarks.is_done, core))


def test_the_reviews_result_sends_a_miss_back_to_its_step(course, core):
    course.open_review()
    course.show_me()
    while course.page is Page.STEP:
        course.next()
    results = course.results()
    assert [result.outcome for result in results] == [MISSED] + [UNANSWERED] * 11

    course.revisit(results[0].place)
    assert (course.is_review, course.place) == (False, results[0].place)
    assert course.attempt.verdict is Verdict.NONE
    course.return_to_review()
    assert (course.page, course.results()) == (Page.RESULT, results)
    assert not course.can_return_to_review


def test_progress_keeps_its_format(work, start, course, write):
    path = write(f'id = "asking"\n{CHOICE}', CHOICE)
    course.open(path)
    course.answer("a")
    course.next()
    course.show_me()
    finish(course)
    course.bookmarks.mark_step(shipped_lesson_paths()[0], "3")
    stored = restart(work, start).users_work.memory.texts("course")
    assert stored == [
        f"right asking {path}",
        f"missed 2 {path}",
        f"done - {path}",
        "at 3 01-numbers",
    ]
