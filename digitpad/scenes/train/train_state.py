"""The state of Train."""

from dataclasses import dataclass

from digitpad.scenes.view_state import ViewState, view_setting

NAMED_VIEWS = {
    "log": {"scale": "log"},
    "seconds": {"against": "seconds", "scale": "log"},
    "settings": {"panel": "settings"},
}
"""The settings that a lesson's `view` of Train stands for."""


@dataclass(frozen=True)
class TrainState(ViewState):
    """The axes of the curves, and which controls are unfolded. The runs are no part of it."""

    id = "train"

    # fmt: off
    against: str = view_setting(
        "Against", "What the curves are plotted against.", "epochs",
        options={"epochs": "Against epochs", "seconds": "Against seconds"})
    scale: str = view_setting(
        "Scale", "On a log scale, accuracy turns into errors.", "linear",
        options={"linear": "Linear scale", "log": "Log scale"})
    panel: str = view_setting(
        "Panel", "The controls that are unfolded.", "none",
        options={"none": "None", "settings": "Settings", "sweep": "Sweep", "runs": "Runs"})
    # fmt: on

    @property
    def is_log(self) -> bool:
        return self.scale == "log"
