"""Make a figure of Why with no window, and read what any figure says and shows."""

from matplotlib.image import AxesImage

from digitpad.figures.page import texts_in
from digitpad.scenes.why.why_figure import plot_why
from digitpad.scenes.why.why_scene import WhyScene
from digitpad.scenes.why.why_state import WhyState

FLOW = [f"flow.{stage}" for stage in ("image", "weights", "evidence", "scores", "probabilities")]


class NoMemory:
    def get(self, key, default):
        return default

    def set(self, key, value):
        pass


def why_figure(model, image, parts=(*FLOW, "contrast"), **settings):
    scene = WhyScene(NoMemory(), lambda: model, lambda: image)
    scene.show(WhyState(**settings))
    digit = scene.explained()
    return plot_why(digit, parts, "Why", "Mine", digit.first)


def words_of(figure):
    """Every text of a figure, each on one line."""
    return [" ".join(text.get_text().split()) for text in texts_in(figure) if text.get_text()]


def pictures_in(artist):
    """Every picture in a figure or in some axes, in the order in which they were drawn."""
    return [image.get_array() for image in artist.findobj(AxesImage)]
