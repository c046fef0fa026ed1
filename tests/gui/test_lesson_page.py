"""A lesson's page: its words, its questions, its parts, and the ways through it."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QTextCharFormat, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from digitpad.course.bookmarks import Outcome
from digitpad.course.glossary import shipped_glossary
from digitpad.gui.look import theme
from digitpad.gui.widgets.documents import blocks_of
from tests.support.drawings import DIGITS
from tests.support.driver import pause

Key = Qt.Key
CHOICE = """
question = "Which is $x^2$ at 3?"
choices = ["6", "$3^2$", "8"]
answer = "$3^2$"
replies."6" = "That is $2x$."
because = "It is 3 times 3."
"""
NUMBER = """
question = "What is «a» + 100?"
values = { a = [1, 50, 1] }
number = "a + 100"
slips = [{ number = "a - 100", reply = "That takes 100 from «a»." }]
because = "Add them."
"""
GOAL = """
show = ["pad", "verdict"]
question = "Draw a 1."
goal = "pad.is_own and pad.label == '1' or pad.label == '7'"
status = "Strokes: «pad.strokes»."
then = { draw = "7" }
"""
LONG_TEXT = "Words go on.\n\n" * 40


@pytest.fixture
def begin(app, lesson):
    """Open a lesson of format 2, whose steps show no parts unless they name some."""

    def open_lesson(*steps, shared="", text="Look."):
        path = lesson(*steps, shared=f"format = 2\nshow = []\n{shared}", text=text)
        app.drop(path)
        assert app.error == ""
        app.wait(app.window.isActiveWindow)

    return open_lesson


def press(key):
    QTest.keyClick(QApplication.focusWidget(), key)


def is_in_view(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def outcomes(app):
    return [mark.outcome for mark in app["step_marks"].marks]


def place_of(prose, position):
    """A point just inside the character at this position."""
    return (prose.document.baseline_at(position) + QPointF(3, -4)).toPoint()


# The words


def test_markdown_has_lists_and_tables_and_is_read_out_without_its_markup(app, begin):
    begin(
        "", text="**Bold** $x_1 * y_1 * z$.\n\n- one\n- two\n\n| a | b |\n|---|---|\n| $|c|$ | d |"
    )
    document = app["lesson"].document
    assert document.find("two").currentList().count() == 2
    assert QTextCursor(document.formulas[1].cursor).currentTable().columns() == 2
    spoken = QAccessible.queryAccessibleInterface(app["lesson"]).text(QAccessible.Text.Name)
    assert " ".join(spoken.split()) == "Bold x_1 * y_1 * z. one two a b |c| d"


def test_a_teachers_text_has_no_html_pictures_or_links(app, begin):
    text = "<b>a</b> ![b](b.png) [c](https://example.org) <https://example.org> www.example.org"
    begin("", text=text)
    assert app["lesson"].text() == text
    for block in blocks_of(app["lesson"].document):
        for words in block.textFormats():
            assert not words.format.isAnchor()
            assert not words.format.isImageFormat()


@pytest.mark.parametrize("look", ["light", "dark", "larger"])
def test_a_formula_sits_on_the_baseline_in_the_colour_of_the_words(app, begin, look):
    begin("", text=r"H $\mathbf{H}$")
    app.do(look)
    app.settle()
    prose = app["lesson"]
    image = app.window.grab().toImage()
    corner = prose.mapTo(app.window, QPoint())
    ink = theme.colour("ink").lightness()

    def lowest_ink(position):
        left = round(prose.document.baseline_at(position).x() * theme.now.scale)
        places = [QPoint(x, y) for x in range(left, left + 10) for y in range(prose.height())]
        is_ink = [abs(image.pixelColor(corner + at).lightness() - ink) < 90 for at in places]
        return max(at.y() for at, inked in zip(places, is_ink, strict=True) if inked)

    assert abs(lowest_ink(0) - lowest_ink(2)) <= 1


def test_the_next_steps_formulas_are_ready_before_it_opens(app, begin):
    begin("", CHOICE)
    app.click("next")
    app.click("choice_0")
    for name in ("question", "reply"):
        assert [bool(placed.typeset) for placed in app[name].document.formulas] == [True]


def test_terms_and_symbols_explain_themselves(app, begin):
    begin("", text="🙂 A bias, a bias and $z$ too.")
    prose = app["lesson"]
    first = prose.document.find("bias")
    second = prose.document.find("bias", first)
    styles = [cursor.charFormat().underlineStyle() for cursor in (first, second)]
    assert styles == [QTextCharFormat.DotLine, QTextCharFormat.NoUnderline]
    symbol = prose.document.formulas[0].cursor
    for cursor, name in ((second, "bias"), (symbol, "$z$")):
        QTest.mouseMove(prose, place_of(prose, cursor.selectionStart()))
        app.wait(app["meaning"].isVisible, seconds=10)
        assert app["meaning"].text().startswith(f"{name.strip('$')}: ")
        assert shipped_glossary().term(name).meaning.split()[0].strip("*$") in app["meaning"].text()
        assert is_in_view(app["meaning"])
    QTest.mouseMove(prose, QPoint(prose.width() - 2, 5))
    app.wait(lambda: not app["meaning"].isVisible(), seconds=10)


# The parts


def test_a_step_shows_only_what_it_names(app, begin):
    begin('tab = "descent"\nview = "numbers"\nshow = ["landscape"]', 'show = ["pad"]', "")
    assert app["landscape"].isVisible()
    assert app["landscape"].width() > app.window.width() / 2
    for hidden in (app["fitted_curve"], app["canvas"], app["tabs"].tabBar()):
        assert not hidden.isVisible()
    app.click("next")
    assert app["canvas"].isVisible()
    assert not app["tabs"].isVisible()
    assert not app["probabilities"].isVisible()
    app.click("next")
    app.settle()
    page = app["lesson_page"]
    assert abs(page.mapTo(app.window, page.rect().center()).x() - app.window.width() / 2) < 10


def test_there_is_a_way_back_from_another_tab_and_from_a_spoilt_step(app, begin):
    begin('tab = "why"\ndraw = "3"\nshow = ["pad", "flow.image"]')
    assert not app["back_to_step"].isVisible()
    app.do("show_weights")
    assert app["tabs"].tabBar().isVisible()
    app.click("back_to_step")
    assert (app.window.tabs.picked, app["tabs"].tabBar().isVisible()) == ("why", False)
    assert not app["back_to_step"].isVisible()
    app.click("clear")
    app.click("restore_step")
    assert not app.work.pad.sheet.is_blank


def test_a_step_waits_visibly_for_its_runs(app, begin):
    begin('show = ["loss"]\nruns.Long = { limit = 500, optimizer = "gd", epochs = 100000, l2 = 0 }')
    app.wait(app["waiting"].isVisible)
    app.do("stop")
    app.wait(lambda: not app["waiting"].isVisible())


# The questions


def test_a_wrong_choice_gets_its_reply_and_another_try(app, begin):
    begin(CHOICE)
    app.click("choice_0")
    assert (app["reply"].text(), app["choice_0"].is_wrong) == ("That is 2x.", True)
    assert app["show_me"].isVisible()
    assert not app["choice_1"].is_right
    app.click("choice_1")
    assert app["reply"].text() == "Right. It is 3 times 3."
    assert app["question"].isVisible()
    assert not app["show_me"].isVisible()
    assert outcomes(app) == [Outcome.MISSED]


def test_a_lesson_can_be_done_by_keyboard_alone(app, begin):
    begin(f'show = ["pad"]\ndraw = "3"\n{NUMBER}', CHOICE)
    first = app.course.attempt.values["a"]
    QTest.keyClicks(QApplication.focusWidget(), f"{first - 100:g}7")
    press(Key.Key_Backspace)
    press(Key.Key_Return)
    assert app["reply"].text() == f"That takes 100 from {first:g}."
    assert app["answer_box"].text() == f"{first - 100:g}"
    press(Key.Key_Backspace)
    assert not app.work.pad.sheet.is_blank
    press(Key.Key_Return)  # on Try again
    second = app.course.attempt.values["a"]
    assert app["question"].text() == f"What is {second:g} + 100?"
    assert (app["answer_box"].text(), app["reply"].isVisible()) == ("", False)
    QTest.keyClicks(QApplication.focusWidget(), f"{second + 100:g}")
    press(Key.Key_Return)
    assert app["reply"].text() == "Right. Add them."
    press(Key.Key_Return)  # on Next
    for key in (Key.Key_Tab, Key.Key_Tab, Key.Key_Tab, Key.Key_Return):
        press(key)
    assert outcomes(app) == [Outcome.MISSED, Outcome.RIGHT]
    press(Key.Key_PageUp)
    assert app["answer_box"].text() == f"{second + 100:g}"
    press(Key.Key_PageDown)
    press(Key.Key_PageDown)
    assert app["lesson_title"].text() == "Recap"
    app.settle()
    assert not app.work.drawings.items


def test_what_is_no_number_costs_no_try(app, begin):
    begin(NUMBER)
    app.type("answer_box", "<b>x")
    app.click("check")
    assert app["reply"].text().startswith("Type one number")
    assert outcomes(app) == [Outcome.UNANSWERED]
    app.click("show_me")
    answer = app.course.attempt.values["a"] + 100
    assert app["reply"].text() == f"The answer is {answer:g}. Add them."


def test_a_goal_is_followed_and_ticked(app, begin):
    begin(GOAL)
    assert app["goal_tick"].accessibleName() == "Not done yet"
    app.draw(DIGITS["0"])
    assert app["goal_status"].text() == "Strokes: 1."
    app.click("clear")
    app.draw(DIGITS["1"])
    app.settle()
    assert (app["goal_tick"].accessibleName(), outcomes(app)) == ("Done", [Outcome.RIGHT])


def test_long_words_scroll_and_a_new_reply_comes_into_view(app, begin):
    begin(CHOICE, "", text=LONG_TEXT)
    assert app.window.height() == 720
    assert is_in_view(app["lesson_title"])
    app.click("choice_0")
    pause(50)
    assert is_in_view(app["reply"])
    assert is_in_view(app["question"])
    app.click("next")
    pause(50)
    assert is_in_view(app["lesson_title"])


# Progress


def test_the_recap_tells_done_from_right_and_leads_back_to_a_miss(app, begin):
    begin(CHOICE, CHOICE, shared="recap = ['Squares are $x^2$.']")
    for name in ("choice_1", "next", "show_me", "next"):
        app.click(name)
    assert app["recap"].text() == "Squares are x^2."
    assert app["recap_score"].text() == "1 of 2 questions right at the first try"
    app.click("next")
    app.settle()
    card = f"lesson_{len(app.course.bookmarks.paths())}"
    assert app[card].accessibleName() == "Mine, Done, 1 of 2 right"
    for name in (card, "next", "next", "revisit_2", "choice_1", "next", "next"):
        app.click(name)
        app.settle()
    assert app[card].bookmark.is_mastered


def test_a_miss_in_the_review_leads_to_its_step_and_back(app):
    app.do("review")
    place = app.course.place
    app.click("show_me")
    app.course.go(len(app.course.lesson.steps) - 1)
    app.click("next")
    assert app["recap_score"].text().startswith("0 of")
    app.click("revisit_1")
    assert (app.course.lesson.path, app.course.step.id) == (place.lesson.path, place.step.id)
    app.click("return_to_review")
    assert app["lesson_title"].text() == "How the review went"


def test_a_restart_resumes_the_open_step_and_leaving_offers_a_way_back(app, begin):
    begin("", 'title = "Second"')
    app.click("next")
    app.restart()
    assert app["lesson_title"].text() == "Second"
    app.click("end_lesson")
    app.click("remark_way_0")
    assert app["lesson_title"].text() == "Second"
    app.click("end_lesson")
    app.restart()
    assert app.course.lesson is None


@pytest.mark.parametrize(
    "text",
    [
        "אחד $x+y$ שתיים",
        "one $x+y$ two",
        "אחד $x+y$",
        "$x+y$ אחד",
        "אחד $x+y$ two",
        "one אחד $x+y$ שתיים",
        "אחד one $x+y$ two",
    ],
)
def test_a_formula_lies_in_its_gap_whichever_way_the_words_run(app, lesson, text):
    app.drop(lesson("", shared="format = 2", text=text))
    document = app["lesson"].document
    (placed,) = document.formulas
    gap = placed.cursor.selectionStart()
    left = document.baseline_at(gap)
    for share in (0.1, 0.9):
        point = left + QPointF(share * placed.size * placed.box.width(), -3)
        assert document.documentLayout().imageAt(point) == "gap"
