"""The scene of Weights: the pictures that a state shows of a model, and what is said of them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from digitpad.engine.arrays import Array
from digitpad.model.explanation import class_pictures, class_weights
from digitpad.model.model_words import feature_words, weights_note
from digitpad.model.trained import Model
from digitpad.scenes.scene import Remembering, Scene
from digitpad.scenes.weights.weights_state import WeightsState, views_of
from digitpad.wording import signed

SCORE_ENDS = "lowers the score", "raises the score"
UNIT_ENDS = "turns it off", "turns it on"


class WeightsScene(Scene[WeightsState]):
    """A state that outlives each model: a comparison comes back with any that has its classes."""

    def __init__(self, memory: Remembering, model: Callable[[], Model]) -> None:
        super().__init__(WeightsState, memory)
        self._model = model

    @property
    def in_effect(self) -> WeightsState:
        return self.state.suited_to(self._model())

    def offered(self, name: str) -> Mapping[str, str]:
        if name == "view":
            return views_of(self._model())
        return {label: label for label in self._model().classes}

    def change(self, **values: Any) -> None:
        if "enlarged" in values or "minus" in values:  # the other box keeps the class that it shows
            shown = self.in_effect
            values = {"enlarged": shown.enlarged, "minus": shown.minus, **values}
        super().change(**values)


class Exhibit(NamedTuple):
    """Some pictures of weights, with the words that go with them."""

    title: str
    note: str
    pictures: Sequence[Array] | Array
    captions: Sequence[str] = ()
    ends: tuple[str, str] = SCORE_ENDS
    """What a negative weight does, and what a positive one does."""


# Each function below takes a state that is suited to its model.


def overview(state: WeightsState, model: Model) -> Exhibit:
    """A picture for each class, each kind of feature or each hidden unit."""
    if state.view == "units":
        title = "What each hidden unit looks for"
        note = "Nobody designed these: they were learnt."
        pictures = model.feature_map.pictures(model.layers[0].weights)
        return Exhibit(title, note, pictures, ends=UNIT_ENDS)
    if state.view == "features":
        title = f"The true weights of {compared_name(state)}"
        note = feature_words(model.feature_map).tiles
        tiles = model.feature_map.tiles(compared_weights(state, model))
        return Exhibit(title, note, list(tiles.values()), list(tiles))

    pictures, captions = class_pictures(model)
    if len(model.classes) == 2:
        first, second = model.classes
        ends = f"speaks for {first}", f"speaks for {second}"
        title = f"What tells {second} from {first}"
        return Exhibit(title, weights_note(model), pictures, captions, ends)
    return Exhibit("What each class looks for", weights_note(model), pictures, captions)


def close_up(state: WeightsState, model: Model) -> Exhibit:
    """The one picture that is enlarged: a hidden unit, a class, or one class minus another."""
    if state.view == "units":
        pictures = model.feature_map.pictures(model.layers[0].weights[:, [state.unit]])
        title = f"Hidden unit {state.unit + 1}"
        return Exhibit(title, votes_of_unit(model, state.unit), pictures, ends=UNIT_ENDS)

    pictures = model.feature_map.pictures(compared_weights(state, model)[:, None])
    if state.minus:
        title = f"What tells {state.enlarged} from {state.minus}"
        note = "Only this difference decides between the two."
        return Exhibit(title, note, pictures, ends=(f"for {state.minus}", f"for {state.enlarged}"))
    title = f"A closer look at {state.enlarged}"
    note = "Subtract another class to see what tells the two apart."
    ends = f"against {state.enlarged}", f"for {state.enlarged}"
    return Exhibit(title, note, pictures, ends=ends)


def compared_name(state: WeightsState) -> str:
    return f"{state.enlarged} − {state.minus}" if state.minus else state.enlarged


def compared_weights(state: WeightsState, model: Model) -> Array:
    """The enlarged class's weight for each feature, less that of the class to subtract."""
    weights = dict(zip(model.classes, class_weights(model).T, strict=True))
    subtracted = weights[state.minus] if state.minus else 0
    compared: Array = weights[state.enlarged] - subtracted
    return compared


def votes_of_unit(model: Model, unit: int) -> str:
    """A sentence on the classes whose scores a hidden unit raises and lowers the most."""
    votes = model.weights[unit]

    def vote_for(target: int) -> str:
        return f"{model.classes[target]} ({signed(votes[target])})"

    most = vote_for(int(votes.argmax()))
    least = vote_for(int(votes.argmin()))
    return f"When it is on, it speaks most for {most}, and most against {least}."
