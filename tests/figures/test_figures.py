from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import digitpad
from digitpad.errors import InputError
from digitpad.figures.page import png_of, save_figure
from tests.support.figures import why_figure

ODD_NAMES = ["$x$", "<b>", r"$\oops{$", "_a"]


def texts(figure, tmp_path):
    save_figure(figure, tmp_path / "a.svg")
    return {
        "".join(text.itertext())
        for text in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")
    }


@pytest.mark.parametrize(
    "settings",
    [
        {"features": "pixels"},
        {"features": "quadratic", "family": "least-squares", "validation": 0},
        {"family": "one-vs-all", "classes": "3,8"},
        {"features": "upright", "hidden": 8},
    ],
)
def test_every_kind_of_model_has_titled_and_labelled_figures(settings, small):
    model = digitpad.train(small, epochs=2, limit=200, **settings)
    weights, curves = digitpad.plot_weights(model), digitpad.plot_curves(model)
    confusion = digitpad.plot_confusion(digitpad.evaluate(small, model, rows="all"))
    for figure in (weights, curves, confusion, why_figure(model, small.images[7])):
        assert (isinstance(figure, Figure), bool(figure.get_suptitle())) == (True, True)
        assert png_of(figure, dpi=20).startswith(b"\x89PNG")
    assert all(
        axes.get_xlabel() and axes.get_ylabel() for axes in (*curves.axes, confusion.axes[0])
    )
    assert all(figure.axes[-1].get_ylabel() for figure in (weights, confusion))  # the colour bars


def test_lines_are_named_by_what_differs(small, tmp_path):
    models = [digitpad.train(small, features="pixels", epochs=2, l2=l2) for l2 in (0, 0.01)]
    assert {"L2 0", "L2 0.01", "validation rows"} <= texts(digitpad.plot_curves(*models), tmp_path)


def test_users_words_stay_text(small, tmp_path):
    data = small.images[:80], [ODD_NAMES[row % 4] for row in range(80)]
    model = digitpad.train(data, features="pixels", epochs=1)
    for figure in (
        digitpad.plot_weights(model),
        digitpad.plot_confusion(digitpad.evaluate(data, model)),
        digitpad.plot_curves(*[model] * 4, names=ODD_NAMES),
        why_figure(model, small.images[0]),
    ):
        figure.savefig(tmp_path / "by-the-user.png", dpi=20)
        assert set(ODD_NAMES) <= texts(figure, tmp_path)


@pytest.mark.parametrize("ending", [".png", ".svg", ".pdf"])
def test_a_figure_replaces_only_another(ending, plain_pixels, tmp_path):
    figure, path = digitpad.plot_curves(plain_pixels), tmp_path / f"a{ending}"
    for _ in range(2):
        save_figure(figure, path)
    figure.savefig(path)
    with pytest.raises(InputError, match="would overwrite"):
        save_figure(figure, path)


def test_a_figure_is_on_white_whatever_the_users_style(plain_pixels, tmp_path):
    with matplotlib.rc_context({"savefig.facecolor": "black", "axes.facecolor": "black"}):
        save_figure(digitpad.plot_curves(plain_pixels), tmp_path / "a.png")
        assert matplotlib.rcParams["axes.facecolor"] == "black"
    with Image.open(tmp_path / "a.png") as picture:
        assert np.asarray(picture.convert("L")).mean() > 240
