import numpy as np

from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from tests.support.drawings import LETTERS


def test_teaching_one_class_does_not_make_it_the_answer_to_everything(plain_pixels, small):
    def eights_read_by(model):
        return sum(reading.label == "8" for reading in model.read(small.images))

    taught = teach(plain_pixels, [Drawing(LETTERS["W"], "8")] * 30)

    image = render(LETTERS["W"], plain_pixels.pen)[np.newaxis]
    assert plain_pixels.read(image)[0].label != "8"
    assert taught.read(image)[0].label == "8"
    assert eights_read_by(taught) < 1.2 * eights_read_by(plain_pixels)
