"""The quick sweep over L2 that shows why a model's weights look noisy."""

from collections.abc import Sequence

from digitpad.model.trained import Model
from digitpad.training.catalogue import Catalogue
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace.data_source import Source
from digitpad.workspace.runs import Runs
from digitpad.workspace.trainer import Order

L2_VALUES = 1e-6, 1e-4, 1e-2, 0.1, 1, 10
NOISY_AND_SMOOTH = 0, 2  # the two rows that are picked to begin with
MOST_ROWS = 5000  # so that the whole sweep takes a few seconds


def l2_orders(model: Model, source: Source, catalogue: Catalogue) -> list[Order]:
    """Order the same kind of model on the same data, under growing L2. Call this in a job."""
    data = source.load("training")
    limit = min(getattr(model.recipe, "limit", None) or MOST_ROWS, MOST_ROWS)
    shared_classes = tuple(label for label in model.classes if label in data.classes)
    choices = {
        "family": model.family.id,
        "features": model.feature_map.id,
        "limit": limit if limit < len(data) else None,
        "classes": shared_classes if len(shared_classes) < len(data.classes) else None,
        "styles": 0,
    }
    recipes = SweepPlan("l2", choices, catalogue, data).recipes(L2_VALUES)
    return [Order(recipe, source) for recipe in recipes]


def sweep_that_fulfils(orders: Sequence[Order], runs: Runs) -> str:
    """The group of a sweep that has trained just these orders, or "" if there is none.

    Only MNIST is sure to be as it was, so other data is always trained on again.
    """
    if orders[0].source.kind != "mnist":
        return ""
    records = [order.record("", 0) for order in orders]
    wanted = [(record.recipe, record.source) for record in records]
    for group in dict.fromkeys(run.record.group for run in runs.all if run.record.swept):
        if wanted == [(run.record.recipe, run.record.source) for run in runs.of_group(group)]:
            return group
    return ""
