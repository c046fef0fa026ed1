"""Which files are digitpad's own figures, and so may be replaced by another."""

import re
from pathlib import Path

from digitpad.errors import InputError
from digitpad.store.writing import Kind

ENDINGS = ".png", ".svg", ".pdf"
MAKER = "digitpad"
# How each format holds its maker's name: PNG and SVG near the start, and PDF near the end.
SIGNATURE = rb"Software\0digitpad|<dc:title>digitpad</dc:title>|/Creator \(digitpad\)"


def is_figure(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2000)
        file.seek(max(path.stat().st_size - 200_000, 0))
        return bool(re.search(SIGNATURE, start + file.read()))


FIGURE = Kind("a figure", ENDINGS, is_figure)


def figure_format(path: Path) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path}: end a figure’s name in .png, .svg or .pdf.")
    return path.suffix.lower()[1:]
