import numpy as np
import pytest
from matplotlib.text import Text

import digitpad
from digitpad.dataset import Dataset


def texts_of(figure):
    return [" ".join(text.get_text().split()) for text in figure.findobj(Text)]


def test_a_sweep_has_a_row_for_each_model_on_its_own_scale(small):
    sweep = digitpad.sweep(small, over={"l2": [0.01, 1]}, features="pixels", limit=200)
    models = [point.model for point in sweep]
    for figure in (digitpad.plot_weights(sweep), digitpad.plot_weights(*models)):
        images = figure.axes[0].images
        drawn = np.array([image.get_array() for image in images]).reshape(2, 10, 784)
        assert drawn == pytest.approx(np.array([model.weights.T for model in models]))
        assert images[0].get_clim()[1] > 3 * images[10].get_clim()[1]
        assert {"Two models that differ in L2", "L2 0.01", "L2 1"} <= set(texts_of(figure))


def test_a_sweeps_diverged_run_is_said_to_have_no_weights(small):
    over = {"learning_rate": [0.1, 1e9]}
    sweep = digitpad.sweep(small, over=over, features="pixels", limit=100, l2=1, epochs=3)
    figure = digitpad.plot_weights(sweep)
    assert len(figure.axes[0].images) == 10
    assert any("diverged" in text for text in texts_of(figure))


def test_of_many_classes_the_figure_says_which_it_shows(small):
    data = Dataset.of("many", small.images[:500], [str(row % 250) for row in range(500)])
    model = digitpad.train(data, features="pixels", optimizer="gd", epochs=1)
    texts = texts_of(digitpad.plot_weights(model, model, names=["$a$", "b"]))
    assert "$a$" in texts
    assert any("Classes 1–13 of 250" in text for text in texts)


def test_what_is_no_model_is_refused(plain_pixels):
    for models, names in (([], ()), ([[plain_pixels]], ()), ([plain_pixels] * 2, ["one"])):
        with pytest.raises(digitpad.DigitpadError):
            digitpad.plot_weights(*models, names=names)
