"""Read handwritten digits with softmax regression. Importing this needs no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING

from digitpad.errors import DigitpadError

if TYPE_CHECKING:
    from digitpad.notebook import evaluate, load_data, load_model, predict, save_model, train

__version__ = "0.1.0"
__all__ = ["DigitpadError", "evaluate", "load_data", "load_model", "predict", "save_model", "train"]


def __getattr__(name: str) -> object:
    """NumPy loads on first use, so that the command line is ready for Ctrl-C before it does."""
    if name in __all__:
        return getattr(import_module("digitpad.notebook"), name)
    raise AttributeError(f"module 'digitpad' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
