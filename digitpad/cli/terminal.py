"""Results go to standard output; progress and remarks go to standard error."""

import errno
import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from digitpad import progress
from digitpad.errors import DigitpadError
from digitpad.printable import printable


def say(remark: str) -> None:
    """Print a remark on standard error."""
    with suppress(OSError, DigitpadError):  # there is nowhere left to say so
        write(remark, sys.stderr)


def result(record: Mapping[str, Any], in_words: str, as_json: bool) -> None:
    """Print one result: as a line of JSON, or else in words."""
    write(json.dumps(record) if as_json else in_words, sys.stdout)


def write(line: str, stream: TextIO | None) -> None:
    write_as_it_is(printable(line), stream)


def write_as_it_is(lines: str, stream: TextIO | None) -> None:
    """Write digitpad's own text, which has nothing from a file in it, without escaping it."""
    if stream:
        wipe = "\r\x1b[K" if stream.isatty() else ""  # the progress bar may be on this line
        text = lines.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
        with sending(stream):
            print(wipe + text, file=stream)


def flush() -> None:
    if sys.stdout:
        with sending(sys.stdout):
            sys.stdout.flush()


@contextmanager
def sending(stream: TextIO) -> Iterator[None]:
    """Turn a failure to write into an error that `main` can tell of."""
    try:
        yield
    except OSError as error:
        # Drop what is still unwritten. Otherwise Python tries again as it exits, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows tells of a closed pipe as an invalid argument.
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if error.errno == errno.EPIPE or is_closed_on_windows:
            raise BrokenPipeError from None
        raise DigitpadError(f"the output cannot be written ({error.strerror}).") from None


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show progress reports, on a terminal only."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar:20}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=layout, leave=False, miniters=0) as bar:

        def show(stage: str, fraction: float | None) -> None:
            if stage:
                bar.set_description_str(printable(stage), refresh=fraction is None)
                bar.update((fraction or 0) - bar.n)

        with progress.listening(show):
            yield
