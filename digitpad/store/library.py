"""Models by name: the shipped ones, those that the user saved, and their runs' models."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from urllib.parse import unquote

from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.places import HANDWRITING, PLAIN_PIXELS, home
from digitpad.store.model_files import read_model, write_model
from digitpad.store.run_names import run_called
from digitpad.store.run_store import MAX_NAME, RunStore
from digitpad.store.writing import changing

DEFAULT = "Handwriting"
LAST_RUN = "Last run"
WINDOWS_DEVICE = r"(?i:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)"
# A leading dot, the first letter of a name that Windows keeps, or a character that some disk bars.
UNFIT_FOR_A_FILE_NAME = re.compile(rf'^\.|(?={WINDOWS_DEVICE})^.|[\x00-\x1f%/\\:*?"<>|]')
SHIPPED = {DEFAULT: HANDWRITING, "Plain pixels": PLAIN_PIXELS}


def folder() -> Path:
    return home() / "models"


def paths() -> dict[str, Path]:
    """The file of each shipped and saved model, by its name."""
    saved = {unquote(path.stem): path for path in sorted(folder().glob("[!.]*.npz"))}
    return SHIPPED | {name: path for name, path in saved.items() if name not in SHIPPED}


def find(name_or_path: str | PathLike[str]) -> Path:
    """The file that is meant: one at that path, or else a model's or a run's of that name."""
    name = str(name_or_path)
    path = Path(name_or_path)
    if path.is_file():
        return path
    if name == LAST_RUN:
        return run_named(name) or paths().get(name, path)
    return paths().get(name) or run_named(name) or path


def run_named(name: str) -> Path | None:
    store = RunStore()
    if name == LAST_RUN:
        run = next((run for run in store.newest_first() if run.can_be_last), None)
    else:
        run = run_called(name, list(store.newest_first()), model_names())
    return store.model_path(run.id) if run else None


def load(name_or_path: str | PathLike[str], feature_maps: FeatureMaps = FEATURE_MAPS) -> Model:
    return read_model(find(name_or_path), feature_maps)


def model_names() -> list[str]:
    return [*paths(), LAST_RUN]


def is_among(name: str, names: Iterable[str]) -> bool:
    """Whether the name is one of those in any letter case, which many disks do not tell apart."""
    return name.casefold() in {other.casefold() for other in names}


def is_taken(name: str) -> bool:
    """Whether a model has this name, or the user has given it to a run."""
    run_names = [run.name for run in RunStore().newest_first() if run.is_named]
    return is_among(name, model_names() + run_names)


def free_name(wanted: str) -> str:
    """The name, with a number after it if a model or one of the user's runs goes by it."""
    run_names = [run.name for run in RunStore().newest_first() if not run.has_imported_name]
    taken = model_names() + run_names
    name = wanted[:MAX_NAME]
    number = 1
    while is_among(name, taken):
        number += 1
        name = f"{wanted[: MAX_NAME - 5]} {number}"
    return name


def save(model: Model, name: str) -> None:
    path = new_path(name)
    with changing(path):
        folder().mkdir(parents=True, exist_ok=True)
    write_model(model, path, kind=None)


def rename(old: str, new: str) -> None:
    path = own_path(old)
    with changing(path):
        # A model may take its own name in another case, unless that name is kept for runs.
        is_own_name = is_among(new, [old]) and not is_among(new, [LAST_RUN])
        path.rename(path_for(new) if is_own_name else new_path(new))


def check_name(name: str) -> None:
    if not name.strip() or len(name) > MAX_NAME:
        raise InputError(f"A name needs from 1 to {MAX_NAME} characters.")


def path_for(name: str) -> Path:
    """Where a model of that name is saved. What a file name cannot hold becomes %2F and so on."""
    check_name(name)
    escaped = UNFIT_FOR_A_FILE_NAME.sub(lambda match: f"%{ord(match[0]):02X}", name)
    return folder() / f"{escaped}.npz"


def new_path(name: str) -> Path:
    """Where to save a new model. A name that is taken is refused."""
    if is_taken(name):
        raise InputError(f"The name “{name}” is taken; choose another.")
    return path_for(name)


def own_path(name: str) -> Path:
    """The file of a model that the user saved, and so may rename or delete."""
    if name in SHIPPED or name not in paths():
        raise InputError(f"“{name}” is not one of your saved models.")
    return paths()[name]
