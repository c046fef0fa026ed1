"""The figure of Weights."""

from matplotlib.figure import Figure

from digitpad.figures.model_note import model_note
from digitpad.figures.weight_pictures import plot_pictures
from digitpad.model.explanation import class_pictures
from digitpad.model.model_words import weights_note
from digitpad.model.trained import Model
from digitpad.scenes.weights.weights_scene import Exhibit, close_up, compared_name, overview
from digitpad.scenes.weights.weights_state import WeightsState


def plot_weights_view(
    state: WeightsState, model: Model, name: str = "", is_close_up_alone: bool = False
) -> Figure:
    """Draw what a state shows of the model with this name. The state must be suited to it."""
    if is_close_up_alone:
        exhibit = close_up(state, model)
        if state.view != "units":  # its own note speaks of the window's controls
            exhibit = exhibit._replace(note=weights_note(model))
    elif state.view == "classes" and state.minus and len(model.classes) > 2:
        exhibit = difference(state, model)
    else:
        exhibit = overview(state, model)
    note = f"{exhibit.note}\n{model_note(model, name)}"
    return plot_pictures(exhibit.pictures, exhibit.captions, exhibit.title, note)


def difference(state: WeightsState, model: Model) -> Exhibit:
    """The two classes that are compared, and then their difference."""
    every_picture, labels = class_pictures(model)
    compared = state.enlarged, state.minus
    enlarged = close_up(state, model)
    pictures = [*(every_picture[labels.index(label)] for label in compared), *enlarged.pictures]
    captions = [*compared, compared_name(state)]
    return Exhibit(enlarged.title, f"{enlarged.note} {weights_note(model)}", pictures, captions)
