"""Read handwritten digits with softmax regression. Importing this needs no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

from digitpad.errors import DigitpadError
from digitpad.remarks import DigitpadWarning

if TYPE_CHECKING:
    from digitpad.api import (
        cross_validate,
        evaluate,
        export,
        load_data,
        load_model,
        load_plugin,
        predict,
        save_model,
        sweep,
        train,
    )
    from digitpad.course.homework.checker.report import check
    from digitpad.course.homework.own_gradient.gradient_check import check_gradient
    from digitpad.engine.optimizers import Optimizer, Step
    from digitpad.figures.charts import plot_curves, plot_sweep
    from digitpad.figures.confusion_figure import plot_confusion
    from digitpad.figures.weight_pictures import plot_weights

__version__ = "0.3.0"
__all__ = [
    "DigitpadError",
    "DigitpadWarning",
    "Optimizer",
    "Step",
    "check",
    "check_gradient",
    "cross_validate",
    "evaluate",
    "export",
    "load_data",
    "load_model",
    "load_plugin",
    "plot_confusion",
    "plot_curves",
    "plot_sweep",
    "plot_weights",
    "predict",
    "save_model",
    "sweep",
    "train",
]
# Where each name comes from, if not from the module `api`.
_ELSEWHERE = {
    "Optimizer": "engine.optimizers",
    "Step": "engine.optimizers",
    "check": "course.homework.checker.report",
    "check_gradient": "course.homework.own_gradient.gradient_check",
    "plot_confusion": "figures.confusion_figure",
    "plot_curves": "figures.charts",
    "plot_sweep": "figures.charts",
    "plot_weights": "figures.weight_pictures",
}


def __getattr__(name: str) -> object:
    """NumPy loads on first use, so that the command line is ready for Ctrl-C before it does."""
    if name in __all__:
        module = import_module(f"digitpad.{_ELSEWHERE.get(name, 'api')}")
        return getattr(module, name)
    raise AttributeError(f"module 'digitpad' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
