"""Open a lesson's step without a window, and play it out as the window would."""

from digitpad.course.lesson_files import SHIPPED_LESSONS


def open_step(desk, stem, step_id):
    """Open a shipped step, wait until it is at rest, and return the course.

    `desk` is the `work` fixture. The step's workspace is then `course.work`.
    """
    course = desk.course
    course.open(SHIPPED_LESSONS / f"{stem}.toml", str(step_id))
    assert course.step.id == str(step_id), f"{stem} has no step “{step_id}”"
    return play_out(course)


def play_out(course):
    """Wait for the step's runs and data, and let its scenes play to their end."""
    work = course.work
    work.practice.job.delay = 0
    work.practice.put_on_pad(course.step.view == "drawing")
    work.inbox.wait()
    while work.descent.is_playing or work.plane.is_playing:
        work.descent.tick()
        work.plane.tick()
    return course


def right_answer(course):
    """What to give `course.answer`, for the choice or the number that is being asked."""
    step = course.step
    return f"{step.number.number(course.names):.9f}" if step.number else step.answer
