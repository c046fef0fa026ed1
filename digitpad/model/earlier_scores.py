"""A taught model has new weights, so the scores from its training are no longer its own."""

from dataclasses import replace

from digitpad.model.trained import SCORES, Model

BEFORE_TEACHING = "_before_teaching"  # this ends the name of a score that has been set aside
OUTDATED_BY_TEACHING = "objective", *SCORES


def with_scores_set_aside(model: Model) -> Model:
    """Return the model with "accuracy" renamed "accuracy_before_teaching", and so on."""
    results = dict(model.results)
    for name in OUTDATED_BY_TEACHING:
        if name in results:
            results[name + BEFORE_TEACHING] = results.pop(name)
    return replace(model, results=results)


def has_scores_set_aside(model: Model) -> bool:
    return any(name.endswith(BEFORE_TEACHING) for name in model.results)


def loss_in_training(model: Model) -> float:
    """Return the loss that the model's training ended with, on validation rows if it had any."""
    for name in ("validation_loss", "loss"):
        for key in (name, name + BEFORE_TEACHING):
            if key in model.results:
                return model.results[key]
    return 0.0


def name_for_curves(model: Model, name: str) -> str:
    """Return what to call a model's curves, which end where its training did."""
    return f"{name}, before teaching" if has_scores_set_aside(model) else name
