"""Rebuild the shipped models from the project alone: `python scripts/build_models.py`."""

import digitpad
from digitpad.store.library import SHIPPED
from digitpad.training.recipe import PRESETS

# Plain pixels is the textbook's reference fit, so it takes all 60,000 rows.
CHANGES = {"Plain pixels": {"validation": 0}}

for name, path in SHIPPED.items():
    model = digitpad.train(**PRESETS[name], **CHANGES.get(name, {}))
    digitpad.save_model(model, path)
    print(f"{name}: objective {model.results['objective']:.5f}")
