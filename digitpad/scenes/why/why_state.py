"""The state of Why."""

from dataclasses import dataclass

from digitpad.scenes.view_state import ViewState, view_setting

VIEW_CAPTIONS = {"flow": "Flow", "features": "Features", "numbers": "Numbers"}
SHIFTS = tuple(halves / 2 for halves in range(-20, 21))


@dataclass(frozen=True)
class WhyState(ViewState):
    """Which page is in view, and which two classes are compared. It holds for any model."""

    id = "why"

    # fmt: off
    view: str = view_setting(
        "What to show", "How to show the reading.", "flow", options=VIEW_CAPTIONS)
    this: str = view_setting("This class", "The class to explain.", "")
    that: str = view_setting("That class", "The class to compare it with.", "")
    shift: float = view_setting(
        "Add to every score", "Drag it, and watch the probabilities.", 0.0, float,
        SHIFTS[0], SHIFTS[-1], stops=SHIFTS)
    # fmt: on
