"""Plug-ins: Python files of features and optimizers. Only a user's own choice ever runs one."""

import inspect
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.own.blame import OwnCodeError, blaming
from digitpad.own.features import OwnFeatures, feature_map_of
from digitpad.own.optimizers import OwnOptimizer, optimizer_of


@dataclass(frozen=True)
class Plugin:
    features: dict[str, type[OwnFeatures]]
    optimizers: dict[str, OwnOptimizer]

    def join(self) -> None:
        """From now on they can be named wherever the engine's own can."""
        FEATURE_MAPS.update(self.features)
        OPTIMIZERS.update(self.optimizers)


def run_plugin(path: Path) -> Plugin:
    """Its features are its functions of `images`, and its optimizers its classes with a `step`."""
    try:
        source, file = path.read_bytes(), str(path.absolute())
    except OSError as error:
        raise OwnCodeError(f"{path}: it cannot be read ({error.strerror}).") from None
    module = sys.modules[f"digitpad_plugin_{path.stem}"] = ModuleType(
        f"digitpad_plugin_{path.stem}"
    )
    module.__file__ = file
    with blaming(path.name, file):
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    own = [
        value
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
    ]
    features = [feature_map_of(each, file) for each in own if takes_images(each)]
    optimizers = [
        optimizer_of(each, file) for each in own if inspect.isclass(each) and hasattr(each, "step")
    ]
    if not (features or optimizers):
        raise OwnCodeError(
            f"{path}: it has no features, such as “def mine(images):”, and no optimizer, which is "
            "a class with a step method."
        )
    return Plugin({each.name: each for each in features}, {each.name: each for each in optimizers})


def takes_images(value: object) -> bool:
    if not inspect.isfunction(value):
        return False
    needed = [n for n, p in inspect.signature(value).parameters.items() if p.default is p.empty]
    return needed == ["images"]


def by_name(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {setting: named(setting, value) for setting, value in settings.items()}


def named(setting: str, value: Any) -> Any:
    """A function or an optimizer joins the engine's, and its name stands in its place."""
    if setting == "features" and callable(value):
        kind = feature_map_of(value)
        Plugin({kind.name: kind}, {}).join()
        return kind.name
    if setting == "optimizer" and not isinstance(value, str | None):
        optimizer = optimizer_of(value)
        Plugin({}, {optimizer.name: optimizer}).join()
        return optimizer.name
    return value


def files_needed(choices: Mapping[str, Any]) -> list[str]:
    parts = FEATURE_MAPS[choices["features"]], OPTIMIZERS[choices["optimizer"]]
    return list(dict.fromkeys(file for part in parts if (file := getattr(part, "plugin", ""))))
