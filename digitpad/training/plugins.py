"""Plug-ins: Python files of features and optimizers. Only a user's own choice ever runs one."""

import inspect
import sys
from pathlib import Path
from types import ModuleType

from digitpad.model.blame import OwnCodeError, blaming
from digitpad.model.own_features import feature_map_of
from digitpad.training.catalogue import Catalogue
from digitpad.training.own_optimizers import optimizer_of
from digitpad.training.recipe import Recipe


def run_plugin(path: Path) -> Catalogue:
    """A file's parts: its functions of `images` as features, and its classes that have a `step`."""
    file = str(path.absolute())
    module = run_file(path)
    defined = [
        value
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
    ]
    features = [feature_map_of(value, file) for value in defined if takes_images(value)]
    optimizers = [optimizer_of(value, file) for value in defined if takes_steps(value)]
    if not (features or optimizers):
        raise OwnCodeError(
            f"{path}: it has no features, such as “def mine(images):”, and no optimizer, which is "
            "a class with a step method."
        )
    return Catalogue({part.id: part for part in features}, {part.id: part for part in optimizers})


def run_file(path: Path) -> ModuleType:
    """Run a Python file afresh, so that an edit to it always takes effect."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise OwnCodeError(f"{path}: it cannot be read ({error.strerror}).") from None
    file = str(path.absolute())
    module = ModuleType(f"digitpad_plugin_{path.stem}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    with blaming(path.name, file):
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def takes_images(value: object) -> bool:
    """Whether it is a function that needs one argument, called `images`."""
    if not inspect.isfunction(value):
        return False
    parameters = inspect.signature(value).parameters.values()
    needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    return needed == ["images"]


def takes_steps(value: object) -> bool:
    return inspect.isclass(value) and hasattr(value, "step")


def files_needed(recipe: Recipe) -> list[str]:
    """The plug-ins that a recipe's parts come from."""
    files = [getattr(part, "plugin", "") for part in (recipe.features, recipe.optimizer)]
    return [file for file in dict.fromkeys(files) if file]
