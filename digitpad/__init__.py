"""Read handwritten digits with softmax regression. Importing this needs no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

from digitpad.errors import DigitpadError

if TYPE_CHECKING:
    from digitpad.figures import plot_confusion, plot_curves, plot_sweep, plot_weights
    from digitpad.notebook import evaluate, load_data, load_model, predict, save_model, sweep, train

__version__ = "0.1.0"
__all__ = [
    "DigitpadError",
    "evaluate",
    "load_data",
    "load_model",
    "plot_confusion",
    "plot_curves",
    "plot_sweep",
    "plot_weights",
    "predict",
    "save_model",
    "sweep",
    "train",
]


def __getattr__(name: str) -> object:
    """NumPy loads on first use, so that the command line is ready for Ctrl-C before it does."""
    if name in __all__:
        module = "figures" if name.startswith("plot_") else "notebook"
        return getattr(import_module(f"digitpad.{module}"), name)
    raise AttributeError(f"module 'digitpad' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
