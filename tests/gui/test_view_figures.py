"""Why, Mistakes and Data keep their states, and Save figure draws what is in view."""

import numpy as np
import pytest

from digitpad.course.lesson_targets import CONTROL_PARTS, TAB_TARGETS
from digitpad.gui import figure_saving
from digitpad.gui.view_figure import as_file_name
from digitpad.scenes.why.why_state import WhyState
from tests.support.drawings import DIGITS
from tests.support.figures import pictures_in, words_of
from tests.support.forms import FORMS


@pytest.fixture
def saved(app, monkeypatch):
    """Choose Save figure, and give the suggested name and the figure; None if it is off."""

    def save():
        calls = []
        monkeypatch.setattr(figure_saving, "save_figure", lambda *given: calls.append(given))
        app.settle()
        app.do("save_figure")
        if not calls:
            return None
        *_, draw, name = calls[0]
        return name, draw()

    return save


def open_lesson(app, lesson, *steps):
    app.course.open(lesson(*steps, shared="format = 2"))
    app.settle()


def test_the_three_states_come_back_after_a_restart(app):
    app.draw(DIGITS["3"])
    app["why_view"].pick("numbers")
    app.settle()
    app.choose("that_class", "8")
    app.tab("data")
    app.choose("split", "test")
    app.settle()
    app.choose("class_filter", "7")
    app.click_cell("images", 0, 2)
    picked = app["row"].pictures[0]
    app.work.models.pick("model:Plain pixels")
    app.tab("mistakes")
    app.click_cell("confusion_matrix", 4, 9)
    rows = app["mistakes"].cells.rows

    app.restart()
    app.tab("mistakes")
    assert app["confusion_matrix"].picked_cell() == (4, 9)
    np.testing.assert_array_equal(app["mistakes"].cells.rows, rows)
    app.click("all_mistakes")
    assert len(app["mistakes"].cells.rows) > len(rows)
    app.tab("why")
    assert (app["why_view"].picked, app["that_class"].currentText()) == ("numbers", "8")
    app.tab("data")
    assert (app["split"].currentText(), app["class_filter"].currentText()) == ("test", "7")
    np.testing.assert_array_equal(app["row"].pictures[0], picked)


def test_a_state_of_a_file_that_is_not_open_gives_way(work, tmp_path, small):
    work.data_view.show(work.data_view.state.changed(data="file", label="3", row=9))
    work.mistakes.show(work.mistakes.state.changed(data="file", rows="all"))
    shown = work.data_view.in_effect
    assert (shown.data, shown.label, shown.row) == ("mnist", "", 1)
    assert work.mistakes.choice.title == "Rows it never saw"

    work.open(FORMS["Kaggle"](tmp_path, small.images[:9], small.targets[:9]))
    work.inbox.wait()
    assert work.data_view.source is work.mistakes.choice.source is work.sources.opened


def test_each_page_of_why_and_the_pad_alone_have_their_own_figure_and_name(app, saved):
    app.draw(DIGITS["3"])
    app.settle()
    app.choose("that_class", "8")
    figures = {}
    for page in ("flow", "features", "numbers"):
        app["why_view"].pick(page)
        name, figure = saved()
        figures[name] = " ".join(words_of(figure))
    assert "Probability" in figures["why-flow-3-not-8"]
    assert "products" in figures["why-features-3-not-8"]
    assert "exp(score)" in figures["why-numbers-3-not-8"]
    assert all(
        "Why 3 and not 8" in words and "“Handwriting”" in words for words in figures.values()
    )

    app.do("show_tabs")
    name, figure = saved()
    assert name == "pad-3"
    np.testing.assert_array_equal(pictures_in(figure), [app.work.pad.image])
    lengths = [bar.get_width() for bar in figure.axes[-1].patches]
    assert lengths == list(app.work.pad.reading.probabilities.values())


def test_a_steps_figure_has_only_its_parts_and_there_is_none_without_any(app, lesson, saved):
    open_lesson(
        app,
        lesson,
        'title = "Scores"\ntab = "why"\ndraw = "7"\nshow = ["pad", "flow.scores"]',
        'tab = "why"\nshow = []',
        'tab = "why"\nshow = ["shift"]',
        'tab = "train"\ndraw = "7"\nshow = ["seen", "start"]',
    )
    name, figure = saved()
    assert name == "mine-step-1-scores"
    assert {"The pad", "Score"} <= set(words_of(figure))
    assert "Probability" not in words_of(figure)
    assert not pictures_in(figure)
    for _ in range(2):
        app.course.next()
        assert (saved(), app.error) == (None, "")
    app.course.next()
    _, figure = saved()
    np.testing.assert_array_equal(pictures_in(figure), [app.work.pad.image])


def test_a_step_states_its_view_and_the_next_starts_afresh(app, lesson):
    open_lesson(
        app,
        lesson,
        'tab = "why"\ndraw = "3"\nwhy = { view = "numbers", this = 5, shift = 2 }',
        'tab = "why"',
        'tab = "data"\ndata_view = { split = "test", label = "4", row = 5 }',
        'tab = "data"',
    )
    shown = app["why_view"].picked, app["this_class"].currentText(), app["that_class"].currentText()
    assert (*shown, app["shift"].picked) == ("numbers", "5", "3", 2)
    app.course.next()
    assert app.work.why.state == WhyState()
    for label, row in (("4", 4), ("All classes", 0)):
        app.course.next()
        app.settle()
        assert (app["class_filter"].currentText(), app["images"].cells.marked) == (label, row)


def test_every_control_is_a_part_of_some_tab():
    assert set(CONTROL_PARTS) <= {part for tab in TAB_TARGETS.values() for part in tab.parts}


def test_a_suggested_name_is_one_that_any_disk_takes():
    assert as_file_name('Why ../a\\b: "बिल्ली"?') == "why-..-a-b-बिल्ली"
    assert len(as_file_name("猫" * 200).encode()) < 250
