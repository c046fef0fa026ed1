"""The `digitpad train` command for an order, quoted so that a shell takes it word for word."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from digitpad.errors import InputError
from digitpad.training.plugins import files_needed
from digitpad.workspace.trainer import Order

NEEDS_NO_QUOTES = re.compile(r"[\w=.:\\/-]+", re.ASCII)
CHANGES_IN_DOUBLE_QUOTES = re.compile(r'[$`"“”„]|%.*%')  # in PowerShell or the Command Prompt
SINGLE_QUOTE = re.compile("(['‘’‚‛])")  # noqa: RUF001 (PowerShell takes curly ones as quotes too)
FINAL_BACKSLASHES = re.compile(r"(\\+)$")
DOUBLED = r"\1\1"


def train_command(order: Order, drawings_file: Path) -> str:
    if order.source.edits and order.source.load("training").edited:
        raise InputError(
            f"A command would train on {order.source.name} without your edits. "
            "Use Save cleaned data on the Data tab, and open that file first."
        )
    words = ["digitpad", "train", *map(str, order.source.paths), "--out=model.npz"]
    words += order.recipe.flags()
    words += order.source.told.flags()
    if order.drawings:
        words.append(f"--drawings={drawings_file}")
    words += [f"--plugin={file}" for file in files_needed(order.recipe)]
    return command_line(words)


def command_line(words: Sequence[str], platform: str = sys.platform) -> str:
    if platform == "win32":
        return " ".join(map(quoted_for_windows, words))
    return shlex.join(words)


def quoted_for_windows(word: str) -> str:
    """Quote a word for PowerShell, and for the Command Prompt too where one way suits both."""
    if NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if CHANGES_IN_DOUBLE_QUOTES.search(word):
        return "'" + SINGLE_QUOTE.sub(DOUBLED, word) + "'"
    return '"' + FINAL_BACKSLASHES.sub(DOUBLED, word) + '"'
