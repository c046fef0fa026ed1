"""What a lesson's step can name: each tab's views, parts and things to point at."""

from typing import NamedTuple


class TabTargets(NamedTuple):
    views: tuple[str, ...]
    points: tuple[str, ...]
    """Each is a widget's id, and after a dot, a part of that widget."""
    parts: tuple[str, ...]
    """What a step can show without the rest of the tab."""


ON_THE_PAD = "canvas", "seen", "verdict", "probabilities", "model", "teach"
"""A step can point at these whatever its tab."""

PAD_PARTS = "pad", "verdict", "probabilities", "seen"
"""A step can show these whatever its tab."""

WHOLE_TAB = "tab"
"""This stands for all of the step's tab, which can so be shown without the pad."""

# fmt: off
CONTROL_PARTS = (
    "shift", "start", "form.rate", "form.batch_size", "form.l2", "form.limit", "replay",
    "descent_step", "descent_rate", "descent_l2", "descent_optimizer", "descent_family",
    "throw_point", "practice_step", "practice_feed",
    "degree", "boundary_hidden", "boundary_l2", "boundary_points")
"""The parts that are only controls, and so have no figure."""

TAB_TARGETS = {
    "why": TabTargets(
        views=("flow", "features", "numbers"),
        points=("flow.image", "flow.weights", "flow.evidence", "flow.scores", "flow.probabilities",
                "contrast", "shift", "feature_pictures", "arithmetic", "loss_of_drawing"),
        parts=("flow.image", "flow.weights", "flow.evidence", "flow.scores", "flow.probabilities",
               "shift", "contrast", "feature_pictures", "arithmetic")),
    "train": TabTargets(
        views=("curves", "log", "seconds", "settings"),
        points=("start", "step", "loss", "accuracy", "sweep_loss", "sweep_accuracy",
                "live_weights", "runs"),
        parts=("loss", "accuracy", "sweep_loss", "sweep_accuracy", "live_weights", "start",
               "form.rate", "form.batch_size", "form.l2", "form.limit")),
    "descent": TabTargets(
        views=("numbers", "drawing", "hand"),
        points=("fitted_curve", "landscape", "parabola", "step_arithmetic", "distances",
                "descent_step", "descent_rate", "descent_l2", "worked_step.error",
                "worked_step.gradient", "worked_step.weights", "practice_step", "test_accuracy"),
        parts=("fitted_curve", "landscape", "parabola", "step_arithmetic", "distances",
               "descent_step", "descent_rate", "descent_l2", "descent_optimizer", "descent_family",
               "throw_point",
               "worked_step.probabilities", "worked_step.error", "worked_step.gradient",
               "worked_step.weights", "practice_step", "practice_feed", "test_accuracy",
               "hand.weights", "hand.softmax", "hand.switches", "hand.sigmoid", "hand.likelihood",
               "hand.loss", "hand.slope", "hand.score_slopes", "hand.weight_slopes", "hand.chain",
               "hand.shapes", "hand.step")),
    "weights": TabTargets(
        views=("classes", "features", "units", "compare"),
        points=("weights", "enlarged", "replay", "compared_rows", "put_right", "gone_wrong"),
        parts=("weights", "enlarged", "replay", "compared_rows", "disagreements")),
    "mistakes": TabTargets(
        views=(),
        points=("confusion_matrix", "mistakes"),
        parts=("confusion_matrix", "mistakes", "class_scores")),
    "boundary": TabTargets(
        views=(),
        points=("decision_regions", "degree", "boundary_hidden", "boundary_l2"),
        parts=("decision_regions", "degree", "boundary_hidden", "boundary_l2", "boundary_points")),
    "data": TabTargets(
        views=("picture", "pixels", "scaled"),
        points=("images", "class_means", "row", "row_values", "one_hot"),
        parts=("images", "row", "row_values", "one_hot", "class_means")),
    "code": TabTargets(
        views=(),
        points=("code_editor", "check_code", "train_code"),
        parts=("code.editor", "code.findings", "code.training", "code.reading")),
}
# fmt: on
