"""Read handwritten digits with softmax regression. Importing this needs no Qt."""

from digitpad.errors import DigitpadError
from digitpad.notebook import evaluate, load_data, load_model, predict, save_model, train

__version__ = "0.1.0"
__all__ = ["DigitpadError", "evaluate", "load_data", "load_model", "predict", "save_model", "train"]
