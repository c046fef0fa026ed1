"""Readers whose libraries can crash on a damaged file, or take all memory. Each runs as a process.

This file is run by its path, and so imports nothing of digitpad: `apart.py READER FILE FOLDER`.
"""

import csv
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_MEMORY = 8_000_000_000  # bytes
TOO_LARGE = 3  # an exit status


def matlab(path: str, folder: Path) -> None:
    """Write a MATLAB file's arrays to arrays.npz, where a struct's fields have dotted names."""
    import numpy as np
    import scipy.io

    def arrays(name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if scipy.sparse.issparse(value):
            yield name, value.toarray()
        elif value.dtype.names:
            for field in value.dtype.names:
                yield from arrays(f"{name}.{field}", stacked(value[field]))
        elif not value.dtype.hasobject:
            yield name, value
        elif value.size:  # a cell array
            cells = stacked(value)
            if cells.size:
                yield from arrays(name, cells)

    def stacked(cells: Any) -> Any:
        with suppress(ValueError):
            return cells.item() if cells.size == 1 else np.stack(cells.ravel())
        return np.empty(0)  # cells of different shapes

    found: dict[str, Any] = {}
    for name, value in scipy.io.loadmat(path).items():
        if not name.startswith("__"):  # those are SciPy's notes on the file
            found.update(arrays(name, value))
    np.savez(folder / "arrays.npz", allow_pickle=False, **found)


def workbook(path: str, folder: Path) -> None:
    """Write a TSV file for each of a workbook's sheets that has anything on it."""
    from python_calamine import CalamineWorkbook

    def spelt(cell: object) -> object:
        return int(cell) if isinstance(cell, float) and cell.is_integer() else cell

    book = CalamineWorkbook.from_path(path)
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        if not sheet.start:
            continue
        file_name = "".join(c if c.isalnum() else " " for c in name).strip() or "sheet"
        with (folder / f"{file_name}.tsv").open("x", encoding="utf-8", newline="") as file:
            csv.writer(file, "excel-tab").writerows(map(spelt, row) for row in sheet.iter_rows())


def parquet(plan: str, folder: Path) -> None:
    """Write an Arrow stream for each Parquet file. The plan lists each with its rows to a batch."""
    from arro3.io import read_parquet, write_ipc_stream

    for number, (path, batch_rows) in enumerate(json.loads(Path(plan).read_bytes())):
        with Path(path).open("rb") as file, (folder / f"{number:07}.arrows").open("wb") as stream:
            write_ipc_stream(read_parquet(file, batch_size=batch_rows), stream, compression=None)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    reader_name, source, destination = sys.argv[1:]
    reader = {"matlab": matlab, "workbook": workbook, "parquet": parquet}[reader_name]
    try:
        reader(source, Path(destination))
    except MemoryError:
        sys.exit(TOO_LARGE)
