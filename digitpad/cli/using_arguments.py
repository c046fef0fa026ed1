"""What several commands do with their arguments."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from digitpad.cli.terminal import say
from digitpad.dataset import Split
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store import library
from digitpad.store.edit_store import MNIST_ID, EditStore, data_set_id
from digitpad.store.writing import Kind, check_output
from digitpad.training.run_labels import find_model

READING_FLAGS = ("transpose", "invert", "range", "pictures", "keep_labels")


def model_named(arguments: Namespace) -> Model:
    """The model of `--model`, whose features may come from a `--plugin`."""
    return library.load(find_model(arguments.model), arguments.catalogue.features)


def reading_flags(arguments: Namespace) -> dict[str, Any]:
    """The flags that say how to read the data, as keywords."""
    return {name: getattr(arguments, name) for name in READING_FLAGS}


def say_split(split: Split | None, source: str, rows: int) -> None:
    if split:
        say(f"Used the {split} split of {source} ({rows:,} rows).")


def say_if_edited(paths: Sequence[Path]) -> None:
    """Tell why a command's results may differ from the window's. No paths stand for MNIST."""
    with suppress(InputError):  # the command needs no edits, so a damaged store must not stop it
        if EditStore().read(data_set_id(paths) if paths else MNIST_ID):
            say(
                "The window has edits of this data, but commands read the files as they are. "
                "To use the edits, press Save cleaned data on the Data tab, and give that file."
            )


def check_place(output: Path, kind: Kind, *inputs: Path | None) -> None:
    """Refuse an output before the work starts, rather than lose the work or an input."""
    for kept in (*inputs, *library.SHIPPED.values()):
        with suppress(OSError):  # one of the two is not there
            if kept and output.samefile(kept):
                raise InputError(f"{output}: that would overwrite {kept}; choose another name.")
    check_output(output, kind)
