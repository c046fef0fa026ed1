from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

import digitpad
from digitpad.data.predicting import look_at
from digitpad.errors import InputError
from digitpad.ink import seeing
from digitpad.ink.rendering import render, render_figures
from tests.support import photos
from tests.support.drawings import DIGITS
from tests.support.photos import read_file


@pytest.mark.parametrize("nuisance", photos.NUISANCES)
@pytest.mark.parametrize("digit", "1259")
def test_a_picture_gives_nearly_the_pads_image(nuisance, digit, handwriting):
    file = photos.NUISANCES[nuisance](DIGITS[digit], np.random.default_rng(0))
    (image,) = render_figures(look_at(BytesIO(file), "a", handwriting).found.groups, 2.6)
    assert np.corrcoef(image.ravel(), render(DIGITS[digit], 2.6).ravel())[0, 1] > 0.85
    assert handwriting.read(image[None])[0].label == digit


@pytest.mark.parametrize("page", sorted(set(photos.PAGES) - {"touching"}))
@pytest.mark.parametrize("text", ["3541", "20786\n91453\n67028"])
def test_a_page_is_read_in_order(page, text, handwriting):
    reading = read_file(photos.PAGES[page](text, np.random.default_rng(1)), handwriting)
    assert reading.label == text
    rows = [row for row, line in enumerate(text.split()) for _ in line]
    assert [character.row for character in reading.characters] == rows


def test_touching_digits_are_cut_apart(handwriting):
    file = photos.PAGES["touching"]("3589", np.random.default_rng(0))
    assert read_file(file, handwriting).label == "3589"
    assert len(read_file(file, handwriting, single=True).characters) == 1


def test_points_and_dashes_are_read(handwriting):
    file = photos.PAGES["in shadow"]("31.12-2026", np.random.default_rng(0))
    assert read_file(file, handwriting).label == "31.12-2026"


def test_boxes_are_in_the_files_own_pixels(handwriting):
    mask = photos.ink_mask(DIGITS["5"], np.random.default_rng(0), (4400, 3000))
    (five,) = read_file(photos.saved(photos.page(mask)), handwriting).characters
    assert five.box == pytest.approx(mask.getbbox(), abs=20)


def test_the_lighter_part_of_a_stroke_is_kept(handwriting):
    mask = np.array(photos.ink_mask(DIGITS["8"], np.random.default_rng(0)), float)
    left, _, right, _ = Image.fromarray(mask.astype(np.uint8)).getbbox()
    mask *= np.interp(np.arange(mask.shape[1]), [left, right], [0.25, 1])
    file = photos.saved(photos.page(Image.fromarray(mask.astype(np.uint8))))
    assert read_file(file, handwriting).label == "8"


@pytest.mark.parametrize("digit", "02368")
def test_thick_ink_on_the_border_is_kept(digit, handwriting):
    mask = photos.cropped(photos.ink_mask(DIGITS[digit], np.random.default_rng(0), pen=0.18))
    assert read_file(photos.saved(mask.resize((24, 32))), handwriting).label == digit


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "P", "I;16"])
def test_an_mnist_image_passes_through_unchanged(mode, small, handwriting):
    for image in small.images[:5]:
        deep = Image.fromarray(image.astype(np.uint16) * 257)
        picture = deep if mode == "I;16" else Image.fromarray(image).convert(mode)
        seen = look_at(BytesIO(photos.saved(picture)), "a", handwriting)
        np.testing.assert_array_equal(seen, image)


def test_a_dim_mnist_image_is_stretched(small, handwriting):
    seen = look_at(BytesIO(photos.saved(Image.fromarray(small.images[0] // 5))), "a", handwriting)
    np.testing.assert_allclose(seen, small.images[0], atol=6)


def test_enlarged_and_inverted_mnist_images_are_read(small, handwriting):
    large = [Image.fromarray(255 - image).resize((200, 200)) for image in small.images[:20]]
    labels = [read_file(photos.saved(picture), handwriting).label for picture in large]
    assert labels == [small.label(row) for row in range(20)]


def sheet_of(data):
    cells = np.pad(data.images[:120], [(0, 0), (4, 4), (2, 2)]).reshape(6, 20, 36, 32)
    return ImageOps.invert(Image.fromarray(cells.swapaxes(1, 2).reshape(6 * 36, 20 * 32)))


def test_a_sheet_of_real_digits_keeps_its_rows_and_columns(small, handwriting):
    rows = read_file(photos.saved(sheet_of(small)), handwriting).label.split("\n")
    assert [len(row) for row in rows] == [20] * 6
    assert np.mean([label == small.label(at) for at, label in enumerate("".join(rows))]) > 0.96


def test_too_many_marks_are_refused(small, tmp_path, monkeypatch):
    monkeypatch.setattr(seeing, "MAX_MARKS", 100)
    sheet_of(small).save(tmp_path / "sheet.png")
    with pytest.raises(InputError, match=r"sheet\.png.*limit of 100"):
        digitpad.predict(tmp_path / "sheet.png")


EMPTY_PAGES = {
    "white": lambda rng: photos.saved(Image.new("L", (300, 200), 255)),
    "black": lambda rng: photos.saved(Image.new("L", (300, 200))),
    "transparent": lambda rng: photos.saved(Image.new("RGBA", (300, 200))),
    "one pixel": lambda rng: photos.saved(Image.new("L", (1, 1))),
    "shadow": lambda rng: photos.photographed(
        Image.new("RGB", (640, 480), photos.PAPER), rng, True
    ),
    "specks": lambda rng: photos.photographed(photos.specked_paper(rng), rng),
    "ruled": lambda rng: photos.photographed(photos.ruled_paper(rng), rng, shadow=True),
    "squared": lambda rng: photos.photographed(photos.ruled_paper(rng, squared=True), rng),
}


@pytest.mark.parametrize("page", EMPTY_PAGES)
@pytest.mark.parametrize("seed", range(4))
def test_an_empty_page_has_no_digit(page, seed, handwriting):
    assert read_file(EMPTY_PAGES[page](np.random.default_rng(seed)), handwriting).label is None


def test_the_edges_of_an_empty_page_are_no_sure_number(handwriting):
    rng = np.random.default_rng(0)
    desk = photos.on_a_desk(Image.new("RGB", (640, 480), photos.PAPER), rng)
    assert read_file(photos.photographed(desk, rng), handwriting).unsure
