"""The state of Weights."""

import sys
from dataclasses import dataclass, replace
from typing import Self

from digitpad.model.model_words import feature_words
from digitpad.model.trained import Model
from digitpad.scenes.view_state import ViewState, number, recorded, view_setting

VIEW_CAPTIONS = {
    "classes": "Classes",
    "features": "Features",
    "units": "Hidden units",
    "compare": "Compare",
}


def views_of(model: Model) -> dict[str, str]:
    """The views that have something to show for a model, with their captions."""
    views = {"classes": VIEW_CAPTIONS["classes"]}
    tiles_title = feature_words(model.feature_map).tiles_title
    if tiles_title:
        views["features"] = tiles_title
    if model.hidden:
        views["units"] = VIEW_CAPTIONS["units"]
    return views | {"compare": VIEW_CAPTIONS["compare"]}


@dataclass(frozen=True)
class WeightsState(ViewState):
    """Which weights are in view, and which two classes are compared. It holds for any model."""

    id = "weights"

    # fmt: off
    view: str = view_setting(
        "View", "Which weights to show.", "classes", options=VIEW_CAPTIONS)
    enlarged: str = view_setting("Enlarge", "The class to enlarge.", "")
    minus: str = view_setting(
        "Minus", "A class to subtract, to see what tells the two apart.", "", blank="nothing")
    # fmt: on

    unit: int = recorded(0, number(0, sys.maxsize, int))
    """The hidden unit that is enlarged, counted from 0."""

    def suited_to(self, model: Model) -> Self:
        """The state with the usual choice for any view, class or unit that a model lacks."""
        state = replace(self, unit=min(self.unit, max(model.hidden - 1, 0)))
        if self.view not in views_of(model):
            state = replace(state, view="classes")
        if self.enlarged in model.classes and self.minus in ("", *model.classes):
            return state
        if len(model.classes) == 2:  # only their difference matters
            return replace(state, enlarged=model.classes[1], minus=model.classes[0])
        return replace(state, enlarged=model.classes[0], minus="")
