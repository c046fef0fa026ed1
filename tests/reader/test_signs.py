"""Points, signs and sums; ink that is left out; and classes of any shape."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

import digitpad
from digitpad.data.formats.picture_files import decode
from digitpad.ink.examples import example
from digitpad.ink.strokes import figure_of
from digitpad.model.trained import Sign
from digitpad.reader.kinds import KINDS
from digitpad.reader.search import Reader
from tests.support import photos
from tests.support.drawings import DIGITS, LETTERS, arc, line, write_jsonl, written
from tests.support.sums import SIGNS, photo_of_sums, sum_strokes

SUMS = ["3.5", "1/2", "7-3", "-4", "0.11", "11/11", "2+3+8", "(1)", "1+1=", "2×(3-1)/4=", "12\n+34"]


def read(strokes, model):
    reader = Reader(model)
    return reader.reading(*reader.find([figure_of(strokes)]))


@pytest.mark.parametrize("text", SUMS)
def test_what_was_written_is_read(text, handwriting):
    assert read(sum_strokes(text), handwriting).label == text
    assert photos.read_file(photo_of_sums(text), handwriting).label == text


def test_a_sign_is_a_character_with_the_sorters_probabilities(handwriting):
    reading = read(sum_strokes("7-3"), handwriting)
    seven, minus, _ = reading.characters
    assert (reading.value, reading.unsure) == ("4", False)
    assert (type(minus), tuple(minus.probabilities)) == (Sign, KINDS)
    assert sum(minus.probabilities.values()) == pytest.approx(1)
    assert tuple(seven.probabilities) == handwriting.classes


@pytest.mark.parametrize("lean", [-0.4, 0, 0.3, 0.6, 1])
def test_a_lone_slanted_one_stays_a_one(lean, handwriting):
    reading = read([line(0.5 + lean, 0, 0.5, 1)], handwriting)
    assert (reading.label, reading.unsure) == ("1", False)


@pytest.mark.parametrize("pitch", [0.55, 0.62, 0.8, 1.2])
def test_an_upright_one_with_room_around_it_is_no_slash(pitch, handwriting):
    for text in ("419", "91110", "2151", "31168"):
        assert read(written(text, np.random.default_rng(0), pitch), handwriting).label == text


@pytest.mark.parametrize("sign", "+-×=")
def test_a_lone_sign_is_no_sure_number(sign, handwriting):
    assert read(SIGNS[sign], handwriting).unsure


def test_a_reading_that_leaves_out_a_characters_worth_of_ink_is_never_sure(handwriting):
    reader = Reader(handwriting)
    (found,) = reader.find([figure_of(sum_strokes("25"))])
    assert not reader.reading(found).unsure
    for stroke, is_sure in ((line(2, 0.2, 2, 0.8), False), (line(2, 0.5, 2, 0.53), True)):
        with_more = type(found)(found.rows, found.choices, figure_of([stroke]))
        assert reader.reading(with_more).unsure is not is_sure


def test_the_edge_of_a_box_is_no_one(handwriting):
    picture = photos.page(photos.ink_mask(sum_strokes("57"), np.random.default_rng(0), (200, 110)))
    ImageDraw.Draw(picture).line([193, 4, 193, 106], fill=photos.PENCIL, width=1)
    assert photos.read_file(photos.saved(picture), handwriting).label == "57"


def test_a_page_of_words_is_blank(handwriting):
    strokes = [
        np.add(stroke, [0.75 * across, 1.2 * down])
        for down, word in enumerate(["KMWK", "WWM", "MKKW"])
        for across, letter in enumerate(word)
        for stroke in LETTERS[letter]
    ]
    mask = photos.ink_mask(strokes, np.random.default_rng(0), pen=0.012, share=0.8)
    assert photos.read_file(photos.saved(photos.page(mask)), handwriting).label is None


def test_a_number_that_was_split_on_a_photo_can_give_a_sign(handwriting):
    reader = Reader(handwriting)
    found = reader.find_in_picture(decode(BytesIO(photo_of_sums("3.5")), "a"))
    three, point, _ = found.groups
    joined = found.regrouped([three, point], [three + point])
    unsorted = type(found)(joined.rows).regrouped([three + point], [three, point])
    assert reader.reading(reader.sorted_again(unsorted, [three, point])).label == "3.5"


def trained_on(shapes, tmp_path, count=30):
    rng = np.random.default_rng(0)
    drawings = [
        (
            label,
            [
                stroke + rng.normal(0, 0.012, 2) + rng.normal(0, 0.003, stroke.shape)
                for stroke in strokes
            ],
        )
        for label, strokes in shapes.items()
        for _ in range(count)
    ]
    return digitpad.train(write_jsonl(tmp_path / "shapes.jsonl", drawings))


EYES = [line(0.42, 0.38, 0.42, 0.42), line(0.58, 0.38, 0.58, 0.42)]
OWN_SHAPES = {
    "-": [line(0, 0.5, 1, 0.5)],
    "=": [line(0, 0.25, 1, 0.25), line(0, 0.75, 1, 0.75)],
    "three bars": [line(0, y, 1, y) for y in (0.1, 0.5, 0.9)],
    "+": SIGNS["+"],
    "face": [arc(0.5, 0.5, 0.3, 0.3), *EYES, arc(0.5, 0.55, 0.15, 0.12, 20, 160)],
}


def test_a_models_own_classes_come_first_whatever_their_shape(tmp_path):
    model = trained_on(OWN_SHAPES, tmp_path)
    for label, strokes in OWN_SHAPES.items():
        reading = read(strokes, model)
        assert (reading.label, len(reading.characters)) == (label, 1)


def test_a_models_own_dash_is_read_among_digits_and_worked_out(tmp_path):
    digits = {digit: example(digit) for digit in DIGITS}
    model = trained_on({**digits, "−": SIGNS["-"]}, tmp_path)
    strokes = [
        *example("7"),
        SIGNS["-"][0] + [0.6, 0],
        *(np.add(s, [1.2, 0]) for s in example("3")),
    ]
    reading = read(strokes, model)
    assert (reading.label, reading.value) == ("7−3", "4")


def test_a_class_called_zero_may_be_a_dot():
    rng = np.random.default_rng(0)

    def drawn(label, side, size):
        half = size / 2 + rng.uniform(-1, 1, 2)
        half[0] = half[0] if label == "0" else 1.5
        picture = Image.new("L", (side, side))
        ImageDraw.Draw(picture).ellipse([*(side / 2 - half), *(side / 2 + half)], 255)
        return np.array(picture)

    labels = ["0", "1"] * 40
    model = digitpad.train((np.array([drawn(label, 28, 18) for label in labels]), labels))
    file = photos.saved(Image.fromarray(255 - drawn("0", 200, 16)))
    assert photos.read_file(file, model, single=True).label == "0"
