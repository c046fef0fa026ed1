from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from digitpad.files.intake import read_picture
from digitpad.ink.strokes import render
from tests.support import photos
from tests.support.drawings import DIGITS


def read(file):
    return read_picture(BytesIO(file), "picture")


@pytest.mark.parametrize("nuisance", photos.NUISANCES)
@pytest.mark.parametrize("digit", "157")
def test_a_picture_gives_nearly_the_pads_image(nuisance, digit, handwriting):
    image = read(photos.NUISANCES[nuisance](DIGITS[digit], np.random.default_rng(0)))
    assert np.corrcoef(image.ravel(), render(DIGITS[digit]).ravel())[0, 1] > 0.9
    assert handwriting.read(image[None])[0].label == digit


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "P", "I;16"])
def test_an_mnist_image_passes_through_unchanged(mode, small):
    for image in small.images[:5]:
        deep = Image.fromarray(image.astype(np.uint16) * 257)
        picture = deep if mode == "I;16" else Image.fromarray(image).convert(mode)
        np.testing.assert_array_equal(read(photos.saved(picture)), image)


def test_enlarged_and_inverted_mnist_images_are_read(small, handwriting):
    large = [Image.fromarray(255 - image).resize((200, 200)) for image in small.images[:20]]
    readings = handwriting.read(np.array([read(photos.saved(picture)) for picture in large]))
    assert [reading.label for reading in readings] == [small.label(row) for row in range(20)]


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
@pytest.mark.parametrize("seed", range(2))
def test_an_empty_page_has_no_digit(page, seed):
    assert not read(EMPTY_PAGES[page](np.random.default_rng(seed))).any()
