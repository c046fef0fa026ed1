import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.engine.network import Layer
from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing, figure_of
from digitpad.ink.styles import drawn_rows
from digitpad.reader.layouts import MAX_STROKES
from digitpad.reader.search import Reader
from tests.support import photos
from tests.support.drawings import DIGITS, LETTERS, PLUS, arc, line, write_jsonl, written

NUMBERS = st.text("0123456789", min_size=1, max_size=6)


def read(strokes, model, single=False):
    reader = Reader(model)
    return reader.reading(*reader.find([figure_of(strokes)], single))


def number(text):
    return written(text, np.random.default_rng(0))


@given(NUMBERS, st.randoms(), st.floats(1e-2, 1e3), st.floats(-1e3, 1e3))
def test_a_number_is_read_in_any_order_size_and_place(handwriting, text, random, scale, shift):
    strokes = [stroke * scale + shift for stroke in number(text)]
    random.shuffle(strokes)
    assert read(strokes, handwriting).label == text


@pytest.mark.parametrize("digit", DIGITS)
def test_one_character_reads_as_its_image_does(digit, handwriting):
    reading = read(DIGITS[digit], handwriting)
    (plain,) = handwriting.read(render(DIGITS[digit], handwriting.pen)[None])
    assert (reading.label, reading.unsure) == (digit, False)
    assert reading.probabilities == pytest.approx(plain.probabilities, abs=1e-5)


def test_characters_have_rows_and_boxes(handwriting):
    strokes = number("10\n23")
    reading = read(strokes, handwriting)
    assert reading.label == "10\n23"
    assert [character.row for character in reading.characters] == [0, 0, 1, 1]
    for character, stroke in zip(reading.characters, strokes, strict=True):
        assert character.box == pytest.approx([*stroke.min(axis=0), *stroke.max(axis=0)])
    each = [character.probabilities[character.label] for character in reading.characters]
    assert 0.9 < reading.probabilities["10\n23"] <= np.prod(each)


def test_digits_far_apart_are_one_row(handwriting):
    strokes = written("27", np.random.default_rng(0), pitch=5)
    assert read(strokes, handwriting).label == "27"


def test_single_forces_one_character(handwriting):
    reading = read(number("10"), handwriting, single=True)
    assert (len(reading.characters), len(reading.probabilities)) == (1, 10)


EYES = [np.array([[0.42, 0.4]]), np.array([[0.58, 0.4]])]
NO_DIGITS = {
    "a tap": [np.array([[0.5, 0.5]])],
    "a smiley": [arc(0.5, 0.5, 0.3, 0.3), *EYES, arc(0.5, 0.55, 0.15, 0.12, 20, 160)],
    "a smiley without a ring": [*EYES, arc(0.5, 0.5, 0.2, 0.15, 10, 170)],
    "H": [line(0.3, 0.2, 0.3, 0.8), line(0.7, 0.2, 0.7, 0.8), line(0.3, 0.5, 0.7, 0.5)],
    **LETTERS,
}


@pytest.mark.parametrize("figure", NO_DIGITS)
def test_what_is_no_digit_is_doubted(figure, handwriting):
    assert read(NO_DIGITS[figure], handwriting).unsure


def test_one_doubted_character_makes_the_number_unsure(handwriting):
    reading = read([*number("25"), *(np.add(s, [1.5, 0]) for s in LETTERS["W"])], handwriting)
    assert reading.unsure
    assert [character.unsure for character in reading.characters[:2]] == [False, False]


def test_a_number_that_a_nudge_would_change_is_unsure(handwriting):
    """The 1 of "213" leans over and grows, until it is read as a slash."""
    three = [np.add(stroke, [1.2, 0]) for stroke in DIGITS["3"]]
    middles = [line(1.1 + x, 0.18 - x / 3, 1.1 - x, 0.82 + x / 3) for x in np.linspace(0, 0.25, 51)]
    readings = [read([*DIGITS["2"], middle, *three], handwriting) for middle in middles]
    change = [reading.label for reading in readings].index("2/3")

    assert (readings[0].label, readings[0].unsure) == ("213", False)
    assert (readings[-1].label, readings[-1].unsure) == ("2/3", False)
    for reading in readings[change - 2 : change + 2]:
        assert reading.unsure
        assert not any(character.unsure for character in reading.characters)
    assert readings[change].probabilities["2/3"] < 0.75


def test_a_toss_up_between_classes_makes_a_number_unsure_but_not_one_digit(handwriting):
    (layer,) = handwriting.layers
    weights = layer.weights.copy()
    bias = layer.bias.copy()
    weights[:, 6] = weights[:, 5]
    bias[6] = bias[5]
    takes_5_for_6 = replace(handwriting, layers=(Layer(weights, bias),))

    assert not read(number("5"), takes_5_for_6).unsure
    assert not read(number("23"), takes_5_for_6).unsure
    assert read(number("25"), takes_5_for_6).unsure


def test_pieces_that_the_user_called_characters_are_not_joined(handwriting):
    pieces = [replace(piece, is_character=True) for piece in figure_of(DIGITS["4"])]
    (found,) = Reader(handwriting).find([pieces])
    assert [len(group) for group in found.groups] == [1, 1]


def test_a_reader_forgets_every_group_that_has_lost_a_piece(handwriting):
    corner, stem = figure_of(DIGITS["4"])
    reader = Reader(handwriting)
    reader.consider([(corner,), (stem,), (corner, stem)])
    reader.forget_all_but([corner])
    assert list(reader.known) == [(corner,)]


def test_rows_on_a_crooked_page_keep_their_order(handwriting):
    """The short last row lies higher than the far end of the long first one."""
    text = "20786914530\n35"
    angle = np.radians(15)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    strokes = written(text, np.random.default_rng(0), pitch=1)
    assert read([stroke @ turn for stroke in strokes], handwriting).label == text


def test_beyond_the_limit_a_drawing_is_one_scribble(handwriting):
    strokes = [DIGITS["1"][0] + [at, 0] for at in range(MAX_STROKES + 1)]
    assert read(strokes[:-1], handwriting).label == "1" * MAX_STROKES
    reading = read(strokes, handwriting)
    assert len(reading.characters) == 1
    assert reading.unsure


def test_a_users_own_classes_are_grouped_too(tmp_path):
    shapes = {"K": LETTERS["K"], "W": LETTERS["W"], "+": PLUS}
    drawings = [Drawing(strokes, label) for label, strokes in shapes.items()]
    images, targets = drawn_rows(drawings, list(shapes), pen=1.6, each=100)
    model = digitpad.train((images, np.array(list(shapes))[targets]))
    strokes = [np.add(s, [0.9 * at, 0]) for at, label in enumerate("K+WK") for s in shapes[label]]
    assert read(strokes, model).label == "K+WK"


def test_the_pen_belongs_to_the_model(handwriting, plain_pixels):
    figure = tuple(figure_of([line(0, 0, 1, 0)]))
    for model, pen in ((handwriting, 1.6), (plain_pixels, 2.6)):
        reader = Reader(model)
        reader.consider([figure])
        assert reader.known[figure].image[:, 14].sum() / 255 == pytest.approx(pen, abs=0.1)


def test_predict_gives_one_line_with_the_characters(cli, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [("", number("42\n70")), ("", DIGITS["5"])])
    _, (several, one), _ = cli("predict", path, "--json")
    assert (several["label"], list(several["probabilities"])) == ("42\n70", ["42\n70"])
    assert set(several["characters"][0]) == {"label", "unsure", "probabilities", "row", "box"}
    assert one["probabilities"] == one["characters"][0]["probabilities"]
    assert len(cli("predict", path)[1]) == 2
    assert [len(r["characters"]) for r in cli("predict", path, "--json", "--single")[1]] == [1, 1]
    assert [len(r.characters) for r in digitpad.predict(path, single=True)] == [1, 1]


def test_an_unsure_line_shows_no_probability(cli, tmp_path):
    (text,) = cli("predict", write_jsonl(tmp_path / "a.jsonl", [("", LETTERS["W"])]))[1]
    assert "not sure" in text
    assert "%" not in text


def test_a_sheet_becomes_a_data_set(cli, tmp_path):
    sheet, drawings = tmp_path / "sheet.jpg", tmp_path / "sheet.jsonl"
    sheet.write_bytes(photos.PAGES["ruled"]("01234\n56789", np.random.default_rng(0)))
    assert cli("predict", sheet, "--drawings", drawings)[0] == 0
    data = digitpad.load_data(drawings)
    assert [data.label(row) for row in range(len(data))] == list("0123456789")
    assert digitpad.evaluate(drawings).accuracy == 1


def test_a_new_process_reads_a_folder_on_all_its_threads(tmp_path):
    for digit, strokes in DIGITS.items():
        picture = photos.NUISANCES["icon"](strokes, np.random.default_rng(0))
        (tmp_path / f"{digit}.png").write_bytes(picture)
    command = [sys.executable, "-m", "digitpad", "predict", tmp_path, "--json"]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert [json.loads(line)["label"] for line in lines] == list(DIGITS)
