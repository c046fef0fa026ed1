"""Results go to standard output; progress and remarks go to standard error."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TextIO

from digitpad import progress


def say(remark: str) -> None:
    write(remark, sys.stderr)


def result(record: Mapping[str, Any], in_words: str, as_json: bool) -> None:
    write(json.dumps(record) if as_json else in_words, sys.stdout)


def write(line: str, stream: TextIO) -> None:
    wipe = "\r\x1b[K" if stream.isatty() else ""  # the progress bar may be on this line
    print(
        wipe + line.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream
    )


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show progress reports, on a terminal only."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar:20}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=layout, leave=False, miniters=0) as bar:

        def show(stage: str, fraction: float | None) -> None:
            if stage:
                bar.set_description_str(stage, refresh=fraction is None)
                bar.update((fraction or 0) - bar.n)

        with progress.listening(show):
            yield
