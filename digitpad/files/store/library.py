"""Models by name: the shipped ones, and the user's own in their data folder."""

import re
from os import PathLike
from pathlib import Path
from urllib.parse import unquote

from digitpad.errors import InputError
from digitpad.files.outputs import changing
from digitpad.files.places import RESOURCES, home
from digitpad.files.store.models import read_model, write_model
from digitpad.reading.model import Model

DEFAULT = "Handwriting"
LAST_RUN = "Last run"
SHIPPED = {
    DEFAULT: RESOURCES / "models" / "handwriting.npz",
    "Plain pixels": RESOURCES / "models" / "plain-pixels.npz",
}
MAX_NAME = 60


def folder() -> Path:
    return home() / "models"


def paths() -> dict[str, Path]:
    saved = {unquote(path.stem): path for path in sorted(folder().glob("[!.]*.npz"))}
    return SHIPPED | {name: path for name, path in saved.items() if name not in SHIPPED}


def find(name_or_path: str | PathLike[str]) -> Path:
    path = Path(name_or_path)
    return path if path.is_file() else paths().get(str(name_or_path), path)


def load(name_or_path: str | PathLike[str]) -> Model:
    return read_model(find(name_or_path))


def is_taken(name: str) -> bool:
    """Letter case does not tell names apart, because on many disks it does not tell files apart."""
    return name.casefold() in {taken.casefold() for taken in (*paths(), LAST_RUN)}


def free_name(wanted: str) -> str:
    name, number = wanted[:MAX_NAME], 1
    while is_taken(name):
        name = f"{wanted[: MAX_NAME - 5]} {(number := number + 1)}"
    return name


def save(model: Model, name: str, replace: bool = False) -> None:
    path = path_for(name) if replace else new_path(name)
    with changing(path):
        folder().mkdir(parents=True, exist_ok=True)
    write_model(model, path, kind=None)


def rename(old: str, new: str) -> None:
    path = own_path(old)
    with changing(path):
        only_case_differs = new.casefold() == old.casefold() != LAST_RUN.casefold()
        path.rename(path_for(new) if only_case_differs else new_path(new))


def delete(name: str) -> None:
    with changing(path := own_path(name)):
        path.unlink()


def path_for(name: str) -> Path:
    """The name is text, never a path: what a file name cannot hold is written as %2F and so on."""
    if not name.strip() or len(name) > MAX_NAME:
        raise InputError(f"A model’s name needs from 1 to {MAX_NAME} characters.")
    escaped = re.sub(r'^\.|[\x00-\x1f%/\\:*?"<>|]', lambda found: f"%{ord(found[0]):02X}", name)
    return folder() / f"{escaped}.npz"


def new_path(name: str) -> Path:
    if is_taken(name):
        raise InputError(f"The name “{name}” is taken; choose another.")
    return path_for(name)


def own_path(name: str) -> Path:
    if name in SHIPPED or name not in paths():
        raise InputError(f"“{name}” is not one of your saved models.")
    return paths()[name]
