"""The parts of the pad, each without the window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRectF, QTimer

from digitpad.engine.families import LEAST_SQUARES
from digitpad.gui.pad.answer import how_sure, runner_up
from digitpad.gui.pad.canvas import Canvas
from digitpad.gui.pad.example import ExamplePlayer
from digitpad.gui.pad.panel import offer_to_adapt
from digitpad.gui.pad.prompt import Prompt
from digitpad.gui.pad.verdict import span_of_character, verdict_text
from digitpad.model.trained import Character, Reading
from tests.support.drawings import DIGITS, line

SEVEN = Reading("7", False, {"1": 0.15, "4": 0.05, "7": 0.8})


def test_the_accent_falls_on_the_picked_character_in_any_row():
    labels_and_rows = [("3", 0), ("pi", 0), ("1", 1), ("5", 2)]
    characters = [Character(label, False, {}, row, (0, 0, 1, 1)) for label, row in labels_and_rows]
    reading = Reading("3pi\n1\n5", False, {}, tuple(characters))
    for index, character in enumerate(characters):
        start, stop = span_of_character(reading, index)
        assert verdict_text(reading)[start:stop] == character.label


def test_the_runner_up_is_the_second_most_likely_class():
    assert runner_up(SEVEN) == "Next most likely: 1"


def test_least_squares_never_says_how_sure_it_is(plain_pixels):
    assert how_sure(SEVEN, plain_pixels) == "80% sure"
    assert how_sure(SEVEN, replace(plain_pixels, family=LEAST_SQUARES)) == "Output 80%"


@pytest.mark.parametrize(
    ("usable", "text"),
    [(0, "Use my 3 drawings"), (2, "Use 2 of my 3 drawings"), (3, "Use my 3 drawings")],
)
def test_the_tick_says_when_only_some_drawings_can_be_used(usable, text):
    assert offer_to_adapt(usable, 3) == text


def test_a_wide_number_stays_in_view_on_a_narrower_canvas(qtbot, work):
    work.draw([line(-0.5, 0.5, 1.5, 0.5)])
    canvas = Canvas(work.pad)
    qtbot.addWidget(canvas)
    canvas.resize(400, 400)
    canvas.show()
    square = canvas.square()
    for x in (-0.5, 1.5):
        end = square.topLeft() + QPointF(x, 0.5) * square.width()
        assert QRectF(canvas.rect()).contains(end)


def test_a_second_stroke_stops_the_wait_to_keep_a_drawing(qapp, work):
    prompt = Prompt(work)
    pause = prompt.findChild(QTimer)
    work.collecting.start(["4"])
    work.draw(DIGITS["4"][:1])
    assert pause.isActive()
    work.pad.begin(0.6, 0.2)
    assert not pause.isActive()


def test_an_example_gives_way_to_a_stroke_while_it_plays(qtbot, work):
    player = ExamplePlayer(None, work.pad)
    player.play()
    work.draw(DIGITS["1"])
    users_sheet = work.pad.sheet
    qtbot.waitUntil(lambda: not player.is_playing)
    assert work.pad.sheet is users_sheet
