"""All that a teacher writes in a lesson is shown, or is remarked on by its step and key."""

import json

import pytest

from digitpad.course.lesson_files import read_lesson
from digitpad.course.lesson_keys import FIRST_STATE_KEYS, STATE_KEYS
from digitpad.course.scene_setting import set_up_scenes
from digitpad.errors import InputError
from digitpad.figures.formulas import outlines
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from tests.support.drawings import DIGITS


def question(choices):
    return f'question = "Which?"\nchoices = {json.dumps(choices)}\nanswer = "{choices[-1]}"'


@pytest.mark.parametrize(
    "choices",
    [
        list("0123456789"),
        [f"Number {n}" for n in range(60)],
        ["No", "It goes on and on, " * 20 + "!"],
    ],
    ids=["ten", "sixty", "long"],
)
def test_every_choice_is_shown_whole_and_can_be_picked(app, lesson, choices):
    app.drop(lesson(question(choices), question(["Yes", "No"])))
    buttons = [app[f"choice_{at}"] for at in range(len(choices))]
    assert [button.words.text() for button in buttons] == choices
    for at, button in enumerate(buttons):
        assert button.isVisible()
        assert button.parentWidget().rect().contains(button.geometry())
        assert button.words.height() >= button.words.heightForWidth(button.words.width())
        assert not any(button.geometry().intersects(other.geometry()) for other in buttons[:at])
    assert app.window.width() == 1280
    app.click(buttons[-1].objectName())
    assert app["reply"].text().startswith("Right.")
    app.click("next")
    assert [button.words.text() for button in buttons if button.isVisible()] == ["Yes", "No"]


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (r"$\ $", "comes out empty"),
        ("${}$", "comes out empty"),
        (r"$\left.\right.$", "comes out empty"),
        (r"$x\hspace{99999}x$", "too large"),
        (r"$\left(\middle|\right)$", "cannot be laid out"),
        ("$" + "{" * 140 + "}" * 140 + "$", "too deeply"),
        ("$\u0378$", "no font on this computer has"),
        ("$x^2^3$", "Double superscript"),
    ],
    ids=range(8),
)
def test_a_formula_that_cannot_be_typeset_is_refused_with_its_cause(formula, cause):
    with pytest.raises(InputError, match=f"cannot be typeset .*{cause}"):
        outlines(formula)


def test_such_a_formula_is_shown_as_it_was_written(app, lesson):
    app.drop(lesson(r"formula = '$\ $'"))
    assert "cannot be typeset (it comes out empty)" in app["lesson_remarks"].text()
    assert app["formula"].document.toPlainText() == r"$\ $"


def test_a_long_formula_fits_the_page(app, lesson):
    terms = " + ".join(f"x_{n} w_{n}" for n in range(10))
    app.drop(lesson(f"formula = '${terms}$'", f"formula = '{terms}'"))
    formula = app["formula"]
    (placed,) = formula.document.formulas
    assert 0.9 * formula.width() < placed.size * placed.box.width() <= formula.width()
    app.click("next")
    assert formula.text() == terms


@pytest.mark.parametrize(
    ("line", "key", "cause"),
    [
        ('choices = ["a", "b"]', "choices", "no “question”"),
        ('because = "So."', "because", "no “question”"),
        ("shift = 0.2", "shift", "no “draw”"),
        ("draw = [[[10, 10], [20, 200]]]", "draw", "off the pad"),
        ('sweep = { over = "l2", l2 = 1 }', "sweep", "“l2” is not used"),
        ('descent = { optimizer = "newton", rate = 1 }', "descent", "“rate” is not used"),
        ('descent = { optimizer = "all", rate = 1 }', "descent", "gradient descent alone"),
        ('descent = { outlier = 9, start = "far" }', "descent", "“start” is not used"),
        ('boundary = { points = "xor", classes = "1,2" }', "boundary", "“classes” are not used"),
        ('boundary = { classes = "1,2,3,4" }', "boundary", "only 3"),
    ],
)
def test_a_key_with_no_effect_is_remarked_on(lesson, line, key, cause):
    first, second = read_lesson(lesson("", line)).steps
    (remark,) = second.remarks
    assert first.remarks == ()
    assert remark.startswith(f"Step 2, key “{key}”")
    assert cause in remark


def test_a_shared_key_need_only_be_of_use_to_one_step(lesson):
    used = read_lesson(lesson("", 'draw = "3"', shared="shift = 0.2"))
    assert not any(step.remarks for step in used.steps)
    unused = read_lesson(lesson("", "", shared="shift = 0.2"))
    assert all(step.remarks for step in unused.steps)


def test_the_window_tells_of_what_it_leaves_out(app, lesson):
    steps = "shift = 0.2", 'boundary = { classes = "3,8,x" }', 'practice = { label = "y" }'
    app.drop(lesson(*steps))
    assert app["lesson_remarks"].isVisible()
    assert "key “shift”" in app["lesson_remarks"].text()
    app.click("next")
    app.settle()
    assert not app["lesson_remarks"].isVisible()
    assert app["remark"].text().endswith("the data lacks: x.")
    app.click("next")
    assert "“y” is not one of this model’s classes" in app["remark"].text()


def test_a_step_holds_the_states_that_it_names(lesson):
    lines = 'descent = { digits = "3,8", rate = 1 }\npractice = { label = 3 }\nboundary = {}'
    stating, silent = read_lesson(lesson(lines, "")).steps
    assert stating.descent == TwoNumbersState(digits=("3", "8"), rate=1)
    assert stating.practice == YourDrawingState(label="3")
    assert stating.boundary == BoundaryState()
    assert silent.descent is silent.practice is silent.boundary is None


def test_the_keys_of_the_states_are_those_that_lessons_have_always_had():
    assert {key: " ".join(STATE_KEYS[key].settings()) for key in FIRST_STATE_KEYS} == {
        "descent": "digits measure family optimizer rate l2 start steps outlier",
        "practice": "start label rate steps feed",
        "boundary": "points classes degree hidden l2 rows",
    }


@pytest.mark.parametrize(
    ("line", "points", "count"),
    [
        ("", "table", 300),
        ("boundary = { degree = 2 }", "table", 300),
        ("boundary = { rows = 20 }", "table", 20),
        ('boundary = { points = "xor" }', "xor", 200),
    ],
)
def test_a_step_plots_its_own_table_unless_it_says_not(work, lesson, tmp_path, line, points, count):
    table = tmp_path / "marks.csv"
    table.write_text("".join(f"{n}.5,{n % 7}.5,{n % 2}\n" for n in range(300)))
    (step,) = read_lesson(lesson(line, shared='data = "marks.csv"')).steps
    work.sources.open((table,), is_new=False)
    work.inbox.wait()
    set_up_scenes(work, step, is_asking=False, has_images=False)
    assert (work.plane.state.points, len(work.plane.boundary.points)) == (points, count)


@pytest.mark.parametrize("is_asking", [True, False])
def test_nothing_moves_while_a_question_is_open(work, lesson, is_asking):
    lines = (
        "descent = { steps = 3, outlier = 9 }\n"
        "practice = { steps = 1, feed = 1 }\n"
        'boundary = { points = "or" }'
    )
    work.draw(DIGITS["3"])
    set_up_scenes(work, read_lesson(lesson(lines)).steps[0], is_asking, has_images=False)
    work.inbox.wait()
    assert work.descent.is_playing == work.plane.is_playing == (not is_asking)
    assert (work.descent.landscape.x.max() == 9) == (not is_asking)
    assert work.practice.now.steps == (0 if is_asking else 2)
