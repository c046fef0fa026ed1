"""The Lessons menu: opening a lesson, moving through it, and leaving it."""

from functools import partial
from pathlib import Path

from digitpad.course.guide import Course
from digitpad.course.lesson_files import read_title
from digitpad.course.visit import Page
from digitpad.errors import DigitpadError
from digitpad.gui.actions import SEPARATOR, Action, Entry, Submenu
from digitpad.gui.widgets.text import menu_text


def lessons_menu(course: Course) -> list[Entry]:
    # fmt: off
    return [
        Action("lessons", "&All lessons", partial(list_lessons, course), ["Ctrl+L"],
               "Short lessons, from the very start."),
        Action("resume", "&Continue", course.resume, ["Ctrl+Shift+L"],
               enabled=lambda: not course.lesson),
        Submenu("&Go to", partial(lesson_actions, course)),
        Action("review", "Re&view", course.open_review,
               hint="Mixed questions from all over the course, beginning with your misses."),
        Action("return_to_review", "Back to the revie&w", course.return_to_review,
               hint="See how the review went.", enabled=lambda: course.can_return_to_review),
        SEPARATOR,
        Action("first_step", "&First step", partial(course.go, 0),
               enabled=lambda: course.step_index > 0),
        Action("back", "&Back", course.back, ["PgUp", "Ctrl+Left"], "The step before.",
               enabled=lambda: course.step_index > 0 or course.page is not Page.STEP),
        Action("next", "&Next", course.next, ["PgDown", "Ctrl+Right"], "The next step.",
               enabled=partial(has_next_page, course)),
        Action("show_me", "&Show me", course.show_me,
               hint="See the answer. You can put it right on a later visit, or in the review.",
               enabled=lambda: course.can_show_me),
        Action("try_again", "&Try again", course.try_again, hint="Have another go, afresh.",
               enabled=lambda: course.attempt and course.attempt.can_try_again),
        Action("restore_step", "&Reset this step", course.restore_step,
               hint="Put everything back as this step set it up.",
               enabled=lambda: course.lesson and course.page is Page.STEP),
        SEPARATOR,
        Action("end_lesson", "&Leave the lesson", partial(leave_lesson, course),
               hint="Go back to your own work. Your place is kept.",
               icon="x", enabled=lambda: course.lesson),
    ]
    # fmt: on


def lesson_actions(course: Course) -> list[Entry]:
    return [
        Action("lesson", f"{number}. {menu_text(title_of(path))}", partial(course.open, path))
        for number, path in enumerate(course.bookmarks.paths(), start=1)
    ]


def title_of(lesson_path: Path) -> str:
    try:
        return read_title(lesson_path)
    except DigitpadError:
        return lesson_path.name  # choosing the lesson shows what is wrong with it


def has_next_page(course: Course) -> bool:
    """One click too many must not end a lecture, and show the class the teacher's own work."""
    return course.lesson is not None and not (course.is_lecture and course.is_at_last_page)


def list_lessons(course: Course) -> None:
    course.close()
    course.users_work.tab_wanted.emit("lessons")


def leave_lesson(course: Course) -> None:
    has_a_place = course.page is Page.STEP and not course.is_review
    course.close()
    if has_a_place:
        ways = {"Back to the lesson": course.resume}
        course.users_work.messages.remark("Your place in the lesson is kept.", ways)
