"""The figure of Weights."""

from matplotlib.figure import Figure

from digitpad.figures.weight_pictures import FOR_AND_AGAINST, plot_pictures, plot_weights
from digitpad.model.explanation import class_pictures
from digitpad.model.trained import Model
from digitpad.scenes.weights.weights_scene import close_up, compared_name, overview
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.wording import weights_note


def plot_weights_view(state: WeightsState, model: Model) -> Figure:
    """Draw what a state shows of a model. The state must be suited to that model."""
    if state.view != "classes":
        title, note, pictures, captions, _ = overview(state, model)
        return plot_pictures(pictures, captions, title, note, FOR_AND_AGAINST)
    if state.minus and len(model.classes) > 2:
        return plot_difference(state, model)
    return plot_weights(model)


def plot_difference(state: WeightsState, model: Model) -> Figure:
    """Draw the two classes that are compared, and then their difference."""
    every_picture, labels = class_pictures(model)
    compared = state.enlarged, state.minus
    difference = close_up(state, model)
    pictures = [*(every_picture[labels.index(label)] for label in compared), *difference.pictures]
    captions = [*compared, compared_name(state)]
    note = f"{difference.note} {weights_note(model)}"
    return plot_pictures(pictures, captions, difference.title, note, FOR_AND_AGAINST)
