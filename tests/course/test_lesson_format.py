"""Lesson files of each format open, and a mistake in one is told by its step and key."""

import pytest

from digitpad.course.attempt import Verdict
from digitpad.course.lesson import QuestionKind
from digitpad.course.lesson_files import read_lesson
from digitpad.errors import InputError
from tests.support.lessons import play_out

CHOICE = 'question = "Q"\nchoices = ["a", "b"]\nanswer = "a"\n'
NUMBER = 'question = "Q"\nnumber = 1\n'


def test_format_2_is_read(two_scores):
    lesson = read_lesson(two_scores)
    assert (lesson.section, lesson.teaches, len(lesson.recap)) == ("Extras", ("softmax",), 1)
    assert [step.id for step in lesson.steps] == ["choice", "number", "goal", "4"]
    assert [step.kind for step in lesson.steps] == [*QuestionKind, None]
    assert lesson.steps[0].text == "Softmax is\n\n$$p = \\frac{e^z}{\\sum e^z}$$"
    assert lesson.steps[1].show == ()
    assert lesson.steps[2].descent.dot == (0, 0)
    assert not any(step.remarks for step in lesson.steps)


@pytest.mark.parametrize(
    ("lines", "key", "cause"),
    [
        ('id = "7"', "id", "starts with a letter"),
        ('id = "first"', "id", "step 1 has the same"),
        ('show = ["landscape"]', "show", "“landscape” is not one of: pad"),
        ('show = "pad"', "show", "a list"),
        ('because = "$\\frac{1}{2}$"', "because", "single quotes"),
        ('question = "Q"', "question", "exactly one of"),
        (f'{CHOICE}goal = "true"', "question", "exactly one of"),
        ('question = "Q"\nchoices = ["a", "a"]', "choices", "the same"),
        ('question = "Q"\nchoices = ["a", "b"]', "answer", "missing"),
        (f'{CHOICE}replies = {{ c = "No." }}', "replies", "“c” is not one of: a, b"),
        (f'{CHOICE}replies = {{ b = "«x»" }}', "replies", "“x” is not one of the step’s"),
        ('question = "«hand.los»"\nnumber = 1', "question", "not one of: hand.x1"),
        ('question = "Q"\nnumber = "9**9**9"', "number", "too large"),
        ('question = "Q"\nnumber = "ln(a)"\nvalues.a = [-2, 0, 1]', "number", "does not come out"),
        ('question = "Q"\ngoal = "pad.is_own"', "then", "so that Show me"),
        (f"{NUMBER}within = -1", "within", "from 0"),
        (f"{NUMBER}values.a = [0, 1, 0]", "values", "in “a”.*step is above 0"),
        (f"{NUMBER}values.a = [0, inf, 1]", "values", "in “a”"),
        (f"{NUMBER}values.exp = [0, 1, 1]", "values", "cannot be a value’s name"),
        (f'{NUMBER}slips = ["a"]', "slips", "each must be a table"),
        (f'{NUMBER}then = {{ text = "a" }}', "then", "“text” is not one of"),
        (f"{NUMBER}then = {{ shift = 9 }}", "then", "in “shift”"),
        (f'{NUMBER}then = {{ model = "Mine" }}', "model", "“Mine” is not one of"),
        ("by_hand = { pixels = [2, 0, 0, 0] }", "by_hand", "in “pixels”"),
        ("by_hand = { pixel = 1 }", "by_hand", "“pixel” is not one of"),
        ('by_hand = { scores = ["«a»", 0, 0] }', "by_hand", "“a” is not one of the step’s"),
        ("descent = { dot = [1] }", "descent", "list of 2"),
    ],
)
def test_a_mistake_is_told_by_its_step_and_key(write, lines, key, cause):
    path = write('id = "first"\ntext = "A"', f'text = "B"\n{lines}')
    with pytest.raises(InputError, match=f"step 2.*, key “{key}”: .*{cause}"):
        read_lesson(path)


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ("number = 1", "number"),
        ('then = { draw = "3" }', "then"),
        (f'{NUMBER}slips = [{{ number = 1.01, reply = "No." }}]', "slips"),
        (f"{CHOICE}within = 1", "within"),
        (f'{CHOICE}replies = {{ a = "Yes." }}', "replies"),
        (f"{CHOICE}then = {{ shift = 0.2 }}", "then"),
    ],
)
def test_an_unused_key_is_remarked_on(write, lines, key):
    (remark,) = read_lesson(write(f'text = "A"\n{lines}')).steps[0].remarks
    assert remark.startswith(f"Step 1, key “{key}”")


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ("format = 3", "newer digitpad"),
        ('format = "2"', "write format = 2"),
        ("show = []", "key “show”: it needs a line format = 2"),
        ("format = 2\n" + '[[steps]]\ntext = "A"\n' * 100, "more than 100"),
    ],
    ids=range(4),
)
def test_the_format_is_checked(tmp_path, top, cause):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "T"\n{top}\n[[steps]]\ntext = "A"')
    with pytest.raises(InputError, match=cause):
        read_lesson(path)


def test_a_released_file_of_one_step_keeps_its_plain_text_and_stray_keys(course, fixture_lesson):
    path = fixture_lesson("v1")
    stray = 'format = "A4"\nshow = 1\n'
    path.write_text(stray + path.read_text("utf-8").replace("A weight", "«A» *weight*"), "utf-8")
    course.open(path)
    step = play_out(course).step
    assert (step.is_markdown, step.show, len(step.remarks)) == (False, None, 2)
    assert step.text.startswith("«A» *weight* belongs")
    assert course.work.models.choice.run.name == "Pixels"
    course.next()
    assert (course.lesson, course.bookmarks.is_done(path)) == (None, True)


def test_a_released_file_with_steps_holds_back_until_any_guess(work, course, fixture_lesson):
    course.open(fixture_lesson("v1-steps"))
    for index in range(len(course.lesson.steps)):
        course.go(index)
        play_out(course)
    assert course.work.practice.now.steps == 0

    course.go(2)
    assert not course.work.descent.is_playing
    course.answer("Adam")
    attempt = course.attempt
    assert (attempt.verdict, attempt.is_open) == (Verdict.WRONG, False)
    assert attempt.reply == "The answer is “Newton”."
    assert attempt.because.startswith("It also knows")
    assert course.work.descent.is_playing
    assert work.said == []
