"""What a lesson's step can name in the window: each tab's views, and the things to point at."""

from typing import NamedTuple


class TabTargets(NamedTuple):
    views: tuple[str, ...]
    points: tuple[str, ...]
    """Each is a widget's id, and after a dot, a part of that widget."""


ON_THE_PAD = "canvas", "seen", "verdict", "probabilities", "model", "teach"
"""A step can point at these whatever its tab."""

# fmt: off
TAB_TARGETS = {
    "why": TabTargets(
        views=("flow", "features", "numbers"),
        points=("flow.image", "flow.weights", "flow.evidence", "flow.scores", "flow.probabilities",
                "contrast", "shift", "feature_pictures", "arithmetic", "loss_of_drawing")),
    "train": TabTargets(
        views=("curves", "log", "seconds", "settings"),
        points=("start", "step", "loss", "accuracy", "sweep_loss", "sweep_accuracy",
                "live_weights", "runs")),
    "descent": TabTargets(
        views=("numbers", "drawing"),
        points=("fitted_curve", "landscape", "parabola", "step_arithmetic", "distances",
                "descent_step", "descent_rate", "descent_l2", "worked_step.error",
                "worked_step.gradient", "worked_step.weights", "practice_step", "test_accuracy")),
    "weights": TabTargets(
        views=("classes", "features", "units"),
        points=("weights", "enlarged", "replay")),
    "mistakes": TabTargets(
        views=(),
        points=("confusion_matrix", "mistakes")),
    "boundary": TabTargets(
        views=(),
        points=("decision_regions", "degree", "boundary_hidden", "boundary_l2")),
    "data": TabTargets(
        views=("picture", "pixels", "scaled"),
        points=("images", "class_means", "row", "row_values", "one_hot")),
}
# fmt: on
