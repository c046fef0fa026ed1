"""A progress bar under a notebook's cell."""

import html
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from digitpad import progress

BETWEEN_UPDATES = 0.1  # seconds


@contextmanager
def notebook_bar() -> Iterator[None]:
    """Show progress under the cell until the work is done. Outside a notebook, do nothing."""
    ipython: Any = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        yield
        return
    place = ipython.display.display({"text/html": ""}, raw=True, display_id=True)
    last_shown = 0.0

    def show(stage: str, fraction: float | None) -> None:
        nonlocal last_shown
        if not stage or monotonic() - last_shown < BETWEEN_UPDATES:
            return
        last_shown = monotonic()
        value = "" if fraction is None else f' value="{fraction:.3f}"'
        bar = f"<progress{value}></progress> {html.escape(stage)}"
        place.update({"text/html": bar}, raw=True)

    try:
        with progress.listening(show):
            yield
    finally:
        place.update({"text/html": ""}, raw=True)
