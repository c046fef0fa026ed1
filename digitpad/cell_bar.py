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
    """Outside a notebook it does nothing. It goes away when the work is done."""
    ipython: Any = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        yield
        return
    place, last_shown = ipython.display.display({"text/html": ""}, raw=True, display_id=True), 0.0

    def show(stage: str, fraction: float | None) -> None:
        nonlocal last_shown
        if stage and monotonic() - last_shown > BETWEEN_UPDATES:
            last_shown, value = monotonic(), "" if fraction is None else f' value="{fraction:.3f}"'
            place.update(
                {"text/html": f"<progress{value}></progress> {html.escape(stage)}"}, raw=True
            )

    try:
        with progress.listening(show):
            yield
    finally:
        place.update({"text/html": ""}, raw=True)
