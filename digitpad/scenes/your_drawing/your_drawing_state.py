"""The state of Your drawing."""

from dataclasses import dataclass

from digitpad.scenes.view_state import ViewState, view_setting


@dataclass(frozen=True)
class YourDrawingState(ViewState):
    """How the practice copy learns. What it has learnt lasts only if it is kept as a run."""

    id = "your_drawing"

    # fmt: off
    start: str = view_setting(
        "Start", "The weights to start from.",
        "zero", options={"zero": "From zero", "model": "From the model"})
    label: str = view_setting("Label", "What you really drew.", "", caption="The true class")
    rate: float = view_setting(
        "Learning rate", "How hard each drawing is pressed in.",
        0.01, float, 1e-5, 10, caption="Rate",
        stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5))

    # A lesson's opening moves, which `OnlineLearner.set_up` makes.
    steps: int = view_setting("Steps", "How many to take on the drawing.", 0, int, 0, 60)
    feed: int = view_setting("Digits", "How many of MNIST’s to learn from.", 0, int, 0, 10_000)
    # fmt: on
