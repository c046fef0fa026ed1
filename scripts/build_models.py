"""Rebuild the shipped models from the project alone: `python scripts/build_models.py [sorter]`.

The sorter takes about ten minutes on two cores. It depends on Handwriting, so it is built last.
"""

import sys

import digitpad
from digitpad.model.packing import handwriting
from digitpad.places import SORTER
from digitpad.store.library import SHIPPED
from digitpad.training.recipe import PRESETS
from digitpad.training.sorter.building import build_sorter

# Plain pixels is the textbook's reference fit, so it takes all 60,000 rows.
CHANGES = {"Plain pixels": {"validation": 0}}


def build_digit_models():
    for name, path in SHIPPED.items():
        model = digitpad.train(**PRESETS[name], **CHANGES.get(name, {}))
        digitpad.save_model(model, path)
        print(f"{name}: objective {model.results['objective']:.5f}")
    handwriting.cache_clear()


if __name__ == "__main__":
    if sys.argv[1:] != ["sorter"]:
        build_digit_models()
    build_sorter().save(SORTER)
